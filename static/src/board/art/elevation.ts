// Height: a shaded slope below every step, a bright lip above it, and numbers from close by.

import type { Plot } from "../board-index";
import { faded, INK, WHITE } from "../colours";
import { DIRECTIONS, endsOf, offset } from "../hexes";
import { fill, line, stroke, write } from "../primitives";
import { type Patch, SHADOW_ANGLE, type Spot } from "./tile-area";

const SLOPE_DEPTHS = [0.14, 0.3, 0.48];

function rise(beyond: Plot | undefined, { plot }: Spot): number {
  if (!beyond || beyond.terrain === "unexplored" || plot.terrain === "unexplored") return 0;
  return beyond.elevation - plot.elevation;
}

export function paintContours(patch: Patch): void {
  const { pen, zoom } = patch;
  const slopes = SLOPE_DEPTHS.slice(zoom < 10 ? 2 : 0).map((depth) => ({ depth, path: new Path2D() }));
  const [steps, cliffs, lips, shaded] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  for (const spot of patch.spots) {
    const riseAt = (side: number) => rise(patch.beside(spot, side), spot);
    const isFoot = (side: number) => riseAt(side) > 0;
    for (const side of DIRECTIONS) {
      const levels = riseAt(side);
      if (levels < 0 && zoom >= 10) patch.strip(spot, side, 0.08, (next) => riseAt(next) < 0, lips);
      if (levels <= 0) continue;
      const ends = endsOf(spot.hex, side, patch.ground.orientation);
      line(ends, levels > 1 ? cliffs : steps);
      for (const { depth, path } of slopes) patch.strip(spot, side, depth, isFoot, path);
      if (Math.cos(patch.angle(side) - SHADOW_ANGLE) < -0.3) patch.strip(spot, side, 0.22, isFoot, shaded);
      // Hachures, as on a survey map, mark a drop of more than one level.
      for (const along of levels > 1 && zoom >= 14 ? [0.2, 0.4, 0.6, 0.8] : []) {
        const top = offset(ends[0], patch.angle(side + 1.5), along);
        line([top, offset(top, patch.angle(side + 3), 0.17)], steps);
      }
    }
  }
  for (const { path } of slopes) fill(pen, path, faded(INK, 0.22 / slopes.length));
  fill(pen, shaded, faded(INK, 0.14));
  fill(pen, lips, faded(WHITE, 0.2));
  stroke(pen, steps, faded(INK, 0.42), 0.04);
  stroke(pen, cliffs, faded(INK, 0.62), 0.08);
}

/** Numbers stand along the steps, and now and then on a plateau, to keep the rest of the map quiet. */
export function paintLevels(patch: Patch): void {
  const [ink, halo] = ["snow", "desert"].includes(patch.ground.board.theme) ? [INK, WHITE] : [WHITE, INK];
  for (const spot of patch.spots) {
    const { terrain, elevation } = spot.plot;
    if (!elevation || terrain === "building" || terrain === "unexplored") continue;
    const sampled = spot.hex[0] % 3 === 0 && spot.hex[1] % 3 === 0;
    const atStep = DIRECTIONS.some((side) => rise(patch.beside(spot, side), spot) * Math.sign(elevation) < 0);
    if (!sampled && !atStep) continue;
    // Not plus and minus, which overlays use for modifiers.
    const text = `${elevation > 0 ? "▴" : "▾"}${Math.abs(elevation)}`;
    const size = Math.max(9 / patch.zoom, Math.min(0.3, 13 / patch.zoom));
    write(patch.pen, text, { x: spot.x, y: spot.y + 0.58 }, size, faded(ink, 0.8), faded(halo, 0.4));
  }
}
