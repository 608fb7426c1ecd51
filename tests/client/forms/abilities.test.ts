import { expect, test } from "vitest";
import { blankPart, countersOf, moved, useOf, withChoice } from "../../../static/src/abilities/draft";
import { isEmpty, presetsFor, type Schema, shapeOf } from "../../../static/src/forms/schema";

test("a new part starts with a word that makes sense where it goes", () => {
  const modify: Schema = {
    type: "object",
    properties: { kind: { enum: ["modify"] }, stat: { enum: ["attack", "damage_taken"], words: "stats" } },
    required: ["kind", "stat"],
  };
  const offered = { effects: {}, tests: [], words: { stats: ["damage_taken"] } };
  expect(blankPart(shapeOf(modify, modify), modify, offered)).toEqual({
    kind: "modify",
    stat: "damage_taken",
  });
});

test("the choice that an effect needs is added once", () => {
  expect(withChoice(withChoice({}, "hex"), "hex")).toEqual({ choose: [{ kind: "hex" }] });
  expect(withChoice({}, "")).toEqual({});
});

test("what is offered goes by the event, or else by the kind of use", () => {
  const uses = [undefined, { kind: "activated" }, { kind: "triggered", on: "hit" }];
  expect(uses.map((use) => useOf({ use }))).toEqual(["passive", "activated", "hit"]);
});

test("a sheet's counters include those that its abilities bring", () => {
  const sheet = { counters: [{ name: "Psi" }], abilities: ["by_id", { counters: [{ name: "Focus" }] }] };
  expect(countersOf(sheet)).toEqual(["Psi", "Focus"]);
});

test("an effect moves up", () => {
  expect(moved(["a", "b", "c"], 2, 1)).toEqual(["a", "c", "b"]);
});

test("the house rules and the sheet each get their own presets", () => {
  const presets = { Armour: 1, house_rules: 2 };
  expect([presetsFor("sheet", presets), presetsFor("house_rules", presets)]).toEqual([
    { Armour: 1 },
    { house_rules: 2 },
  ]);
});

test("a replaced field counts as set only if it holds something", () => {
  expect([[], {}, "", null, 0, ["a"], "a"].map(isEmpty)).toEqual([
    true,
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
});
