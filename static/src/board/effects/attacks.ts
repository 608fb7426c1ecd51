// Places an attack's drawing on the board: at one target or over an area, with what criticals and falls add.
import type { AreaCue, AttackLook, Hex, ShotCue } from "../../net/generated";
import { randomFor, scattered, seeded } from "../art/random";
import { faded, NEAR_BLACK } from "../colours";
import type { Frame } from "../frame";
import { middleOf, offset, type Point } from "../hexes";
import { visibleOutlineOf } from "../overlays";
import { cornersOf, fill, ORIGIN, polygon, stroke, TAU, transformed } from "../primitives";
import { radiusOf } from "../token-layout";
import {
  DUST,
  EMBER,
  easeOut,
  FLAME,
  fireball,
  GOLD,
  glow,
  puff,
  ring,
  SMOKE,
  sparks,
  through,
} from "./particles";
import { DRAWINGS, MOST_SHOTS } from "./shots";

/** As in `Shot`. */
export interface Progress {
  flight: number;
  age: number;
}

/** The middle of the token on a hex, or of the hex itself. */
export type Locate = (at: Hex) => Point;

const MOST_IMPACTS = 12;
const EXPLOSIVE: readonly AttackLook[] = ["blast", "missile"];

const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const bearingOf = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);
/** When zoomed far out, effects are enlarged so that they can still be told apart. */
const sizeOf = (frame: Frame) => Math.max(1, 16 / frame.zoom);

function drawTravel(
  frame: Frame,
  look: AttackLook,
  from: Point,
  to: Point,
  shots: number,
  at: Progress,
  seed: Hex,
): void {
  const [size, bearing] = [sizeOf(frame), bearingOf(from, to)];
  const shot = {
    ...at,
    length: Math.max(1, apart(from, to) / size),
    shots: Math.min(MOST_SHOTS, shots),
    up: Math.cos(bearing) < 0 ? 1 : -1,
    random: randomFor(seed),
  };
  transformed(frame.ctx, from, () => DRAWINGS[look].travel(frame.ctx, shot), bearing, size);
}

export function drawShot(frame: Frame, cue: ShotCue, progress: Progress, locate: Locate): void {
  const { ctx } = frame;
  const [{ strays, land }, { flight, age }, random] = [DRAWINGS[cue.look], progress, randomFor(cue.target)];
  const from = cue.origin && cue.shots ? locate(cue.origin) : null;
  let to = locate(cue.target);
  if (from && strays && !cue.hit) to = offset(to, bearingOf(from, to) + (random() < 0.5 ? 0.8 : -0.8), 1.9);
  if (from) drawTravel(frame, cue.look, from, to, cue.shots, progress, cue.target);
  if (flight < 1) return;
  const draw = () => {
    if (cue.roll?.outcome === "critical") drawCritical(frame, age, cue.target);
    if (cue.hit) land(ctx, age, random);
    else if (from && EXPLOSIVE.includes(cue.look)) fireball(ctx, ORIGIN, 0.7, age, random);
    else if (from && strays)
      for (let cloud = 0; cloud < 4; cloud++)
        puff(
          ctx,
          scattered(random, ORIGIN, 0.2 + easeOut(age) * 0.4),
          0.3 + age * 0.3,
          DUST,
          0.8 * (1 - age),
        );
  };
  transformed(ctx, to, draw, 0, sizeOf(frame));
}

function drawCritical({ ctx }: Frame, age: number, seed: Hex): void {
  const [random, rays] = [randomFor(seed), new Path2D()];
  for (let ray = 0; ray < 14; ray++) {
    const [angle, reach] = [(ray * TAU) / 14 + age * 0.3, (2 + random() * 1.3) * (0.5 + easeOut(age) / 2)];
    const [start, width] = [0.6 + age * 1.4, 0.16 * (1 - age)];
    polygon(
      [
        offset(ORIGIN, angle - width, start),
        offset(ORIGIN, angle, reach),
        offset(ORIGIN, angle + width, start),
      ],
      rays,
    );
  }
  glow(ctx, ORIGIN, 2.6, GOLD, 0.75 * (1 - age) ** 2);
  stroke(ctx, rays, faded(EMBER, 0.7 * (1 - age)), 0.08);
  fill(ctx, rays, faded(GOLD, 1 - age ** 2));
  ring(ctx, ORIGIN, 2.6, GOLD, age);
}

export function drawArea(frame: Frame, cue: AreaCue, progress: Progress, locate: Locate): void {
  const { ctx } = frame;
  const [{ hexes, look }, { flight, age }] = [cue, progress];
  const [shape, seed] = [visibleOutlineOf(frame, hexes), hexes[0]];
  if (!shape || !seed) return;
  const [{ colour, land }, random] = [DRAWINGS[look], randomFor(seed)];
  const [middle, points] = [middleOf(hexes, frame.orientation), hexes.map((hex) => frame.centre(hex))];
  const reach = points.reduce((most, point) => Math.max(most, apart(point, middle)), 0) + 1;
  // A line's hexes cover little of the circle round them.
  const isRound = hexes.length * 2.6 > 0.6 * Math.PI * reach ** 2;
  const strength = flight < 1 ? flight * 0.5 : 1 - age;
  fill(ctx, shape, faded(colour, 0.45 * strength));
  stroke(ctx, shape, faded(colour, strength), 2.5 * frame.pixel);

  const from = cue.origin && locate(cue.origin);
  const isSent = from && apart(from, middle) > 1;
  if (isSent) {
    const ends = EXPLOSIVE.includes(look) || look === "thrown" ? [middle] : farEdge(from, points, middle);
    for (const end of ends) drawTravel(frame, look, from, end, look === "missile" ? 3 : 1, progress, seed);
  }
  // A jet that fills the area is its own impact.
  if (flight < 1 || (look === "flame" && isSent)) return;
  if (isRound && EXPLOSIVE.includes(look)) {
    ring(ctx, middle, reach * 1.5, FLAME, through(age, 0, 0.7));
    fireball(ctx, middle, reach * 1.05, age, random);
    sparks(ctx, middle, 18, reach * 1.6, GOLD, age, random);
    return;
  }
  if (isRound) ring(ctx, middle, reach, colour, age);
  const every = Math.ceil(points.length / MOST_IMPACTS);
  for (const [index, point] of points.entries()) {
    const late = seeded(seed, index) * 0.3;
    if (index % every === 0 && age >= late)
      transformed(ctx, point, () => land(ctx, through(age, late, 1), randomFor([index, 0])), 0, 0.55);
  }
}

/** Where an attack that fills an area ends: one point for a line, and three across a cone. */
function farEdge(from: Point, points: Point[], middle: Point): Point[] {
  const bearing = bearingOf(from, middle);
  const far = points.reduce((most, point) => Math.max(most, apart(from, point)), 0);
  const wide = points.reduce(
    (most, point) =>
      Math.max(most, Math.abs(Math.sin(bearingOf(from, point) - bearing)) * apart(from, point)),
    0,
  );
  const turn = Math.min(0.4, (wide / far) * 0.8);
  return (wide < 1.2 ? [0] : [-turn, 0, turn]).map((each) => offset(from, bearing + each, far));
}

/** A unit goes down: the ground darkens under a red shock, and its token seems to shatter. */
export function drawFall(frame: Frame, hexes: Hex[], age: number): void {
  const { ctx } = frame;
  const random = randomFor(hexes[0] ?? [0, 0]);
  const draw = () => {
    puff(ctx, ORIGIN, 2.6, NEAR_BLACK, 0.6 * (1 - age));
    for (let cloud = 0; cloud < 5; cloud++)
      puff(
        ctx,
        { x: (random() - 0.5) * 1.4, y: -age * (0.6 + random() * 1.6) },
        0.5 + age * 0.7,
        SMOKE,
        0.55 * (1 - age),
      );
    ring(ctx, ORIGIN, 3, EMBER, through(age, 0, 0.7));
    ring(ctx, ORIGIN, 2, EMBER, through(age, 0.12, 0.9));
    glow(ctx, ORIGIN, 1.9, EMBER, 1 - through(age, 0, 0.4));
    for (let shard = 0; shard < 14; shard++) {
      const at = offset(ORIGIN, ((shard + random()) * TAU) / 14, 0.5 + easeOut(age) * (1 + random() * 1.8));
      const piece = polygon(
        cornersOf(at, 3, (0.16 + random() * 0.2) * (1 - age ** 3), random() * 6 + age * 7),
      );
      stroke(ctx, piece, faded(FLAME, 1 - age), 0.09);
      fill(ctx, piece, NEAR_BLACK);
    }
  };
  transformed(
    ctx,
    middleOf(hexes, frame.orientation),
    draw,
    0,
    sizeOf(frame) * Math.max(1, radiusOf(hexes) * 0.8),
  );
}
