// A token's initials, its size, the order in which tokens are stacked, and which one is under the pointer.
import type { Hex, UnitView } from "../net/generated";
import { APOTHEM, angleOf, centreOf, middleOf, type Orientation, offset, type Point, sameHex } from "./hexes";

/** Up to three characters: "Raider 12" is R12, "Ada Okafor" is AO and "Ada" is Ad. */
export function initialsOf(name: string): string {
  const words = (name.replace(/['’]/g, "").match(/\p{L}[\p{L}\p{M}]*|\p{N}+/gu) ?? []).map((word) => [
    ...word,
  ]);
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return [...name.trim()][0] ?? "?";
  const capital = (word: string[]) => (word[0] ?? "").toUpperCase();
  if (/\p{N}/u.test(last[0] ?? ""))
    return [...(first === last ? [] : [capital(first)]), ...last].slice(-3).join("");
  return capital(first) + (first === last ? (first[1] ?? "") : capital(last));
}

/** A unit's number, or its initials if its face alone would not tell it from another of its side. By id. */
export function tokenMarksOf(units: readonly UnitView[]): Map<string, string> {
  const faceOf = ({ side, picture, look }: UnitView) => `${side} ${picture || look.silhouette}`;
  const numberOf = ({ name }: UnitView) => name.match(/ (\d{1,3})$/)?.[1];
  const counts = new Map<string, number>();
  for (const unit of units.filter((each) => !numberOf(each)))
    counts.set(faceOf(unit), (counts.get(faceOf(unit)) ?? 0) + 1);
  const markOf = (unit: UnitView) =>
    numberOf(unit) ?? (counts.get(faceOf(unit)) === 1 ? "" : initialsOf(unit.name));
  return new Map(units.map((unit) => [unit.id, markOf(unit)]));
}

/** Drawing order: defeated units first, then the rest by altitude, with smaller units over larger ones. */
export function stacked(units: readonly UnitView[]): UnitView[] {
  return [...units].sort(
    (a, b) =>
      Number(b.defeated) - Number(a.defeated) || a.altitude - b.altitude || b.hexes.length - a.hexes.length,
  );
}

/** Tokens that would hide each other, such as a rider's and its mount's, are this much smaller. */
export const SHARED_SCALE = 0.58;

/** For each unit that shares its one hex with another, how far its token is from the hex's centre. */
export function shiftsOf(units: readonly UnitView[]): Map<string, Point> {
  const byHex = new Map<string, UnitView[]>();
  for (const unit of units) {
    if (unit.defeated || unit.hexes.length !== 1) continue;
    const key = String(unit.hexes[0]);
    byHex.set(key, [...(byHex.get(key) ?? []), unit]);
  }
  const shifts = new Map<string, Point>();
  for (const sharing of byHex.values()) {
    if (sharing.length < 2) continue;
    for (const [place, { id }] of sharing.entries())
      shifts.set(id, offset({ x: 0, y: 0 }, Math.PI * (1 + (2 * place) / sharing.length), 0.45));
  }
  return shifts;
}

/** `units` are in the order that `stacked` gives. `fromCentre` picks among those that share the hex. */
export function unitAt(units: readonly UnitView[], hex: Hex, fromCentre?: Point): UnitView | undefined {
  const here = units.filter((unit) => unit.hexes.some((each) => sameHex(each, hex)));
  const shifts = shiftsOf(here);
  const isPointedAt = ({ id }: UnitView) => {
    const shift = shifts.get(id);
    return shift && fromCentre && Math.hypot(fromCentre.x - shift.x, fromCentre.y - shift.y) < 0.4;
  };
  return here.findLast(isPointedAt) ?? here.at(-1);
}

/** The radius of the emblem in the middle of a footprint. */
export function radiusOf(hexes: readonly Hex[]): number {
  return hexes.length < 3 ? 0.78 : Math.sqrt(hexes.length) * 0.63;
}

/** How far the footprint reaches from its middle, along an angle. */
export function reachOf(hexes: readonly Hex[], angle: number, orientation: Orientation): number {
  const middle = middleOf(hexes, orientation);
  const along = hexes.map((hex) => {
    const { x, y } = centreOf(hex, orientation);
    return (x - middle.x) * Math.cos(angle) + (y - middle.y) * Math.sin(angle);
  });
  return Math.max(0, ...along) + APOTHEM;
}

export function isOnNotch(unit: UnitView, point: Point, orientation: Orientation): boolean {
  if (unit.facing === null || unit.defeated) return false;
  const notch = offset(
    middleOf(unit.hexes, orientation),
    angleOf(unit.facing, orientation),
    radiusOf(unit.hexes) + 0.14,
  );
  return Math.hypot(point.x - notch.x, point.y - notch.y) < 0.32;
}
