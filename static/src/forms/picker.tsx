interface PickerProps {
  label: string;
  names: string[];
  /** The heading that each name goes under. Headings are shown only if there are several. */
  groups?: string[];
  onPick(index: number): void;
}

/** A menu that does something once, and then reads as its label again. */
export function Picker({ label, names, groups, onPick }: PickerProps) {
  const options = names.map((name, index) => (
    <option key={index} value={index}>
      {name}
    </option>
  ));
  const headings = [...new Set(groups)];
  return (
    <select
      aria-label={label}
      disabled={!names.length}
      onChange={({ currentTarget: select }) => {
        onPick(Number(select.value));
        select.selectedIndex = 0;
      }}
    >
      <option value={-1}>{label}…</option>
      {headings.length > 1
        ? headings.map((heading) => (
            <optgroup key={heading} label={heading}>
              {options.filter((_, index) => groups?.[index] === heading)}
            </optgroup>
          ))
        : options}
    </select>
  );
}
