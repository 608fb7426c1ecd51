// Random numbers that depend only on a hex's position, so that every viewer and tile draws the same map.
import type { Hex } from "../../net/generated";
import { offset, type Point } from "../hexes";
import { TAU } from "../primitives";

/** Each call gives the next number from 0 up to 1. */
export type Random = () => number;

export function seeded([q, r]: Hex, salt: number): number {
  let bits = Math.imul(q, 0x2c1b3c6d) ^ Math.imul(r, 0x297a2d39) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function randomFor(hex: Hex): Random {
  let drawn = 100;
  return () => seeded(hex, drawn++);
}

/** A point anywhere within `radius` of another. */
export function scattered(random: Random, about: Point, radius: number): Point {
  return offset(about, random() * TAU, Math.sqrt(random()) * radius);
}
