// Which hexes a line or a fill takes.
import type { FullCell } from "../board/board-index";
import { DIRECTIONS, hexKey, lineBetween, neighbour, within } from "../board/hexes";
import { sideKey } from "../board/wall-stroke";
import type { Board, Hex } from "../net/generated";
import { extentOf, isInside } from "./extent";
import { cellAt } from "./map-draft";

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
