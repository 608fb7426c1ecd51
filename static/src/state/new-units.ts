import { centreOf, distance, sameHex, sideTowards } from "../board/hexes";
import type { Hex, NewUnit, View } from "../net/generated";

/** What is being added: a roster entry, a ready-made or a blank. Only a roster entry has a side. */
export type UnitTemplate = Omit<NewUnit, "at">;

/** The GM's settings for the units being added. If `side` is empty, `sideFor` chooses one. */
export interface NewUnitOptions {
  name: string | null;
  side: string;
  count: number;
  /** If it is empty, several units get a new group, and one alone gets none. */
  group: string;
  dormant: boolean;
  hidden: boolean;
  arrives: number | null;
}

/** The units to add at a hex, numbered, and facing their nearest foe. The server spreads them out. */
export function newUnitsAt(
  view: View,
  template: UnitTemplate,
  newUnitOptions: NewUnitOptions,
  at: Hex,
): NewUnit[] {
  const side = newUnitOptions.side.trim() || (template.side ?? sideFor(view, at));
  const foes = Object.values(view.units).filter((unit) => unit.side !== side && !sameHex(unit.at, at));
  const [foe] = foes.sort((a, b) => distance(a.at, at) - distance(b.at, at));
  const facing = foe ? sideTowards(at, centreOf(foe.at, "pointy"), "pointy") : 0;
  const stem = newUnitOptions.name?.trim() || template.name || "Unit";
  // A player character is never added more than once at a time.
  const count = template.side === "players" ? 1 : newUnitOptions.count;
  const name = count > 1 && !/ \d+$/.test(stem) ? `${stem} 1` : stem;
  const { dormant, hidden, arrives } = newUnitOptions;
  const group = newUnitOptions.group.trim() || (count > 1 ? newGroup(view, stem) : "");
  return Array.from({ length: count }, () => {
    return { ...template, id: randomId(), name, side, at, facing, group, dormant, hidden, arrives };
  });
}

function newGroup(view: View, unitName: string): string {
  return freeGroupName(view, `${unitName.replace(/ \d+$/, "").slice(0, 70)} group`);
}

/** `name` if no group has it and it is not `reserved`, or else with the first number that is free. */
export function freeGroupName(view: View, name: string, reserved: string[] = []): string {
  const taken = new Set([...Object.values(view.units).map((unit) => unit.secrets?.group), ...reserved]);
  const stem = name.replace(/ \d+$/, "").slice(0, 76);
  let group = name;
  for (let number = 2; taken.has(group); number++) group = `${stem} ${number}`;
  return group;
}

function sideFor(view: View, at: Hex): string {
  const zone = view.zones.find(
    (each) => each.kind === "deployment" && each.hexes.some((hex) => sameHex(hex, at)),
  );
  return zone?.side ?? "enemies";
}

/** Players are sent ids, so an id made from a unit's name would reveal that name after the GM changes it. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(5)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}
