import { ArrowDown, ArrowUp, Flag, Pause, Play } from "lucide";
import { useState } from "preact/hooks";
import type { View } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { titled } from "../../ui/format";
import { IconButton, SvgIcon } from "../../ui/icon";
import { Portrait } from "../../ui/readouts";
import { GroupList } from "./groups";
import { Winner } from "./winner";

export function Turns({ view }: { view: View }) {
  const { table } = useSeatState();
  const { turn } = view;
  const running = turn.phase === "running";
  if (table.boot.encounter?.status === "draft") {
    return (
      <>
        <p class="note">
          Put the encounter on the table first. You can then start it with surprise, or as free play.
        </p>
        <GroupList view={view} />
      </>
    );
  }
  return (
    <>
      {(!running || turn.free) && <Start view={view} />}
      {turn.phase === "ended" && <Winner view={view} />}
      {running && (
        <div class="row even">
          <button type="button" onClick={() => void table.send({ do: "pause", paused: !turn.paused })}>
            <SvgIcon icon={turn.paused ? Play : Pause} />
            {turn.paused ? "Resume" : "Pause"}
          </button>
          <button type="button" class="danger" onClick={() => void table.send({ do: "end_combat" })}>
            <SvgIcon icon={Flag} />
            End the fight
          </button>
        </div>
      )}
      <GroupList view={view} />
      {running && !turn.free && <Order view={view} />}
    </>
  );
}

function Start({ view }: { view: View }) {
  const { table } = useSeatState();
  const [surprise, setSurprise] = useState(view.gm?.settings.surprise ?? []);
  const sides = [...new Set(table.units.value.map((unit) => unit.side))];
  return (
    <>
      <fieldset class="field">
        <legend>Sides that check for surprise</legend>
        {sides.map((side) => (
          <label key={side} class="check">
            <input
              type="checkbox"
              checked={surprise.includes(side)}
              onChange={(event) =>
                setSurprise(
                  event.currentTarget.checked
                    ? [...surprise, side]
                    : surprise.filter((each) => each !== side),
                )
              }
            />
            {titled(side)}
          </label>
        ))}
      </fieldset>
      <div class="row even">
        <button
          type="button"
          class="primary"
          onClick={() => void table.send({ do: "start_combat", surprise })}
        >
          <SvgIcon icon={Play} />
          Start combat
        </button>
        {view.turn.phase === "setup" && (
          <button type="button" onClick={() => void table.send({ do: "start_combat", free: true })}>
            Free play
          </button>
        )}
      </div>
    </>
  );
}

function Order({ view: { turn } }: { view: View }) {
  const { table } = useSeatState();
  const order = [...new Set(turn.slots.map((slot) => slot.unit))];
  const move = (index: number, step: number) => {
    const moved = [...order];
    moved.splice(index + step, 0, ...moved.splice(index, 1));
    void table.send({ do: "reorder", order: moved });
  };
  return (
    <ol class="order" aria-label="Order of play">
      {order.map((id, index) => {
        const unit = table.unit(id);
        if (!unit) return null;
        const initiative = turn.slots.find((slot) => slot.unit === id)?.initiative;
        return (
          <li key={id} aria-current={id === turn.active}>
            <Portrait unit={unit} />
            <span class="grow">
              {unit.name} <span class="note">{initiative}</span>
            </span>
            <IconButton
              icon={ArrowUp}
              label={`${unit.name} earlier`}
              disabled={index === 0}
              onClick={() => move(index, -1)}
            />
            <IconButton
              icon={ArrowDown}
              label={`${unit.name} later`}
              disabled={index === order.length - 1}
              onClick={() => move(index, 1)}
            />
            <IconButton
              icon={Play}
              label={`Give ${unit.name} the turn`}
              disabled={id === turn.active}
              onClick={() => void table.send({ do: "give_turn", unit: id })}
            />
          </li>
        );
      })}
    </ol>
  );
}
