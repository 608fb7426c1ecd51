// A board indexed for drawing: quick look-ups, its extent, and what differs from the board before it.
import type { Board, Cell, Edge, Hex } from "../net/generated";
import { APOTHEM, centreOf, type Orientation, type Point } from "./hexes";

export type FullCell = Required<Cell>;

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface Row {
  first: number;
  cells: (FullCell | undefined)[];
}

type Runs = Board["rows"][string];

/** The level drawn in a theme's own colour, and how many levels away the shading is at its strongest. */
export interface ElevationRange {
  base: number;
  spread: number;
}

export function boxRound(points: Iterable<Point>, margin: number): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x - margin);
    box.top = Math.min(box.top, y - margin);
    box.right = Math.max(box.right, x + margin);
    box.bottom = Math.max(box.bottom, y + margin);
  }
  return box.left <= box.right ? box : { left: -1, top: -1, right: 1, bottom: 1 };
}

export function isNear(box: Box, { x, y }: Point, margin: number): boolean {
  return x > box.left - margin && x < box.right + margin && y > box.top - margin && y < box.bottom + margin;
}

export function topLevelOf(cell: FullCell): number {
  return cell.elevation + (cell.terrain === "building" ? cell.height : 0);
}

const rowsByRuns = new WeakMap<Runs, Row>();

function rowOf(runs: Runs): Row {
  let row = rowsByRuns.get(runs);
  if (!row) {
    row = { first: Math.min(...runs.map(([q]) => q)), cells: [] };
    for (const [q, count, stored] of runs) {
      const cell: FullCell = {
        terrain: "clear",
        damage: 0,
        elevation: 0,
        height: 2,
        material: "",
        hazard: "",
        ...stored,
      };
      for (let step = 0; step < count; step++) row.cells[q + step - row.first] = cell;
    }
    rowsByRuns.set(runs, row);
  }
  return row;
}

function elevationRangeOf(board: Board): ElevationRange {
  const counts = new Map<number, number>();
  for (const runs of Object.values(board.rows)) {
    for (const [, count, { terrain, elevation = 0 }] of runs) {
      if (terrain !== "unexplored") counts.set(elevation, (counts.get(elevation) ?? 0) + count);
    }
  }
  const levels = [...counts.keys()].sort((a, b) => a - b);
  const [lowest, highest] = [levels[0] ?? 0, levels.at(-1) ?? 0];
  // Both move in coarse steps, so that exploring or painting seldom recolours the whole map.
  const base = lowest <= 2 && highest >= -2 ? 0 : Math.round((lowest + highest) / 8) * 4;
  return { base, spread: 2 ** Math.ceil(Math.log2(Math.max(4, highest - base, base - lowest))) };
}

function sameCell(a: FullCell | undefined, b: FullCell | undefined): boolean {
  return (
    a?.terrain === b?.terrain &&
    a?.elevation === b?.elevation &&
    a?.height === b?.height &&
    a?.hazard === b?.hazard &&
    a?.material === b?.material &&
    a?.damage === b?.damage
  );
}

function edgesOnlyIn(edges: Edge[], others: Edge[]): Hex[] {
  const key = (edge: Edge) => `${edge.at} ${edge.direction} ${edge.kind} ${!edge.lock} ${edge.damage}`;
  // Most edges are the same objects as before, and those need no key.
  const [ours, theirs] = [new Set(edges), new Set(others)];
  const known = new Set(others.filter((edge) => !ours.has(edge)).map(key));
  return edges.filter((edge) => !theirs.has(edge) && !known.has(key(edge))).map((edge) => edge.at);
}

export class BoardIndex {
  readonly orientation: Orientation;
  readonly box: Box;
  readonly elevationRange: ElevationRange;
  private readonly rows = new Map<number, Row>();

  constructor(readonly board: Board) {
    this.orientation = board.orientation;
    const ends: Hex[] = [];
    for (const [key, runs] of Object.entries(board.rows)) {
      if (!runs.length) continue;
      const [r, row] = [Number(key), rowOf(runs)];
      this.rows.set(r, row);
      ends.push([row.first, r], [row.first + row.cells.length - 1, r]);
    }
    this.box = boxRound(
      ends.map((hex) => centreOf(hex, this.orientation)),
      1,
    );
    this.elevationRange = elevationRangeOf(board);
  }

  at([q, r]: Hex): FullCell | undefined {
    const row = this.rows.get(r);
    return row && q >= row.first ? row.cells[q - row.first] : undefined;
  }

  /** Visit the hexes whose centres are within `margin` of a box, in the same order whatever the box. */
  each(box: Box, margin: number, visit: (hex: Hex, centre: Point, cell: FullCell) => void): void {
    const flat = this.orientation === "flat";
    const [left, right] = [box.left - margin, box.right + margin];
    const [top, bottom] = [box.top - margin, box.bottom + margin];
    const firstR = Math.floor(flat ? top / (2 * APOTHEM) - right / 3 : top / 1.5);
    const lastR = Math.ceil(flat ? bottom / (2 * APOTHEM) - left / 3 : bottom / 1.5);
    for (let r = firstR; r <= lastR; r++) {
      const row = this.rows.get(r);
      if (!row) continue;
      const firstQ = Math.floor(flat ? left / 1.5 : left / (2 * APOTHEM) - r / 2);
      const lastQ = Math.ceil(flat ? right / 1.5 : right / (2 * APOTHEM) - r / 2);
      for (let q = Math.max(firstQ, row.first); q <= lastQ; q++) {
        const cell = row.cells[q - row.first];
        if (!cell) continue;
        const centre = centreOf([q, r], this.orientation);
        if (isNear(box, centre, margin)) visit([q, r], centre, cell);
      }
    }
  }

  /** The hexes that differ from an earlier board's, or null when the whole map looks different. */
  changesSince(before: BoardIndex): Hex[] | null {
    const look = ({ board, elevationRange }: BoardIndex) =>
      JSON.stringify([
        board.orientation,
        board.theme,
        board.picture,
        board.walls_shown,
        board.hazards,
        board.materials?.barricade,
        elevationRange,
      ]);
    if (look(this) !== look(before)) return null;
    const changed: Hex[] = [];
    for (const r of new Set([...this.rows.keys(), ...before.rows.keys()])) {
      const rows = [this.rows.get(r), before.rows.get(r)];
      if (rows[0] === rows[1]) continue;
      const first = Math.min(...rows.map((row) => row?.first ?? Infinity));
      const end = Math.max(...rows.map((row) => (row ? row.first + row.cells.length : -Infinity)));
      for (let q = first; q < end; q++) {
        if (!sameCell(this.at([q, r]), before.at([q, r]))) changed.push([q, r]);
      }
    }
    const [edges, earlier] = [this.board.edges, before.board.edges];
    return edges === earlier
      ? changed
      : changed.concat(edgesOnlyIn(edges, earlier), edgesOnlyIn(earlier, edges));
  }
}
