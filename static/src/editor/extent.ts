// A map's columns and rows: measuring it, resizing it and turning it.
import { hexKey, type Orientation, wrapped } from "../board/hexes";
import type { Board, Cell, Hex, Picture } from "../net/generated";
import {
  boardHexes,
  cellsIn,
  type MapDraft,
  placedLists,
  repainted,
  runsOf,
  withBoard,
  withDefaults,
} from "./map-draft";

/** Columns and rows, ends included. */
export interface Extent {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Odd columns (flat) or rows (pointy) sit half a hex further on, as on the server. */
export function fromOffset(column: number, row: number, orientation: Orientation): Hex {
  return orientation === "flat" ? [column, row - (column >> 1)] : [column - (row >> 1), row];
}

export function toOffset([q, r]: Hex, orientation: Orientation): [column: number, row: number] {
  return orientation === "flat" ? [q, r + (q >> 1)] : [q + (r >> 1), r];
}

export function extentRound(hexes: readonly Hex[], orientation: Orientation): Extent {
  const extent = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const hex of hexes) {
    const [column, row] = toOffset(hex, orientation);
    [extent.left, extent.right] = [Math.min(extent.left, column), Math.max(extent.right, column)];
    [extent.top, extent.bottom] = [Math.min(extent.top, row), Math.max(extent.bottom, row)];
  }
  return extent;
}

export function extentOf({ rows, orientation }: Board): Extent {
  const ends = Object.entries(rows).flatMap(([r, runs]): Hex[] => {
    const [first, last] = [runs[0], runs.at(-1)];
    if (!first || !last) return [];
    return [first[0], last[0] + last[1] - 1].map((q) => [q, Number(r)]);
  });
  return extentRound(ends, orientation);
}

export function sizeOf({ left, top, right, bottom }: Extent): { columns: number; rows: number } {
  return { columns: right - left + 1, rows: bottom - top + 1 };
}

export function isInside(extent: Extent, hex: Hex, orientation: Orientation): boolean {
  const [column, row] = toOffset(hex, orientation);
  return column >= extent.left && column <= extent.right && row >= extent.top && row <= extent.bottom;
}

export function hexesIn({ left, top, right, bottom }: Extent, orientation: Orientation): Hex[] {
  const hexes: Hex[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) hexes.push(fromOffset(column, row, orientation));
  }
  return hexes;
}

/** Gives the map exactly these hexes. Those that it already had keep their terrain. */
export function reshaped(draft: MapDraft, hexes: readonly Hex[]): MapDraft {
  const kept = new Set(hexes.map(hexKey));
  return repainted(draft, [...boardHexes(draft.board), ...hexes], (cell, hex) =>
    kept.has(hexKey(hex)) ? withDefaults(cell) : undefined,
  );
}

export type Anchor = "start" | "middle" | "end";

/** `anchor` is the part that stays put: the top left, the middle or the bottom right. Holes stay holes. */
export function resized(draft: MapDraft, columns: number, rows: number, anchor: Anchor): MapDraft {
  const { orientation } = draft.board;
  const before = extentOf(draft.board);
  const [size, share] = [sizeOf(before), { start: 0, middle: 0.5, end: 1 }[anchor]];
  const left = before.left - Math.trunc((columns - size.columns) * share);
  const top = before.top - Math.trunc((rows - size.rows) * share);
  const after = { left, top, right: left + columns - 1, bottom: top + rows - 1 };
  return reshaped(draft, [
    ...boardHexes(draft.board).filter((hex) => isInside(after, hex, orientation)),
    ...hexesIn(after, orientation).filter((hex) => !isInside(before, hex, orientation)),
  ]);
}

/**
 * Switches to the other orientation. A quarter turn maps one grid exactly onto the other, so nothing is lost.
 */
export function turned(draft: MapDraft): MapDraft {
  const { board, starts } = draft;
  const toFlat = board.orientation === "pointy";
  const move = ([q, r]: Hex): Hex => (toFlat ? [0 - r, q + r] : [q + r, 0 - q]);
  const cells = new Map<number, Map<number, Cell>>();
  for (const [row, runs] of Object.entries(board.rows)) {
    for (const [column, cell] of cellsIn(runs)) {
      const [q, r] = move([column, Number(row)]);
      cells.set(r, (cells.get(r) ?? new Map<number, Cell>()).set(q, cell));
    }
  }
  const turn = ({ q, r, ...rest }: Picture): Picture =>
    toFlat
      ? { ...rest, q: [q[0] - r[0], q[1] - r[1]], r: q }
      : { ...rest, q: r, r: [r[0] - q[0], r[1] - q[1]] };
  const changes: Partial<Board> = {
    orientation: toFlat ? "flat" : "pointy",
    rows: Object.fromEntries([...cells].map(([r, row]) => [r, runsOf(row)])),
    ...placedLists(board, (items) =>
      items.map((item) => ({
        ...item,
        at: move(item.at),
        ...(item.direction !== undefined && { direction: wrapped(item.direction + (toFlat ? -1 : 1)) }),
      })),
    ),
    picture: board.picture && turn(board.picture),
  };
  return { ...withBoard(draft, changes), starts: [starts[0].map(move), starts[1].map(move)] };
}
