import { expect, test } from "vitest";
import { isFold, type Place, stripEntries } from "../../../static/src/state/turn-strip";

function order(count: number, nameOf: (index: number) => string, active: number, fallen: number[] = []) {
  const places = Array.from({ length: count }, (_, index) => {
    const unit = { name: nameOf(index), side: "enemies", defeated: fallen.includes(index), secrets: null };
    return { index, slot: { done: index < active }, unit } as Place;
  });
  return stripEntries(places, ({ index }) => index === active);
}

const words = (entries: ReturnType<typeof order>) =>
  entries.map((entry) => (isFold(entry) ? `${entry.places.length} ${entry.name}` : entry.unit.name));

test("a small fight folds nothing", () => {
  expect(order(10, (index) => `Rat ${index}`, 0, [3, 4]).some(isFold)).toBe(false);
});

test("groups fold round the active unit, and the fallen go last", () => {
  const entries = order(30, (index) => `${index < 20 ? "Rat" : "Wolf"} ${index}`, 5, [1, 8, 25]);
  expect(words(entries)).toEqual(["4 Rat", "Rat 5", "13 Rat", "9 Wolf", "3 down"]);
});

test.each([0, 150, 299])("300 units with nothing in common stay few entries at turn %d", (active) => {
  const entries = order(300, (index) => `No. ${index}!`, active);
  expect(entries.length).toBeLessThanOrEqual(16);
  expect(words(entries)).toContain(`No. ${active}!`);
  const listed = entries.flatMap((entry) => (isFold(entry) ? entry.places : [entry]));
  expect(listed.map(({ index }) => index)).toEqual([...Array(300).keys()]);
});
