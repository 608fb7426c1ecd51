import { expect, test } from "vitest";
import { completionsOf } from "../../../static/src/state/whispers";

const NAMES = ["GM", "Ann", "Ann Lee", "Bo Diaz"].map((label) => ({ label, note: "" }));

test.each([
  ["/g", ["/gmroll "]],
  ["/w di", ["/w Bo Diaz "]],
  ["/W bo d", ["/w Bo Diaz "]],
  ["/w an", ['/w "Ann" ', '/w "Ann Lee" ']],
  ["/w Bo Diaz ", []],
  ["/w Ann Le", []],
  ['/w "Ann Lee" hi', []],
  ["and/or", []],
])("%s is completed to %j", (text, texts) => {
  expect(completionsOf(text, NAMES).map((each) => each.text)).toEqual(texts);
});
