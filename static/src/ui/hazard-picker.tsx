// Choosing the kind of hazard to paint, and writing one. The map editor and the table's Terrain tool share it.
import { useId, useState } from "preact/hooks";
import { HAZARD_LOOKS } from "../board/art/hazards";
import type { Hazard, HazardChoices } from "../net/generated";
import { titled } from "./format";
import { SvgIcon } from "./icon";

const DICE = String.raw`(\d{0,2}[dD][1-9]\d{0,2}|\d{1,4})`;
const ROLL = new RegExp(String.raw`^${DICE}(\s*[+-]\s*${DICE}){0,3}$`);
const TIMINGS = {
  entering: "For each hex entered",
  staying: "When a turn ends in it",
  both: "For each hex, and when a turn ends in it",
};
const SWITCHES = {
  ignores_armor: "Ignores armour",
  reaches_fliers: "Reaches fliers",
  spares_sealed: "Spares machines and sealed suits",
};

interface PickerProps {
  choices: HazardChoices;
  /** The map's own kinds. */
  kinds: Hazard[];
  /** Empty for the game's usual hazard. */
  value: string;
  onChange(name: string): void;
  /** Stores the map's kinds, and resolves to a refusal or null. */
  store(kinds: Hazard[]): Promise<string | null>;
}

export function HazardPicker({ choices, kinds, value, onChange, store }: PickerProps) {
  const [writing, setWriting] = useState<Hazard | null>(null);
  const all = [...new Map([...choices.ready_made, ...kinds].map((kind) => [kind.name, kind])).values()];
  const chosen = all.find(({ name }) => name === value);
  const others = (name: string) => kinds.filter((kind) => kind.name !== name);
  const finish = async (stored: Hazard[], name: string) => {
    const refusal = await store(stored);
    if (refusal === null) {
      onChange(name);
      setWriting(null);
    }
    return refusal;
  };
  if (writing) {
    const save = async (kind: Hazard) =>
      !writing.name && all.some(({ name }) => name.toLowerCase() === kind.name.toLowerCase())
        ? `There is already a kind called ${kind.name}.`
        : finish([...others(kind.name), kind], kind.name);
    const isStored = kinds.some(({ name }) => name === writing.name);
    return (
      <HazardForm
        start={writing}
        choices={choices}
        save={save}
        remove={isStored ? () => finish(others(writing.name), "") : undefined}
        cancel={() => setWriting(null)}
      />
    );
  }
  return (
    <>
      <fieldset class="hazard-kinds" aria-label="Kind of hazard">
        {[{ name: "" } as Hazard, ...all].map(({ name, look = "warning" }) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === (chosen?.name ?? "")}
            onClick={() => onChange(name)}
          >
            <SvgIcon icon={HAZARD_LOOKS[look].icon} />
            <span>{titled(name || "the usual")}</span>
          </button>
        ))}
      </fieldset>
      <p class="note">{chosen ? effectOf(chosen, choices) : "It harms as the game's rules say."}</p>
      <div class="row even">
        {chosen && (
          <button type="button" onClick={() => setWriting(chosen)}>
            Change it
          </button>
        )}
        <button type="button" onClick={() => setWriting({ ...chosen, name: "" })}>
          New kind
        </button>
      </div>
    </>
  );
}

function effectOf(kind: Hazard, { damage_types, conditions, saves }: HazardChoices): string {
  const damage =
    kind.damage && [kind.damage, damage_types[kind.damage_type ?? ""], "damage"].filter(Boolean).join(" ");
  const effect = [damage, conditions[kind.condition ?? ""]].filter(Boolean).join(" and ");
  if (!effect) return "It only shows on the map.";
  const save = kind.save ? `, unless it passes its ${saves[kind.save]} roll` : "";
  const switches = Object.entries(SWITCHES).filter(([key]) => kind[key as keyof typeof SWITCHES]);
  const sentences = [
    `${TIMINGS[kind.harms ?? "entering"]}: ${effect}${save}`,
    ...switches.map(([, text]) => text),
  ];
  return `${sentences.join(". ")}.`;
}

interface FormProps {
  start: Hazard;
  choices: HazardChoices;
  save(kind: Hazard): Promise<string | null>;
  remove?(): Promise<unknown>;
  cancel(): void;
}

function HazardForm({ start, choices, save, remove, cancel }: FormProps) {
  const id = useId();
  const [kind, setKind] = useState(start);
  const [error, setError] = useState<string | null>(null);
  const submit = async (event: Event) => {
    event.preventDefault();
    const [name, damage] = [kind.name.trim(), kind.damage?.trim()];
    if (!name) setError("Give it a name.");
    else if (damage && damage !== start.damage && !ROLL.test(damage))
      setError("Write the damage as a number or as dice, like 2d6+1.");
    else setError(await save({ ...kind, name, damage }));
  };
  const text = (key: "name" | "damage", label: string) => (
    <div class="field">
      <label for={id + key}>{label}</label>
      <input
        id={id + key}
        value={kind[key] ?? ""}
        maxLength={40}
        autocomplete="off"
        onInput={(event) => setKind({ ...kind, [key]: event.currentTarget.value })}
      />
    </div>
  );
  const menu = (key: keyof Hazard, label: string, options: Record<string, string>) =>
    Object.keys(options).length > 1 && (
      <div class="field">
        <label for={id + key}>{label}</label>
        <select id={id + key} onChange={(event) => setKind({ ...kind, [key]: event.currentTarget.value })}>
          {Object.entries(options).map(([word, name]) => (
            <option key={word} value={word} selected={word === kind[key]}>
              {titled(name)}
            </option>
          ))}
        </select>
      </div>
    );
  return (
    <form class="hazard-form" aria-label="Kind of hazard" onSubmit={submit}>
      {start.name ? <h3>{titled(start.name)}</h3> : text("name", "Name")}
      {menu("harms", "Harms", TIMINGS)}
      <div class="hazard-kinds">
        {text("damage", "Damage")}
        {menu("damage_type", "Type", { "": "The usual", ...choices.damage_types })}
        {menu("condition", "Condition", { "": "None", ...choices.conditions })}
        {menu("save", "Avoided by", { "": "Nothing", ...choices.saves })}
      </div>
      {menu("look", "Look", Object.fromEntries(Object.keys(HAZARD_LOOKS).map((look) => [look, look])))}
      {Object.entries(SWITCHES).map(([key, label]) => (
        <label key={key} class="check">
          <input
            type="checkbox"
            checked={kind[key as keyof typeof SWITCHES]}
            onChange={(event) => setKind({ ...kind, [key]: event.currentTarget.checked })}
          />
          {label}
        </label>
      ))}
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      <div class="row even">
        <button type="submit" class="primary">
          Save
        </button>
        <button type="button" onClick={cancel}>
          Cancel
        </button>
        {remove && (
          <button type="button" title="Its hexes become the usual hazard" onClick={remove}>
            Remove
          </button>
        )}
      </div>
    </form>
  );
}
