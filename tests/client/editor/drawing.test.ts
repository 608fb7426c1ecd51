import { expect, test } from "vitest";
import { centreOf, neighbour } from "../../../static/src/board/hexes";
import {
  countSteps,
  gridThrough,
  hexesOn,
  onPicture,
  placing,
  withPicture,
} from "../../../static/src/editor/alignment";
import { extentOf, resized, sizeOf, turned } from "../../../static/src/editor/extent";
import { boardHexes, repainted, withBoard, withEdges, withLabel } from "../../../static/src/editor/map-draft";
import { merged } from "../../../static/src/editor/merge";
import type { Hex } from "../../../static/src/net/generated";
import { blank, paint, terrainAt } from "./drafts";

test("a stroke keeps the rows that it does not touch, and one that changes nothing is no edit", () => {
  const before = blank();
  const after = paint(before, "woods", [2, 0]);
  expect(after.board.rows[0]).toHaveLength(3);
  expect(after.board.rows[1]).toBe(before.board.rows[1]);
  expect(paint(after, "woods", [2, 0])).toBe(after);
  expect(paint(after, "clear", [2, 0])).toEqual(before);
  expect(repainted(before, boardHexes(before.board), () => undefined)).toBe(before);
});

test("a side is one place from either of its hexes", () => {
  const walled = withEdges(blank(), [{ at: [2, 2], direction: 0 }], "wall");
  expect(withEdges(walled, [{ at: [3, 2], direction: 3 }], "door").board.edges).toHaveLength(1);
  expect(withEdges(walled, [{ at: [3, 2], direction: 3 }], null).board.edges).toEqual([]);
});

test("resizing keeps terrain and holes, and drops what was on the part cut off", () => {
  const holed = repainted(
    withLabel(paint(blank(), "water", [1, 1]), [7, 0], "Gate"),
    [[2, 2]],
    () => undefined,
  );
  const grown = resized(holed, 12, 10, "middle");
  expect(extentOf(grown.board)).toEqual({ left: -2, top: -2, right: 9, bottom: 7 });
  expect(terrainAt(grown, [1, 1], [2, 2], [-1, -1])).toEqual(["water", undefined, "clear"]);
  expect(resized(holed, 4, 6, "start").board.labels).toEqual([]);
});

test("turning swaps columns and rows, keeps walls and the picture on their hexes, and can be reversed", () => {
  const picture = { url: "/p", origin: [5, 7], q: [40, 0], r: [20, 35] } as const;
  const walled = withEdges(
    paint(paint(blank(), "water", [2, 1]), "woods", [3, 1]),
    [{ at: [2, 1], direction: 0 }],
    "wall",
  );
  const before = withBoard(walled, { picture: JSON.parse(JSON.stringify(picture)) });
  const after = turned(before);
  expect(sizeOf(extentOf(after.board))).toEqual({ columns: 6, rows: 8 });
  const [{ at, direction }] = after.board.edges;
  expect(terrainAt(after, at, neighbour(at, direction))).toEqual(["water", "woods"]);
  const { origin, q, r } = after.board.picture;
  expect([0, 1].map((axis) => origin[axis] + at[0] * q[axis] + at[1] * r[axis])).toEqual([105, 42]);
  expect(turned(after)).toEqual(before);
});

test("two hexes along any of the twelve directions give the grid that they were on", () => {
  const steps: Hex[] = [0, 1, 2, 3, 4, 5].map((direction) => neighbour([0, 0], direction));
  for (const orientation of ["pointy", "flat"] as const) {
    for (const [q, r] of steps) {
      const { x, y } = centreOf([q * 5, r * 5], orientation);
      const [first, second] = [
        { x: 500, y: 400 },
        { x: 500 + x * 30, y: 400 + y * 30 },
      ];
      const grid = gridThrough({ first, second, steps: 5, upright: true, stretch: 1 });
      expect(grid.orientation).toBe(orientation);
      expect(onPicture(grid, { x: 2, y: -3 })).toEqual({ x: expect.closeTo(560), y: expect.closeTo(310) });
    }
  }
});

test("a slant is kept for a scan alone, and a grid too fine for a map is refused", () => {
  const sighting = { first: { x: 100, y: 100 }, second: { x: 900, y: 120 }, steps: 10, stretch: 1 };
  const tenth = centreOf([10, 0], "pointy");
  expect(onPicture(gridThrough({ ...sighting, upright: false }), tenth).y).toBeCloseTo(120);
  expect(onPicture(gridThrough({ ...sighting, upright: true }), tenth).y).toBeCloseTo(110);
  const size = { width: 1000, height: 500 };
  expect(hexesOn(gridThrough({ ...sighting, upright: true }), size, 200)?.length).toBeGreaterThan(70);
  expect(hexesOn(gridThrough({ ...sighting, upright: true, steps: 170 }), size, 200)).toBeNull();
});

test("hexes are counted under dark or light lines and a shaky click, and not where there is no grid", () => {
  let seed = 1;
  const noise = () => {
    seed = (seed * 48271) % 2147483647;
    return (seed / 2147483647) * 8;
  };
  for (const pitch of [30, 71.5, 140, 256]) {
    for (const steps of [1, 2, 3, 9, 15, 24]) {
      for (const ink of [-45, 45]) {
        const isLine = (x: number) => Math.abs(((x + pitch / 20) % pitch) - pitch / 2) < 1.3;
        const line = Array.from(
          { length: Math.round(pitch * steps) },
          (_, x) => 120 + 40 * Math.sin(x / 53) + noise() + (isLine(x) ? ink : 0),
        );
        expect(countSteps(line), `${steps} of ${pitch}`).toBe(steps);
      }
    }
  }
  expect(countSteps(Array.from({ length: 900 }, () => 120 + noise()))).toBeNull();
});

test("a map gets the size that was promised, and lining up again moves nothing", () => {
  for (const x of [40, 80]) {
    const pins = { first: { x, y: 46 }, second: { x: x + 800, y: 46 } };
    const grid = gridThrough({ ...pins, steps: 10, upright: true, stretch: 1 });
    const hexes = hexesOn(grid, { width: 1000, height: 500 }, 200);
    const laid = withPicture(blank(), "/p", grid, hexes, true);
    expect(sizeOf(extentOf(laid.board))).toEqual({ columns: 12, rows: 7 });
    expect(placing(hexes, [0, 0], "pointy")).toMatchObject({ columns: 12, rows: 7 });
    expect(withPicture(laid, "/p", grid, hexes, true)).toEqual(laid);
  }
});

test("fields that the editor has no tool for survive painting, turning, resizing and merging", () => {
  const edges = [{ at: [2, 2], direction: 0, kind: "door", creaks: true }];
  const base = repainted(
    withBoard(blank(), { edges, statues: [{ at: [1, 1], of: "Ada" }], weather: "rain" } as never),
    [[3, 3]],
    (cell) => ({ ...cell, moss: 2 }) as never,
  );
  const theirs = withBoard(base, {
    statues: [
      { at: [4, 1], of: "Bo" },
      { at: [1, 1], of: "Ada" },
    ],
  } as never);
  const mine = resized(turned(turned(paint(base, "rough", [3, 3]))), 9, 9, "start");
  const { draft, conflicts } = merged(base, mine, theirs);
  expect(conflicts).toEqual([]);
  expect(draft.board).toMatchObject({ edges, weather: "rain", statues: [{ of: "Ada" }, { of: "Bo" }] });
  expect(draft.board.rows[3]).toContainEqual([3, 1, { terrain: "rough", moss: 2 }]);
});
