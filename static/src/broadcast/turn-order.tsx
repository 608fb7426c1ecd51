import { useEffect, useRef } from "preact/hooks";
import type { View } from "../net/generated";
import { Bar, healthTone, Portrait } from "../ui/readouts";

/** A turn order that needs only a view, and no seat. With `onPick`, its units are buttons. */
export function TurnOrder({ view, onPick }: { view: View; onPick?(unit: string): void }) {
  const strip = useRef<HTMLOListElement>(null);
  const { turn } = view;
  const units = new Map(Object.entries(view.units));
  const slots = turn.slots.length ? turn.slots : [...units.keys()].map((unit) => ({ unit, done: false }));
  const current = slots.findIndex((slot) => slot.unit === turn.active && !slot.done);
  useEffect(() => {
    strip.current?.children[current]?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [current]);
  const SlotTag = onPick ? "button" : "span";
  return (
    <ol class="strip" aria-label="Turn order" ref={strip} tabIndex={onPick ? undefined : 0}>
      {slots.map((slot, index) => {
        const unit = units.get(slot.unit);
        const classes = ["button slot", slot.done && "done", unit?.defeated && "defeated"];
        return (
          unit && (
            <li key={`${index} ${unit.id}`}>
              <SlotTag
                class={classes.filter(Boolean).join(" ")}
                aria-current={index === current}
                onClick={() => onPick?.(unit.id)}
              >
                <Portrait unit={unit} />
                <span class={`slot-name ${healthTone(unit.health)}`}>
                  <span>{unit.name}</span>
                  <Bar share={unit.health} />
                </span>
              </SlotTag>
            </li>
          )
        );
      })}
    </ol>
  );
}
