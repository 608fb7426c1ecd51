import { ChevronDown, ChevronUp, X } from "lucide";
import type { UnitView } from "../net/generated";
import { canReadSheet, openSheet } from "../state/open-sheet";
import { useSeatState } from "../table/seat-state";
import { titled } from "../ui/format";
import { IconButton, SvgIcon } from "../ui/icon";
import { preference } from "../ui/preferences";
import { CardTable, Diagram, Portrait, Stats, Vitals } from "../ui/readouts";
import { Crew } from "./gm/crew";
import { GroupTools } from "./gm/groups";
import { UnitTools } from "./hand/unit-tools";
import { StandingOrders } from "./standing-orders";

const unfolded = preference("card.unfolded", false);

/** It shows how a unit is doing, and unfolds into the rest. A phone's is opened on purpose, and so is never folded. */
export function UnitCard() {
  const { table, selection, layout } = useSeatState();
  const [unit, several] = [selection.shown.value, selection.units.value];
  if (!unit && several.length < 2) return null;
  const folds = unit !== null && !layout.phone.value;
  const isFolded = folds && !unfolded.value;
  return (
    <section class={isFolded ? "panel unit folded" : "panel unit"} aria-label="Unit">
      {unit ? (
        <UnitHeading unit={unit} />
      ) : (
        <div class="panel-head">
          <h2 class="grow">{several.length} units</h2>
          <IconButton icon={X} label="Select none" onClick={() => selection.set([])} />
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
      <div class="panel-body" tabIndex={0}>
        {unit && <Vitals unit={unit} />}
        {table.view.value?.hand_tools && <UnitTools units={unit ? [unit] : several} />}
        {unit?.secrets?.dormant && <GroupTools units={[unit]} />}
        <div class="unit-details" hidden={isFolded}>
          {unit && <Crew unit={unit} />}
          {table.isGm && !unit?.secrets?.dormant && <GroupTools units={unit ? [unit] : several} />}
          {unit ? <UnitDetails unit={unit} /> : <SelectedUnits units={several} />}
        </div>
      </div>
      {folds && (
        <button
          type="button"
          class="quiet small unfold"
          aria-expanded={!isFolded}
          onClick={() => (unfolded.value = isFolded)}
        >
          Stats and weapons
          <SvgIcon icon={isFolded ? ChevronDown : ChevronUp} />
        </button>
      )}
    </section>
  );
}

function SelectedUnits({ units }: { units: UnitView[] }) {
  const { selection } = useSeatState();
  return (
    <ul class="chosen">
      {units.map((unit) => (
        <li key={unit.id}>
          <Portrait unit={unit} />
          <span class="grow">{unit.name}</span>
          <IconButton icon={X} label={`Leave out ${unit.name}`} onClick={() => selection.toggle(unit)} />
        </li>
      ))}
    </ul>
  );
}

function UnitHeading({ unit }: { unit: UnitView }) {
  const { table, selection } = useSeatState();
  const hasSheet = canReadSheet(table.boot, unit);
  const facts = [
    unit.secrets?.secret_name,
    unit.card.subtitle || titled(unit.side),
    unit.altitude > 0 && `altitude ${unit.altitude}`,
  ];
  return (
    <div class="panel-head">
      <Portrait unit={unit} />
      <div class="grow">
        <h2>{unit.name}</h2>
        <p class="note">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {hasSheet && (
        <button type="button" class="small" onClick={() => (openSheet.value = unit.id)}>
          Sheet
        </button>
      )}
      {selection.inspected.value === unit && (
        <IconButton icon={X} label="Stop inspecting" onClick={() => selection.stopInspecting()} />
      )}
    </div>
  );
}

function UnitDetails({ unit }: { unit: UnitView }) {
  const { table } = useSeatState();
  return (
    <>
      <Stats stats={unit.card.stats} classes="tiles" />
      <Diagram parts={unit.card.diagram} />
      {unit.card.tables.map((each, index) => (
        <CardTable key={each.title} table={each} open={index === 0} />
      ))}
      {unit.secrets?.notes && <p class="note prose">{unit.secrets.notes}</p>}
      {unit.orders && !unit.aboard && table.commands(unit) && <StandingOrders unit={unit} />}
    </>
  );
}
