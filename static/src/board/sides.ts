// How each side looks. Colour is never the only signal: a side's tokens also have an outline of their own.
import { angleOf, type Orientation, offset, type Point } from "./hexes";

/** `corners` is 0 for a circle. `studs` are dark marks spaced round the ring. */
export interface SideLook {
  colour: string;
  corners: number;
  studs: number;
}

const PLAYERS: SideLook = { colour: "#3fb6f2", corners: 0, studs: 0 };
const ENEMIES: SideLook = { colour: "#f4623a", corners: 6, studs: 0 };
// Hues that stay apart from each other and from the two above under the common kinds of colour blindness.
const OTHERS: readonly SideLook[] = [
  { colour: "#e9d53c", corners: 8, studs: 4 },
  { colour: "#df8cc0", corners: 0, studs: 6 },
  { colour: "#22b98f", corners: 4, studs: 0 },
  { colour: "#a596ff", corners: 5, studs: 0 },
  { colour: "#cfd4da", corners: 0, studs: 12 },
];
// The usual sides never share a look. Any other side's is chosen from its name, so that every page agrees.
const USUAL = ["neutral", "civilians", "allies", "rivals"];

export function sideLook(side: string): SideLook {
  if (side === "players") return PLAYERS;
  if (side === "enemies") return ENEMIES;
  let index = USUAL.indexOf(side);
  if (index < 0) index = [...side].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return OTHERS[index % OTHERS.length] ?? ENEMIES;
}

/** The corners of a side's outline round the origin, `radius` from it. A circle has none. */
export function cornersOfSide({ corners }: SideLook, radius: number, orientation: Orientation): Point[] {
  const turn = corners === 6 ? angleOf(0.5, orientation) : Math.PI / 2 + Math.PI / corners;
  return Array.from({ length: corners }, (_, index) =>
    offset({ x: 0, y: 0 }, turn + (index * 2 * Math.PI) / corners, radius),
  );
}

export function sideColour(side: string): string {
  return sideLook(side).colour;
}
