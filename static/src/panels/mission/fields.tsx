import type { Schema } from "../../forms/schema";
import { SchemaForm } from "../../forms/schema-form";
import type { Mission } from "../../net/generated";
import { refusalFor } from "./problems";
import type { SectionProps } from "./section";

/** Some of the mission's own fields, the first of them unfolded if it holds others. */
export function MissionFields({
  draft,
  forms,
  problems,
  fields,
}: SectionProps & { fields: (keyof Mission)[] }) {
  const { $defs }: Schema = forms.schema;
  const mission = draft.mission.value ?? {};
  const properties = fields.map((key) => [
    key,
    { ...$defs?.Mission?.properties?.[key], wide: true, multiline: key === "briefing" },
  ]);
  const layout = [{ title: "", fields, folded: false, presets: [] }];
  const problem = problems.find(
    ({ objective, field }) => objective === null && fields.some((key) => field.startsWith(key)),
  );
  return (
    <SchemaForm
      name="mission"
      schema={{ $defs, type: "object", properties: Object.fromEntries(properties), layout }}
      value={{ ...mission }}
      onChange={(values) =>
        draft.type(Object.fromEntries(fields.filter((key) => key in values).map((key) => [key, values[key]])))
      }
      refusal={refusalFor("mission", problem)}
      isLive
    />
  );
}

export function BriefingSection(props: SectionProps) {
  return <MissionFields {...props} fields={["name", "briefing"]} />;
}
