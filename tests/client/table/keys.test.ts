import { expect, test } from "vitest";
import { stepped, undoDirection } from "../../../static/src/table/keys";

test("the cursor holds its line against the grain of the grid", () => {
  expect(stepped([0, 0], [0, -1], "pointy")).toEqual([1, -1]);
  expect(stepped([1, -1], [0, -1], "pointy")).toEqual([1, -2]);
  expect(stepped([0, 0], [1, 0], "flat")).toEqual([1, 0]);
  expect(stepped([1, 0], [1, 0], "flat")).toEqual([2, -1]);
});

test.each([
  ["z", "KeyZ", false, "undo"],
  ["Z", "KeyZ", false, "undo"],
  ["Z", "KeyZ", true, "redo"],
  ["y", "KeyY", false, "redo"],
  ["z", "KeyY", false, "undo"],
  ["я", "KeyZ", false, "undo"],
  ["w", "KeyZ", false, null],
])("Ctrl with %s on the key %s, and Shift %s, is %s", (key, code, shiftKey, direction) => {
  expect(undoDirection({ key, code, shiftKey, ctrlKey: true, metaKey: false })).toBe(direction);
});
