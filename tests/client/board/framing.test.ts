import { expect, test } from "vitest";
import { bestPosition, isInSight } from "../../../static/src/board/framing";

const MAP = { left: 0, top: 0, right: 100, bottom: 100 };
const SCALES = { largest: 40, smallest: 32, furthest: 12 };
const BARE = { width: 1000, height: 600, covered: [] };

test("a unit near the map's corner is shown with nothing beyond the map", () => {
  const at = bestPosition({ needed: [{ x: 3, y: 3 }], wanted: [], ...SCALES }, MAP, BARE);
  expect([at.x + 0, at.y + 0, at.scale]).toEqual([0, 0, 40]);
});

test("it is brought out from under a panel even so", () => {
  const screen = { ...BARE, covered: [{ left: 0, top: 0, right: 300, bottom: 300 }] };
  const unit = { x: 3, y: 3 };
  const at = bestPosition({ needed: [unit], wanted: [], ...SCALES }, MAP, screen);
  expect(isInSight(unit, at, screen, 1)).toBe(true);
});

test("only what is needed makes the hexes too small to read", () => {
  const [near, far] = [
    { x: 20, y: 50 },
    { x: 70, y: 50 },
  ];
  expect(bestPosition({ needed: [near], wanted: [far], ...SCALES }, MAP, BARE).scale).toBe(40);
  const at = bestPosition({ needed: [near, far], wanted: [], ...SCALES }, MAP, BARE);
  expect([near, far].map((point) => isInSight(point, at, BARE, 1))).toEqual([true, true]);
});
