import { expect, test } from "vitest";
import { sideLook } from "../../../static/src/board/sides";

test("the usual sides differ in outline as well as in colour", () => {
  const classes = ["players", "enemies", "neutral", "civilians", "allies", "rivals"].map(sideLook);
  expect(new Set(classes.map((look) => look.colour)).size).toBe(6);
  expect(new Set(classes.map((look) => `${look.corners} ${look.studs}`)).size).toBe(6);
});
