// Buildings. Neighbours of one height share a roof; taller ones shade the lower.

import { type Plot, surfaceOf } from "../board-index";
import { faded, INK, lit, WHITE } from "../colours";
import { DIRECTIONS, endsOf, offset } from "../hexes";
import { cornersOf, fill, line, polygon, slab, stroke, write } from "../primitives";
import { stampOn } from "./decorations";
import { roofColour } from "./themes";
import { grouped, type Patch, SHADOW, SHADOW_ANGLE, type Spot } from "./tile-area";

function isApart(beyond: Plot | undefined, { plot }: Spot): boolean {
  return (
    beyond?.terrain !== "building" || beyond.height !== plot.height || beyond.elevation !== plot.elevation
  );
}

function paintShadows(patch: Patch, spots: Spot[]): void {
  const shadows = new Path2D();
  for (const spot of spots) {
    for (const side of DIRECTIONS) {
      const beyond = patch.beside(spot, side);
      const drop = beyond ? surfaceOf(spot.plot) - surfaceOf(beyond) : 0;
      if (drop <= 0 || Math.cos(patch.angle(side) - SHADOW_ANGLE) <= 0) continue;
      const length = Math.min(1, 0.16 + drop * 0.15);
      const [from, to] = endsOf(spot.hex, side, patch.ground.orientation);
      polygon([from, to, offset(to, SHADOW_ANGLE, length), offset(from, SHADOW_ANGLE, length)], shadows);
    }
  }
  fill(patch.pen, shadows, SHADOW);
}

function paintRoof(patch: Patch, spots: Spot[], colour: string): void {
  const { pen } = patch;
  const pitched = ["grass", "snow"].includes(patch.ground.board.theme);
  fill(pen, patch.hexes(spots), colour);
  if (patch.zoom >= 14 && patch.ground.board.theme !== "deck") {
    pen.save();
    pen.clip(patch.hexes(spots));
    stroke(pen, patch.diagonals(0.36), faded(INK, 0.1), 0.03);
    pen.restore();
  }
  if (patch.zoom >= 10) for (const spot of spots) stampOn(patch, spot, "rooftop");
  const walls = new Path2D();
  for (const side of DIRECTIONS) {
    const [outer, inner] = [new Path2D(), new Path2D()];
    for (const spot of spots) {
      const isBorder = (next: number) => isApart(patch.beside(spot, next), spot);
      if (!isBorder(side)) continue;
      patch.strip(spot, side, pitched ? 0.44 : 0.17, isBorder, outer);
      patch.strip(spot, side, pitched ? 0.48 : 0.3, isBorder, inner);
      line(endsOf(spot.hex, side, patch.ground.orientation), walls);
    }
    const sun = -Math.cos(patch.angle(side) - SHADOW_ANGLE);
    // A slope catches the light on its outer face; a parapet throws its shadow inwards.
    fill(pen, inner, pitched ? lit(colour, 0.35) : faded(INK, 0.2 + sun * 0.16));
    fill(pen, outer, lit(colour, pitched ? sun * 0.26 - 0.1 : 0.2 + sun * 0.13));
  }
  if (pitched && patch.zoom >= 14) {
    for (const depth of [0.11, 0.22, 0.33]) fill(pen, patch.rim(spots, depth, isApart), faded(INK, 0.07));
  }
  stroke(pen, walls, faded(INK, 0.85), 0.06);
}

export function paintBuildings(patch: Patch): void {
  const storeys = [...grouped(patch.of("building"), (spot) => surfaceOf(spot.plot))].sort(
    ([a], [b]) => a - b,
  );
  for (const [, spots] of storeys) {
    paintShadows(patch, spots);
    for (const [colour, roof] of grouped(spots, (spot) => roofColour(patch.colours, spot.plot))) {
      paintRoof(patch, roof, colour);
    }
  }
}

/** A roof wears its height at its top left corner, not on every hex. */
export function paintHeights(patch: Patch): void {
  const { pen } = patch;
  const size = Math.min(0.44, 13 / patch.zoom);
  for (const spot of patch.of("building")) {
    if (![1, 2, 3].every((side) => isApart(patch.beside(spot, side), spot))) continue;
    const text = String(spot.plot.height);
    const at = { x: spot.x, y: spot.y + 0.5 };
    const half = size * (0.6 + text.length * 0.33);
    fill(pen, slab(at, half * 2, size * 1.2, size * 0.3), faded(INK, 0.62));
    const arrow = { x: at.x - half + size * 0.52, y: at.y + size * 0.08 };
    fill(pen, polygon(cornersOf(arrow, 3, size * 0.32, -Math.PI / 2)), faded(WHITE, 0.7));
    write(pen, text, { x: at.x + size * 0.36, y: at.y }, size, faded(WHITE, 0.9));
  }
}
