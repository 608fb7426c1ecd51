import { Eye, EyeOff, Gauge, HeartPulse, Pencil, Tags, Trash } from "lucide";
import { useEffect, useState } from "preact/hooks";
import type { HandTools, UnitView } from "../../net/generated";
import { hideUnits, removeUnits } from "../../state/groups";
import type { HandSection } from "../../state/hand-tools";
import { useSeatState } from "../../table/seat-state";
import { SvgIcon } from "../../ui/icon";
import { Conditions } from "./conditions";
import { type Harm, HarmFields } from "./fields";
import { Uses } from "./uses";

const SECTIONS = [
  ["Health", HeartPulse],
  ["Status", Tags],
  ["Uses", Gauge],
] as const;

/** What can be done by hand to the units on the card, one or many. */
export function UnitTools({ units }: { units: UnitView[] }) {
  const { table, selection, hand } = useSeatState();
  const section = hand.section.value;
  const setSection = (next: HandSection | null) => (hand.section.value = next);
  useEffect(() => () => void setSection(null), []);
  // A turn that passes meanwhile must not swap the unit under half-typed damage.
  useEffect(() => (section ? selection.hold() : undefined), [section, selection]);
  const tools = hand.tools.reply.value;
  const only = units.length === 1 ? units[0] : undefined;
  const hasUses = only && (tools?.abilities.uses.length || only.card.meters.some((meter) => meter.counter));
  const asks = !units.every((unit) => table.commands(unit));
  return (
    <>
      <div class="unit-tools">
        {SECTIONS.filter(([name]) => name !== "Uses" || hasUses).map(([name, icon]) => (
          <button
            key={name}
            type="button"
            aria-expanded={section === name}
            onClick={() => setSection(section === name ? null : name)}
          >
            <SvgIcon icon={icon} />
            {name}
          </button>
        ))}
        {table.isGm && <GmButtons units={units} />}
      </div>
      {section && asks && <p class="note">This is not your unit, so the GM is asked first.</p>}
      {tools && section === "Health" && (
        <DamageForm units={units} tools={tools} done={() => setSection(null)} />
      )}
      {tools && section === "Status" && <Conditions units={units} tools={tools} />}
      {tools && section === "Uses" && only && <Uses unit={only} tools={tools} />}
    </>
  );
}

function GmButtons({ units }: { units: UnitView[] }) {
  const { table, toolbox } = useSeatState();
  const hidden = units.every((unit) => unit.secrets?.hidden);
  return (
    <>
      <button type="button" onClick={() => toolbox.edit(units)}>
        <SvgIcon icon={Pencil} />
        Edit
      </button>
      <button type="button" onClick={() => hideUnits(table, units, !hidden)}>
        <SvgIcon icon={hidden ? Eye : EyeOff} />
        {hidden ? "Reveal" : "Hide"}
      </button>
      <button type="button" class="danger" onClick={() => removeUnits(table, units)}>
        <SvgIcon icon={Trash} />
        Remove
      </button>
    </>
  );
}

function DamageForm({ units, tools, done }: { units: UnitView[]; tools: HandTools; done(): void }) {
  const { table } = useSeatState();
  const [harm, setHarm] = useState<Harm>({ amount: "", kind: null });
  const [refusal, setRefusal] = useState<string | null>(null);
  const apply = async (heal: boolean) => {
    const refused = await table.connection.command({
      do: "damage",
      units: units.map(({ id }) => id),
      ...harm,
      heal,
    });
    if (refused === null) done();
    else setRefusal(refused);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    void apply(false);
  };
  return (
    <form class="fields" aria-label="Damage or heal" onSubmit={submit}>
      <HarmFields
        kinds={tools.damage_kinds}
        harm={harm}
        onChange={(changes) => setHarm({ ...harm, ...changes })}
        focused
        invalid={refusal !== null}
      />
      {refusal && (
        <p class="error" role="alert">
          {refusal}
        </p>
      )}
      <button type="submit" class="danger" disabled={!harm.amount.trim()}>
        Damage
      </button>
      <button type="button" disabled={!harm.amount.trim()} onClick={() => void apply(true)}>
        Heal
      </button>
    </form>
  );
}
