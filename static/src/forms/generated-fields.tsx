import { useState } from "preact/hooks";
import type { SheetPage } from "../net/generated";
import type { Editors } from "./field-props";
import { Picker } from "./picker";
import type { FormValues } from "./schema";
import { SchemaForm } from "./schema-form";

interface GeneratedFieldsProps {
  page: SheetPage;
  /** It submits the value. */
  hiddenInput: HTMLInputElement;
  editorsFor(sheet: FormValues): Editors;
}

/** Shows a sheet or the house rules inside an ordinary form. */
export function GeneratedFields({ page, hiddenInput, editorsFor }: GeneratedFieldsProps) {
  const { field, forms, refusal } = page;
  const [value, setValue] = useState<FormValues>(() => valuesIn(hiddenInput.value));
  const change = (next: FormValues) => {
    setValue(next);
    hiddenInput.value = JSON.stringify(next);
    hiddenInput.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const startFrom = (index: number) => {
    const [made, name] = [forms.ready_made[index], hiddenInput.form?.elements.namedItem("name")];
    if (!made) return;
    if (name instanceof HTMLInputElement && !name.value.trim()) name.value = made.name;
    change(made.sheet);
  };
  const shared = {
    name: field,
    value,
    refusal,
    onChange: change,
    catalogue: forms.catalogue,
    presets: forms.presets,
  };
  if (field !== "sheet") return <SchemaForm schema={forms.house_rules} {...shared} />;
  return (
    <div class="stack">
      {forms.ready_made.length > 0 && (
        <Picker
          label="Start from a ready-made"
          names={forms.ready_made.map(({ name }) => name)}
          groups={forms.ready_made.map(({ group }) => group)}
          onPick={startFrom}
        />
      )}
      <SchemaForm schema={forms.sheet} editors={editorsFor(value)} {...shared} />
    </div>
  );
}

function valuesIn(text: string): FormValues {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
