// Buildings. Neighbours of one height share a roof; taller ones shade the lower.

import { type FullCell, topLevelOf } from "../board-index";
import { faded, lit, NEAR_BLACK, WHITE } from "../colours";
import { DIRECTIONS, endsOf, offset } from "../hexes";
import { cornersOf, fill, line, polygon, roundedRect, stroke, write } from "../primitives";
import { paintDecoration } from "./decorations";
import { roofColour } from "./themes";
import { grouped, SHADOW, SHADOW_ANGLE, type Spot, type TileArea } from "./tile-area";

function isApart(beyond: FullCell | undefined, { cell }: Spot): boolean {
  return (
    beyond?.terrain !== "building" || beyond.height !== cell.height || beyond.elevation !== cell.elevation
  );
}

function paintShadows(area: TileArea, spots: Spot[]): void {
  const shadows = new Path2D();
  for (const spot of spots) {
    for (const side of DIRECTIONS) {
      const beyond = area.beside(spot, side);
      const drop = beyond ? topLevelOf(spot.cell) - topLevelOf(beyond) : 0;
      if (drop <= 0 || Math.cos(area.angle(side) - SHADOW_ANGLE) <= 0) continue;
      const length = Math.min(1, 0.16 + drop * 0.15);
      const [from, to] = endsOf(spot.hex, side, area.boardIndex.orientation);
      polygon([from, to, offset(to, SHADOW_ANGLE, length), offset(from, SHADOW_ANGLE, length)], shadows);
    }
  }
  fill(area.ctx, shadows, SHADOW);
}

function paintRoof(area: TileArea, spots: Spot[], colour: string): void {
  const { ctx } = area;
  const pitched = ["grass", "snow"].includes(area.boardIndex.board.theme);
  fill(ctx, area.hexes(spots), colour);
  if (area.zoom >= 14 && area.boardIndex.board.theme !== "deck") {
    ctx.save();
    ctx.clip(area.hexes(spots));
    stroke(ctx, area.diagonals(0.36), faded(NEAR_BLACK, 0.1), 0.03);
    ctx.restore();
  }
  if (area.zoom >= 10) for (const spot of spots) paintDecoration(area, spot, "rooftop");
  const walls = new Path2D();
  for (const side of DIRECTIONS) {
    const [outer, inner] = [new Path2D(), new Path2D()];
    for (const spot of spots) {
      const isBorder = (next: number) => isApart(area.beside(spot, next), spot);
      if (!isBorder(side)) continue;
      area.strip(spot, side, pitched ? 0.44 : 0.17, isBorder, outer);
      area.strip(spot, side, pitched ? 0.48 : 0.3, isBorder, inner);
      line(endsOf(spot.hex, side, area.boardIndex.orientation), walls);
    }
    const sun = -Math.cos(area.angle(side) - SHADOW_ANGLE);
    // A slope catches the light on its outer face; a parapet throws its shadow inwards.
    fill(ctx, inner, pitched ? lit(colour, 0.35) : faded(NEAR_BLACK, 0.2 + sun * 0.16));
    fill(ctx, outer, lit(colour, pitched ? sun * 0.26 - 0.1 : 0.2 + sun * 0.13));
  }
  if (pitched && area.zoom >= 14) {
    for (const depth of [0.11, 0.22, 0.33])
      fill(ctx, area.rim(spots, depth, isApart), faded(NEAR_BLACK, 0.07));
  }
  stroke(ctx, walls, faded(NEAR_BLACK, 0.85), 0.06);
}

export function paintBuildings(area: TileArea): void {
  const storeys = [...grouped(area.of("building"), (spot) => topLevelOf(spot.cell))].sort(
    ([a], [b]) => a - b,
  );
  for (const [, spots] of storeys) {
    paintShadows(area, spots);
    for (const [colour, roof] of grouped(spots, (spot) => roofColour(area.colours, spot.cell))) {
      paintRoof(area, roof, colour);
    }
  }
}

/** A roof shows its height at its top left corner, not on every hex. */
export function paintHeights(area: TileArea): void {
  const { ctx } = area;
  const size = Math.min(0.44, 13 / area.zoom);
  for (const spot of area.of("building")) {
    if (![1, 2, 3].every((side) => isApart(area.beside(spot, side), spot))) continue;
    const text = String(spot.cell.height);
    const at = { x: spot.x, y: spot.y + 0.5 };
    const half = size * (0.6 + text.length * 0.33);
    fill(ctx, roundedRect(at, half * 2, size * 1.2, size * 0.3), faded(NEAR_BLACK, 0.62));
    const arrow = { x: at.x - half + size * 0.52, y: at.y + size * 0.08 };
    fill(ctx, polygon(cornersOf(arrow, 3, size * 0.32, -Math.PI / 2)), faded(WHITE, 0.7));
    write(ctx, text, { x: at.x + size * 0.36, y: at.y }, size, faded(WHITE, 0.9));
  }
}
