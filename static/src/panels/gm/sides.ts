import type { Schema } from "../../forms/schema";
import type { Table } from "../../state/table";

/** The sides to suggest: the usual ones, and any other at this table. */
export function sidesAt(table: Table): string[] {
  return [...new Set(["players", "enemies", "neutral", ...table.units.value.map((unit) => unit.side)])];
}

/** The field that chooses a unit's player. */
export function playedBy(table: Table): Schema {
  const players = table.people.value.filter((person) => person.role === "player");
  return {
    title: "Played by",
    enum: [null, ...players.map((person) => person.seat)],
    labels: {
      "": "Anyone on its side",
      ...Object.fromEntries(players.map(({ seat, name }) => [seat, name])),
    },
  };
}
