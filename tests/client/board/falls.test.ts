import { expect, test } from "vitest";
import { fallsAfter } from "../../../static/src/board/effects/falls";
import type { Cue, UnitView } from "../../../static/src/net/generated";

const unit = (id: string, q: number, defeated: boolean) =>
  ({ id, at: [q, 0], hexes: [[q, 0]], defeated }) as UnitView;
const hurt = (q: number): Cue => ({ cue: "float", at: [q, 0], text: "−4", tone: "danger" });

test("only a unit that was harmed and has just gone down falls", () => {
  const before = [
    unit("shot", 0, false),
    unit("routed", 1, false),
    unit("wreck", 2, true),
    unit("grazed", 3, false),
  ];
  const after = before.map((each) => ({ ...each, defeated: each.id !== "grazed" }));
  expect(fallsAfter([hurt(0), hurt(2), hurt(3)], before, after)).toEqual([
    { cue: "fall", unit: "shot", hexes: [[0, 0]] },
  ]);
});
