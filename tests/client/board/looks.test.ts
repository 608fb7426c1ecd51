import { expect, test } from "vitest";
import { within } from "../../../static/src/board/hexes";
import { STATE_LOOKS, stateText } from "../../../static/src/board/looks";
import { crowdPlaces } from "../../../static/src/board/token-face";
import { tokenMarksOf } from "../../../static/src/board/token-layout";
import type { Look, UnitView } from "../../../static/src/net/generated";

const LOOK: Look = { silhouette: "hood", state: null, rounds_left: null, figures: 0 };

test.each(["label", "icon", "face"] as const)("no two states share a %s", (part) => {
  const parts = Object.values(STATE_LOOKS).map((look) => look[part]);
  expect(new Set(parts).size).toBe(parts.length);
});

test("the dying say how long they have", () => {
  expect(stateText(LOOK)).toBe("");
  expect(stateText({ ...LOOK, state: "dying", rounds_left: 1 })).toBe("Dying: 1 round left");
});

test("as a crowd thins, those who are left stay where they stood", () => {
  const hexes = within([0, 0], 1);
  const [whole, thinned] = [21, 8].map((figures) => crowdPlaces(hexes, figures, "pointy"));
  expect(new Set(whole?.map(({ x, y }) => `${x} ${y}`)).size).toBe(21);
  expect(thinned).toHaveLength(8);
  expect(whole).toEqual(expect.arrayContaining(thinned ?? []));
});

test("a token has its number, or its initials only if another of its side looks the same", () => {
  const unit = (name: string, side: string) =>
    ({ id: name, name, side, picture: "", look: LOOK }) as UnitView;
  const units = [
    unit("Ada", "players"),
    unit("Bo", "players"),
    unit("Raider", "enemies"),
    unit("Raider 2", "enemies"),
  ];
  expect([...tokenMarksOf(units).values()]).toEqual(["Ad", "Bo", "", "2"]);
});
