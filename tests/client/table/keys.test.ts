import { expect, test } from "vitest";
import { stepped } from "../../../static/src/table/keys";

test("the cursor holds its line against the grain of the grid", () => {
  expect(stepped([0, 0], [0, -1], "pointy")).toEqual([1, -1]);
  expect(stepped([1, -1], [0, -1], "pointy")).toEqual([1, -2]);
  expect(stepped([0, 0], [1, 0], "flat")).toEqual([1, 0]);
  expect(stepped([1, 0], [1, 0], "flat")).toEqual([2, -1]);
});
