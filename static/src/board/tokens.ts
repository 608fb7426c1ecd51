// One unit's token, drawn once for each look and scale.
import type { Look, Meter, Tone, UnitView } from "../net/generated";
import { SHADOW } from "./art/tile-area";
import { faded, lit, mix, NEAR_BLACK, WHITE } from "./colours";
import { angleOf, middleOf, type Orientation, offset, type Point } from "./hexes";
import { coloursOf, STATE_LOOKS } from "./looks";
import { outlineOf } from "./outlines";
import {
  type Context2D,
  cornersOf,
  disc,
  drawIcon,
  FONT,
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
import { cornersOfSide, type SideLook, sideLook } from "./sides";
import { SpriteCache } from "./sprites";
import { crowdPlaces, paintCrowd, paintFace, type TokenArt } from "./token-face";
import { radiusOf } from "./token-layout";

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
const keys = new WeakMap<UnitView, string>();

/** The side's outline, about as large as a circle of that radius. */
export function ringOf(side: SideLook, at: Point, radius: number, orientation: Orientation): Path2D {
  if (!side.corners) return disc(at, radius);
  const corners = cornersOfSide(side, radius / Math.cos(Math.PI / side.corners) ** 0.7, orientation);
  const path = polygon(corners.map(({ x, y }) => ({ x: at.x + x, y: at.y + y })));
  path.closePath();
  return path;
}

/** A bar across the foot of a token that has been hurt. */
function paintHealth(ctx: Context2D, health: number, radius: number, { tones, zoom }: TokenStyle): void {
  const [half, y, width] = [radius * 0.62, radius * 0.86, Math.max(0.13, 2.5 / zoom)];
  const upTo = (share: number) => line([-half, half * (2 * share - 1)].map((x) => ({ x, y })));
  stroke(ctx, upTo(1), NEAR_BLACK, width * 1.8);
  const colour = health > 0.5 ? tones.good : health > 0.25 ? tones.warn : tones.danger;
  if (health > 0) stroke(ctx, upTo(health), colour, width);
}

/** Why it is out of the fight, or the rounds that it has left. */
function paintState(ctx: Context2D, { state, rounds_left }: Look, radius: number, zoom: number): void {
  if (!state) return;
  const { badge, icon } = STATE_LOOKS[state];
  const [at, size] = [offset(ORIGIN, TAU / 8, radius * 0.9), Math.min(0.42, Math.max(0.3, 7.5 / zoom))];
  fill(ctx, disc(at, size * 1.16), NEAR_BLACK);
  fill(ctx, disc(at, size), badge);
  if (rounds_left === null) drawIcon(ctx, icon, at, size * 1.5, NEAR_BLACK, 2.8);
  else write(ctx, String(rounds_left), at, size * (rounds_left > 9 ? 1.2 : 1.6), NEAR_BLACK);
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
  ctx.font = `700 20px ${FONT}`;
  const plate = roundedRect(at, size * (0.45 + ctx.measureText(text).width / 20), size * 1.2, size * 0.35);
  stroke(ctx, plate, NEAR_BLACK, 0.07);
  fill(ctx, plate, colour);
  write(ctx, text, at, size, NEAR_BLACK);
}

export function countersOf(unit: UnitView): Meter[] {
  // Strain that has not begun to rise would only clutter every token.
  const isWorthShowing = ({ counter, tone, value }: Meter) => counter && (tone !== "warn" || value > 0);
  return unit.card.meters.filter(isWorthShowing).slice(0, MOST_COUNTERS);
}

/** "Psi points" is "Psi", and "System Strain" is "SS". */
export function shortName(label: string): string {
  const words = label
    .trim()
    .split(/\s+/)
    .map((word) => [...word]);
  const [first = []] = words;
  if (first.length <= 3 || words.length === 1) return first.slice(0, 3).join("");
  return words
    .slice(0, 2)
    .map(([initial]) => initial?.toUpperCase())
    .join("");
}

/** Each counter is its short name and its value, down the lower left. */
function paintCounters(ctx: Context2D, unit: UnitView, radius: number, { tones }: TokenStyle): void {
  countersOf(unit).forEach(({ label, value, tone }, index) => {
    const at = { x: -radius, y: radius * (unit.altitude ? -0.3 : 0.5) - index * 0.36 };
    const text = `${shortName(label)} ${value}`;
    paintPlate(ctx, text, at, Math.min(0.26, 1.3 / text.length), tones[tone]);
  });
}

function paintToken(ctx: Context2D, unit: UnitView, art: TokenArt, mark: string, style: TokenStyle): void {
  const { orientation, zoom } = style;
  const { look } = unit;
  const side = sideLook(unit.side);
  const { rim: colour, face } = coloursOf(unit.side, look);
  const hidden = unit.secrets?.hidden ?? false;
  const radius = radiusOf(unit.hexes) * (unit.defeated ? 0.92 : 1);
  const size = radius * zoom;
  const isCrowd = look.figures > 0 && unit.hexes.length > 1 && zoom >= 7;
  if (unit.hexes.length > 1) {
    const middle = middleOf(unit.hexes, orientation);
    const base = outlineOf(unit.hexes, orientation, 0.14, side.corners ? 0.06 : 0.45);
    transformed(ctx, { x: -middle.x, y: -middle.y }, () => {
      stroke(ctx, base, faded(NEAR_BLACK, 0.7), 0.17);
      fill(ctx, base, faded(isCrowd ? face : mix(colour, NEAR_BLACK, 0.7), 0.85));
      stroke(ctx, base, colour, 0.09, hidden ? [0.25, 0.18] : []);
    });
  }
  const ring = ringOf(side, ORIGIN, 0.94, orientation);
  const emblem = () => {
    if (!unit.defeated) {
      const drop = unit.altitude > 0 ? 0.3 + Math.min(unit.altitude, 6) * 0.04 : 0.09;
      transformed(ctx, { x: (drop * 0.7) / radius, y: drop / radius }, () => fill(ctx, ring, SHADOW), 0, 1.1);
    }
    stroke(ctx, ring, NEAR_BLACK, size < 7 ? 0.5 : 0.25);
    if (size < 7) {
      fill(ctx, ring, look.state ? face : colour);
      stroke(ctx, ring, colour, 0.2);
      return;
    }
    paintFace(ctx, look, art, ring, face);
    stroke(ctx, ring, colour, 0.14, hidden ? [0.3, 0.18] : []);
    for (const stud of cornersOf(ORIGIN, side.studs, 0.94, TAU / 8)) fill(ctx, disc(stud, 0.07), NEAR_BLACK);
  };
  if (isCrowd) paintCrowd(ctx, look, art, crowdPlaces(unit.hexes, look.figures, orientation));
  if (!isCrowd || art.picture) transformed(ctx, ORIGIN, emblem, 0, isCrowd ? radius * 0.55 : radius);
  if (size < 7) return;
  if (!unit.defeated && unit.health < 1) paintHealth(ctx, unit.health, radius, style);
  if (mark && size >= 10) {
    // Not at the top, where a chance to hit may lie on the rim.
    const at = offset(ORIGIN, look.state ? Math.PI - 0.6 : 0.5, radius * 0.94);
    paintPlate(ctx, mark, at, Math.min(0.55, Math.max(0.32, 9.5 / zoom)), lit(colour, 0.35));
  }
  paintState(ctx, look, radius, zoom);
  if (unit.defeated) return;
  if (unit.facing !== null)
    transformed(ctx, ORIGIN, () => paintNotch(ctx, radius, colour), angleOf(unit.facing, orientation));
  paintPips(ctx, unit, radius, style);
  if (zoom >= 20) paintCounters(ctx, unit, radius, style);
  if (hidden) {
    const at = offset(ORIGIN, -TAU * 0.35, radius + 0.04);
    fill(ctx, disc(at, 0.25), NEAR_BLACK);
    drawIcon(ctx, "hidden", at, 0.36, WHITE);
  }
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
function keyOf(unit: UnitView): string {
  let key = keys.get(unit);
  if (!key) {
    const { side, look, facing, altitude, health, defeated, at } = unit;
    const shape = unit.hexes.map(([q, r]) => [q - at[0], r - at[1]]);
    const badges = unit.card.badges.map((badge) => badge.icon + badge.tone);
    const parts = [side, look, facing, altitude, health, defeated, shape, badges];
    key = JSON.stringify([...parts, countersOf(unit), unit.secrets?.hidden]);
    keys.set(unit, key);
  }
  return key;
}

/** The token, centred on the middle of its footprint, and the scale that it was drawn at. It bears any `mark`. */
export function tokenOf(
  unit: UnitView,
  art: TokenArt,
  mark: string,
  style: TokenStyle,
): [HTMLCanvasElement, number] {
  const reach = radiusOf(unit.hexes) * (unit.hexes.length > 1 ? 1.5 : 1) + (unit.altitude ? 0.75 : 0.6);
  const scale = Math.min(style.scale, LARGEST_SPRITE / 2 / reach);
  const key = `${keyOf(unit)} ${mark} ${scale} ${style.zoom} ${style.orientation} ${style.tones.good} ${art.picture ? unit.picture : ""} ${!art.silhouette}`;
  const sprite = sprites.get(key, () => {
    const half = Math.ceil(reach * scale);
    const ctx = offscreenContext(half * 2, half * 2);
    ctx.setTransform(scale, 0, 0, scale, half, half);
    paintToken(ctx, unit, art, mark, style);
    return ctx.canvas;
  });
  return [sprite, scale];
}
