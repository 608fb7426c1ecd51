import type { LogLine } from "../net/generated";

const MOST_LINES = 3;
/** A result stays up until this many other things have been told. */
const STAYS_FOR = 6;

const commitOf = (line: LogLine) => line.id.slice(0, line.id.lastIndexOf("."));

/** The latest attack or check and what came of it, however many turns and steps have been logged since. */
export function tickerLines(log: readonly LogLine[]): LogLine[] {
  const told = log.slice(-60).filter(({ kind }) => kind !== "turn" && kind !== "round");
  const last = told.at(-1);
  const latest = told.findLast(({ kind }) => kind === "attack" || kind === "check" || kind === "harm");
  if (!last) return [];
  if (!latest) return last === log.at(-1) ? [last] : [];
  const together = told.filter((line) => commitOf(line) === commitOf(latest));
  if (told.length - told.indexOf(together.at(-1) ?? latest) > STAYS_FOR) return [last];
  const attack = together.findLastIndex(({ kind }) => kind === "attack");
  const result = together.slice(attack < 0 ? together.indexOf(latest) : attack);
  // The last line says how it ended, or is the news since.
  return [...new Set([...result.slice(0, MOST_LINES - 1), last])];
}
