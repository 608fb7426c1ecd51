import { Plus, Trash } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { isWithin, messageAt } from "../forms/field-error";
import type { Editors, FieldProps } from "../forms/field-props";
import { ErrorMessage } from "../forms/scalars";
import { type FormValues, isFormValues, shapeOf } from "../forms/schema";
import { IconButton, SvgIcon } from "../ui/icon";
import { countersOf, nameOf } from "./draft";
import { AbilityEditor } from "./editor";
import { useReadings } from "./readings";
import { AbilityServer } from "./server";

/** For the form of a `sheet`. `link` is the address of the seat that edits it. */
export function sheetEditors(link: string, sheet: FormValues): Editors {
  return {
    abilities: (props) => <SheetAbilities {...props} link={link} sheet={sheet} />,
  };
}

function SheetAbilities({
  form,
  shape,
  path,
  label,
  value,
  onChange,
  link,
  sheet,
}: FieldProps & { link: string; sheet: FormValues }) {
  const items: unknown[] = Array.isArray(value) ? value : [];
  const [server] = useState(() => new AbilityServer(link));
  const [opened, setOpened] = useState<number | null>(null);
  const { readings, isCurrent } = useReadings(server, items, countersOf(sheet));
  useEffect(() => {
    if (items.length && !server.forms.value) server.load();
  }, [items.length > 0]);
  // A ready-made sheet names the catalogue's abilities by id.
  const abilities = items.map((each, index) =>
    isFormValues(each) ? each : isCurrent ? readings[index]?.ability : null,
  );
  // A section has its own heading, and shows an error that is about the whole list.
  const isSection = shapeOf(form.root, form.root).layout !== undefined;
  const inner = isWithin(form.error, path) && !(isSection && messageAt(form.error, path)) ? form.error : null;
  const without = (index: number) => items.filter((_, at) => at !== index);
  return (
    <div class="sheet-abilities full">
      {!isSection && <b>{label}</b>}
      <ErrorMessage message={inner?.message ?? null} stays={inner?.isLive} />
      {items.map((each, index) => {
        const [name, reading] = [
          nameOf(abilities[index] ?? each),
          readings.length === items.length ? readings[index] : null,
        ];
        return (
          <div key={index} class="listed-ability">
            <button type="button" class="ability quiet" onClick={() => setOpened(index)}>
              <b>{name}</b>
              <span class={reading?.refusal ? "error" : "faint"}>
                {reading?.refusal?.replace(/^ability\S*: /, "") ?? reading?.sentence}
              </span>
            </button>
            <IconButton icon={Trash} label={`Remove ${name}`} onClick={() => onChange(without(index))} />
          </div>
        );
      })}
      <div class="row">
        <button
          type="button"
          class="small"
          disabled={items.length >= (shape.maxItems ?? Infinity)}
          onClick={() => setOpened(items.length)}
        >
          <SvgIcon icon={Plus} />
          Add an ability
        </button>
        <a class="button quiet small" href={`${link}abilities/`} target="_blank" rel="noopener">
          Open the library
        </a>
      </div>
      {opened !== null && (
        <AbilityEditor
          server={server}
          ability={abilities[opened] ?? undefined}
          sheet={{
            values: { ...sheet, [String(path[0])]: without(opened) },
            put: (ability) => onChange(Object.assign([...items], { [opened]: ability })),
          }}
          onClose={() => setOpened(null)}
        />
      )}
    </div>
  );
}
