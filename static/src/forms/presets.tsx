import { titled } from "../ui/format";
import type { FormFacts } from "./field-props";
import { Picker } from "./picker";
import type { FormValues } from "./schema";

interface PresetsProps {
  form: FormFacts;
  groups: string[];
  fillIn(values: FormValues): void;
}

/** A menu for each group, which fills in several fields at once. */
export function Presets({ form, groups, fillIn }: PresetsProps) {
  return groups.map((group) => {
    const members = form.presets?.[group] ?? {};
    return (
      <div key={group} class="row adding full">
        <Picker
          label={`Fill in: ${titled(group)}`}
          names={Object.keys(members).map(titled)}
          onPick={(index) => fillIn(Object.values(members)[index] ?? {})}
        />
      </div>
    );
  });
}
