// How each look of attack travels and lands. Each is drawn from the origin along the x axis.
import type { AttackLook } from "../../net/generated";
import type { Random } from "../art/random";
import { faded, mix, NEAR_BLACK, WHITE } from "../colours";
import { offset, type Point } from "../hexes";
import {
  arc,
  type Context2D,
  cornersOf,
  disc,
  fill,
  line,
  ORIGIN,
  polygon,
  roundedRect,
  stroke,
  transformed,
} from "../primitives";
import {
  DUST,
  EMBER,
  easeOut,
  FLAME,
  FLASH,
  fireball,
  GOLD,
  glow,
  puff,
  ring,
  sparks,
  star,
  streak,
  through,
} from "./particles";

const STEEL = "#a9dcff";
const SIGNAL = "#52f2a8";
const LASER = "#22c8ff";
const MUZZLE = 0.7;
/** More shots than this are drawn as this many. */
export const MOST_SHOTS = 6;

/** `flight` runs from 0 to 1 until the attack lands, and `age` from 0 to 1 after that. */
export interface Shot {
  length: number;
  shots: number;
  flight: number;
  age: number;
  /** 1 or -1: the side of the x axis that is higher on the screen. */
  up: number;
  random: Random;
}

interface Drawing {
  colour: string;
  /** Whether a miss goes on past the target. A swing stays where it is. */
  strays: boolean;
  travel(ctx: Context2D, shot: Shot): void;
  /** Drawn about the origin. */
  land(ctx: Context2D, age: number, random: Random): void;
}

const on = (x: number, y = 0): Point => ({ x, y });

/** How far the shot with this index has flown. They leave one after another, and the last lands at 1. */
function flown({ shots, flight }: Shot, index: number): number {
  const lag = shots > 1 ? 0.45 : 0;
  return (flight - (lag * index) / Math.max(1, shots - 1)) / (1 - lag);
}

function bullets(ctx: Context2D, shot: Shot): void {
  const { length, shots, age, random } = shot;
  for (let index = 0; index < shots; index++) {
    const [share, wide] = [flown(shot, index), shots > 1 ? (random() - 0.5) * 0.9 : 0];
    const [along, flash] = [(part: number) => on(MUZZLE + (length - MUZZLE) * part, wide * part), random()];
    if (share <= 0) continue;
    stroke(ctx, line([along(0), along(Math.min(1, share))]), faded(FLASH, 0.4 * (1 - age) ** 3), 0.05);
    if (share >= 1) continue;
    const [head, tail] = [along(share), along(Math.max(0, share - 2.2 / length))];
    const tracer = polygon([tail, on(head.x - 0.2, head.y - 0.13), head, on(head.x - 0.2, head.y + 0.13)]);
    stroke(ctx, tracer, faded(EMBER, 0.75), 0.1);
    fill(ctx, tracer, GOLD);
    glow(ctx, on(head.x - 0.15, head.y), 0.36, GOLD);
    if (share > 0.6) continue;
    const flare = star(on(MUZZLE + 0.3), 5, 0.85 * (1 - share), () => flash);
    stroke(ctx, flare, FLAME, 0.12);
    fill(ctx, flare, FLASH);
  }
}

function beam(ctx: Context2D, { length, shots, flight, age }: Shot): void {
  const power = 1 - through(age, 0.1, 0.6);
  glow(ctx, on(MUZZLE), 0.95 * easeOut(flight) * power, LASER);
  if (flight < 0.35 || !power) return;
  const path = line([on(MUZZLE), on(MUZZLE + (length - MUZZLE) * easeOut(through(flight, 0.35, 0.8)))]);
  const width = 0.3 * power * (1 + (shots > 1 ? 0.45 : 0.12) * Math.sin((flight + age * 2) * 22));
  stroke(ctx, path, faded(LASER, 0.16), width * 4);
  stroke(ctx, path, faded(LASER, 0.3), width * 2.4);
  streak(ctx, path, LASER, width);
}

function missiles(ctx: Context2D, shot: Shot): void {
  const { length, shots, age, up } = shot;
  for (let index = 0; index < shots; index++) {
    const bow = up * (index % 2 ? -1 : 1) * Math.min(1.6, length * 0.16) * (1 - 0.36 * Math.floor(index / 2));
    const along = (part: number) => on(MUZZLE + (length - MUZZLE) * part, bow * Math.sin(part * Math.PI));
    const share = Math.max(0, flown(shot, index)) ** 1.5;
    const puffs = Math.min(shots > 2 ? 22 : 40, Math.ceil(length * 4));
    for (let part = 0; part < Math.min(1, share); part += 1 / puffs) {
      const old = Math.min(1, (share - part) * 0.7 + age);
      puff(ctx, along(part), 0.2 + old * 0.4, mix(WHITE, "#8b8f98", old), 0.75 * (1 - old));
    }
    if (share <= 0 || share >= 1) continue;
    const [head, next] = [along(share), along(share + 0.01)];
    transformed(ctx, head, () => rocket(ctx), Math.atan2(next.y - head.y, next.x - head.x));
  }
}

function rocket(ctx: Context2D): void {
  glow(ctx, on(-0.6), 0.55, FLAME);
  fill(ctx, polygon([on(-0.4, -0.12), on(-1.25), on(-0.4, 0.12)]), GOLD);
  const side = [on(0.2, 0.12), on(-0.2, 0.12), on(-0.45, 0.28), on(-0.4, 0.08)];
  const body = polygon([on(0.48), ...side, ...side.map(({ x, y }) => on(x, -y)).reverse()]);
  stroke(ctx, body, NEAR_BLACK, 0.1);
  fill(ctx, body, "#eef2f6");
  fill(ctx, polygon([on(0.48), on(0.2, 0.12), on(0.2, -0.12)]), EMBER);
}

/** A crescent that sweeps through the target. */
function swing(ctx: Context2D, { length, flight, age, up }: Shot): void {
  const [radius, centre] = [1.9, on(length - 1.65)];
  const [tail, head] = [-1.15 + 2.3 * through(age, 0, 0.55), -1.15 + 2.3 * easeOut(flight)];
  if (head - tail < 0.02) return;
  const edge = (inset: number) =>
    Array.from({ length: 17 }, (_, step) =>
      offset(
        centre,
        -up * (tail + ((head - tail) * step) / 16),
        radius - inset * Math.sin((step / 16) ** 1.8 * Math.PI),
      ),
    );
  const crescent = (depth: number) => polygon([...edge(0), ...edge(depth * (1 - age)).reverse()]);
  fill(ctx, crescent(0.95), faded(STEEL, 0.4));
  stroke(ctx, crescent(0.42), faded(NEAR_BLACK, 0.45), 0.14);
  fill(ctx, crescent(0.42), STEEL);
  fill(ctx, crescent(0.26), WHITE);
}

function thrust(ctx: Context2D, { length, flight, age }: Shot): void {
  const front = MUZZLE + (length - MUZZLE - 0.3) * flight ** 2;
  for (const [back, size] of [0.75, 0.58, 0.42].entries())
    streak(
      ctx,
      arc(on(front - back * 0.32 - size), size, -0.9, 0.9),
      GOLD,
      size * 0.3 * (1 - through(age, 0, 0.3)),
    );
}

function lobbed(colour: string, isLit: boolean): Drawing["travel"] {
  return (ctx, { length, flight, up }) => {
    if (flight >= 1) return;
    const height = (part: number) => 4 * part * (1 - part);
    const along = (part: number) => on(length * part, up * height(part) * Math.min(2.4, length * 0.28));
    puff(ctx, on(length * flight), 0.36, NEAR_BLACK, 0.45);
    for (let back = 1; back < 10 && back * 0.04 < flight; back++)
      fill(ctx, disc(along(flight - back * 0.04), 0.14 - back * 0.01), faded(WHITE, 0.8 - back * 0.07));
    const [at, size] = [along(flight), 0.22 + 0.14 * height(flight)];
    if (isLit) glow(ctx, at, size * 2.6, FLAME, 0.9);
    stroke(ctx, disc(at, size), NEAR_BLACK, 0.1);
    fill(ctx, disc(at, size), colour);
    fill(ctx, disc(offset(at, up * 2, size * 0.4), size * 0.3), faded(WHITE, 0.7));
  };
}

function jet(ctx: Context2D, { length, flight, age, random }: Shot): void {
  const count = Math.min(40, Math.ceil(length * 6));
  const tongues = Array.from({ length: count }, (_, index) => {
    const part = (index + 1) / count;
    const sway = Math.sin(random() * 9 + flight * 7 + age * 9) * part * 0.5;
    return { part, at: on(MUZZLE + (length - MUZZLE) * part, sway), size: 0.7 + random() * 0.6 };
  }).filter(({ part }) => part <= flight && part >= age * 1.8);
  for (const { part, at, size } of tongues)
    puff(ctx, at, (0.28 + part * 0.75) * size, mix(FLAME, EMBER, part), 0.7);
  for (const { part, at, size } of tongues)
    puff(
      ctx,
      on(at.x, at.y * 0.7),
      (0.17 + part * 0.36) * size,
      mix(FLASH, GOLD, Math.min(1, part * 2)),
      1 - part * 0.65,
    );
}

/** A square wave, with packets running along it. */
function signal(ctx: Context2D, { length, flight, age, random }: Shot): void {
  const steps = Math.min(40, Math.max(3, Math.ceil(length * 1.5)));
  const corners = Array.from({ length: steps }, (_, step) => {
    const y = step && step < steps - 1 ? (step % 2 ? 1 : -1) * (0.1 + random() * 0.3) : 0;
    return [step, step + 1].map((each) => on(MUZZLE + ((length - MUZZLE) * each) / steps, y));
  }).flat();
  const shown = corners.slice(Math.floor(corners.length * age * 2), Math.ceil(corners.length * flight));
  stroke(ctx, line(shown), faded(SIGNAL, 0.25), 0.4);
  streak(ctx, line(shown), SIGNAL, 0.12);
  for (const at of shown.filter((_, index) => (shown.length - index) % 5 === 1))
    streak(ctx, roundedRect(at, 0.2, 0.2), SIGNAL, 0.14);
}

function struck(colour: string): Drawing["land"] {
  return (ctx, age, random) => {
    glow(ctx, ORIGIN, 1.2 + easeOut(age) * 0.7, colour, (1 - age) ** 1.5);
    sparks(ctx, ORIGIN, 11, 2.3, colour, age, random);
  };
}

function exploded(ctx: Context2D, age: number, random: Random): void {
  ring(ctx, ORIGIN, 2.3, FLAME, through(age, 0, 0.7));
  fireball(ctx, ORIGIN, 1.45, age, random);
  sparks(ctx, ORIGIN, 9, 2.4, GOLD, age, random);
}

function cut(ctx: Context2D, age: number, random: Random): void {
  const reach = 0.7 + 0.6 * easeOut(age);
  streak(ctx, line([on(-reach * 0.7, -reach), on(reach * 0.7, reach)]), EMBER, 0.26 * (1 - age));
  sparks(ctx, ORIGIN, 7, 1.5, STEEL, age, random);
}

function thumped(ctx: Context2D, age: number, random: Random): void {
  ring(ctx, ORIGIN, 1.8, DUST, age);
  const burst = star(ORIGIN, 8, 1.4 * (1 - through(age, 0.15, 0.6)), random);
  if (age >= 0.6) return;
  stroke(ctx, burst, FLAME, 0.16);
  fill(ctx, burst, FLASH);
}

function locked(ctx: Context2D, age: number): void {
  glow(ctx, ORIGIN, 1.3, SIGNAL, 0.7 * (1 - age));
  for (const [size, turn] of [
    [1.9 - 0.8 * easeOut(age), 1],
    [1.2 - 0.5 * easeOut(age), -1],
  ] as const)
    streak(ctx, polygon(cornersOf(ORIGIN, 6, size, turn * age)), SIGNAL, 0.14 * (1 - age));
}

export const DRAWINGS: Record<AttackLook, Drawing> = {
  bullet: { colour: GOLD, strays: true, travel: bullets, land: struck(FLAME) },
  beam: { colour: LASER, strays: true, travel: beam, land: struck(LASER) },
  missile: { colour: FLAME, strays: true, travel: missiles, land: exploded },
  blast: { colour: FLAME, strays: true, travel: lobbed("#3d4636", true), land: exploded },
  thrown: { colour: DUST, strays: true, travel: lobbed("#eef2f6", false), land: thumped },
  flame: {
    colour: FLAME,
    strays: true,
    travel: jet,
    land: (ctx, age, random) => fireball(ctx, ORIGIN, 1.1, age, random),
  },
  blade: { colour: STEEL, strays: false, travel: swing, land: cut },
  blow: { colour: GOLD, strays: false, travel: thrust, land: thumped },
  tech: { colour: SIGNAL, strays: false, travel: signal, land: locked },
};
