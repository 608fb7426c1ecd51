import { Minus, Plus, X } from "lucide";
import { useId } from "preact/hooks";
import type { Choice, ChoiceInput, Input, NumberInput, Odds, OfferView, Plan } from "../net/generated";
import { type Controls, useControls } from "../state/controls";
import { chanceTone } from "../state/marks";
import { percent } from "../state/words";
import { Glyph, IconButton } from "./glyph";
import { Bar, Breakdown, Diagram, Portrait } from "./readouts";

/** The plan that deserves a card: one that was clicked, or an attack under the pointer. */
export function cardPlan({ aiming }: Controls): { offer: OfferView; plan: Plan } | null {
  const [offer, plan] = [aiming.offer.value, aiming.plan.reply.value];
  if (!offer || !plan) return null;
  return aiming.lingers.value || (offer.confirm && aiming.isChosen.value) ? { offer, plan } : null;
}

export function ConfirmCard({ offer, plan }: { offer: OfferView; plan: Plan }) {
  const { aiming } = useControls();
  const pinned = aiming.pinned.value !== null;
  const summary =
    plan.cost === null ? offer.cost : `${offer.cost ? `${offer.cost} · ` : ""}costs ${plan.cost}`;
  return (
    <section class={pinned ? "panel confirm pinned" : "panel confirm"} aria-label="Confirm">
      <div class="panel-head">
        <Glyph icon={offer.icon} />
        <div class="grow">
          <h2>{offer.label}</h2>
          <p class="note">{summary}</p>
        </div>
        <IconButton icon={X} label="Cancel" onClick={() => aiming.back()} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="panel-body" tabIndex={0}>
        {plan.refused && <Warning tone="danger" text={plan.refused} />}
        {plan.provokes.length > 0 && <Warning tone="warn" text="This path provokes a reaction." />}
        {plan.attacks.map((odds, index) => (
          <Attack
            key={`${index} ${odds.target}`}
            odds={odds}
            weapon={offer.label}
            open={plan.attacks.length < 3}
          />
        ))}
        {plan.notes.map((note) => (
          <p key={note} class="note">
            {note}
          </p>
        ))}
        {!plan.attacks.length && !plan.notes.length && offer.aim === "none" && (
          <p class="note">{offer.hint}</p>
        )}
        {plan.inputs.map((input) => (
          <InputField key={input.field} input={input} />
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
              <span class="key" aria-hidden="true">
                Enter
              </span>
            </button>
          </>
        ) : (
          <p class="note">{plan.command ? "Click to aim here." : "Try somewhere else."}</p>
        )}
      </div>
    </section>
  );
}

export function Warning({ tone, text }: { tone: "warn" | "danger"; text: string }) {
  return (
    <p class={`warning tone-${tone}`}>
      <Glyph icon="alert" />
      {text}
    </p>
  );
}

function Attack({ odds, weapon, open }: { odds: Odds; weapon: string; open: boolean }) {
  const { table, layout } = useControls();
  const target = table.unit(odds.target);
  const ally = target !== null && target.side === table.unit(odds.attacker)?.side;
  const roll = [odds.roll, odds.against].filter(Boolean).join(" against ");
  return (
    <details class="odds" open={open && !layout.phone.value}>
      <summary>
        {target && <Portrait unit={target} />}
        <span class="grow">
          <b>{target?.name ?? "Someone"}</b> {ally && <span class="badge tone-warn">Ally</span>}
          <span class="note">
            {[odds.weapon.toLowerCase() !== weapon.toLowerCase() && odds.weapon, odds.damage]
              .filter(Boolean)
              .join(" · ")}
          </span>
        </span>
        {odds.chance !== null && (
          <span class={`chance toned tone-${ally ? "warn" : chanceTone(odds.chance)}`}>
            {percent(odds.chance)}
          </span>
        )}
      </summary>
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
    </details>
  );
}

function InputField({ input }: { input: Input }) {
  const { aiming } = useControls();
  const id = useId();
  // What was typed wins over the server's echo of it, which is a moment behind.
  const typed = aiming.options.value[input.field];
  const set = (value: unknown) => aiming.setOption(input.field, value);
  const label = (
    <>
      <label for={id}>{input.label}</label>
      {input.hint && <p class="note">{input.hint}</p>}
    </>
  );
  switch (input.input) {
    case "toggle":
      return (
        <div class="option">
          {label}
          <input
            id={id}
            type="checkbox"
            checked={typeof typed === "boolean" ? typed : input.value}
            onChange={(event) => set(event.currentTarget.checked)}
          />
        </div>
      );
    case "number":
      return (
        <div class="option">
          {label}
          <Stepper id={id} input={input} value={typeof typed === "number" ? typed : input.value} set={set} />
        </div>
      );
    case "text":
      return (
        <div class="option">
          {label}
          <input
            id={id}
            type="text"
            autocomplete="off"
            value={typeof typed === "string" ? typed : input.value}
            onInput={(event) => set(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && aiming.confirm()}
          />
        </div>
      );
    case "choice": {
      const value = typed === undefined ? input.value : String(typed);
      return (
        <>
          <div class="option">
            {label}
            <select id={id} value={value} onChange={(event) => set(event.currentTarget.value)}>
              {input.choices.map((choice) => (
                <option key={choice.id} value={choice.id}>
                  {choiceName(choice)}
                </option>
              ))}
            </select>
          </div>
          <ChoiceExtras input={input} value={value} set={set} />
        </>
      );
    }
  }
}

function choiceName({ label, chance }: Choice): string {
  return chance === null ? label : `${label} (${percent(chance)})`;
}

function ChoiceExtras({ input, value, set }: { input: ChoiceInput; value: string; set(id: string): void }) {
  const hint = input.choices.find((choice) => choice.id === value)?.hint;
  const captions = new Map(
    input.choices.map(({ id, chance }) => [id, chance === null ? "" : percent(chance)]),
  );
  const pick = (id: string) => set(id === value && captions.has("") ? "" : id);
  return (
    <>
      {hint && <p class="note">{hint}</p>}
      <Diagram parts={input.diagram} picking={{ captions, picked: value, pick }} />
    </>
  );
}

interface StepperProps {
  id: string;
  input: NumberInput;
  value: number;
  set(value: number): void;
}

function Stepper({ id, input: { label, minimum, maximum }, value, set }: StepperProps) {
  const settle = (field: HTMLInputElement) => {
    const number = Math.max(minimum, Math.min(maximum, Math.round(field.valueAsNumber || 0)));
    field.value = String(number);
    set(number);
  };
  return (
    <span class="stepper">
      <IconButton
        icon={Minus}
        label={`Less: ${label}`}
        disabled={value <= minimum}
        onClick={() => set(value - 1)}
      />
      <input
        id={id}
        type="number"
        min={minimum}
        max={maximum}
        value={value}
        onChange={(event) => settle(event.currentTarget)}
      />
      <IconButton
        icon={Plus}
        label={`More: ${label}`}
        disabled={value >= maximum}
        onClick={() => set(value + 1)}
      />
    </span>
  );
}
