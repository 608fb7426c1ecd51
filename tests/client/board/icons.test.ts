import { expect, test } from "vitest";
import { ICONS } from "../../../static/src/board/icons";

test("icons use only shapes that the canvas can draw", () => {
  const drawable = ["path", "circle", "line", "rect", "polyline", "polygon"];
  expect(
    Object.values(ICONS)
      .flat()
      .filter(([tag]) => !drawable.includes(tag)),
  ).toEqual([]);
});
