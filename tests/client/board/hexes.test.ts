import { describe, expect, test } from "vitest";
import {
  APOTHEM,
  angleOf,
  centreOf,
  DIRECTIONS,
  distance,
  hexAt,
  hexKey,
  inRegion,
  lineBetween,
  neighbour,
  offset,
  sideTowards,
  within,
} from "../../../static/src/board/hexes";
import { loopsOf, regionHexes } from "../../../static/src/board/outlines";
import type { Hex, Region } from "../../../static/src/net/generated";

const HOME: Hex = [0, 0];

test("directions are numbered as on the server", () => {
  expect(DIRECTIONS.map((direction) => hexKey(neighbour(HOME, direction)))).toEqual([
    "1,0",
    "1,-1",
    "0,-1",
    "-1,0",
    "-1,1",
    "0,1",
  ]);
  expect(neighbour(HOME, -1)).toEqual([0, 1]);
});

test("blasts hold 1, 7, 19 and 37 hexes", () => {
  expect([0, 1, 2, 3].map((radius) => new Set(within([4, -9], radius).map(hexKey)).size)).toEqual([
    1, 7, 19, 37,
  ]);
});

test("a line is an unbroken shortest chain", () => {
  for (const end of within(HOME, 6)) {
    const chain = lineBetween([1, -2], end);
    expect([chain[0], chain.at(-1), chain.length]).toEqual([[1, -2], end, distance([1, -2], end) + 1]);
    expect(chain.slice(1).every((hex, step) => distance(hex, chain[step] ?? hex) === 1)).toBe(true);
  }
});

test("a region's runs include their first hex and stop at their count", () => {
  const region: Region = {
    rows: {
      "-1": [
        [-2, 2],
        [3, 1],
      ],
    },
  };
  expect(regionHexes(region)).toEqual([
    [-2, -1],
    [-1, -1],
    [3, -1],
  ]);
  expect(within(HOME, 5).filter((hex) => inRegion(region, hex))).toEqual(regionHexes(region));
});

describe.each(["flat", "pointy"] as const)("%s hexes", (orientation) => {
  test("just inside a side is this hex, and just past it is that neighbour", () => {
    for (const hex of within([3, -5], 4)) {
      for (const side of DIRECTIONS) {
        const towards = (length: number) =>
          offset(centreOf(hex, orientation), angleOf(side, orientation), length);
        expect(hexAt(towards(APOTHEM - 0.01), orientation)).toEqual(hex);
        expect(hexAt(towards(APOTHEM + 0.01), orientation)).toEqual(neighbour(hex, side));
        expect(sideTowards(hex, towards(0.4), orientation)).toBe(side);
      }
    }
  });

  test("an outline has a loop for each island and each hole", () => {
    const corners = (hexes: Hex[]) =>
      loopsOf(hexes, orientation, 0)
        .map((loop) => loop.length)
        .sort((a, b) => a - b);
    expect(corners([HOME, HOME, [1, 0]])).toEqual([10]);
    expect(corners([HOME, [2, 0]])).toEqual([6, 6]);
    expect(corners(DIRECTIONS.map((side) => neighbour(HOME, side)))).toEqual([6, 18]);
  });

  test("an inset outline stays inside its hexes", () => {
    const hexes: Hex[] = [HOME, [1, 0], [1, 1], [0, 2], [2, -1]];
    const under = loopsOf(hexes, orientation, 0.1)
      .flat()
      .map((corner) => hexKey(hexAt(corner, orientation)));
    expect(new Set(under)).toEqual(new Set(hexes.map(hexKey)));
  });
});
