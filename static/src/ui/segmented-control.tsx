interface SegmentedControlProps<T> {
  label: string;
  choices: readonly (readonly [T, string])[];
  value: T | null;
  onChange(value: T): void;
}

/** A choice among a few values, shown as a row of buttons. */
export function SegmentedControl<T>({ label, choices, value, onChange }: SegmentedControlProps<T>) {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {choices.map(([choice, name]) => (
          <button key={name} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
            {name}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
