import { Check, ChevronLeft, Ellipsis, EyeOff, Moon } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { stateText } from "../board/looks";
import type { Slot, TurnView, UnitView } from "../net/generated";
import { type Fold, isFold, type Place, stripEntries } from "../state/turn-strip";
import { useSeatState } from "../table/seat-state";
import { SvgIcon } from "../ui/icon";
import { Bar, healthTone, Portrait } from "../ui/readouts";

// About how many pixels an entry with a name takes, and the rest of the top bar.
const NAMED_WIDTH = 98;
const BESIDE_STRIP = 480;
// A seat's own units are never folded, unless it has more than this.
const MOST_PINNED = 9;

export function TurnStrip({ turn }: { turn: TurnView }) {
  const { table, selection, layout } = useSeatState();
  const [unfolded, setUnfolded] = useState<string | null>(null);
  const strip = useRef<HTMLOListElement>(null);
  // Outside combat there is no order, but the strip is still the quickest way to a unit.
  const slots: Slot[] = turn.slots.length
    ? turn.slots
    : table.units.value.map(({ id }) => ({ unit: id, done: false, eligible: false, initiative: null }));
  const current = slots.findIndex((slot) => slot.unit === turn.active && !slot.done);
  const places = slots.flatMap((slot, index) => {
    const unit = table.unit(slot.unit);
    return unit ? [{ index, slot, unit }] : [];
  });
  const own = places.filter(({ unit }) => (table.isGm ? unit.side === "players" : table.commands(unit)));
  const pinned = own.length <= MOST_PINNED ? own : [];
  const entries = stripEntries(places, (place) => place.index === current || pinned.includes(place));
  useEffect(() => {
    setUnfolded(null);
    const shown = strip.current?.querySelector('[aria-current="true"]');
    shown?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [current]);
  useEffect(() => {
    const opened = strip.current?.querySelector('[aria-expanded="true"]');
    opened?.scrollIntoView({ block: "nearest", inline: "start" });
  }, [unfolded]);
  const isCompact = layout.phone.value || entries.length * NAMED_WIDTH > layout.width.value - BESIDE_STRIP;
  const slotOf = ({ index, slot, unit }: Place, isNamed: boolean) => (
    <TurnSlot
      key={`${index} ${unit.id}`}
      slot={slot}
      unit={unit}
      current={index === current}
      isNamed={isNamed || (!layout.phone.value && (index === current || selection.shown.value === unit))}
    />
  );
  return (
    <ol
      class="strip"
      aria-label="Turn order"
      ref={strip}
      onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
    >
      {entries.flatMap((entry) => {
        if (!isFold(entry)) return [slotOf(entry, !isCompact)];
        const isOpen = unfolded === entry.key;
        const toggle = () => setUnfolded(isOpen ? null : entry.key);
        return [
          <FoldedSlots key={entry.key} fold={entry} isNamed={!isCompact} isOpen={isOpen} onToggle={toggle} />,
          ...(isOpen ? entry.places.map((place) => slotOf(place, true)) : []),
        ];
      })}
    </ol>
  );
}

interface FoldProps {
  fold: Fold;
  isNamed: boolean;
  isOpen: boolean;
  onToggle(): void;
}

/** Several units as one entry, which unfolds into them. */
function FoldedSlots({ fold, isNamed, isOpen, onToggle }: FoldProps) {
  const { kind, name, places } = fold;
  const first = places[0];
  const classes = [
    "slot folded-slots",
    kind === "group" && first?.slot.done && "done",
    places.some(({ slot }) => slot.eligible) && "eligible",
  ];
  const label = kind === "group" ? `${name}, ${places.length} units` : `${places.length} ${name}`;
  return (
    <li>
      <button
        type="button"
        class={classes.filter(Boolean).join(" ")}
        title={label}
        aria-label={label}
        aria-expanded={isOpen}
        onClick={onToggle}
      >
        {kind === "group" && first && <Portrait unit={first.unit} />}
        {kind !== "group" && (
          <SvgIcon icon={kind === "acted" ? Check : kind === "later" ? Ellipsis : "skull"} />
        )}
        {kind === "group" && isNamed && <span class="clipped">{name}</span>}
        {kind === "group" ? `×${places.length}` : label}
        {isOpen && <SvgIcon icon={ChevronLeft} />}
      </button>
    </li>
  );
}

interface SlotProps {
  slot: Slot;
  unit: UnitView;
  current: boolean;
  isNamed: boolean;
}

function TurnSlot({ slot, unit, current, isNamed }: SlotProps) {
  const { table, selection, aiming, renderer } = useSeatState();
  const pick = (event: MouseEvent) => {
    if (aiming.offer.value?.aim === "unit") aiming.point({ hex: unit.at, unit: unit.id }, "look");
    else if (table.isGm && (event.shiftKey || event.ctrlKey || event.metaKey)) selection.toggle(unit);
    else selection.choose(unit);
    renderer.value?.reveal(unit.at);
  };
  const mark = unit.secrets?.hidden ? EyeOff : unit.secrets?.dormant ? Moon : slot.done && Check;
  const classes = [
    "slot",
    !isNamed && "unnamed",
    slot.done && "done",
    slot.eligible && "eligible",
    unit.defeated && "defeated",
  ];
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
          <NumberedName name={unit.name} />
          <Bar share={unit.health} />
        </span>
        {mark && <SvgIcon icon={mark} />}
        <span class="visually-hidden">
          {[unit.side, slot.done && "has acted", stateText(unit.look) || (unit.defeated && "defeated")]
            .filter(Boolean)
            .join(", ")}
        </span>
      </button>
    </li>
  );
}

/** Where it is cut short, a number at the end is kept, since that is where "Raider 1" and "Raider 2" differ. */
function NumberedName({ name }: { name: string }) {
  const [, words = name, number] = name.match(/^(.+)( \d+)$/) ?? [];
  return (
    <span class="numbered">
      <span class="clipped">{words}</span>
      {number}
    </span>
  );
}
