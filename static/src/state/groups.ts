// Groups of units, as the GM knows them.
import type { EditUnits, TurnView, UnitView } from "../net/generated";
import type { Table } from "./table";

/** The members of each group, by its name. Those with no group are left out. */
export function byGroup(units: UnitView[]): Map<string, UnitView[]> {
  const groups = new Map<string, UnitView[]>();
  for (const unit of units) {
    const name = unit.secrets?.group;
    if (name) groups.set(name, [...(groups.get(name) ?? []), unit]);
  }
  return groups;
}

export function groupsAt(table: Table): Map<string, UnitView[]> {
  return byGroup(table.units.value);
}

/** Those who have a turn left this round. */
export function yetToAct(table: Table, turn: TurnView): UnitView[] {
  return turn.slots.filter((slot) => !slot.done).flatMap((slot) => table.unit(slot.unit) ?? []);
}

export function editUnits(table: Table, units: UnitView[], fields: Omit<EditUnits, "do" | "units">): void {
  void table.send({ do: "edit_units", units: units.map(({ id }) => id), ...fields });
}

export function hideUnits(table: Table, units: UnitView[], hidden: boolean): void {
  void table.send({ do: "hide_units", units: units.map(({ id }) => id), hidden });
}

export function removeUnits(table: Table, units: UnitView[]): void {
  void table.send({ do: "remove_units", units: units.map(({ id }) => id) });
}
