import type { Board, View } from "../net/generated";
import { marksOf } from "./missions";
import type { BoardContents } from "./renderer";

const listsByRecord = new WeakMap<object, unknown[]>();

/** The same record gives the same list, which tells the board that nothing in it has changed. */
function listOf<T>(record: Record<string, T>): T[] {
  if (!listsByRecord.has(record)) listsByRecord.set(record, Object.values(record));
  return listsByRecord.get(record) as T[];
}

const gmBoards = new WeakMap<Board, Board>();

/** The GM always sees the walls, even over a picture. */
export function withWallsShown(board: Board): Board {
  if (board.walls_shown || !board.picture) return board;
  if (!gmBoards.has(board)) gmBoards.set(board, { ...board, walls_shown: true });
  return gmBoards.get(board) ?? board;
}

export function contentsOf(view: View): BoardContents {
  return {
    board: view.gm ? withWallsShown(view.board) : view.board,
    visible: view.fog.visible,
    light: view.fog.light,
    seesAll: view.fog.sees_all,
    units: listOf(view.units),
    ghosts: listOf(view.ghosts),
    items: view.items,
    zones: view.zones,
    mission: view.mission && marksOf(view.mission),
    areas: view.areas,
    active: view.turn.active,
  };
}
