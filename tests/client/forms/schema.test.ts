import { expect, test } from "vitest";
import { fieldErrorOf } from "../../../static/src/forms/field-error";
import { applies, blankOf, branchOf, memberOf, type Schema, shapeOf } from "../../../static/src/forms/schema";

// In the form that msgspec.json.schema writes.
const SHEET: Schema = {
  $ref: "#/$defs/Sheet",
  $defs: {
    Sheet: {
      title: "Sheet",
      type: "object",
      properties: {
        hp: { type: "integer", default: 10 },
        spent: { type: "integer", hidden: true },
        spare: { title: "Sidearm", anyOf: [{ type: "null" }, { $ref: "#/$defs/Weapon" }], default: null },
        weapons: { type: "array", items: { anyOf: [{ type: "string" }, { $ref: "#/$defs/Weapon" }] } },
        skills: { type: "object", additionalProperties: { type: "integer" } },
        statuses: { type: "array", items: { enum: ["prone", "stunned"] } },
      },
    },
    Weapon: {
      title: "Weapon",
      description: "A docstring for programmers.",
      type: "object",
      properties: {
        name: { type: "string" },
        shots: { type: "integer", minimum: 1 },
        damage: { type: "string" },
      },
      required: ["name", "shots"],
    },
  },
};
const VALUE = { hp: 3, weapons: ["rifle", { name: "Axe", damage: "2x" }], skills: { melee: 1 } };
const field = (key: string) => memberOf(shapeOf(SHEET, SHEET), key, SHEET);

test("each kind of property gets its kind of field", () => {
  const kinds = ["hp", "spare", "weapons", "skills", "statuses"].map((key) => field(key).kind);
  expect(kinds).toEqual(["number", "record", "list", "dictionary", "checks"]);
});

test("an optional record keeps its own title, not its type's docstring, and starts within its limits", () => {
  expect(field("spare")).toMatchObject({ title: "Sidearm", nullable: true });
  expect(field("spare").description).toBeUndefined();
  expect(blankOf(field("spare"), SHEET)).toEqual({ name: "", shots: 1 });
});

test("a value picks its branch of a union", () => {
  const item = memberOf(field("weapons"), 0, SHEET);
  expect(VALUE.weapons.map((weapon) => branchOf(item, weapon, SHEET))).toEqual([0, 1]);
});

test.each([
  ["sheet.hp: Too low.", ["hp"], "Too low."],
  ["sheet.weapons[1].damage: Not dice: 2x.", ["weapons", 1, "damage"], "Not dice: 2x."],
  ["units[0].sheet.skills.melee: Too high.", ["skills", "melee"], "Too high."],
  ["sheet.skills[...]: Too high.", ["skills"], "Too high."],
  ["sheet.statuses[0]: Unknown.", ["statuses"], "0: Unknown."],
  ["sheet.hp: Expected a whole number, got text.", ["hp"], "Expected a whole number."],
  ["sheet.spent: Too low.", [], "sheet.spent: Too low."],
  ["There is no room there.", [], "There is no room there."],
])("%s is shown at %j", (refusal, path, message) => {
  expect(fieldErrorOf(refusal, "sheet", SHEET, VALUE)).toEqual({ path, message });
});

test("a field applies only while the one that it depends on has a listed value", () => {
  const swarm = { type: "integer", shown_when: { kind: ["mob"] } };
  const root = {
    type: "object",
    properties: { kind: { enum: ["person", "mob"], default: "person" }, swarm },
  };
  const shown = [{}, { kind: "mob" }].map((values) =>
    applies(shapeOf(swarm, root), shapeOf(root, root), values),
  );
  expect(shown).toEqual([false, true]);
});
