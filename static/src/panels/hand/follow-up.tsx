import { distance } from "../../board/hexes";
import type { HandTools, UnitView } from "../../net/generated";
import type { Draft } from "../../state/hand-tools";
import { useSeatState } from "../../table/seat-state";
import { signed } from "../../ui/format";
import { SvgIcon } from "../../ui/icon";
import { HarmFields, Steps, TurnsField } from "./fields";

const NEAREST = 5;

/** The hand tools on the confirm card of an ability that is only text. Confirming sends them too. */
export function FollowUp({ draft, user }: { draft: Draft; user: UnitView }) {
  const { hand, aiming, layout } = useSeatState();
  const tools = hand.tools.reply.value;
  if (!tools) return null;
  const bends = Object.keys(draft.bend).length > 0;
  const confirm = (event: KeyboardEvent) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) aiming.confirm();
  };
  return (
    <fieldset class="follow-up" onKeyDown={confirm}>
      <legend>Carry it out by hand</legend>
      <Summary draft={draft} tools={tools} />
      {bends && <Weapons />}
      <Targets draft={draft} user={user} />
      <div class="fields">
        <HarmFields
          kinds={tools.damage_kinds}
          harm={draft}
          onChange={(changes) => hand.edit(changes)}
          focused={!layout.touch && !bends}
        />
        <div class="segments full">
          {[false, true].map((heal) => (
            <button
              key={heal}
              type="button"
              aria-pressed={draft.heal === heal}
              onClick={() => hand.edit({ heal })}
            >
              {heal ? "Heal" : "Damage"}
            </button>
          ))}
        </div>
        <label class={draft.condition ? "field" : "field full"}>
          <span>Condition</span>
          <select
            value={draft.condition}
            onChange={(event) => hand.edit({ condition: event.currentTarget.value })}
          >
            <option value="">None</option>
            {tools.conditions.map(({ id, badge }) => (
              <option key={id} value={id}>
                {badge.label}
              </option>
            ))}
          </select>
        </label>
        {draft.condition && <TurnsField turns={draft.turns} onChange={(turns) => hand.edit({ turns })} />}
      </div>
      {user.card.meters
        .filter((meter) => meter.counter)
        .map(({ label, value, maximum }) => {
          const change = draft.counters[label] ?? 0;
          return (
            <div key={label} class="option">
              <span class="grow">
                Your {label}, now {value}
              </span>
              <Steps
                name={label}
                canLower={value + change > 0}
                canRaise={value + change < maximum}
                onStep={(step) => hand.edit({ counters: { ...draft.counters, [label]: change + step } })}
              >
                {signed(change)}
              </Steps>
            </div>
          );
        })}
      {!bends && <Weapons />}
    </fieldset>
  );
}

/** All that confirming will change, in one place, since a phone shows only some of the fields. */
function Summary({ draft, tools }: { draft: Draft; tools: HandTools }) {
  const { table } = useSeatState();
  const { amount, heal, kind, condition, counters, targets } = draft;
  const names = targets.map((id) => table.unit(id)?.name).join(" and ");
  const changes = [
    amount.trim() && (heal ? `heal ${amount} ${kind ?? ""}`.trim() : `${amount} ${kind ?? "damage"}`),
    tools.conditions.find(({ id }) => id === condition)?.badge.label,
  ].filter(Boolean);
  const parts = [
    names && changes.length && `${names}: ${changes.join(", ")}.`,
    ...Object.entries(counters).map(([name, change]) => change && `${name} ${signed(change)}.`),
  ];
  return (
    <p class="note toned tone-accent" aria-live="polite">
      {parts.filter(Boolean).join(" ") || "Nothing is changed yet."}
    </p>
  );
}

function Targets({ draft, user }: { draft: Draft; user: UnitView }) {
  const { table, hand, aiming } = useSeatState();
  const byDistance = table.units.value
    .filter((unit) => !unit.defeated && !unit.secrets?.hidden)
    .sort((a, b) => distance(user.at, a.at) - distance(user.at, b.at));
  const chosen = draft.targets.flatMap((id) => table.unit(id) ?? []);
  const changes = Boolean(draft.amount.trim() || draft.condition);
  const asks = changes && chosen.some((unit) => !table.commands(unit));
  const orTheMap = aiming.offer.value?.aim === "none" ? ", here or on the map" : "";
  return (
    <>
      <div class="row">
        {[...new Set([...byDistance.slice(0, NEAREST), ...chosen])].map((unit) => (
          <button
            key={unit.id}
            type="button"
            class="small"
            aria-pressed={chosen.includes(unit)}
            onClick={() => hand.toggleTarget(unit)}
          >
            {unit.name}
          </button>
        ))}
      </div>
      {!chosen.length && (
        <p class={changes ? "note toned tone-warn" : "note"}>Pick whom it affects{orTheMap}.</p>
      )}
      {asks && <p class="note">The GM is asked about a unit that is not yours.</p>}
    </>
  );
}

function Weapons() {
  const { aiming, hand } = useSeatState();
  const weapons = aiming.offers.value.filter(
    (offer) => offer.group === "attack" && (offer.refused === null || offer.free_by_hand),
  );
  if (!weapons.length) return null;
  return (
    <>
      <p class="note">Use it, then attack with:</p>
      <div class="row">
        {weapons.map((weapon) => (
          <button
            key={weapon.id}
            type="button"
            class="small"
            disabled={!aiming.plan.reply.value?.command}
            onClick={() => void hand.useAndAttack(weapon)}
          >
            <SvgIcon icon={weapon.icon} />
            {weapon.label}
          </button>
        ))}
      </div>
    </>
  );
}
