import { Eye, EyeOff, Flag } from "lucide";
import { useId, useState } from "preact/hooks";
import type { MissionView, ObjectiveView, View } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { titled } from "../../ui/format";
import { SvgIcon } from "../../ui/icon";
import { Objectives } from "../../ui/mission";
import { Winner } from "../gm/winner";
import { WholeNumber } from "./whole-number";

const STATUSES = ["open", "met", "failed"] as const;

/** The tracker with the GM's controls: the scores, each objective's state and secrecy, and the winner. */
export function Rulings({ view, mission }: { view: View; mission: MissionView }) {
  const { table } = useSeatState();
  const sides = [...new Set([...Object.keys(mission.scores), ...table.units.value.map(({ side }) => side)])];
  return (
    <>
      <div class="fields">
        {Object.entries(mission.scores).map(([side, points]) => (
          <WholeNumber
            key={side}
            label={`${titled(side)}: score`}
            value={points}
            save={(next) => table.connection.command({ do: "set_score", side, points: next ?? 0 })}
          />
        ))}
      </div>
      <Objectives mission={mission} extra={(objective) => <Ruling objective={objective} sides={sides} />} />
      {view.turn.phase === "running" && <Ending view={view} sides={sides} />}
      {view.turn.phase === "ended" && <Winner view={view} />}
    </>
  );
}

function Ruling({ objective, sides }: { objective: ObjectiveView; sides: string[] }) {
  const { table } = useSeatState();
  const { id, title, secret, ruled, status } = objective;
  const [chosenSide, setChosenSide] = useState("players");
  const side = objective.side === null ? chosenSide : null;
  // The view has the party's status alone, so a ruling for another side is not shown back.
  const isShown = side === null || side === "players";
  return (
    <div class="row ruling">
      {side !== null && (
        <select
          aria-label={`Side to rule for: ${title}`}
          value={side}
          onChange={(event) => setChosenSide(event.currentTarget.value)}
        >
          {sides.map((each) => (
            <option key={each} value={each}>
              {titled(each)}
            </option>
          ))}
        </select>
      )}
      <select
        key={side}
        aria-label={`State of: ${title}`}
        {...(isShown ? { value: ruled ? status : "" } : {})}
        onChange={({ currentTarget: { value } }) => {
          const status = STATUSES.find((each) => each === value) ?? null;
          void table.send({ do: "rule_objective", objective: id, status, side });
        }}
      >
        {!isShown && <option hidden>Set its state…</option>}
        <option value="">By the rules</option>
        {STATUSES.map((each) => (
          <option key={each} value={each}>
            {titled(each)}
          </option>
        ))}
      </select>
      <button
        type="button"
        class="small"
        aria-label={`${secret ? "Reveal" : "Hide"}: ${title}`}
        onClick={() => void table.send({ do: "rule_objective", objective: id, secret: !secret })}
      >
        <SvgIcon icon={secret ? Eye : EyeOff} />
        {secret ? "Reveal" : "Hide"}
      </button>
    </div>
  );
}

function Ending({ view, sides }: { view: View; sides: string[] }) {
  const { table } = useSeatState();
  const [id, [chosen, setChosen]] = [useId(), useState(0)];
  const endings: [name: string, ruling: { winner?: string; draw?: boolean }][] = [
    ["By the rules", {}],
    ["Nobody: a draw", { draw: true }],
    ...sides.map((winner): [string, { winner: string }] => [titled(winner), { winner }]),
  ];
  return (
    <div class="field ending">
      <label for={id}>Winner</label>
      <select id={id} value={chosen} onChange={(event) => setChosen(Number(event.currentTarget.value))}>
        {endings.map(([name], index) => (
          <option key={index} value={index}>
            {name}
          </option>
        ))}
      </select>
      {chosen === 0 && <p class="note">{view.gm?.mission?.if_ended?.how}</p>}
      <button
        type="button"
        class="danger"
        onClick={() => void table.send({ do: "end_combat", ...endings[chosen]?.[1] })}
      >
        <SvgIcon icon={Flag} />
        End the fight now
      </button>
    </div>
  );
}
