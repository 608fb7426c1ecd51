import type { Table } from "../../state/table";
import { identified, zoneName } from "../../state/zones";
import { titled } from "../../ui/format";
import { sidesAt } from "../gm/sides";

export type Choice = readonly [id: string, label: string];

/** What a field may name, by the word that its schema gives as `names`. */
export function choicesOf(table: Table, names: string): Choice[] {
  const view = table.view.value;
  const units = [...table.units.value, ...table.pilots.value];
  switch (names) {
    case "zone":
      return identified(view?.zones ?? [])
        .filter(({ kind }) => kind === "objective")
        .map((zone) => [zone.id, zoneName(zone)]);
    case "unit":
      return units.map(({ id, name }) => [id, name]);
    case "prop":
      return (view?.items ?? []).filter(({ id }) => id).map(({ id, name }) => [id, name]);
    case "group":
      return [...new Set(units.flatMap(({ secrets }) => secrets?.group || []))].map((group) => [
        group,
        group,
      ]);
    case "side":
      return sidesAt(table).map((side) => [side, titled(side)]);
    default:
      return [];
  }
}
