import { createPortal } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ReadyMade, SheetPage } from "../net/generated";
import type { EditingSeat } from "./draft";
import type { Editors } from "./field-props";
import { Picker } from "./picker";
import type { FormValues } from "./schema";
import { SchemaForm } from "./schema-form";
import { SheetForm } from "./sheet-form";
import { Starters } from "./starters";

interface GeneratedFieldsProps {
  page: SheetPage;
  seat: EditingSeat;
  /** It submits the value. */
  hiddenInput: HTMLInputElement;
  editorsFor(sheet: FormValues): Editors;
}

/** Shows a sheet or the house rules inside an ordinary form. */
export function GeneratedFields(props: GeneratedFieldsProps) {
  const { page, hiddenInput } = props;
  const { field, forms, refusal } = page;
  const [value, setValue] = useState<FormValues>(() => valuesIn(hiddenInput.value));
  useLayoutEffect(() => {
    const read = () => setValue(valuesIn(hiddenInput.value));
    hiddenInput.addEventListener("restore", read);
    return () => hiddenInput.removeEventListener("restore", read);
  }, [hiddenInput]);
  const change = (next: FormValues) => {
    setValue(next);
    hiddenInput.value = JSON.stringify(next);
    hiddenInput.dispatchEvent(new Event("input", { bubbles: true }));
  };
  if (field === "sheet") return <SheetFields {...props} value={value} change={change} />;
  return (
    <SchemaForm
      name={field}
      schema={forms.house_rules}
      value={value}
      refusal={refusal}
      onChange={change}
      catalogue={forms.catalogue}
      presets={forms.presets}
    />
  );
}

function SheetFields(props: GeneratedFieldsProps & { value: FormValues; change(value: FormValues): void }) {
  const { page, seat, hiddenInput, editorsFor, value, change } = props;
  const { forms, making } = page;
  const [picked, setPicked] = useState<ReadyMade | null>(null);
  // The sheet that a ready-made replaced, if it held anyone's work.
  const [replaced, setReplaced] = useState<FormValues | null>(null);
  const startFrom = (made: ReadyMade | undefined) => {
    if (!made) return;
    const holdsWork = picked ? value !== picked.sheet : !making || !isSame(value, forms.blank_sheet);
    if (holdsWork) setReplaced(value);
    setPicked(made);
    change(made.sheet);
    const name = hiddenInput.form?.elements.namedItem("name");
    if (!(name instanceof HTMLInputElement) || (name.value.trim() && name.value !== picked?.name)) return;
    if (making === "character") name.focus();
    else name.value = made.name;
  };
  const undo = replaced && (
    <p class="row note" role="status">
      {picked?.name} has replaced the sheet.
      <button
        type="button"
        class="small"
        onClick={() => {
          change(replaced);
          setReplaced(null);
          setPicked(null);
        }}
      >
        Put it back
      </button>
    </p>
  );
  const picker = forms.ready_made.length > 0 && (
    <Picker
      label="Start from a ready-made"
      names={forms.ready_made.map(({ name }) => name)}
      groups={forms.ready_made.map(({ group }) => group)}
      onPick={(index) => startFrom(forms.ready_made[index])}
    />
  );
  const starters = forms.ready_made.filter(
    (_, index) => making === "character" && page.starters.includes(index),
  );
  const tokenSlot = document.getElementById("silhouette");
  const { side = "players", picture = "", fitting = "" } = tokenSlot?.dataset ?? {};
  const top = document.getElementById("starters");
  return (
    <div class="stack">
      {top &&
        starters.length > 0 &&
        createPortal(<Starters starters={starters} picked={picked} pick={startFrom} />, top)}
      {making === "opponent" && picker}
      {making && undo}
      <SheetForm
        seat={seat}
        forms={forms}
        value={value}
        onChange={change}
        refusal={picked ? null : page.refusal}
        editors={editorsFor(value)}
        token={{ side, picture, fitting: making ? "" : fitting }}
        tokenSlot={tokenSlot}
      />
      {making !== "opponent" && picker}
      {!making && undo}
    </div>
  );
}

function isSame(one: FormValues, other: FormValues): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function valuesIn(text: string): FormValues {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
