import { ArrowLeft, Ellipsis, Flag, Pin, Play, RotateCw, Route, Sparkles, X } from "lucide";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { OfferView, UnitView, View } from "../net/generated";
import { arranged, commonRefusal, groupedByCost } from "../state/offers";
import { type SeatState, useSeatState } from "../table/seat-state";
import { IconButton, SvgIcon } from "../ui/icon";
import { MeterRow } from "../ui/readouts";
import { startFight } from "./encounter";
import { PlayerUndo } from "./player-undo";
import { Popover } from "./popover";

const INSTRUCTIONS: Record<OfferView["aim"], string> = {
  none: "",
  unit: "pick a target",
  hex: "pick a hex",
  path: "pick where to go",
  direction: "pick a direction",
  pattern: "place the pattern",
};

export function ActionBar({ view }: { view: View }) {
  const { selection, aiming, layout, favourites } = useSeatState();
  const unit = selection.unit.value;
  const { bar } = arranged(aiming.offers.value, favourites.ids.value);
  const sharedRefusal = commonRefusal(bar);
  const row = useRef<HTMLDivElement>(null);
  const fitting = useFitting(row);
  // A phone's bar scrolls and shows only its first few, so there the menu has everything.
  // What is pinned stays in the menu, where it can be unpinned.
  const shown = layout.phone.value ? [] : bar.slice(0, fitting);
  const listed = aiming.offers.value.filter(
    (offer) => !shown.includes(offer) || favourites.ids.value.includes(offer.id),
  );
  return (
    <section class="panel actions" aria-label="Actions">
      <div class="status">
        {unit && <b class="who">{unit.name}</b>}
        <div class="budget">
          {selection.offers.reply.value?.budget.map((meter) => (
            <MeterRow key={meter.label} meter={meter} />
          ))}
        </div>
        <Guidance sharedRefusal={sharedRefusal} />
        <AimButtons />
      </div>
      <div class="choices">
        <div class="offers" ref={row}>
          {bar.map((offer, index) => (
            <Offer
              key={offer.id}
              offer={offer}
              number={index + 1}
              overflows={!layout.phone.value && index >= fitting}
              explain={sharedRefusal === null}
            />
          ))}
        </div>
        {listed.length > 0 && (
          <button
            type="button"
            class="more"
            aria-expanded={layout.popup.value === "more"}
            onClick={() => layout.togglePopup("more")}
          >
            <SvgIcon icon={Ellipsis} />
            More
          </button>
        )}
        {!layout.phone.value && <TurnButton view={view} />}
      </div>
      {layout.popup.value === "more" && listed.length > 0 && (
        <MoreMenu offers={listed} sharedRefusal={sharedRefusal} />
      )}
    </section>
  );
}

/** How many of a wrapping row's children are on its first line. */
function useFitting(row: RefObject<HTMLElement | null>): number {
  const [fitting, setFitting] = useState(Infinity);
  const measure = () => {
    const tops = [...(row.current?.children ?? [])].map((child) => child.getBoundingClientRect().top);
    setFitting(tops.filter((top) => top === tops[0]).length);
  };
  useLayoutEffect(measure);
  useLayoutEffect(() => {
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return fitting;
}

function guidance({ aiming, selection, toolbox, table }: SeatState, sharedRefusal: string | null): string {
  const offer = aiming.offer.value;
  if (toolbox.onMap.value)
    return toolbox.tool.value === "place"
      ? "Drag units anywhere, or select some and click a hex."
      : "A tool is in hand.";
  if (!selection.unit.value)
    return selection.units.value.length ? "Several units selected." : "Select a unit.";
  const machine = table.unit(selection.unit.value.aboard);
  if (machine && !offer) return `${selection.unit.value.name} acts through ${machine.name}.`;
  if (table.view.value?.turn.phase === "setup" && !offer) return "Drag a unit to place it.";
  if (selection.unit.value.defeated && !offer) return `${selection.unit.value.name} is down.`;
  if (!offer) return selection.offers.refused.value ?? sharedRefusal ?? "";
  const targets = aiming.aim.reply.value?.targets;
  const isAtScenery = aiming.aimPoint.value?.piece !== undefined;
  if (offer.aim === "unit" && !isAtScenery && targets?.every((target) => target.refused !== null)) {
    return `${offer.label}: no target from ${aiming.after.value ? "there" : "here"}. Pick a unit to see why.`;
  }
  const instruction = [
    aiming.after.value ? `${offer.label}, after the move` : offer.label,
    INSTRUCTIONS[offer.aim],
  ]
    .filter(Boolean)
    .join(": ");
  return aiming.isChosen.value && offer.hint ? `${instruction}. ${offer.hint}` : instruction;
}

function Guidance({ sharedRefusal }: { sharedRefusal: string | null }) {
  const state = useSeatState();
  const { aiming } = state;
  const refused = aiming.plan.reply.value?.refused ?? aiming.plan.refused.value ?? aiming.aim.refused.value;
  const notes = aiming.offer.value?.aim === "path" && aiming.plan.reply.value?.notes.join(" ");
  const warning = refused || notes;
  const text = warning || guidance(state, sharedRefusal);
  return (
    <p class={warning ? "guidance toned tone-warn" : "guidance"} title={text}>
      {text}
    </p>
  );
}

function AimButtons() {
  const { table, aiming, selection, renderer, toolbox, layout } = useSeatState();
  const suggestions = aiming.aim.reply.value?.suggestions.length ?? 0;
  const suggestion = aiming.suggestion.value;
  const active = table.active.value;
  const returnTo = (unit: UnitView) => {
    selection.set([unit.id]);
    renderer.value?.reveal(unit.at);
  };
  return (
    <div class="aim-buttons">
      {aiming.aim.reply.value?.can_turn && (
        <button type="button" class="small" title="R, or the wheel" onClick={() => aiming.rotate(1)}>
          <SvgIcon icon={RotateCw} />
          Rotate
        </button>
      )}
      {aiming.offer.value?.aim === "path" && (
        <button
          type="button"
          class="small"
          title="How exposed each hex is to the enemies that you know of (D)"
          aria-pressed={aiming.showsDanger.value}
          onClick={() => (aiming.showsDanger.value = !aiming.showsDanger.value)}
        >
          <SvgIcon icon="alert" />
          Danger
        </button>
      )}
      {aiming.offer.value?.aim === "path" && !layout.phone.value && (
        <button
          type="button"
          class="small"
          title="Lay a move out, add an attack from there, and confirm both at once (V, or Ctrl-click a hex)"
          aria-pressed={aiming.laysOut.value}
          onClick={() => aiming.toggleLayingOut()}
        >
          <SvgIcon icon={Route} />
          Plan
        </button>
      )}
      {suggestions > 0 && (
        <button type="button" class="small" title="B" onClick={() => aiming.suggestNext()}>
          <SvgIcon icon={Sparkles} />
          Best placement{suggestion !== null && ` ${suggestion.index + 1}/${suggestions}`}
        </button>
      )}
      {aiming.isChosen.value || aiming.via.value.length ? (
        <button type="button" class="small" title="Esc" onClick={() => aiming.reset()}>
          <SvgIcon icon={X} />
          Cancel
        </button>
      ) : (
        !table.isGm && <PlayerUndo />
      )}
      {toolbox.onMap.value ? (
        <button type="button" class="small" title="Esc" onClick={() => toolbox.select("play")}>
          <SvgIcon icon={ArrowLeft} />
          Put the tool down
        </button>
      ) : (
        active &&
        table.commands(active) &&
        selection.unit.value !== active && (
          <button type="button" class="small" onClick={() => returnTo(active)}>
            <SvgIcon icon={ArrowLeft} />
            <span class="clipped">Back to {active.name}</span>
          </button>
        )
      )}
    </div>
  );
}

interface OfferProps {
  offer: OfferView;
  number?: number;
  /** Whether the bar has no room for the offer. It then keeps its number key, and is listed in the menu. */
  overflows?: boolean;
  /** Whether to show the offer's refusal, which is done only when the other offers do not share it. */
  explain: boolean;
  /** The heading that it is listed under, which may say its cost already. */
  heading?: string;
}

/** A refused offer stays clickable: the click says why in full. */
function Offer({ offer, number, overflows, explain, heading }: OfferProps) {
  const { aiming, layout } = useSeatState();
  const reason = explain ? offer.refused : null;
  const cost = offer.cost === offer.label || offer.cost === heading ? "" : offer.cost;
  const choose = () => {
    aiming.choose(offer);
    if (offer.refused !== null) return;
    layout.popup.value = null;
    // The next thing is to aim, and Tab and Enter do that only from the map.
    document.querySelector<HTMLElement>("canvas.map")?.focus();
  };
  return (
    <button
      type="button"
      class={overflows ? "offer overflows" : "offer"}
      data-offer={offer.id}
      data-group={offer.group}
      title={[offer.label, offer.refused ?? offer.hint].filter(Boolean).join(": ")}
      aria-pressed={aiming.offer.value?.id === offer.id}
      aria-disabled={offer.refused !== null}
      aria-keyshortcuts={number?.toString()}
      onClick={choose}
    >
      <SvgIcon icon={offer.icon} />
      <span class="offer-words" data-cost={cost}>
        <b>{offer.label}</b>
        <span class="note">{reason ?? (number ? cost : [cost, offer.hint].filter(Boolean).join(" · "))}</span>
      </span>
      {number && (
        <span class="key" aria-hidden="true">
          {number}
        </span>
      )}
    </button>
  );
}

function MoreMenu({ offers, sharedRefusal }: { offers: OfferView[]; sharedRefusal: string | null }) {
  const { favourites } = useSeatState();
  return (
    <Popover classes="more-menu" label="More actions">
      <div class="more-groups" style={{ "--columns": Math.min(4, Math.ceil(offers.length / 6)) }}>
        {groupedByCost(offers).map(([title, members]) => (
          <div key={title}>
            <h3>{title}</h3>
            {members.map((offer) => (
              <div key={offer.id} class="menu-offer">
                <Offer offer={offer} explain={offer.refused !== sharedRefusal} heading={title} />
                <IconButton
                  icon={Pin}
                  label={`Pin ${offer.label} to the bar`}
                  pressed={favourites.ids.value.includes(offer.id)}
                  onClick={() => favourites.toggle(offer)}
                />
              </div>
            ))}
          </div>
        ))}
      </div>
    </Popover>
  );
}

/** The one button that moves the fight on. */
export function TurnButton({ view: { turn } }: { view: View }) {
  const state = useSeatState();
  const { table, selection, ending, aiming } = state;
  const unit = selection.unit.value;
  if (turn.phase === "setup" && table.isGm) {
    return (
      <button type="button" class="turn primary" onClick={() => void startFight(state)}>
        <SvgIcon icon={Play} />
        Start the fight
      </button>
    );
  }
  if (unit && unit.id !== turn.active && table.eligible.value.includes(unit)) {
    return (
      <button
        type="button"
        class="turn"
        title="T"
        onClick={() => void table.send({ do: "activate", unit: unit.id })}
      >
        <SvgIcon icon={Play} />
        Take the turn
      </button>
    );
  }
  if (turn.phase !== "running" || turn.free) return null;
  const spent = unit?.id === turn.active && selection.offers.reply.value?.unspent === false;
  const classes = ending.asking.value
    ? "turn caution"
    : spent && !aiming.pinned.value
      ? "turn primary"
      : "turn";
  return (
    <button
      type="button"
      class={classes}
      title="X"
      disabled={!ending.token.value}
      onClick={() => void ending.end()}
    >
      <SvgIcon icon={Flag} />
      <span aria-live="polite">{ending.asking.value ? "Actions left. End turn?" : "End turn"}</span>
    </button>
  );
}
