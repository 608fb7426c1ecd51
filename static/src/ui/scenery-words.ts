// A door, window or pin in words, for the line that tells what is under the pointer.

import { type Difficulty, isLocked } from "../board/doors";
import { sameHex } from "../board/hexes";
import { edgeOn } from "../board/scenery";
import type { Board, Hex } from "../net/generated";
import { titled } from "./format";

const LONGEST_NOTE = 140;

/** Players are sent no locks, secret doors or pins, so they read of none. */
export function sceneryWords(board: Board, at: Hex, side: number | null): string[] {
  const edge = side === null ? undefined : edgeOn(board, at, side);
  const [lock, pin] = [
    edge && isLocked(edge) ? edge.lock : null,
    board.pins.find((each) => sameHex(each.at, at)),
  ];
  const notes = pin && pin.notes.length > LONGEST_NOTE ? `${pin.notes.slice(0, LONGEST_NOTE)}…` : pin?.notes;
  return [
    edge && edge.kind !== "wall" && titled(edge.kind),
    edge?.kind === "secret_door" && `to find: ${graded(edge.find ?? "normal")}`,
    lock?.check && `${lock.check.approach}: ${graded(lock.check.difficulty)}`,
    lock?.key && `key: ${lock.key}`,
    pin && [pin.title, notes].filter(Boolean).join(": "),
  ].flatMap((words) => words || []);
}

function graded(difficulty: Difficulty): string {
  return String(difficulty).replace("_", " ");
}
