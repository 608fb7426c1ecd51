import { expect, test } from "vitest";
import { brightened } from "../../../static/src/board/colours";

test("a dark tone is brightened for the map, and a bright one is left alone", () => {
  expect(brightened("#007050")).toBe("#00e1a1");
  expect(brightened("#f5bd45")).toBe("#f5bd45");
  expect(brightened("#000000")).toBe("#8c8c8c");
});
