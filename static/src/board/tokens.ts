// One unit's token, drawn once for each look and scale.
import type { Meter, Tone, UnitView } from "../net/generated";
import { SHADOW } from "./art/tile-area";
import { faded, lit, mix, NEAR_BLACK, WHITE } from "./colours";
import { angleOf, middleOf, type Orientation, offset, type Point } from "./hexes";
import { outlineOf } from "./outlines";
import {
  arc,
  type Context2D,
  cornersOf,
  disc,
  drawIcon,
  fill,
  line,
  ORIGIN,
  offscreenContext,
  polygon,
  roundedRect,
  stroke,
  TAU,
  transformed,
  write,
} from "./primitives";
import { type SideLook, sideLook } from "./sides";
import { SpriteCache } from "./sprites";
import { initialsOf, radiusOf } from "./token-layout";

/** `scale` is device pixels to a unit of the plane; `zoom` is CSS pixels, and decides the detail. */
export interface TokenStyle {
  orientation: Orientation;
  tones: Record<Tone, string>;
  scale: number;
  zoom: number;
}

const MOST_PIPS = 4;
const MOST_COUNTERS = 2;
const LARGEST_SPRITE = 1024;
const sprites = new SpriteCache(8_000_000);
const looks = new WeakMap<UnitView, string>();

/** The side's outline, about as large as a circle of that radius. */
export function ringOf({ corners }: SideLook, at: Point, radius: number, orientation: Orientation): Path2D {
  if (!corners) return disc(at, radius);
  const turn = corners === 6 ? angleOf(0.5, orientation) : TAU / 4 + Math.PI / corners;
  const path = polygon(cornersOf(at, corners, radius / Math.cos(Math.PI / corners) ** 0.7, turn));
  path.closePath();
  return path;
}

// The emblem's parts are drawn for a radius of 1.

function paintFace(
  ctx: Context2D,
  unit: UnitView,
  face: Path2D,
  colour: string,
  image: HTMLImageElement | null,
  size: number,
): void {
  const glow = ctx.createLinearGradient(0, -1, 0, 1);
  glow.addColorStop(0, mix(colour, NEAR_BLACK, 0.58));
  glow.addColorStop(1, mix(colour, NEAR_BLACK, 0.86));
  // A thin ring is lost on a small token, so there the whole face takes the side's colour.
  const small = size < 14 && !unit.defeated;
  fill(ctx, face, small ? lit(colour, 0.15) : glow);
  if (image) {
    const side = Math.min(image.naturalWidth, image.naturalHeight);
    ctx.save();
    ctx.clip(face);
    ctx.imageSmoothingQuality = "high";
    ctx.globalAlpha = unit.defeated ? 0.35 : 1;
    ctx.drawImage(
      image,
      (image.naturalWidth - side) / 2,
      (image.naturalHeight - side) / 4,
      side,
      side,
      -1,
      -1,
      2,
      2,
    );
    ctx.restore();
  }
  const initials = initialsOf(unit.name);
  if (unit.defeated) drawIcon(ctx, "skull", { x: 0, y: -0.08 }, 1.1, "#c3c9d0");
  else if (image) return;
  else if (small) write(ctx, initials, ORIGIN, initials.length > 2 ? 0.72 : 0.9, NEAR_BLACK);
  else drawIcon(ctx, unit.icon, { x: 0, y: -0.06 }, 0.94, WHITE);
}

function paintHealth(ctx: Context2D, health: number, outside: boolean, { tones }: TokenStyle): void {
  const [radius, width] = outside ? [1.2, 0.2] : [0.72, 0.1];
  const [start, sweep] = [TAU * 0.39, TAU * 0.72];
  stroke(ctx, arc(ORIGIN, radius, start, start + sweep), faded(NEAR_BLACK, 0.8), width * 1.7);
  const colour = health > 0.5 ? tones.good : health > 0.25 ? tones.warn : tones.danger;
  if (health > 0) stroke(ctx, arc(ORIGIN, radius, start, start + sweep * Math.min(1, health)), colour, width);
}

function paintNotch(ctx: Context2D, radius: number, colour: string): void {
  const notch = polygon([
    { x: radius + 0.34, y: 0 },
    { x: radius - 0.03, y: 0.23 },
    { x: radius + 0.02, y: 0 },
    { x: radius - 0.03, y: -0.23 },
  ]);
  stroke(ctx, notch, NEAR_BLACK, 0.08);
  fill(ctx, notch, lit(colour, 0.7));
}

/** Pips keep one size on a unit of any size. They start at the top right, and leave the facing notch clear. */
function paintPips(
  ctx: Context2D,
  unit: UnitView,
  radius: number,
  { tones, zoom, orientation }: TokenStyle,
): void {
  const { badges } = unit.card;
  const facing = unit.facing === null ? null : angleOf(unit.facing, orientation);
  const step = 0.42 / (radius + 0.06);
  let angle = -0.6;
  badges.slice(0, MOST_PIPS).forEach((badge, index) => {
    while (facing !== null && Math.cos(angle - facing) > Math.cos(step * 0.85)) angle -= step / 4;
    const at = offset(ORIGIN, angle, radius + 0.06);
    const rest = index === MOST_PIPS - 1 ? badges.length - index : 1;
    fill(ctx, disc(at, 0.225), NEAR_BLACK);
    fill(ctx, disc(at, 0.19), tones[rest > 1 ? "neutral" : badge.tone]);
    if (rest > 1) write(ctx, `+${rest}`, at, 0.22, NEAR_BLACK);
    else if (zoom >= 20) drawIcon(ctx, badge.icon, at, 0.27, NEAR_BLACK, 2.8);
    angle -= step;
  });
}

function paintPlate(ctx: Context2D, text: string, at: Point, size: number, colour: string): void {
  const plate = roundedRect(at, size * (0.5 + [...text].length * 0.66), size * 1.2, size * 0.35);
  stroke(ctx, plate, NEAR_BLACK, 0.07);
  fill(ctx, plate, colour);
  write(ctx, text, at, size, NEAR_BLACK);
}

function countersOf(unit: UnitView): Meter[] {
  // Strain that has not begun to rise would only clutter every token.
  const isWorthShowing = ({ counter, tone, value }: Meter) => counter && (tone !== "warn" || value > 0);
  return unit.card.meters.filter(isWorthShowing).slice(0, MOST_COUNTERS);
}

/** Each counter is its initial and its value, down the lower left. */
function paintCounters(ctx: Context2D, unit: UnitView, radius: number, { tones }: TokenStyle): void {
  countersOf(unit).forEach(({ label, value, tone }, index) => {
    const at = { x: -radius * 0.92, y: radius * (unit.altitude ? -0.3 : 0.42) - index * 0.4 };
    paintPlate(ctx, `${[...label][0]}${value}`, at, value > 99 ? 0.22 : 0.3, tones[tone]);
  });
}

function paintToken(ctx: Context2D, unit: UnitView, image: HTMLImageElement | null, style: TokenStyle): void {
  const { orientation, zoom } = style;
  const side = sideLook(unit.side);
  const dormant = unit.secrets?.dormant ?? false;
  const colour = unit.defeated || dormant ? mix(side.colour, "#59606a", dormant ? 0.55 : 0.7) : side.colour;
  const hidden = unit.secrets?.hidden ?? false;
  const radius = radiusOf(unit.hexes) * (unit.defeated ? 0.88 : 1);
  const size = radius * zoom;
  if (unit.hexes.length > 1) {
    const middle = middleOf(unit.hexes, orientation);
    const base = outlineOf(unit.hexes, orientation, 0.14, 0.25);
    transformed(ctx, { x: -middle.x, y: -middle.y }, () => {
      stroke(ctx, base, faded(NEAR_BLACK, 0.7), 0.17);
      fill(ctx, base, faded(mix(colour, NEAR_BLACK, 0.6), 0.85));
      stroke(ctx, base, colour, 0.09, hidden ? [0.25, 0.18] : []);
    });
  }
  const ring = ringOf(side, ORIGIN, 0.92, orientation);
  const emblem = () => {
    if (!unit.defeated) {
      const drop = unit.altitude > 0 ? 0.3 + Math.min(unit.altitude, 6) * 0.04 : 0.09;
      transformed(
        ctx,
        { x: (drop * 0.7) / radius, y: drop / radius },
        () => fill(ctx, ring, SHADOW),
        0,
        1.12,
      );
    }
    stroke(ctx, ring, NEAR_BLACK, size < 7 ? 0.5 : 0.27);
    if (size < 7) {
      fill(ctx, ring, colour);
      stroke(ctx, ring, colour, 0.2);
      return;
    }
    paintFace(ctx, unit, ring, colour, image, size);

    stroke(ctx, ring, colour, 0.16, hidden ? [0.3, 0.18] : []);
    for (const stud of cornersOf(ORIGIN, side.studs, 0.92, TAU / 8)) fill(ctx, disc(stud, 0.07), NEAR_BLACK);
    if (!unit.defeated && (size >= 14 || unit.health < 1)) paintHealth(ctx, unit.health, size < 14, style);
  };
  transformed(ctx, ORIGIN, emblem, 0, radius);
  if (size < 7) return;
  if (size >= 14) {
    paintPlate(
      ctx,
      initialsOf(unit.name),
      { x: 0, y: radius * 0.8 },
      Math.min(0.5, Math.max(radius * 0.46, 9.5 / zoom)),
      lit(colour, 0.25),
    );
  }
  if (unit.defeated) return;
  if (unit.facing !== null)
    transformed(ctx, ORIGIN, () => paintNotch(ctx, radius, colour), angleOf(unit.facing, orientation));
  paintPips(ctx, unit, radius, style);
  if (zoom >= 20) paintCounters(ctx, unit, radius, style);
  if (hidden) {
    const at = offset(ORIGIN, 0.55, radius + 0.04);
    fill(ctx, disc(at, 0.25), NEAR_BLACK);
    drawIcon(ctx, "hidden", at, 0.36, WHITE);
  }
  if (dormant) paintPlate(ctx, "zz", offset(ORIGIN, Math.PI + 0.75, radius + 0.06), 0.4, WHITE);
  if (unit.altitude) {
    const at = offset(ORIGIN, Math.PI - 0.45, radius + 0.08);
    const tip = Math.sign(unit.altitude);
    const chevron = [-0.13, 0, 0.13].map((x) => ({ x: at.x + x, y: at.y - tip * (x ? 0.26 : 0.37) }));
    stroke(ctx, line(chevron), NEAR_BLACK, 0.15);
    stroke(ctx, line(chevron), WHITE, 0.07);
    paintPlate(ctx, String(Math.abs(unit.altitude)), at, 0.3, WHITE);
  }
}

/** Everything that shows on the token, so that a unit which only moved keeps its sprite. */
function lookOf(unit: UnitView): string {
  let look = looks.get(unit);
  if (!look) {
    const { side, icon, facing, altitude, health, defeated, at } = unit;
    const shape = unit.hexes.map(([q, r]) => [q - at[0], r - at[1]]);
    const badges = unit.card.badges.map((badge) => badge.icon + badge.tone);
    const parts = [initialsOf(unit.name), side, icon, facing, altitude, health, defeated, shape, badges];
    look = JSON.stringify([...parts, countersOf(unit), unit.secrets?.hidden, unit.secrets?.dormant]);
    looks.set(unit, look);
  }
  return look;
}

/** The token, centred on the middle of its footprint, and the scale that it was drawn at. */
export function tokenOf(
  unit: UnitView,
  image: HTMLImageElement | null,
  style: TokenStyle,
): [HTMLCanvasElement, number] {
  const reach = radiusOf(unit.hexes) * (unit.hexes.length > 1 ? 1.5 : 1) + (unit.altitude ? 0.75 : 0.5);
  const scale = Math.min(style.scale, LARGEST_SPRITE / 2 / reach);
  const key = `${lookOf(unit)} ${scale} ${style.zoom} ${style.orientation} ${style.tones.good} ${image ? unit.picture : ""}`;
  const sprite = sprites.get(key, () => {
    const half = Math.ceil(reach * scale);
    const ctx = offscreenContext(half * 2, half * 2);
    ctx.setTransform(scale, 0, 0, scale, half, half);
    paintToken(ctx, unit, image, style);
    return ctx.canvas;
  });
  return [sprite, scale];
}
