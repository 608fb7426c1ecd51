import { X } from "lucide";
import type { Input, Odds, OfferView, Plan } from "../net/generated";
import { chanceTone } from "../table/forecast";
import { type SeatState, useSeatState } from "../table/seat-state";
import { percent } from "../ui/format";
import { IconButton, SvgIcon } from "../ui/icon";
import { Bar, Breakdown, Portrait } from "../ui/readouts";
import { useEnterToConfirm } from "./enter-confirms";
import { PinnedForecast } from "./forecast";
import { FollowUp } from "./hand/follow-up";
import { InputField, InputGroup } from "./inputs";
import { DamageBar } from "./likely-damage";
import { SceneryChoice } from "./scenery-choice";

/** The plan to show on the confirm card: one that was clicked, or an attack under the pointer. */
export function cardPlan({ aiming }: SeatState): { offer: OfferView; plan: Plan } | null {
  const [offer, plan] = [aiming.offer.value, aiming.plan.reply.value];
  if (!offer || !plan) return null;
  return aiming.awaitsConfirm.value ||
    ((offer.confirm || aiming.after.value) && aiming.isChosen.value && offer.aim !== "path")
    ? { offer, plan }
    : null;
}

export function ConfirmCard({ offer, plan }: { offer: OfferView; plan: Plan }) {
  const { aiming, layout, hand, selection } = useSeatState();
  const [draft, user] = [hand.draft.value, selection.unit.value];
  const pinned = aiming.pinned.value !== null;
  const [after, forecast] = [aiming.after.value, aiming.forecast.reply.value];
  const walk = aiming.offers.value.find(({ id }) => id === after?.move.offer);
  const path = plan.cost !== null && `The path takes ${plan.cost} movement`;
  const summary = [offer.cost, !after && path].filter(Boolean).join(". ");
  const enterConfirms = useEnterToConfirm(pinned, () => aiming.confirm());
  // Inputs appear only once the plan is pinned. Before that, moving the pointer to one would change the plan.
  const inputs = pinned ? plan.inputs : [];
  // A diagram goes above whatever grows as its parts are picked, so that it stays put under the pointer.
  const diagrams = inputs.filter(hasDiagram);
  const fields = (some: Input[]) => some.map((input) => <InputField key={input.field} input={input} />);
  const groups = [...new Set(inputs.map((input) => input.group))].filter(Boolean);
  const classes = ["panel confirm", pinned && "pinned", (diagrams.length > 0 || draft) && "tall"];
  return (
    <section class={classes.filter(Boolean).join(" ")} aria-label="Confirm">
      <div class="panel-head">
        <SvgIcon icon={offer.icon} />
        <div class="grow">
          <h2>{walk ? `${walk.label}, then ${offer.label}` : offer.label}</h2>
          <p class="note">{summary}</p>
        </div>
        <IconButton icon={X} label="Cancel" onClick={() => aiming.back()} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="panel-body" tabIndex={0}>
        {plan.refused && <Warning tone="danger" text={plan.refused} />}
        <SceneryChoice />
        {plan.provokes.length > 0 && <Warning tone="warn" text="This path provokes a reaction." />}
        {plan.attacks.map((odds, index) =>
          diagrams.length ? (
            <div key={index} class="odds">
              <div class="headline">
                <Headline odds={odds} weapon={offer.label} />
              </div>
            </div>
          ) : (
            <details
              key={`${index} ${odds.target}`}
              class="odds"
              open={plan.attacks.length < 3 && !layout.phone.value}
            >
              <summary class="headline">
                <Headline odds={odds} weapon={offer.label} withReasons={plan.attacks.length >= 3} />
              </summary>
              <OddsBreakdown odds={odds} />
            </details>
          ),
        )}
        {forecast && <PinnedForecast forecast={forecast} />}
        {fields(diagrams)}
        {plan.notes.map((note, index) => (
          <p key={index} class="note">
            {note}
          </p>
        ))}
        {!plan.attacks.length && !plan.notes.length && offer.aim === "none" && (
          <p class="note">{offer.hint}</p>
        )}
        {fields(inputs.filter((input) => !hasDiagram(input) && !input.group))}
        {groups.map((group) => (
          <InputGroup
            key={group}
            title={group}
            inputs={inputs.filter((input) => input.group === group)}
            isWanted={plan.refused !== null}
          />
        ))}
        {draft && user && <FollowUp draft={draft} user={user} />}
        {diagrams.length > 0 &&
          plan.attacks.map((odds, index) => (
            <div key={index} class="odds-working">
              <h3>{odds.weapon}</h3>
              <OddsBreakdown odds={odds} />
            </div>
          ))}
      </div>
      <div class="panel-foot">
        {pinned ? (
          <>
            {plan.alternatives.map(({ label, command }) => (
              <button key={label} type="button" onClick={() => void aiming.send(command)}>
                {label}
              </button>
            ))}
            <button type="button" class="primary" disabled={!plan.command} onClick={() => aiming.confirm()}>
              Confirm
              {enterConfirms && plan.command && (
                <span class="key" aria-hidden="true">
                  Enter
                </span>
              )}
            </button>
          </>
        ) : (
          <p class="note">
            {plan.command
              ? `Click to aim here${plan.inputs.length ? ", and for options" : ""}.`
              : plan.inputs.some((input) => input.group)
                ? "Try somewhere else, or click for options."
                : "Try somewhere else."}
          </p>
        )}
      </div>
    </section>
  );
}

function hasDiagram(input: Input): boolean {
  return input.input === "choice" && input.diagram.length > 0;
}

function Warning({ tone, text }: { tone: "warn" | "danger"; text: string }) {
  return (
    <p class={`warning tone-${tone}`}>
      <SvgIcon icon="alert" />
      {text}
    </p>
  );
}

/** `withReasons` lists the modifiers briefly, for when there are too many targets to show each breakdown. */
function Headline({ odds, weapon, withReasons }: { odds: Odds; weapon: string; withReasons?: boolean }) {
  const { table, aiming } = useSeatState();
  const [target, piece] = [table.unit(odds.target), aiming.aimPoint.value?.piece];
  const ally = target !== null && target.side === table.unit(odds.attacker)?.side;
  const plan = aiming.plan.reply.value;
  // Linked weapons have one bar between them, under the first.
  const isFirst = plan?.attacks.find((each) => each.target === odds.target) === odds;
  const damage = isFirst && plan.damage.find((each) => each.target === odds.target);
  const another = odds.weapon.toLowerCase() !== weapon.toLowerCase();
  return (
    <>
      {target && <Portrait unit={target} />}
      <span class="grow">
        <b>{target?.name ?? piece?.name ?? "Someone"}</b> {ally && <span class="badge tone-warn">Ally</span>}
        <span class="note">{[another && odds.weapon, odds.damage].filter(Boolean).join(" · ")}</span>
        {withReasons && <span class="note">{odds.modifiers.map(({ label }) => label).join(" · ")}</span>}
      </span>
      {odds.chance !== null && (
        <span class={`chance toned tone-${ally ? "warn" : chanceTone(odds.chance)}`}>
          {percent(odds.chance)}
        </span>
      )}
      {target && damage && <DamageBar target={target} damage={damage} />}
    </>
  );
}

function OddsBreakdown({ odds }: { odds: Odds }) {
  const roll = [odds.roll, odds.against].filter(Boolean).join(" against ");
  return (
    <>
      {roll && <p class="roll">{roll}</p>}
      <Breakdown modifiers={odds.modifiers} />
      {odds.spread.length > 0 && (
        <div class="meters spread tone-accent">
          {odds.spread.map(({ label, chance }) => (
            <div key={label} class="meter">
              <span class="meter-label">{label}</span>
              <Bar share={chance} />
              <span class="meter-value">{percent(chance)}</span>
            </div>
          ))}
        </div>
      )}
    </>
  );
}
