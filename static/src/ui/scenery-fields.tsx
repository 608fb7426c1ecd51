// The settings of locks, secret doors, checks and pins, for the table and the map editor.
import type { Signal } from "@preact/signals";
import type { Difficulty, DoorSettings } from "../board/doors";
import type { Challenge, EdgeKind, Pin } from "../net/generated";
import { Menu, Tick, Words } from "./plain-fields";

const APPROACHES = [
  [null, "No check"],
  ["pick", "Pick or tinker"],
  ["hack", "Hack"],
  ["force", "Force"],
  ["notice", "Work it out"],
] as const;
const DIFFICULTIES: [Difficulty, string][] = [
  ["easy", "Easy"],
  ["normal", "Normal"],
  ["hard", "Hard"],
  ["very_hard", "Very hard"],
  ...Array.from({ length: 50 }, (_, index): [Difficulty, string] => [index + 1, `Needs ${index + 1}`]),
];

export function DifficultyMenu(props: {
  label: string;
  value: Difficulty;
  onChange(value: Difficulty): void;
}) {
  return <Menu {...props} choices={DIFFICULTIES} />;
}

export function CheckFields(props: { value: Challenge | null; onChange(value: Challenge | null): void }) {
  const { value, onChange } = props;
  return (
    <div class="side-by-side">
      <Menu
        label="Check"
        choices={APPROACHES}
        value={value?.approach ?? null}
        onChange={(approach) => onChange(approach && { approach, difficulty: value?.difficulty ?? "normal" })}
      />
      {value && (
        <DifficultyMenu
          label="Difficulty"
          value={value.difficulty}
          onChange={(difficulty) => onChange({ ...value, difficulty })}
        />
      )}
    </div>
  );
}

export function DoorFields({ kind, settings }: { kind: EdgeKind | null; settings: Signal<DoorSettings> }) {
  const { check, key, find, locksSecret } = settings.value;
  const set = (change: Partial<DoorSettings>) => (settings.value = { ...settings.value, ...change });
  const isSecret = kind === "secret_door";
  const opensForNobody = !check && !key.trim();
  return (
    <>
      {kind === "window" && <p class="note">A window stops movement and melee, but not sight or shots.</p>}
      {isSecret && (
        <>
          <DifficultyMenu label="To find by searching" value={find} onChange={(find) => set({ find })} />
          <Tick
            label="It is locked too"
            value={locksSecret}
            onChange={(locksSecret) => set({ locksSecret })}
          />
        </>
      )}
      {(kind === "locked_door" || (isSecret && locksSecret)) && (
        <>
          <CheckFields value={check} onChange={(check) => set({ check })} />
          <Words
            label="Key"
            value={key}
            maxLength={80}
            note={
              opensForNobody
                ? "With no check and no key, only you can open it."
                : "The name of a prop, or of gear on a sheet."
            }
            onChange={(key) => set({ key })}
          />
        </>
      )}
    </>
  );
}

export function PinFields({ pin, onChange }: { pin: Pin; onChange(change: Partial<Pin>): void }) {
  return (
    <>
      <Words
        label="Title"
        value={pin.title}
        maxLength={80}
        onChange={(title) => onChange({ title: title || "Note" })}
      />
      <Words
        label="Your notes"
        value={pin.notes}
        maxLength={4000}
        rows={6}
        note="Only a GM sees a pin."
        onChange={(notes) => onChange({ notes })}
      />
    </>
  );
}
