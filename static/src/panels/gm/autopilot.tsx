import { Bot, Play, Square } from "lucide";
import type { AutopilotSettings, UnitView } from "../../net/generated";
import { byGroup, editUnits } from "../../state/groups";
import { useSeatState } from "../../table/seat-state";
import { counted, titled } from "../../ui/format";
import { SvgIcon } from "../../ui/icon";

export function AutopilotTool({ autopilot }: { autopilot: AutopilotSettings }) {
  const { table, toolbox } = useSeatState();
  const { reply, refused, fresh } = toolbox.suggestion;
  const steps = reply.value?.steps;
  const sides = [...new Set(table.units.value.map((unit) => unit.side))];
  const setSide = (side: string, isOn: boolean) => {
    const others = autopilot.sides.filter((each) => each !== side);
    // With no sides and no units named, the command would stop the chosen units too.
    const units = autopilot.stopped ? null : autopilot.units;
    void table.send({ do: "autopilot", sides: isOn ? [...others, side] : others, units });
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
      <ChosenUnits chosen={autopilot.units} sides={autopilot.sides} />
    </>
  );
}

/** The units of the sides that it does not play whole, with a box for each group as well. */
function ChosenUnits({ chosen, sides }: { chosen: string[]; sides: string[] }) {
  const { table } = useSeatState();
  const units = table.units.value.filter((unit) => !unit.defeated && !sides.includes(unit.side));
  if (!units.length) return null;
  const box = (label: string, members: UnitView[], classes = "check") => (
    <label key={`${classes} ${members[0]?.id}`} class={classes}>
      <input
        type="checkbox"
        checked={members.every(({ id }) => chosen.includes(id))}
        onChange={(event) => editUnits(table, members, { autopilot: event.currentTarget.checked })}
      />
      {label}
    </label>
  );
  const ungrouped = units.filter((unit) => !unit.secrets?.group);
  return (
    <details class="fold" open={chosen.length > 0 || undefined}>
      <summary>Or only for chosen units</summary>
      <div class="field">
        {[...byGroup(units)].flatMap(([group, members]) => [
          box(group, members),
          ...members.map((unit) => box(unit.name, [unit], "check in-group")),
        ])}
        {ungrouped.map((unit) => box(unit.name, [unit]))}
      </div>
    </details>
  );
}

export function AutopilotBanner({ autopilot }: { autopilot: AutopilotSettings }) {
  const { table } = useSeatState();
  const { sides, one_turn, units, stopped } = autopilot;
  if (!sides.length && !one_turn && !units.length) return null;
  if (!sides.length && !one_turn && stopped) {
    return (
      <p class="banner tone-warn">
        <SvgIcon icon={Bot} />
        The autopilot has stopped
        <button type="button" class="small" onClick={() => void table.send({ do: "autopilot", units })}>
          <SvgIcon icon={Play} />
          Resume
        </button>
      </p>
    );
  }
  const played = [...sides.map(titled), ...(units.length && !stopped ? [counted(units.length, "unit")] : [])];
  return (
    <p class="banner tone-info">
      <SvgIcon icon={Bot} />
      Autopilot: {played.join(", ") || "this turn"}
      <button type="button" class="small" onClick={() => void table.send({ do: "autopilot" })}>
        <SvgIcon icon={Square} />
        Stop
      </button>
    </p>
  );
}
