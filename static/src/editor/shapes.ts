// Which hexes a fill takes, and which sides a wall runs along.
import type { FullCell } from "../board/board-index";
import {
  centreOf,
  DIRECTIONS,
  endsOf,
  hexKey,
  lineBetween,
  neighbour,
  type Orientation,
  type Point,
  within,
} from "../board/hexes";
import type { Board, Hex } from "../net/generated";
import { extentOf, isInside } from "./extent";
import { cellAt, type HexSide, sideKey } from "./map-draft";

export function distinct(hexes: readonly Hex[]): Hex[] {
  return [...new Map(hexes.map((hex) => [hexKey(hex), hex])).values()];
}

export function thickLine(from: Hex, to: Hex, radius: number): Hex[] {
  return distinct(lineBetween(from, to).flatMap((hex) => within(hex, radius)));
}

/** The hexes connected to `start` that have the same key. A fill does not cross walls or doors. */
export function flooded(board: Board, start: Hex, keyOf: (cell: FullCell) => unknown): Hex[] {
  const extent = extentOf(board);
  if (!isInside(extent, start, board.orientation)) return [];
  const keyAt = (hex: Hex) => {
    const cell = cellAt(board, hex);
    return cell && keyOf(cell);
  };
  const [wanted, walls] = [keyAt(start), new Set(board.edges.map(sideKey))];
  const number = ([q, r]: Hex) => q * 32_768 + r;
  const [found, seen] = [[start], new Set([number(start)])];
  for (const at of found) {
    for (const direction of DIRECTIONS) {
      const next = neighbour(at, direction);
      if (seen.has(number(next)) || keyAt(next) !== wanted || walls.has(sideKey({ at, direction }))) continue;
      if (!isInside(extent, next, board.orientation)) continue;
      seen.add(number(next));
      found.push(next);
    }
  }
  return found;
}

export function sidesOf(hexes: readonly Hex[]): HexSide[] {
  return hexes.flatMap((at) => DIRECTIONS.map((direction) => ({ at, direction })));
}

export function borderOf(hexes: readonly Hex[]): HexSide[] {
  const inside = new Set(hexes.map(hexKey));
  return sidesOf(hexes).filter(({ at, direction }) => !inside.has(hexKey(neighbour(at, direction))));
}

/** An unbroken wall, as straight as hexes allow: each side whose centre-to-centre line the straight one crosses. */
export function wallBetween(from: HexSide, to: HexSide, orientation: Orientation): HexSide[] {
  if (sideKey(from) === sideKey(to)) return [from];
  const gap = ([a, b]: [Point, Point]) => Math.hypot(a.x - b.x, a.y - b.y);
  const [start, end] = endsOf(from.at, from.direction, orientation)
    .flatMap((a) => endsOf(to.at, to.direction, orientation).map((b): [Point, Point] => [a, b]))
    .reduce((longest, pair) => (gap(pair) > gap(longest) + 1e-6 ? pair : longest))
    // The nudge keeps the line from passing exactly through a centre.
    .map(({ x, y }) => ({ x: x + 1e-3, y: y + 1.3e-3 }));
  if (!start || !end) return [];
  const isLeft = (a: Point, b: Point, c: Point) => (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
  return sidesOf(thickLine(from.at, to.at, 2)).filter(({ at, direction }) => {
    const [a, b] = [centreOf(at, orientation), centreOf(neighbour(at, direction), orientation)];
    return (
      direction < 3 &&
      isLeft(start, end, a) !== isLeft(start, end, b) &&
      isLeft(a, b, start) !== isLeft(a, b, end)
    );
  });
}
