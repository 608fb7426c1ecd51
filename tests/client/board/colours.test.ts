import { expect, test } from "vitest";
import { glowing } from "../../../static/src/board/colours";

test("a dark tone is brightened for the map, and a bright one is left alone", () => {
  expect(glowing("#007050")).toBe("#00e1a1");
  expect(glowing("#f5bd45")).toBe("#f5bd45");
  expect(glowing("#000000")).toBe("#8c8c8c");
});
