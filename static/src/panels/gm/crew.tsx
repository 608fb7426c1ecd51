// Who is aboard what: on a unit's card, and for the GM in a list of its own.
import { Footprints } from "lucide";
import { distance } from "../../board/hexes";
import type { UnitView } from "../../net/generated";
import type { Table } from "../../state/table";
import { useSeatState } from "../../table/seat-state";
import { SvgIcon } from "../../ui/icon";
import { Bar, healthTone, Portrait } from "../../ui/readouts";

const MOST_BUTTONS = 3;

const isMachine = (unit: UnitView) => unit.secrets?.crew === "machine" || unit.secrets?.crew === "crewed";

/** Whether the GM has anyone to put into a machine or on foot. */
export function hasMachines(table: Table): boolean {
  return table.units.value.some(isMachine);
}

/** The machines that a pilot could be in: those of their side first, and of those the empty and the nearest. */
function machinesFor(table: Table, pilot: UnitView): UnitView[] {
  const rank = (each: UnitView) => Number(each.side !== pilot.side) * 2 + Number(each.pilot !== null);
  return table.units.value
    .filter((each) => each.secrets?.crew === "machine" || (each.pilot !== null && isMachine(each)))
    .sort((a, b) => rank(a) - rank(b) || distance(a.at, pilot.at) - distance(b.at, pilot.at));
}

/** A link from a machine to its pilot's card or back, and the GM's choice of where a pilot is. */
export function Crew({ unit }: { unit: UnitView }) {
  const { table, selection } = useSeatState();
  const partner = table.unit(unit.pilot ?? unit.aboard);
  const pilot = unit.pilot === null ? unit : partner;
  const hasChoice = pilot?.secrets?.crew === "pilot" ? machinesFor(table, pilot).length > 0 : isMachine(unit);
  if (!partner && !hasChoice) return null;
  return (
    <div class="crew">
      {partner && (
        <button type="button" class="partner" onClick={() => selection.choose(partner)}>
          <Portrait unit={partner} />
          <span class={`grow ${healthTone(partner.health)}`}>
            {unit.aboard ? `Aboard ${partner.name}` : `Pilot: ${partner.name}`}
            <Bar share={partner.health} />
          </span>
        </button>
      )}
      {hasChoice && pilot && <SeatChoice unit={pilot} />}
    </div>
  );
}

/** Every pilot who has a machine on their side, and every machine with its pilot built in. */
export function CrewTool() {
  const { table } = useSeatState();
  const sides = new Set(table.units.value.filter(isMachine).map((unit) => unit.side));
  const listed = [...table.units.value, ...table.pilots.value]
    .filter(({ secrets, side, pilot }) =>
      secrets?.crew === "pilot" ? sides.has(side) : secrets?.crew === "crewed" && pilot === null,
    )
    .sort(
      (a, b) => Number(a.side !== "players") - Number(b.side !== "players") || a.name.localeCompare(b.name),
    );
  if (!listed.length) return <p class="note">No side that has a machine has a person to crew it.</p>;
  return (
    <ul class="crews">
      {listed.map((unit) => (
        <li key={unit.id}>
          <span class="partner">
            <Portrait unit={unit} />
            <b>{unit.name}</b>
          </span>
          <SeatChoice unit={unit} />
        </li>
      ))}
    </ul>
  );
}

function SeatChoice({ unit }: { unit: UnitView }) {
  const { table } = useSeatState();
  const put = (who: string, aboard: string | null) => void table.send({ do: "edit_unit", unit: who, aboard });
  if (unit.secrets?.crew === "crewed") {
    return (
      <div class="row">
        <button type="button" class="small" onClick={() => put(unit.id, null)}>
          <SvgIcon icon={Footprints} />
          Put the pilot on foot
        </button>
      </div>
    );
  }
  if (unit.secrets?.crew === "machine") {
    const people = table.units.value.filter((each) => each.secrets?.crew === "pilot");
    people.sort((a, b) => Number(a.side !== unit.side) - Number(b.side !== unit.side));
    return <Picker label="Put aboard…" units={people} pick={(pilot) => put(pilot, unit.id)} />;
  }
  const machines = machinesFor(table, unit);
  const own = machines.filter((each) => each.id === unit.aboard);
  const empty = machines.filter((each) => each.side === unit.side && each.pilot === null);
  // In the order of their names, so that a button stays where it is when it is pressed.
  const shown = [...own, ...empty].slice(0, MOST_BUTTONS).sort((a, b) => a.name.localeCompare(b.name));
  return (
    <fieldset class="row" aria-label={`Where ${unit.name} is`}>
      <button type="button" class="small" aria-pressed={!unit.aboard} onClick={() => put(unit.id, null)}>
        <SvgIcon icon={Footprints} />
        On foot
      </button>
      {shown.map((machine) => (
        <button
          key={machine.id}
          type="button"
          class="small"
          aria-pressed={unit.aboard === machine.id}
          onClick={() => put(unit.id, machine.id)}
        >
          <Portrait unit={machine} />
          <span class="clipped">In {machine.name}</span>
        </button>
      ))}
      <Picker
        label="Other…"
        units={machines.filter((each) => !shown.includes(each))}
        pick={(machine) => put(unit.id, machine)}
      />
    </fieldset>
  );
}

function Picker({ label, units, pick }: { label: string; units: UnitView[]; pick(id: string): void }) {
  if (!units.length) return null;
  return (
    <select
      aria-label={label}
      onChange={({ currentTarget }) => {
        pick(currentTarget.value);
        currentTarget.value = "";
      }}
    >
      <option value="">{label}</option>
      {units.map((unit) => (
        <option key={unit.id} value={unit.id}>
          {unit.name}
        </option>
      ))}
    </select>
  );
}
