// What is drawn while planning: who would see a hex and the cover against them, and the damage that a target faces.
import type { UnitView } from "../net/generated";
import { faded, NEAR_BLACK, WHITE } from "./colours";
import type { Frame } from "./frame";
import { offset, type Point } from "./hexes";
import { fill, line, polygon, stroke, transformed } from "./primitives";
import type { Highlights } from "./renderer";
import { radiusOf } from "./token-layout";

const LEFT_HALF = [
  { x: 0, y: 1.15 },
  { x: -0.7, y: 0.6 },
  { x: -0.9, y: -0.1 },
  { x: -0.9, y: -0.75 },
  { x: 0, y: -1.05 },
];
const SHIELD = [...LEFT_HALF, ...LEFT_HALF.map(({ x, y }) => ({ x: -x, y })).reverse()];

interface Shield {
  at: Point;
  cover: number;
  colour: string;
}

/** Of shields that are less than `gap` apart, only the one with the worst cover is kept. */
export function spacedShields(shields: readonly Shield[], gap: number): Shield[] {
  const kept: Shield[] = [];
  for (const shield of [...shields].sort((a, b) => a.cover - b.cover)) {
    if (kept.every(({ at }) => Math.hypot(at.x - shield.at.x, at.y - shield.at.y) >= gap)) kept.push(shield);
  }
  return kept;
}

/** Each ends in a shield on the side that it comes from: empty, half full or full. */
export function drawSightLines(frame: Frame, lines: NonNullable<Highlights["sightLines"]>): void {
  const { ctx, pixel } = frame;
  const shields: Shield[] = [];
  for (const { from, to, tone, cover, isSure } of lines) {
    const [start, end, colour] = [frame.centre(from), frame.centre(to), frame.palette.tones[tone]];
    const angle = Math.atan2(start.y - end.y, start.x - end.x);
    const at = offset(end, angle, 1.05);
    const path = line([offset(start, angle, -0.8), at]);
    const dashes = isSure ? [] : [3 * pixel, 7 * pixel];
    stroke(ctx, path, faded(NEAR_BLACK, 0.55), 4 * pixel, dashes);
    stroke(ctx, path, colour, 1.75 * pixel, dashes);
    shields.push({ at, cover, colour });
  }
  const size = Math.max(0.2, 6 * pixel);
  for (const { at, cover, colour } of spacedShields(shields, size * 2.4)) {
    const draw = () => {
      const shape = polygon(SHIELD);
      stroke(ctx, shape, NEAR_BLACK, 0.7);
      fill(ctx, shape, NEAR_BLACK);
      if (cover) fill(ctx, cover > 1 ? shape : polygon(LEFT_HALF), colour);
      stroke(ctx, shape, colour, 0.28);
    };
    transformed(ctx, at, draw, 0, size);
  }
}

/** A larger health bar over the token's own, with the `share` that a hit would take in white. */
export function drawLikelyDamage(frame: Frame, unit: UnitView, at: Point, share: number): void {
  const [radius, { tones }, { health }] = [radiusOf(unit.hexes), frame.palette, unit];
  const [half, width] = [Math.max(radius * 0.9, 18 * frame.pixel), Math.max(0.18, 5 * frame.pixel)];
  const paint = (from: number, to: number, colour: string, edge = 0) => {
    frame.ctx.fillStyle = colour;
    const [x, y] = [at.x + half * (2 * from - 1), at.y + radius * 0.86 - width / 2];
    frame.ctx.fillRect(x - edge, y - edge, 2 * (half * (to - from) + edge), width + 2 * edge);
  };
  paint(0, 1, NEAR_BLACK, width * 0.35);
  paint(0, health, health > 0.5 ? tones.good : health > 0.25 ? tones.warn : tones.danger);
  paint(Math.max(0, health - share), health, WHITE);
}
