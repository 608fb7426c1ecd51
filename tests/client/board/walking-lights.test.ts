import { expect, test } from "vitest";
import { BoardIndex } from "../../../static/src/board/board-index";
import { inRegion, regionOf, within } from "../../../static/src/board/hexes";
import { WalkingLights } from "../../../static/src/board/light/walking";
import type { BoardContents } from "../../../static/src/board/renderer";
import type { Hex, UnitView } from "../../../static/src/net/generated";
import { blank } from "../editor/drafts";

const END: Hex = [10, 4];
const LAMP: Hex = [12, 4];
const lit = regionOf([...within(END, 1), ...within(LAMP, 1)]);
const contents: BoardContents = {
  board: { ...blank(20, 10).board, lighting: "dark" },
  visible: lit,
  light: { lit, lamps: [{ at: LAMP, radius: 1, on: true }], carried: [{ at: END, radius: 1, on: true }] },
  units: [{ id: "ada", at: END } as UnitView],
  ghosts: [],
  items: [],
  zones: [],
  active: null,
};
const boardIndex = new BoardIndex(contents.board);
const walking = (lights: WalkingLights, id: string, at: Hex) =>
  lights.shown(contents, boardIndex, new Map([[id, at]]));

test("a pool goes with its bearer, and a lamp's stays", () => {
  const { light, visible } = walking(new WalkingLights(), "ada", [4.2, 4]);
  expect(light?.lit).toEqual(regionOf([...within([4, 4], 1), ...within(LAMP, 1)]));
  expect(visible && inRegion(visible, END)).toBe(false);
});

test("nothing is worked out again until a bearer reaches another hex", () => {
  const lights = new WalkingLights();
  expect(walking(lights, "ada", [4.3, 4])).toBe(walking(lights, "ada", [3.9, 4]));
  expect(walking(lights, "ada", END)).toBe(contents);
  expect(walking(lights, "someone else", [4, 4])).toBe(contents);
});

test("a region joins neighbours and repeats into runs", () => {
  const row = [5, 1, 2, 2, 3].map((q): Hex => [q, -1]);
  expect(regionOf(row).rows[-1]?.flat()).toEqual([1, 3, 5, 1]);
});
