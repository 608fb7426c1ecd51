import { Bot, Play, Square } from "lucide";
import type { AutopilotSettings } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { titled } from "../../ui/format";
import { SvgIcon } from "../../ui/icon";

export function AutopilotTool({ autopilot }: { autopilot: AutopilotSettings }) {
  const { table, toolbox } = useSeatState();
  const { reply, refused, fresh } = toolbox.suggestion;
  const steps = reply.value?.steps;
  const sides = [...new Set(table.units.value.map((unit) => unit.side))];
  const setSide = (side: string, isOn: boolean) => {
    const others = autopilot.sides.filter((each) => each !== side);
    void table.send({ do: "autopilot", sides: isOn ? [...others, side] : others });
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
          {table.isAutopilotTurn.value
            ? "It is playing."
            : (refused.value ?? (steps ? "It would end the turn." : "Thinking…"))}
        </p>
      )}
      <button
        type="button"
        class="primary"
        disabled={!steps || !fresh.value}
        onClick={() => void table.send({ do: "autopilot", sides: autopilot.sides, one_turn: true })}
      >
        <SvgIcon icon={Play} />
        Play it
      </button>
      <fieldset class="field">
        <legend>Play every turn for</legend>
        {sides.map((side) => (
          <label key={side} class="check">
            <input
              type="checkbox"
              checked={autopilot.sides.includes(side)}
              onChange={(event) => setSide(side, event.currentTarget.checked)}
            />
            {titled(side)}
          </label>
        ))}
      </fieldset>
    </>
  );
}

export function AutopilotBanner({ autopilot: { sides, one_turn } }: { autopilot: AutopilotSettings }) {
  const { table } = useSeatState();
  if (!sides.length && !one_turn) return null;
  return (
    <p class="banner tone-info">
      <SvgIcon icon={Bot} />
      Autopilot: {sides.map(titled).join(", ") || "this turn"}
      <button type="button" class="small" onClick={() => void table.send({ do: "autopilot" })}>
        <SvgIcon icon={Square} />
        Stop
      </button>
    </p>
  );
}
