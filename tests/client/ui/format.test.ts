import { expect, test } from "vitest";
import { percent } from "../../../static/src/ui/format";

test("only a certainty reads 0% or 100%", () => {
  expect([0, 0.001, 0.45, 0.999, 1].map(percent)).toEqual(["0%", "<1%", "45%", ">99%", "100%"]);
});
