import { expect, test } from "vitest";
import type { LogLine } from "../../../static/src/net/generated";
import { tickerLines } from "../../../static/src/state/ticker";

/** Each commit is the kinds of its lines. */
function shown(...commits: string[]): string[] {
  const lines = commits.flatMap((kinds, commit) =>
    kinds.split(" ").map((kind, index) => ({ id: `${commit}.${index}`, kind }) as LogLine),
  );
  return tickerLines(lines).map(({ kind }) => kind);
}

test("a result outlasts the turns and rounds that follow it", () => {
  expect(shown("attack harm", "round turn")).toEqual(["attack", "harm"]);
});

test("a long result keeps its attack and its end", () => {
  expect(shown("attack harm check gm note")).toEqual(["attack", "harm", "note"]);
});

test("later news is added, and in time takes the result's place", () => {
  expect(shown("attack harm", "turn", "move")).toEqual(["attack", "harm", "move"]);
  expect(shown("attack harm", "move move move move move move chat")).toEqual(["chat"]);
});

test("the opening of a fight shows nothing", () => {
  expect(shown("round roll round turn")).toEqual([]);
});
