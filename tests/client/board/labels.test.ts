import { expect, test } from "vitest";
import { spacedShields } from "../../../static/src/board/forecasts";
import type { Point } from "../../../static/src/board/hexes";
import { Labels } from "../../../static/src/board/labels";
import { shortName } from "../../../static/src/board/tokens";

const ROOM = { left: 0, top: 0, right: 400, bottom: 400 };

/** Where the likely damage goes for a token of radius 20 with these neighbours. A unit of the plane is a pixel. */
function damageAt(token: Point, neighbours: Point[] = []): Point | undefined {
  const drawn: Point[] = [];
  const labels = new Labels({
    ...{ view: ROOM, zoom: 1, pixel: 1, ratio: 1 },
    spriteOf: () => ({ width: 152, height: 22 }) as HTMLCanvasElement,
    drawSprite: (_, at) => drawn.push(at),
    strokeOutlined: () => {},
  });
  for (const [index, at] of [token, ...neighbours].entries()) labels.avoid(String(index), at, 20);
  labels.addDamage({ text: "≈7 dmg", colour: "#fff", size: 13, style: "tag" }, token, 20, ROOM);
  labels.draw();
  return drawn[0];
}

test("the likely damage stays off its target, even in a crowd", () => {
  const crowd = [120, 160, 240, 280].map((y) => ({ x: 200, y }));
  expect(damageAt({ x: 200, y: 200 }, crowd)).toEqual({ x: 200, y: 151 });
});

test("the likely damage of a target at the edge stays on the screen", () => {
  expect([20, 380].map((x) => damageAt({ x, y: 200 })?.x)).toEqual([75, 325]);
});

test("of shields that would overlap, the worst cover is shown", () => {
  const shield = (x: number, cover: number) => ({ at: { x, y: 0 }, cover, colour: "" });
  expect(spacedShields([shield(0, 2), shield(0.2, 0), shield(1, 1)], 0.5)).toEqual([
    shield(0.2, 0),
    shield(1, 1),
  ]);
});

test("a counter's name is cut to what a token has room for", () => {
  expect(["Psi points", "System Strain", "Effort"].map(shortName)).toEqual(["Psi", "SS", "Eff"]);
});
