import { Eye, EyeOff, HeartPulse, Pencil, Tags, Trash } from "lucide";
import { useEffect, useState } from "preact/hooks";
import type { UnitView } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { titled } from "../../ui/format";
import { SvgIcon } from "../../ui/icon";

type Section = "harm" | "conditions";

/** What the GM can do to the selected units, one or many. */
export function UnitTools({ units }: { units: UnitView[] }) {
  const { table, toolbox, selection } = useSeatState();
  const [section, setSection] = useState<Section | null>(null);
  // A turn that passes meanwhile must not swap the unit under half-typed damage.
  useEffect(() => (section ? selection.hold() : undefined), [section, selection]);
  const ids = units.map((unit) => unit.id);
  const hidden = units.every((unit) => unit.secrets?.hidden);
  const toggle = (which: Section) => setSection(section === which ? null : which);
  return (
    <>
      <div class="unit-tools">
        <button type="button" aria-expanded={section === "harm"} onClick={() => toggle("harm")}>
          <SvgIcon icon={HeartPulse} />
          Health
        </button>
        <button type="button" aria-expanded={section === "conditions"} onClick={() => toggle("conditions")}>
          <SvgIcon icon={Tags} />
          Status
        </button>
        <button
          type="button"
          disabled={units.length > 1}
          onClick={() => (toolbox.editing.value = ids[0] ?? null)}
        >
          <SvgIcon icon={Pencil} />
          Edit
        </button>
        <button
          type="button"
          onClick={() => void table.send({ do: "hide_units", units: ids, hidden: !hidden })}
        >
          <SvgIcon icon={hidden ? Eye : EyeOff} />
          {hidden ? "Reveal" : "Hide"}
        </button>
        <button
          type="button"
          class="danger"
          onClick={() => void table.send({ do: "remove_units", units: ids })}
        >
          <SvgIcon icon={Trash} />
          Remove
        </button>
      </div>
      {section === "harm" && <DamageForm ids={ids} done={() => setSection(null)} />}
      {section === "conditions" && <Conditions units={units} />}
    </>
  );
}

function DamageForm({ ids, done }: { ids: string[]; done(): void }) {
  const { table, toolbox } = useSeatState();
  const kinds = toolbox.forms.value?.damage_kinds ?? [];
  const [amount, setAmount] = useState("");
  const [kind, setKind] = useState<string | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const apply = async (heal: boolean) => {
    const refused = await table.connection.command({ do: "damage", units: ids, amount, kind, heal });
    if (refused === null) done();
    else setRefusal(refused);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    void apply(false);
  };
  return (
    <form class="fields" aria-label="Damage or heal" onSubmit={submit}>
      <label class={kinds.length > 1 ? "field" : "field full"}>
        <span>Amount</span>
        <input
          type="text"
          placeholder="5, or 2d6+1"
          ref={focusOnce}
          aria-invalid={refusal !== null}
          value={amount}
          onInput={(event) => setAmount(event.currentTarget.value)}
        />
      </label>
      {kinds.length > 1 && (
        <label class="field">
          <span>Kind</span>
          <select value={kind ?? kinds[0]} onChange={(event) => setKind(event.currentTarget.value)}>
            {kinds.map((each) => (
              <option key={each} value={each}>
                {titled(each)}
              </option>
            ))}
          </select>
        </label>
      )}
      {refusal && (
        <p class="error" role="alert">
          {refusal}
        </p>
      )}
      <button type="submit" class="danger" disabled={!amount.trim()}>
        Damage
      </button>
      <button type="button" disabled={!amount.trim()} onClick={() => void apply(true)}>
        Heal
      </button>
    </form>
  );
}

function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
}

function Conditions({ units }: { units: UnitView[] }) {
  const { table, toolbox } = useSeatState();
  const [turns, setTurns] = useState(0);
  // A card may add to the label, as in "Stunned (2)".
  const hasBadge = (unit: UnitView, label: string) =>
    unit.card.badges.some((badge) => badge.label === label || badge.label.startsWith(`${label} `));
  return (
    <>
      <label class="option">
        <span class="grow">Lasts</span>
        <select value={turns} onChange={(event) => setTurns(Number(event.currentTarget.value))}>
          <option value={0}>Until removed</option>
          {[1, 2, 3, 4, 5, 6, 8, 10].map((count) => (
            <option key={count} value={count}>
              {count} of its turns
            </option>
          ))}
        </select>
      </label>
      <div class="row">
        {toolbox.forms.value?.conditions.map(({ id, badge }) => {
          const on = units.every((unit) => hasBadge(unit, badge.label));
          const command = {
            do: "set_condition",
            units: units.map((unit) => unit.id),
            condition: id,
            on: !on,
          };
          return (
            <button
              key={id}
              type="button"
              class="small"
              title={badge.hint}
              aria-pressed={on}
              onClick={() => void table.send({ ...command, turns: (!on && turns) || null })}
            >
              <SvgIcon icon={badge.icon} />
              {badge.label}
            </button>
          );
        })}
      </div>
    </>
  );
}
