// Draws props, dropped weapons and the GM's pins.
import type { ItemView, Pin, UnitView } from "../net/generated";
import { SECRET } from "./art/openings";
import { grouped } from "./art/tile-area";
import { isNear } from "./board-index";
import { faded, NEAR_BLACK, WHITE } from "./colours";
import type { Frame } from "./frame";
import { APOTHEM, hexKey, offset, type Point } from "./hexes";
import { disc, drawIcon, fill, polygon, roundedRect, stroke, write } from "./primitives";

const GOLD = "#ffe08a";
const SPENT = "#9aa4b0";
const NAMES_FROM = 46;
const PIN_HEAD: Point = { x: -0.3, y: -0.38 };
const PIN_RADIUS = 0.24;

/** What a point in a hex is on. It and the centre of the nearest neighbour are given from the hex's own centre. */
export function partAt(point: Point, next: Point): "pin" | "side" | undefined {
  const outwards = (point.x * next.x + point.y * next.y) / (2 * APOTHEM);
  if (outwards > APOTHEM - 0.22) return "side";
  return Math.hypot(point.x - PIN_HEAD.x, point.y - PIN_HEAD.y) < PIN_RADIUS * 1.5 ? "pin" : undefined;
}

/** A prop stands in the middle of an empty hex. Anything else goes in a corner, where a token does not cover it. */
export function drawItems(frame: Frame, items: readonly ItemView[], units: readonly UnitView[]): void {
  // A carried prop is a badge on its carrier's token.
  const lying = items.filter((item) => !item.carrier);
  if (!lying.length) return;
  const taken = new Set(units.flatMap((unit) => unit.hexes.map(hexKey)));
  for (const pile of grouped(lying, (item) => hexKey(item.at)).values()) {
    const top = pile.find((item) => item.is_prop) ?? pile[0];
    if (!top || frame.zoom < (top.is_prop ? 4 : 8)) continue;
    const centre = frame.centre(top.at);
    if (!isNear(frame.view, centre, 2)) continue;
    const stands = top.is_prop && !taken.has(hexKey(top.at));
    const at = stands ? centre : offset(centre, 0.75, 0.62);
    const size = stands ? Math.max(0.95, 12 * frame.pixel) : 0.52;
    drawPlate(frame, top, at, size);
    if (pile.length > 1)
      write(frame.ctx, String(pile.length), offset(at, -0.7, size * 0.65), 0.28, WHITE, NEAR_BLACK);
    if (stands && frame.zoom >= NAMES_FROM) {
      const width = Math.round(frame.zoom / 4) * 10;
      frame.labels.addBeside(
        "prop",
        { text: top.name, colour: GOLD, size: 11, style: "plate", width },
        at,
        size / 2,
      );
    }
  }
}

function drawPlate({ ctx }: Frame, item: ItemView, at: Point, size: number): void {
  const isHidden = item.secrets?.hidden;
  const isInert = item.is_prop && !item.use && !item.portable;
  const colour = isHidden ? SECRET : isInert ? SPENT : GOLD;
  const plate = roundedRect(at, size, size, size * 0.23);
  fill(ctx, plate, faded(NEAR_BLACK, isHidden ? 0.6 : 0.9));
  stroke(ctx, plate, colour, size * 0.065, isHidden ? [size * 0.14, size * 0.14] : []);
  drawIcon(ctx, item.icon, at, size * 0.69, colour);
}

export function drawPins(frame: Frame, pins: readonly Pin[]): void {
  const radius = Math.max(PIN_RADIUS, 5 * frame.pixel);
  for (const pin of pins) {
    const centre = frame.centre(pin.at);
    if (!isNear(frame.view, centre, 3)) continue;
    const head = { x: centre.x + PIN_HEAD.x, y: centre.y + PIN_HEAD.y };
    const tip = { x: head.x, y: head.y + radius * 2 };
    const shapes = [
      disc(head, radius),
      polygon([offset(head, 0.5, radius), tip, offset(head, Math.PI - 0.5, radius)]),
    ];
    for (const shape of shapes) stroke(frame.ctx, shape, NEAR_BLACK, radius * 0.4);
    for (const shape of shapes) fill(frame.ctx, shape, SECRET);
    fill(frame.ctx, disc(head, radius * 0.4), NEAR_BLACK);
    if (pin.title && frame.zoom >= 20) {
      const label = { text: pin.title, colour: SECRET, size: 11, style: "plate", width: 140 } as const;
      frame.labels.add("area", label, [head], -radius * frame.zoom - 10);
    }
  }
}
