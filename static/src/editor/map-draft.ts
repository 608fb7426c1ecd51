// A map being edited. A draft never changes: an edit makes a new one that shares every row it did not touch.

import { BoardIndex, type FullCell } from "../board/board-index";
import { hexKey, neighbour, sameHex } from "../board/hexes";
import { type HexSide, sideKey } from "../board/wall-stroke";
import type { Board, Cell, Edge, EdgeKind, Hazard, Hex } from "../net/generated";

export interface MapDraft {
  name: string;
  board: Board;
  /** Where each of two sides might start. */
  starts: [Hex[], Hex[]];
}

export type Runs = Board["rows"][string];
/** The fields of an edge besides its place and its kind. */
export type EdgeDetails = Partial<Omit<Edge, "at" | "direction" | "kind">>;

const DEFAULT_CELL: FullCell = {
  damage: 0,
  terrain: "clear",
  elevation: 0,
  height: 2,
  material: "",
  hazard: "",
};
const indexes = new WeakMap<Board["rows"], BoardIndex>();

export function cellAt(board: Board, hex: Hex): FullCell | undefined {
  let boardIndex = indexes.get(board.rows);
  if (!boardIndex) {
    boardIndex = new BoardIndex(board);
    indexes.set(board.rows, boardIndex);
  }
  return boardIndex.at(hex);
}

export function withDefaults(cell: Cell = {}): FullCell {
  return { ...DEFAULT_CELL, ...cell };
}

/** Writes a cell as the server does: without the fields that are empty or have their default. */
function withoutDefaults(cell: FullCell): Cell {
  const usual: Record<string, unknown> = { ...DEFAULT_CELL };
  const given = Object.entries(cell).filter(([key, value]) => (key in usual ? value !== usual[key] : value));
  return Object.fromEntries(given);
}

/** Whether two values are the same as JSON, whatever the order of their keys. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const [first, second] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  for (const key in first) if (!same(first[key], second[key])) return false;
  for (const key in second) if (!(key in first) && second[key] !== undefined) return false;
  return true;
}

/** Anything that a board lists by hex, such as an edge, a label or a lamp. */
export interface Placed {
  at: Hex;
  direction?: number;
}

export function isPlacedList(value: unknown): value is Placed[] {
  return Array.isArray(value) && value.every((item) => Array.isArray(item?.at));
}

/** The board's lists of placed things, each changed in the same way. */
export function placedLists(board: Board, change: (items: Placed[]) => Placed[]): Partial<Board> {
  return Object.fromEntries(
    Object.entries(board).flatMap(([key, value]) => (isPlacedList(value) ? [[key, change(value)]] : [])),
  );
}

export function cellsIn(runs: Runs = []): Map<number, Cell> {
  const cells = new Map<number, Cell>();
  for (const [first, count, cell] of runs) for (let q = first; q < first + count; q++) cells.set(q, cell);
  return cells;
}

export function runsOf(cells: Map<number, Cell>): Runs {
  const runs: Runs = [];
  for (const [q, cell] of [...cells].sort(([a], [b]) => a - b)) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === q && same(last[2], cell)) last[1]++;
    else runs.push([q, 1, cell]);
  }
  return runs;
}

export function boardHexes(board: Board, wanted: (cell: Cell) => boolean = () => true): Hex[] {
  return Object.entries(board.rows).flatMap(([r, runs]) =>
    [...cellsIn(runs.filter((run) => wanted(run[2]))).keys()].map((q): Hex => [q, Number(r)]),
  );
}

export function withBoard(draft: MapDraft, changes: Partial<Board>): MapDraft {
  return { ...draft, board: { ...draft.board, ...changes } };
}

/**
 * `paint` takes and returns undefined where there is no hex. If nothing changes, the same draft is returned.
 */
export function repainted(
  draft: MapDraft,
  hexes: readonly Hex[],
  paint: (cell: FullCell | undefined, hex: Hex) => FullCell | undefined,
): MapDraft {
  const touched = new Map<number, Map<number, Cell>>();
  let [changed, removed] = [false, false];
  for (const [q, r] of hexes) {
    const cells = touched.get(r) ?? cellsIn(draft.board.rows[r]);
    touched.set(r, cells);
    const before = cells.get(q);
    const cell = paint(before && withDefaults(before), [q, r]);
    if (cell) cells.set(q, withoutDefaults(cell));
    else removed = cells.delete(q) || removed;
  }
  const rows = { ...draft.board.rows };
  for (const [r, cells] of touched) {
    const runs = runsOf(cells);
    if (same(runs, rows[r] ?? [])) continue;
    changed = true;
    if (runs.length) rows[r] = runs;
    else delete rows[r];
  }
  // The last hex is never removed, because an empty map could not be drawn on again.
  if (!changed || !Object.keys(rows).length) return draft;
  return removed ? withoutOrphans(withBoard(draft, { rows })) : withBoard(draft, { rows });
}

/** Drop whatever is on hexes which no longer exist. */
export function withoutOrphans(draft: MapDraft): MapDraft {
  const { board, starts } = draft;
  const exists = (hex: Hex) => cellAt(board, hex) !== undefined;
  const stays = ({ at, direction }: Placed) =>
    exists(at) || (direction !== undefined && exists(neighbour(at, direction)));
  return {
    ...withBoard(
      draft,
      placedLists(board, (items) => items.filter(stays)),
    ),
    starts: [starts[0].filter(exists), starts[1].filter(exists)],
  };
}

/** A null `kind` clears the sides. A side with no hex next to it is skipped. */
export function withEdges(
  draft: MapDraft,
  sides: readonly HexSide[],
  kind: EdgeKind | null,
  details: EdgeDetails = {},
): MapDraft {
  const { board } = draft;
  const made = { kind, ...Object.fromEntries(Object.entries(details).filter(([, value]) => value)) };
  const isAsWanted = ({ at: _at, direction: _direction, ...rest }: Edge) => same(rest, made);
  const wanted = new Map<number, HexSide>();
  for (const side of sides) {
    const beyond = { at: neighbour(side.at, side.direction), direction: (side.direction + 3) % 6 };
    const onMap = [side, beyond].find(({ at }) => cellAt(board, at));
    if (onMap) wanted.set(sideKey(side), onMap);
  }
  // A side that is already as wanted stays, and need not be added.
  const kept = board.edges.filter(
    (edge) => !wanted.has(sideKey(edge)) || (isAsWanted(edge) && wanted.delete(sideKey(edge))),
  );
  const added = kind
    ? [...wanted.values()].map(({ at, direction }) => ({ at, direction, ...made, kind }))
    : [];
  const changed = added.length > 0 || kept.length < board.edges.length;
  return changed ? withBoard(draft, { edges: kept.concat(added) }) : draft;
}

/** The hexes of a kind that is dropped become the usual hazard. */
export function withHazards(draft: MapDraft, hazards: Hazard[]): MapDraft {
  const lost = boardHexes(
    draft.board,
    ({ hazard }) => !!hazard && !hazards.some(({ name }) => name === hazard),
  );
  return repainted(withBoard(draft, { hazards }), lost, (cell) => cell && { ...cell, hazard: "" });
}

export function labelAt(board: Board, hex: Hex | null): string {
  return board.labels.find(({ at }) => sameHex(at, hex))?.text ?? "";
}

/** Empty text removes the label. */
export function withLabel(draft: MapDraft, at: Hex, text: string): MapDraft {
  if (text === labelAt(draft.board, at)) return draft;
  const others = draft.board.labels.filter((label) => !sameHex(label.at, at));
  return withBoard(draft, { labels: text ? [...others, { at, text }] : others });
}

/** A hex is a starting hex for one side at most. A null `side` removes the hexes from both. */
export function withStarts(draft: MapDraft, hexes: readonly Hex[], side: 0 | 1 | null): MapDraft {
  const given = new Set(hexes.map(hexKey));
  const of = (index: 0 | 1): Hex[] => {
    if (index !== side) return draft.starts[index].filter((hex) => !given.has(hexKey(hex)));
    const all = [...draft.starts[index], ...hexes.filter((hex) => cellAt(draft.board, hex))];
    return [...new Map(all.map((hex) => [hexKey(hex), hex])).values()];
  };
  const starts: MapDraft["starts"] = [of(0), of(1)];
  return same(starts, draft.starts) ? draft : { ...draft, starts };
}
