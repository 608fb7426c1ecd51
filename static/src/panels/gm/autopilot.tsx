import { Bot, Play, Square } from "lucide";
import type { Piloting } from "../../net/generated";
import { useControls } from "../../table/seat-state";
import { titled } from "../../ui/format";
import { Glyph } from "../../ui/icon";

export function Autopilot({ piloting }: { piloting: Piloting }) {
  const { table, toolbox } = useControls();
  const { reply, refused, fresh } = toolbox.suggestion;
  const steps = reply.value?.steps;
  const sides = [...new Set(table.units.value.map((unit) => unit.side))];
  const hand = (side: string, over: boolean) => {
    const others = piloting.sides.filter((each) => each !== side);
    void table.send({ do: "autopilot", sides: over ? [...others, side] : others });
  };
  return (
    <>
      {steps && (
        <ol class="steps" aria-label="Suggested turn">
          {steps.map((step, index) => (
            <li key={index}>{step.text}</li>
          ))}
        </ol>
      )}
      {!steps?.length && (
        <p class="note">
          {table.piloted.value
            ? "It is playing."
            : (refused.value ?? (steps ? "It would end the turn." : "Thinking…"))}
        </p>
      )}
      <button
        type="button"
        class="primary"
        disabled={!steps || !fresh.value}
        onClick={() => void table.send({ do: "autopilot", sides: piloting.sides, one_turn: true })}
      >
        <Glyph icon={Play} />
        Play it
      </button>
      <fieldset class="field">
        <legend>Play every turn for</legend>
        {sides.map((side) => (
          <label key={side} class="check">
            <input
              type="checkbox"
              checked={piloting.sides.includes(side)}
              onChange={(event) => hand(side, event.currentTarget.checked)}
            />
            {titled(side)}
          </label>
        ))}
      </fieldset>
    </>
  );
}

export function AutopilotBanner({ piloting: { sides, one_turn } }: { piloting: Piloting }) {
  const { table } = useControls();
  if (!sides.length && !one_turn) return null;
  return (
    <p class="banner tone-info">
      <Glyph icon={Bot} />
      Autopilot: {sides.map(titled).join(", ") || "this turn"}
      <button type="button" class="small" onClick={() => void table.send({ do: "autopilot" })}>
        <Glyph icon={Square} />
        Stop
      </button>
    </p>
  );
}
