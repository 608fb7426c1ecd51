// Fields that keep what was typed, and show an error beside it when it is not valid.
import type { ComponentChildren, RefObject } from "preact";
import { useId, useState } from "preact/hooks";

interface FieldProps {
  label: string;
  value: string;
  /** Accepts the text, or returns the reason that it is not valid. */
  onText(text: string): string | undefined;
  note?: string;
  maxLength?: number;
  inputMode?: "decimal" | "numeric" | "text";
  inputRef?: RefObject<HTMLInputElement | null>;
  onEnter?(): void;
  /** Whether typed text still stands for the value, as "2." does for 2. */
  means?(text: string): boolean;
}

export function TextField({ label, value, onText, note, inputRef, onEnter, means, ...input }: FieldProps) {
  const id = useId();
  const [typed, setTyped] = useState<{ text: string; over: string; error?: string } | null>(null);
  // Undo, or another GM, may change the value under the field.
  const current = typed && (typed.error ? typed.over === value : means?.(typed.text)) ? typed : null;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...input}
        id={id}
        ref={inputRef}
        value={current?.text ?? value}
        autocomplete="off"
        aria-invalid={Boolean(current?.error)}
        aria-describedby={`${id}-about`}
        onInput={({ currentTarget: { value: text } }) => setTyped({ text, over: value, error: onText(text) })}
        onKeyDown={(event) => event.key === "Enter" && onEnter?.()}
      />
      <FieldNote id={`${id}-about`} error={current?.error}>
        {note}
      </FieldNote>
    </div>
  );
}

export function FieldNote({
  id,
  error,
  children,
}: {
  id?: string;
  error?: string;
  children?: ComponentChildren;
}) {
  if (!error && !children) return null;
  return (
    <p
      key={error ? "error" : "note"}
      id={id}
      class={error ? "error" : "note"}
      role={error ? "alert" : undefined}
    >
      {error || children}
    </p>
  );
}

interface NumberProps {
  label: string;
  value: number;
  least: number;
  most: number;
  onChange(value: number): void;
  fractions?: boolean;
  note?: string;
}

export function NumberField({ value, least, most, onChange, fractions, ...field }: NumberProps) {
  const read = (text: string) => (text.trim() ? Number(text.replace(",", ".").replace("−", "-")) : NaN);
  const onText = (text: string) => {
    const number = read(text);
    // "1,000" could be a thousand or one.
    const isPlain = !/,\d{3}/.test(text) && (fractions || Number.isInteger(number));
    if (!(isPlain && number >= least && number <= most)) {
      return `Give a ${fractions ? "" : "whole "}number from ${least} to ${most}.`;
    }
    onChange(number + 0);
  };
  // A phone's number pad has no minus sign.
  const inputMode = least < 0 ? "text" : fractions ? "decimal" : "numeric";
  const means = (text: string) => read(text) === value;
  return <TextField {...field} value={String(value)} onText={onText} means={means} inputMode={inputMode} />;
}

export function Checkbox({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange(on: boolean): void;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** Whether every field in a button's panel is valid. The first invalid one gets the focus. */
export function fieldsAreValid(button: Element): boolean {
  const wrong = button
    .closest(".panel-body")
    ?.querySelector<HTMLElement>("[aria-invalid=true]:not([type=file])");
  wrong?.focus();
  return !wrong;
}
