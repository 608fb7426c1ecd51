import { Check, EyeOff, Moon } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import type { Slot, TurnView, UnitView } from "../net/generated";
import { useSeatState } from "../table/seat-state";
import { SvgIcon } from "../ui/icon";
import { Bar, healthTone, Portrait } from "../ui/readouts";

export function TurnStrip({ turn }: { turn: TurnView }) {
  const { table } = useSeatState();
  const strip = useRef<HTMLOListElement>(null);
  // Outside combat there is no order, but the strip is still the quickest way to a unit.
  const slots: Slot[] = turn.slots.length
    ? turn.slots
    : table.units.value.map(({ id }) => ({ unit: id, done: false, eligible: false, initiative: null }));
  const current = slots.findIndex((slot) => slot.unit === turn.active && !slot.done);
  useEffect(() => {
    strip.current?.children[current]?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [current]);
  return (
    <ol
      class="strip"
      aria-label="Turn order"
      ref={strip}
      onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
    >
      {slots.map((slot, index) => {
        const unit = table.unit(slot.unit);
        return (
          unit && <TurnSlot key={`${index} ${unit.id}`} slot={slot} unit={unit} current={index === current} />
        );
      })}
    </ol>
  );
}

function TurnSlot({ slot, unit, current }: { slot: Slot; unit: UnitView; current: boolean }) {
  const { table, selection, aiming, renderer } = useSeatState();
  const pick = (event: MouseEvent) => {
    if (aiming.offer.value?.aim === "unit") aiming.point({ hex: unit.at, unit: unit.id }, "look");
    else if (table.isGm && (event.shiftKey || event.ctrlKey || event.metaKey)) selection.toggle(unit);
    else selection.choose(unit);
    renderer.value?.reveal(unit.at);
  };
  const mark = unit.secrets?.hidden ? EyeOff : unit.secrets?.dormant ? Moon : slot.done && Check;
  const classes = ["slot", slot.done && "done", slot.eligible && "eligible", unit.defeated && "defeated"];
  return (
    <li>
      <button
        type="button"
        class={classes.filter(Boolean).join(" ")}
        aria-current={current}
        aria-pressed={selection.units.value.includes(unit) || selection.inspected.value === unit}
        title={slot.initiative === null ? unit.name : `${unit.name}: initiative ${slot.initiative}`}
        onClick={pick}
      >
        <Portrait unit={unit} />
        <span class={`slot-name ${healthTone(unit.health)}`}>
          <span>{unit.name}</span>
          <Bar share={unit.health} />
        </span>
        {mark && <SvgIcon icon={mark} />}
        <span class="visually-hidden">
          {[unit.side, slot.done && "has acted", unit.defeated && "defeated"].filter(Boolean).join(", ")}
        </span>
      </button>
    </li>
  );
}
