// A hex's decoration is one of a few variants, drawn once at the current scale and then copied.
import { DIRECTIONS, wrapped } from "../hexes";
import { type Pen, placed, sheet } from "../primitives";
import { Sprites } from "../sprites";
import { paintWoods } from "./plants";
import { chanceFor, seeded } from "./random";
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
import type { Patch, Spot } from "./tile-area";

export type Stamp = "floor" | "ripples" | "rubble" | "hazard" | "woods" | "smoke" | "rooftop" | "barricade";

const VARIANTS = 16;
const RADIUS = 1.42;
/** Closer than this a tile holds so few hexes that copies would only cost memory. */
const LARGEST_COPY = 72;

const copies = new Sprites(6_000_000);

/** A line of cover joins its neighbours, and otherwise runs straight through its hex. */
function armsOf(patch: Patch, spot: Spot, variant: number): number[] {
  const joined = (side: number) => patch.beside(spot, side)?.terrain === "barricade";
  const sides = DIRECTIONS.filter((side) => joined(side) && !(joined(side + 1) && side % 2));
  const [first = variant % 3] = sides;
  return sides.length > 1 ? sides : [first, wrapped(first + 3)];
}

export function stampOn(patch: Patch, spot: Spot, stamp: Stamp): void {
  const { pen, scale } = patch;
  const { theme, orientation } = patch.ground.board;
  const variant = Math.floor(seeded(spot.hex, stamp.length) * VARIANTS);
  const arms = stamp === "barricade" ? armsOf(patch, spot, variant) : [];
  const cover = stamp === "barricade" ? coverOf(spot.plot.material, theme) : "sandbags";
  const paint = (on: Pen) => {
    const chance = chanceFor([variant, stamp.length]);
    const painters: Record<Stamp, () => void> = {
      floor: () => paintFloor(on, chance, theme, patch.angle(0.5)),
      ripples: () => paintRipples(on, chance),
      rubble: () => paintRubble(on, chance, theme),
      hazard: () => paintHazard(on, chance),
      woods: () => paintWoods(on, chance, theme),
      smoke: () => paintSmoke(on, chance, theme),
      rooftop: () => paintRooftop(on, chance, theme, patch.angle(0.5)),
      barricade: () =>
        paintBarricade(
          on,
          chance,
          cover,
          arms.map((side) => patch.angle(side)),
        ),
    };
    painters[stamp]();
  };
  if (scale > LARGEST_COPY) {
    placed(pen, spot, () => paint(pen));
    return;
  }
  const half = Math.ceil(RADIUS * scale);
  const copy = copies.get(`${stamp} ${variant} ${cover} ${arms} ${theme} ${orientation} ${scale}`, () => {
    const on = sheet(half * 2, half * 2);
    on.setTransform(scale, 0, 0, scale, half, half);
    paint(on);
    return on.canvas;
  });
  // On whole pixels a copy stays sharp.
  const snapped = (value: number) => (Math.round(value * scale) - half) / scale;
  pen.drawImage(copy, snapped(spot.x), snapped(spot.y), (half * 2) / scale, (half * 2) / scale);
}
