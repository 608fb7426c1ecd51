import type { Schema } from "../../forms/schema";
import { SchemaForm } from "../../forms/schema-form";
import type { ReadyMade } from "../../net/generated";
import { useControls } from "../../state/controls";
import { sidesAt } from "./sides";

export function AddUnits() {
  const { table, toolbox } = useControls();
  const { recruit, recruits, forms } = toolbox;
  if (!forms.value) return <p class="note">Loading…</p>;
  const blank: ReadyMade = {
    name: "Blank unit",
    summary: "Add it, then edit its sheet.",
    sheet: forms.value.blank_sheet,
  };
  const schema: Schema = {
    type: "object",
    properties: {
      name: { anyOf: [{ type: "string" }, { type: "null" }] },
      side: { type: "string", examples: sidesAt(table) },
      count: { title: "How many", enum: [1, 2, 3, 4, 5, 6, 8, 10] },
      hidden: { type: "boolean" },
    },
  };
  return (
    <>
      <SchemaForm
        name="unit"
        schema={schema}
        value={{ ...recruit.value, count: recruits.value }}
        onChange={({ count, ...values }) => {
          recruits.value = Number(count);
          recruit.value = { ...recruit.value, ...values };
        }}
      />
      <div class="recruits">
        {[blank, ...forms.value.ready_made].map(({ name, summary, sheet }) => (
          <button
            key={name}
            type="button"
            aria-pressed={(recruit.value.sheet ?? blank.sheet) === sheet}
            onClick={() =>
              (recruit.value = { ...recruit.value, sheet, name: sheet === blank.sheet ? null : name })
            }
          >
            <b>{name}</b>
            <span class="note">{summary}</span>
          </button>
        ))}
      </div>
    </>
  );
}
