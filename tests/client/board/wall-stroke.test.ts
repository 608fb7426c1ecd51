import { describe, expect, test } from "vitest";
import { APOTHEM, endsOf, hexAt, type Point, sideTowards } from "../../../static/src/board/hexes";
import { middleOfSide, sideKey, sidesAlong, WallStroke } from "../../../static/src/board/wall-stroke";
import { turned } from "../../../static/src/editor/extent";
import { type MapDraft, withEdges } from "../../../static/src/editor/map-draft";
import { flooded } from "../../../static/src/editor/shapes";
import type { EdgeKind } from "../../../static/src/net/generated";
import { blank } from "../editor/drafts";

function dragged(draft: MapDraft, from: Point, to: Point, kind: EdgeKind | null = "wall", isRoom = true) {
  const { orientation } = draft.board;
  const at = hexAt(from, orientation);
  const stroke = new WallStroke(
    draft.board,
    kind,
    isRoom,
    { at, direction: sideTowards(at, from, orientation) },
    from,
  );
  stroke.extend(to);
  return withEdges(draft, stroke.sides, kind);
}

describe.each(["pointy", "flat"] as const)("on %s hexes", (orientation) => {
  const ground = orientation === "pointy" ? blank(24, 24) : turned(blank(24, 24));
  const point = (x: number, y: number) => ({ x: orientation === "pointy" ? x : -x, y });
  const floorAt = (draft: MapDraft, x: number, y: number) =>
    flooded(draft.board, hexAt(point(x, y), orientation), () => 0).length;

  test("a line is one unbroken wall, never more than half a hex from where it was drawn", () => {
    for (let turn = 0; turn < 48; turn++) {
      const [from, angle] = [{ x: turn * 0.13, y: turn * 0.07 }, (turn * Math.PI) / 24];
      const to = { x: from.x + 9 * Math.cos(angle), y: from.y + 9 * Math.sin(angle) };
      const corners = new Map<string, number>();
      for (const side of sidesAlong(from, to, orientation)) {
        const { x, y } = middleOfSide(side, orientation);
        const off = Math.abs((x - from.x) * Math.sin(angle) - (y - from.y) * Math.cos(angle));
        expect(off).toBeLessThan(APOTHEM + 0.22);
        for (const end of endsOf(side.at, side.direction, orientation)) {
          const key = `${Math.round(end.x * 100) + 0} ${Math.round(end.y * 100) + 0}`;
          corners.set(key, (corners.get(key) ?? 0) + 1);
        }
      }
      expect([...corners.values()].filter((walls) => walls !== 2)).toEqual([1, 1]);
    }
  });

  test("adjoining rooms share one wall, even when the hand is a little off", () => {
    for (let middle = 12; middle < 15; middle += 0.37) {
      for (const slip of [0, -0.4, 0.4]) {
        const first = dragged(ground, point(4, 4), point(middle, 14));
        const both = dragged(first, point(middle + slip, 4), point(24, 14));
        const whole = dragged(ground, point(4, 4), point(24, 14));
        expect(floorAt(both, 8, 9)).toBe(floorAt(first, 8, 9));
        expect(floorAt(both, 8, 9) + floorAt(both, 20, 9)).toBe(floorAt(whole, 8, 9));
        expect(floorAt(whole, 8, 9)).toBeLessThan(100);
      }
    }
  });

  test("a room built against another keeps the door between them, and erasing a box clears both", () => {
    const first = dragged(ground, point(4, 4), point(12, 14));
    const [door] = sidesAlong(point(12, 8), point(12, 10), orientation);
    const both = dragged(withEdges(first, [door], "door"), point(12, 4), point(24, 14));
    expect(both.board.edges.filter(({ kind }) => kind === "door").map(sideKey)).toEqual([sideKey(door)]);
    expect(dragged(both, point(2, 2), point(26, 16), null).board.edges).toEqual([]);
  });
});
