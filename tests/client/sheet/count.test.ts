import { expect, test } from "vitest";
import { typedChange } from "../../../static/src/sheet/count";

test.each([
  ["+250", 250],
  ["- 40", -40],
  ["−1,000", -1000],
  ["1 200", 1100],
  ["0", -100],
  ["1.5", null],
  ["1,20", null],
  ["lots", null],
])("typing %s into a count of 100", (text, change) => {
  expect(typedChange(text, 100)).toBe(change);
});
