// The controls for lighting and lamps, which the table and the map editor share.
import type { Signal } from "@preact/signals";
import { useId } from "preact/hooks";
import type { LampBrush } from "../board/light/brush";
import type { Board } from "../net/generated";
import { SegmentedControl } from "./segmented-control";
import { Stepper } from "./stepper";

const LIGHTINGS: [Board["lighting"], string][] = [
  ["lit", "Lit"],
  ["dim", "Dim"],
  ["dark", "Dark"],
];
const MEANINGS: Record<Board["lighting"], string> = {
  lit: "Lamps and carried lights make no difference until the map is dim or dark.",
  dim: "An unlit target can be seen, but is harder to shoot.",
  dark: "Units see only what is lit, their neighbours, and what is within their dark sight.",
};
const MODES: [LampBrush["mode"], string][] = [
  ["put", "Put"],
  ["switch", "Switch"],
  ["remove", "Remove"],
];
const HINTS: Record<LampBrush["mode"], string> = {
  put: "Click a hex to put a lamp there, or a lamp to give it this radius.",
  switch: "Click a lamp to switch it on or off.",
  remove: "Click a lamp to remove it.",
};

interface LightControlsProps {
  board: Board;
  brush: Signal<LampBrush>;
  setLighting(lighting: Board["lighting"]): void;
  switchLamps(on: boolean): void;
}

export function LightControls({ board, brush, setLighting, switchLamps }: LightControlsProps) {
  const id = useId();
  const { mode, radius } = brush.value;
  const [count, lit] = [board.lights.length, board.lights.filter(({ on }) => on).length];
  return (
    <>
      <SegmentedControl
        label="The map is"
        choices={LIGHTINGS}
        value={board.lighting}
        onChange={setLighting}
      />
      <p class="note">{MEANINGS[board.lighting]}</p>
      <SegmentedControl
        label={count ? `Lamps (${lit} of ${count} on)` : "Lamps"}
        choices={MODES}
        value={mode}
        onChange={(chosen) => (brush.value = { mode: chosen, radius })}
      />
      <p class="note">{HINTS[mode]}</p>
      {mode === "put" && (
        <div class="row">
          <label class="grow" for={id}>
            Radius in hexes
          </label>
          <Stepper
            id={id}
            input={{ label: "Radius", minimum: 0, maximum: 60 }}
            value={radius}
            set={(chosen) => (brush.value = { mode, radius: chosen })}
          />
        </div>
      )}
      {count > 0 && (
        <div class="row even">
          <button type="button" disabled={lit === count} onClick={() => switchLamps(true)}>
            All on
          </button>
          <button type="button" disabled={lit === 0} onClick={() => switchLamps(false)}>
            All off
          </button>
        </div>
      )}
    </>
  );
}
