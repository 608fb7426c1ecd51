import { expect, test } from "vitest";
import { within } from "../../../static/src/board/hexes";
import { initialsOf, isOnNotch, shiftsOf, stacked, unitAt } from "../../../static/src/board/token-layout";
import type { UnitView } from "../../../static/src/net/generated";

const unit = (id: string, parts: Partial<UnitView> = {}) =>
  ({ id, hexes: [[0, 0]], altitude: 0, defeated: false, facing: 0, ...parts }) as UnitView;

test.each([
  ["Raider 1", "R1"],
  ["raider #12", "R12"],
  ["Drone7", "D7"],
  ["Trooper 104", "104"],
  ["Ada", "Ad"],
  ["Ada de Okafor", "AO"],
  ["O'Neil", "ON"],
  ["Élan", "Él"],
  ["🦀", "🦀"],
  ["", "?"],
])("%s is known as %s", (name, initials) => {
  expect(initialsOf(name)).toBe(initials);
});

test("the pointer finds the living before the fallen, on any hex of a footprint", () => {
  const units = stacked([
    unit("mech", { hexes: within([0, 0], 1) }),
    unit("body", { defeated: true }),
    unit("drone", { hexes: [[1, 0]], altitude: 2 }),
  ]);
  expect([unitAt(units, [0, 0])?.id, unitAt(units, [-1, 1])?.id, unitAt(units, [1, 0])?.id]).toEqual([
    "mech",
    "mech",
    "drone",
  ]);
  expect(unitAt(units, [2, 0])).toBeUndefined();
});

test("two units on one hex are drawn side by side, and the pointer finds each", () => {
  const units = stacked([unit("rider"), unit("mech"), unit("body", { defeated: true })]);
  expect([...shiftsOf(units).keys()]).toEqual(["rider", "mech"]);
  const found = [-0.45, 0, 0.45].map((x) => unitAt(units, [0, 0], { x, y: 0 })?.id);
  expect(found).toEqual(["rider", "mech", "mech"]);
});

test("the notch is on the side that a unit faces", () => {
  expect(isOnNotch(unit("ada"), { x: 0.85, y: 0 }, "pointy")).toBe(true);
  expect(isOnNotch(unit("ada", { facing: 2 }), { x: 0, y: -0.85 }, "flat")).toBe(true);
  expect(isOnNotch(unit("ada"), { x: 0, y: 0 }, "pointy")).toBe(false);
  expect(isOnNotch(unit("ada", { facing: null }), { x: 0.85, y: 0 }, "pointy")).toBe(false);
});
