import { expect, test } from "vitest";
import { patched } from "../../../static/src/net/patch";

test("a patch puts, drops and reorders, and leaves the rest as the same objects", () => {
  const before = { board: { rows: [] }, units: { a: { hp: 3 }, b: { hp: 2 }, c: { hp: 1 } } };
  const after = patched(before, {
    within: {
      units: {
        within: { a: { put: { hp: 0 } } },
        put: { d: { hp: 9 } },
        drop: ["b"],
        order: ["d", "c", "a"],
      },
    },
  });
  expect(JSON.stringify(after.units)).toBe('{"d":{"hp":9},"c":{"hp":1},"a":{"hp":0}}');
  expect(after.board).toBe(before.board);
  expect(after.units.c).toBe(before.units.c);
  expect(before.units.a.hp).toBe(3);
});

test("a unit may be called __proto__", () => {
  const after = patched({}, JSON.parse('{"put": {"__proto__": {"hp": 1}}}'));
  expect(Object.keys(after)).toEqual(["__proto__"]);
});
