import { expect, test } from "vitest";
import type { TurnView } from "../../../static/src/net/generated";
import { percent, roundName, waitingFor } from "../../../static/src/ui/format";

test("only a certainty reads 0% or 100%", () => {
  expect([0, 0.001, 0.45, 0.999, 1].map(percent)).toEqual(["0%", "<1%", "45%", ">99%", "100%"]);
});

test("no round is counted past the last", () => {
  const turns = [5, 6].map((round) => ({ phase: "running", round, round_limit: 5 }) as TurnView);
  expect(turns.map(roundName)).toEqual(["Round 5 of 5", "Overtime"]);
});

test("a prompt that no player has is the autopilot's", () => {
  expect(waitingFor(["Ada", "Bo"])).toMatch(/^Waiting for Ada or Bo\./);
  expect(waitingFor([])).toMatch(/^Waiting for the autopilot\./);
});
