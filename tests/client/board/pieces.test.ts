import { expect, test } from "vitest";
import { glowing } from "../../../static/src/board/colours";
import { within } from "../../../static/src/board/hexes";
import { ICONS } from "../../../static/src/board/icons";
import { initialsOf, isOnNotch, stacked, unitAt } from "../../../static/src/board/pieces";
import { sideLook } from "../../../static/src/board/sides";
import { Sprites } from "../../../static/src/board/sprites";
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

test("the notch is on the side that a unit faces", () => {
  expect(isOnNotch(unit("ada"), { x: 0.85, y: 0 }, "pointy")).toBe(true);
  expect(isOnNotch(unit("ada", { facing: 2 }), { x: 0, y: -0.85 }, "flat")).toBe(true);
  expect(isOnNotch(unit("ada"), { x: 0, y: 0 }, "pointy")).toBe(false);
  expect(isOnNotch(unit("ada", { facing: null }), { x: 0.85, y: 0 }, "pointy")).toBe(false);
});

test("the usual sides differ in outline as well as in colour", () => {
  const looks = ["players", "enemies", "neutral", "civilians", "allies", "rivals"].map(sideLook);
  expect(new Set(looks.map((look) => look.colour)).size).toBe(6);
  expect(new Set(looks.map((look) => `${look.corners} ${look.studs}`)).size).toBe(6);
});

test("icons use only shapes that the canvas can draw", () => {
  const drawable = ["path", "circle", "line", "rect", "polyline", "polygon"];
  expect(
    Object.values(ICONS)
      .flat()
      .filter(([tag]) => !drawable.includes(tag)),
  ).toEqual([]);
});

test("a dark tone is brightened for the map, and a bright one is left alone", () => {
  expect(glowing("#007050")).toBe("#00e1a1");
  expect(glowing("#f5bd45")).toBe("#f5bd45");
  expect(glowing("#000000")).toBe("#8c8c8c");
});

test("past its budget, the sprite unused for longest is dropped", () => {
  const sprites = new Sprites<{ width: number; height: number }>(200);
  let drawn = "";
  for (const key of "abacab") {
    sprites.get(key, () => {
      drawn += key;
      return { width: 10, height: 10 };
    });
  }
  expect(drawn).toBe("abcb");
});
