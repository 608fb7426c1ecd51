// Draws elevation: a shaded slope below every step, a bright edge above it, and numbers when zoomed in.

import type { FullCell } from "../board-index";
import { faded, NEAR_BLACK, WHITE } from "../colours";
import { DIRECTIONS, endsOf, offset } from "../hexes";
import { fill, line, stroke, write } from "../primitives";
import { SHADOW_ANGLE, type Spot, type TileArea } from "./tile-area";

const SLOPE_DEPTHS = [0.14, 0.3, 0.48];

function rise(beyond: FullCell | undefined, { cell }: Spot): number {
  if (!beyond || beyond.terrain === "unexplored" || cell.terrain === "unexplored") return 0;
  return beyond.elevation - cell.elevation;
}

export function paintContours(area: TileArea): void {
  const { ctx, zoom } = area;
  const slopes = SLOPE_DEPTHS.slice(zoom < 10 ? 2 : 0).map((depth) => ({ depth, path: new Path2D() }));
  const [steps, cliffs, lips, shaded] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  for (const spot of area.spots) {
    const riseAt = (side: number) => rise(area.beside(spot, side), spot);
    const isFoot = (side: number) => riseAt(side) > 0;
    for (const side of DIRECTIONS) {
      const levels = riseAt(side);
      if (levels < 0 && zoom >= 10) area.strip(spot, side, 0.08, (next) => riseAt(next) < 0, lips);
      if (levels <= 0) continue;
      const ends = endsOf(spot.hex, side, area.boardIndex.orientation);
      line(ends, levels > 1 ? cliffs : steps);
      for (const { depth, path } of slopes) area.strip(spot, side, depth, isFoot, path);
      if (Math.cos(area.angle(side) - SHADOW_ANGLE) < -0.3) area.strip(spot, side, 0.22, isFoot, shaded);
      // Hachures, as on a survey map, mark a drop of more than one level.
      for (const along of levels > 1 && zoom >= 14 ? [0.2, 0.4, 0.6, 0.8] : []) {
        const top = offset(ends[0], area.angle(side + 1.5), along);
        line([top, offset(top, area.angle(side + 3), 0.17)], steps);
      }
    }
  }
  for (const { path } of slopes) fill(ctx, path, faded(NEAR_BLACK, 0.22 / slopes.length));
  fill(ctx, shaded, faded(NEAR_BLACK, 0.14));
  fill(ctx, lips, faded(WHITE, 0.2));
  stroke(ctx, steps, faded(NEAR_BLACK, 0.42), 0.04);
  stroke(ctx, cliffs, faded(NEAR_BLACK, 0.62), 0.08);
}

/** Levels are written along the steps and only sparsely on a plateau, so that the map stays uncluttered. */
export function paintLevels(area: TileArea): void {
  const [ink, halo] = ["snow", "desert"].includes(area.boardIndex.board.theme)
    ? [NEAR_BLACK, WHITE]
    : [WHITE, NEAR_BLACK];
  for (const spot of area.spots) {
    const { terrain, elevation } = spot.cell;
    if (!elevation || terrain === "building" || terrain === "unexplored") continue;
    const sampled = spot.hex[0] % 3 === 0 && spot.hex[1] % 3 === 0;
    const atStep = DIRECTIONS.some((side) => rise(area.beside(spot, side), spot) * Math.sign(elevation) < 0);
    if (!sampled && !atStep) continue;
    // These are arrows because overlays use plus and minus for modifiers.
    const text = `${elevation > 0 ? "▴" : "▾"}${Math.abs(elevation)}`;
    const size = Math.max(9 / area.zoom, Math.min(0.3, 13 / area.zoom));
    write(area.ctx, text, { x: spot.x, y: spot.y + 0.58 }, size, faded(ink, 0.8), faded(halo, 0.4));
  }
}
