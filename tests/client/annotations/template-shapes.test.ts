import { expect, test } from "vitest";
import { handleOf, stretchedTo, turned } from "../../../static/src/annotations/template-shapes";
import type { Template } from "../../../static/src/net/generated";

const LINE: Template = { shape: "line", size: 4, origin: [2, 2], towards: [3, 2] };

test("a line turns by a hex at its end, and a cone by a side", () => {
  expect(turned(LINE, 1).towards).toEqual([5, 1]);
  expect(turned(LINE, -1).towards).toEqual([4, 3]);
  expect(turned({ ...LINE, shape: "cone" }, 1).towards).toEqual([5, -1]);
  expect(turned(LINE, 18).towards).toEqual([5, 2]);
});

test.each(["blast", "cone", "line"] as const)(
  "a %s's handle follows the hex that it is stretched to",
  (shape) => {
    expect(handleOf(stretchedTo({ ...LINE, shape }, [-3, 4]))).toEqual([-3, 4]);
    expect(stretchedTo({ ...LINE, shape }, [200, 0]).size).toBe(20);
    expect(stretchedTo({ ...LINE, shape }, LINE.origin).size).toBe(1);
  },
);
