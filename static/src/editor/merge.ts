// A three-way merge of maps, hex by hex. It serves both two GMs editing at once and undoing one's own step.
import { hexKey } from "../board/hexes";
import { sideKey } from "../board/wall-stroke";
import type { Board, Hex } from "../net/generated";
import { cellsIn, isPlacedList, type MapDraft, type Placed, runsOf, same, withoutOrphans } from "./map-draft";

/** A conflict is a hex, or the name of a setting, that both versions changed in different ways. */
export interface Merged {
  draft: MapDraft;
  conflicts: (Hex | string)[];
}

const SETTING_NAMES: Record<string, string> = { metres_per_hex: "the scale", theme: "the look" };

type Three<T> = [base: T, winner: T, other: T];

/** Applies both sets of changes to `base`. Where they conflict, the winner's change is kept. */
export function merged(base: MapDraft, winner: MapDraft, other: MapDraft): Merged {
  if (other === base) return { draft: winner, conflicts: [] };
  if (winner === base) return { draft: other, conflicts: [] };
  const conflicts: Merged["conflicts"] = [];
  const all = <T>(part: (draft: MapDraft) => T): Three<T> => [part(base), part(winner), part(other)];

  function pick<T>([was, won, lost]: Three<T>, place: () => Hex | string): T {
    if (same(won, lost) || same(was, lost)) return won;
    if (same(was, won)) return lost;
    conflicts.push(place());
    return won;
  }

  function pickEach<K, T>(maps: Three<Map<K, T>>, place: (key: K, item: T) => Hex | string): Map<K, T> {
    const [was, won, lost] = maps;
    const result = new Map<K, T>();
    for (const [key, any] of new Map([...won, ...lost])) {
      const item = pick([was.get(key), won.get(key), lost.get(key)], () => place(key, any));
      if (item !== undefined) result.set(key, item);
    }
    return result;
  }

  function list<T extends { at: Hex }>(items: (draft: MapDraft) => T[], key: (item: T) => unknown): T[] {
    const maps = all((draft) => new Map(items(draft).map((item) => [key(item), item])));
    return [...pickEach(maps, (_, item) => item.at).values()];
  }

  /** Lists of placed things are merged place by place, and every other field as a whole. */
  function field(key: string): unknown {
    const valueIn = (draft: MapDraft): unknown => draft.board[key as keyof Board];
    const values = all(valueIn);
    const [was, won, lost] = values;
    if (was === lost || was === won) return was === lost ? won : lost;
    if (key === "hazards") {
      const kinds = all(({ board }) => new Map(board.hazards.map((kind) => [kind.name, kind])));
      return [...pickEach(kinds, (name) => `the hazard ${name}`).values()];
    }
    if (!values.every((value) => isPlacedList(value ?? []))) {
      return pick(values, () => SETTING_NAMES[key] ?? `the ${key.replaceAll("_", " ")}`);
    }
    return list(
      (draft) => (valueIn(draft) ?? []) as Placed[],
      ({ at, direction }) => (direction === undefined ? hexKey(at) : sideKey({ at, direction })),
    );
  }

  const name = pick(
    all((draft) => draft.name),
    () => "the name",
  );
  // Turning a map renumbers its hexes, so then there is nothing to compare hex by hex.
  if (new Set(all((draft) => draft.board.orientation)).size > 1) {
    const maps = all(({ board, starts }) => ({ board, starts }));
    return { draft: { name, ...pick(maps, () => "the whole map") }, conflicts };
  }

  const rows: Board["rows"] = {};
  for (const r of Object.keys({ ...winner.board.rows, ...other.board.rows })) {
    const [was, won, lost] = all((draft) => draft.board.rows[r]);
    let runs = same(was, lost) ? won : lost;
    if (!same(was, lost) && !same(was, won)) {
      runs = runsOf(pickEach([cellsIn(was), cellsIn(won), cellsIn(lost)], (q) => [q, Number(r)]));
    }
    if (runs?.length) rows[r] = runs;
  }
  const starts = list(
    (draft) => draft.starts.flatMap((hexes, side) => hexes.map((at) => ({ at, side }))),
    ({ at }) => hexKey(at),
  );
  const startsOf = (side: number) => starts.filter((start) => start.side === side).map(({ at }) => at);
  const keys = Object.keys({ ...winner.board, ...other.board }).filter((key) => key !== "rows");
  const board: Board = {
    ...winner.board,
    ...Object.fromEntries(keys.map((key) => [key, field(key)])),
    rows: Object.keys(rows).length ? rows : winner.board.rows,
  };
  return { draft: withoutOrphans({ name, board, starts: [startsOf(0), startsOf(1)] }), conflicts };
}
