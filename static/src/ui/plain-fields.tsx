// Labelled controls for small panels whose every change takes effect at once.
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface FieldProps<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

export function Menu<T>({
  label,
  value,
  choices,
  onChange,
}: FieldProps<T> & { choices: readonly (readonly [T, string])[] }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={choices.findIndex(([choice]) => choice === value)}
        onChange={({ currentTarget }) => {
          const chosen = choices[Number(currentTarget.value)];
          if (chosen) onChange(chosen[0]);
        }}
      >
        {choices.map(([, name], index) => (
          <option key={index} value={index}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Tick({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface WordsProps extends FieldProps<string> {
  maxLength: number;
  note?: string;
  rows?: number;
}

/** The text is reported when the field is left, so that one edit is one step to undo. */
export function Words({ label, value, onChange, maxLength, note, rows }: WordsProps) {
  const [id, element] = [useId(), useRef<HTMLInputElement & HTMLTextAreaElement>(null)];
  const [isEdited, report] = [useRef(false), useRef(onChange)];
  report.current = onChange;
  const finish = (control: { value: string } | null) => {
    if (!isEdited.current || !control) return;
    isEdited.current = false;
    report.current(control.value);
  };
  useLayoutEffect(() => {
    if (element.current && !isEdited.current) element.current.value = value;
  }, [value]);
  useLayoutEffect(() => {
    const control = element.current;
    // A panel can close while the field still has the focus.
    return () => finish(control);
  }, []);
  const Control = rows ? "textarea" : "input";
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <Control
        id={id}
        ref={element}
        rows={rows}
        maxLength={maxLength}
        autocomplete="off"
        onInput={() => (isEdited.current = true)}
        onChange={() => finish(element.current)}
      />
      {note && <p class="note">{note}</p>}
    </div>
  );
}
