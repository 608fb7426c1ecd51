// Axial coordinates, and where they lie on the plane. One unit of the plane is a hex's centre-to-corner radius.
import type { Board, Cell, Hex, Region } from "../net/generated";

export type Orientation = Board["orientation"];

export interface Point {
  x: number;
  y: number;
}

export const DIRECTIONS = [0, 1, 2, 3, 4, 5] as const;
/** From a hex's centre to the middle of a side. */
export const APOTHEM = Math.sqrt(3) / 2;

const STEP_Q = [1, 1, 0, -1, -1, 0];
const STEP_R = [0, -1, -1, 0, 1, 1];

/** A direction from 0 to 5, for any whole number of turns. */
export function wrapped(direction: number): number {
  return ((direction % 6) + 6) % 6;
}

export function hexKey(hex: Hex): string {
  return `${hex[0]},${hex[1]}`;
}

export function sameHex(a: Hex | null | undefined, b: Hex | null | undefined): boolean {
  return a && b ? a[0] === b[0] && a[1] === b[1] : !a && !b;
}

export function neighbour(hex: Hex, direction: number): Hex {
  const turn = wrapped(direction);
  return [hex[0] + (STEP_Q[turn] ?? 0), hex[1] + (STEP_R[turn] ?? 0)];
}

export function distance(a: Hex, b: Hex): number {
  const q = a[0] - b[0];
  const r = a[1] - b[1];
  return (Math.abs(q) + Math.abs(r) + Math.abs(q + r)) / 2;
}

export function within(hex: Hex, radius: number): Hex[] {
  const found: Hex[] = [];
  for (let r = -radius; r <= radius; r++) {
    for (let q = Math.max(-radius, -r - radius); q <= Math.min(radius, radius - r); q++) {
      found.push([hex[0] + q + 0, hex[1] + r + 0]);
    }
  }
  return found;
}

export function rounded(q: number, r: number): Hex {
  const s = -q - r;
  let [wholeQ, wholeR] = [Math.round(q), Math.round(r)];
  const [offQ, offR, offS] = [Math.abs(wholeQ - q), Math.abs(wholeR - r), Math.abs(Math.round(s) - s)];
  if (offQ > offR && offQ > offS) wholeQ = -wholeR - Math.round(s);
  else if (offR > offS) wholeR = -wholeQ - Math.round(s);
  // Adding zero turns -0 into 0.
  return [wholeQ + 0, wholeR + 0];
}

/** An unbroken chain of hexes from `a` to `b` inclusive, for brushes and rulers. The server decides sight. */
export function lineBetween(a: Hex, b: Hex): Hex[] {
  const steps = distance(a, b);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const share = step / (steps || 1);
    // The nudge keeps a line along a hex edge on one side of it.
    return rounded(a[0] + (b[0] - a[0]) * share + 1e-6, a[1] + (b[1] - a[1]) * share + 2e-6);
  });
}

const cellsByRows = new WeakMap<Board["rows"], Map<string, Cell>>();

/** Every hex of the board, by `hexKey`. The map is shared: do not change it. */
export function cellsOf(board: Board): ReadonlyMap<string, Cell> {
  let cells = cellsByRows.get(board.rows);
  if (!cells) {
    cells = new Map();
    for (const [r, runs] of Object.entries(board.rows)) {
      for (const [first, count, cell] of runs) {
        for (let q = first; q < first + count; q++) cells.set(`${q},${r}`, cell);
      }
    }
    cellsByRows.set(board.rows, cells);
  }
  return cells;
}

export function inRegion(region: Region, [q, r]: Hex): boolean {
  return region.rows[r]?.some(([first, count]) => q >= first && q < first + count) ?? false;
}

export function regionOf(hexes: readonly Hex[]): Region {
  const rows: Region["rows"] = {};
  for (const [q, r] of hexes.toSorted((a, b) => a[0] - b[0])) {
    rows[r] ??= [];
    const last = rows[r].at(-1);
    if (last && q <= last[0] + last[1]) last[1] = q - last[0] + 1;
    else rows[r].push([q, 1]);
  }
  return { rows };
}

/** The y axis points down, as on a screen. */
export function centreOf([q, r]: Hex, orientation: Orientation): Point {
  return orientation === "flat"
    ? { x: 1.5 * q, y: APOTHEM * (q + 2 * r) }
    : { x: APOTHEM * (2 * q + r), y: 1.5 * r };
}

/** The axial coordinates of a point, not rounded to a whole hex. */
export function axialOf({ x, y }: Point, orientation: Orientation): Hex {
  return orientation === "flat" ? [x / 1.5, y / (2 * APOTHEM) - x / 3] : [x / (2 * APOTHEM) - y / 3, y / 1.5];
}

export function hexAt(point: Point, orientation: Orientation): Hex {
  return rounded(...axialOf(point, orientation));
}

/** The screen angle of a direction, in radians. Corners lie at half directions, such as 0.5. */
export function angleOf(direction: number, orientation: Orientation): number {
  return ((orientation === "flat" ? 0.5 : 0) - direction) * (Math.PI / 3);
}

/** The side of `hex` that faces a point. */
export function sideTowards(hex: Hex, point: Point, orientation: Orientation): number {
  const centre = centreOf(hex, orientation);
  const angle = Math.atan2(point.y - centre.y, point.x - centre.x);
  return wrapped(Math.round((angleOf(0, orientation) - angle) / (Math.PI / 3)));
}

export function offset(from: Point, angle: number, length: number): Point {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

/** The two ends of a side, anticlockwise round the hex. */
export function endsOf(hex: Hex, direction: number, orientation: Orientation): [Point, Point] {
  const centre = centreOf(hex, orientation);
  return [
    offset(centre, angleOf(direction - 0.5, orientation), 1),
    offset(centre, angleOf(direction + 0.5, orientation), 1),
  ];
}

export function middleOf(hexes: readonly Hex[], orientation: Orientation): Point {
  let [q, r] = [0, 0];
  for (const hex of hexes) {
    q += hex[0];
    r += hex[1];
  }
  return centreOf([q / (hexes.length || 1), r / (hexes.length || 1)], orientation);
}
