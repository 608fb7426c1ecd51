// The parts that shots and impacts are made of. Each is a function of its age, from 0 to 1, and keeps no state.
import type { Random } from "../art/random";
import { clamp } from "../camera";
import { faded, mix, NEAR_BLACK, WHITE } from "../colours";
import { offset, type Point } from "../hexes";
import { type Context2D, disc, fill, line, polygon, stroke, TAU } from "../primitives";

export const FLASH = "#fff6d8";
export const GOLD = "#ffd23f";
export const FLAME = "#ff8a24";
export const EMBER = "#d7331b";
export const SMOKE = "#2b2a2e";
export const DUST = "#d9dde3";

export const easeOut = (share: number) => 1 - (1 - share) ** 3;

/** How far `share` is through the stretch between `from` and `to`. */
export const through = (share: number, from: number, to: number) => clamp((share - from) / (to - from), 0, 1);

export function glow(ctx: Context2D, at: Point, radius: number, colour: string, alpha = 1): void {
  if (radius <= 0 || alpha <= 0) return;
  const light = ctx.createRadialGradient(at.x, at.y, 0, at.x, at.y, radius);
  light.addColorStop(0, faded(WHITE, alpha));
  light.addColorStop(0.3, faded(mix(colour, WHITE, 0.45), alpha * 0.9));
  light.addColorStop(0.6, faded(colour, alpha * 0.5));
  light.addColorStop(1, faded(colour, 0));
  fill(ctx, disc(at, radius), light);
}

export function puff(ctx: Context2D, at: Point, radius: number, colour: string, alpha: number): void {
  if (radius <= 0 || alpha <= 0) return;
  const cloud = ctx.createRadialGradient(at.x, at.y, radius * 0.45, at.x, at.y, radius);
  cloud.addColorStop(0, faded(colour, alpha));
  cloud.addColorStop(1, faded(colour, 0));
  fill(ctx, disc(at, radius), cloud);
}

/** A bright line with a white core. Its dark edge keeps it clear on pale ground. */
export function streak(ctx: Context2D, path: Path2D, colour: string, width: number): void {
  if (width <= 0) return;
  stroke(ctx, path, faded(NEAR_BLACK, 0.3), width * 1.7);
  stroke(ctx, path, colour, width);
  stroke(ctx, path, WHITE, width * 0.4);
}

export function ring(ctx: Context2D, at: Point, radius: number, colour: string, age: number): void {
  if (age > 0 && age < 1) streak(ctx, disc(at, radius * easeOut(age)), colour, 0.22 * (1 - age) ** 1.5);
}

export function star(at: Point, points: number, radius: number, random: Random): Path2D {
  return polygon(
    Array.from({ length: points * 2 }, (_, index) =>
      offset(at, (index * Math.PI) / points, radius * (index % 2 ? 0.36 : 0.7 + 0.3 * random())),
    ),
  );
}

export function sparks(
  ctx: Context2D,
  at: Point,
  count: number,
  reach: number,
  colour: string,
  age: number,
  random: Random,
): void {
  const path = new Path2D();
  for (let spark = 0; spark < count; spark++) {
    const [angle, far] = [((spark + random()) * TAU) / count, reach * (0.55 + 0.45 * random())];
    line([offset(at, angle, far * easeOut(age * 0.62)), offset(at, angle, far * easeOut(age) + 0.05)], path);
  }
  streak(ctx, path, colour, 0.16 * (1 - age));
}

/** Billows that start white hot, swell, and cool into smoke. */
export function fireball(ctx: Context2D, at: Point, radius: number, age: number, random: Random): void {
  const grown = 0.35 + 0.65 * easeOut(through(age, 0, 0.6));
  const billows = Array.from({ length: 9 }, (_, index) => ({
    centre: offset(at, ((index + random()) * TAU) / 9, radius * grown * (0.3 + 0.32 * random())),
    size: radius * grown * (0.42 + 0.2 * random()),
  }));
  for (const { centre, size } of billows)
    puff(ctx, { x: centre.x, y: centre.y - age * radius * 0.2 }, size * 1.3, SMOKE, 0.7 * (1 - age ** 2));
  const heat = 1 - through(age, 0.25, 0.85);
  for (const { centre, size } of billows)
    puff(ctx, centre, size * (0.4 + 0.7 * heat), mix(EMBER, FLAME, heat * 0.6), Math.min(1, heat * 2));
  for (const { centre, size } of billows) {
    const inner = { x: (centre.x * 2 + at.x) / 3, y: (centre.y * 2 + at.y) / 3 };
    puff(ctx, inner, size * 0.75 * heat, mix(FLAME, GOLD, heat), heat);
  }
  glow(ctx, at, radius * 0.8 * heat, GOLD, heat);
}
