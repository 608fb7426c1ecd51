// A hex's decoration is one of a few variants, drawn once at the current scale and then copied.

import { DIRECTIONS, wrapped } from "../hexes";
import { type Context2D, offscreenContext, transformed } from "../primitives";
import { SpriteCache } from "../sprites";
import { lookOf } from "./hazards";
import { paintWoods } from "./plants";
import { randomFor, seeded } from "./random";
import {
  coverOf,
  paintBarricade,
  paintFloor,
  paintHazard,
  paintRipples,
  paintRooftop,
  paintRubble,
  paintSmoke,
} from "./scenery";
import type { Spot, TileArea } from "./tile-area";

export type Decoration =
  "floor" | "ripples" | "rubble" | "hazard" | "woods" | "smoke" | "rooftop" | "barricade";

const VARIANTS = 16;
const RADIUS = 1.42;
/** Above this scale a tile holds so few hexes that caching sprites would only cost memory. */
const LARGEST_CACHED_SCALE = 72;

const sprites = new SpriteCache(6_000_000);

/** A line of cover joins its neighbours, and otherwise runs straight through its hex. */
function armsOf(area: TileArea, spot: Spot, variant: number): number[] {
  const joined = (side: number) => area.beside(spot, side)?.terrain === "barricade";
  const sides = DIRECTIONS.filter((side) => joined(side) && !(joined(side + 1) && side % 2));
  const [first = variant % 3] = sides;
  return sides.length > 1 ? sides : [first, wrapped(first + 3)];
}

export function paintDecoration(area: TileArea, spot: Spot, decoration: Decoration): void {
  const { ctx, scale } = area;
  const { theme, orientation, materials } = area.boardIndex.board;
  const variant = Math.floor(seeded(spot.hex, decoration.length) * VARIANTS);
  const arms = decoration === "barricade" ? armsOf(area, spot, variant) : [];
  const cover =
    decoration === "barricade"
      ? coverOf(spot.cell.material || (materials?.barricade ?? ""), theme)
      : "sandbags";
  const look = lookOf(area.boardIndex.board, spot.cell);
  const paint = (target: Context2D) => {
    const random = randomFor([variant, decoration.length]);
    const painters: Record<Decoration, () => void> = {
      floor: () => paintFloor(target, random, theme, area.angle(0.5)),
      ripples: () => paintRipples(target, random),
      rubble: () => paintRubble(target, random, theme),
      hazard: () => paintHazard(target, random, look),
      woods: () => paintWoods(target, random, theme),
      smoke: () => paintSmoke(target, random, theme),
      rooftop: () => paintRooftop(target, random, theme, area.angle(0.5)),
      barricade: () =>
        paintBarricade(
          target,
          random,
          cover,
          arms.map((side) => area.angle(side)),
        ),
    };
    painters[decoration]();
  };
  if (scale > LARGEST_CACHED_SCALE) {
    transformed(ctx, spot, () => paint(ctx));
    return;
  }
  const half = Math.ceil(RADIUS * scale);
  const sprite = sprites.get(
    `${decoration} ${variant} ${cover} ${look} ${arms} ${theme} ${orientation} ${scale}`,
    () => {
      const target = offscreenContext(half * 2, half * 2);
      target.setTransform(scale, 0, 0, scale, half, half);
      paint(target);
      return target.canvas;
    },
  );
  // A sprite stays sharp only on whole pixels.
  const snapped = (value: number) => (Math.round(value * scale) - half) / scale;
  ctx.drawImage(sprite, snapped(spot.x), snapped(spot.y), (half * 2) / scale, (half * 2) / scale);
}
