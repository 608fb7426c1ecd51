import type { Table } from "../../state/table";

/** The sides to suggest: the usual ones, and any other at this table. */
export function sidesAt(table: Table): string[] {
  return [...new Set(["players", "enemies", "neutral", ...table.units.value.map((unit) => unit.side)])];
}
