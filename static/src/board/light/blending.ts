// Blends the light of neighbouring hexes into a smooth field, which never crosses a wall.
import type { Hex } from "../../net/generated";
import { APOTHEM, DIRECTIONS, hexAt, neighbour, type Orientation, type Point } from "../hexes";
import type { HexLight } from "./levels";

/** How far a wall reaches into each of its hexes. All of it is lit from its brighter side. */
const WALL_DEPTH = 0.15;

/** Each is from 0 to 1. */
export interface Blend {
  brightness: number;
  seen: number;
  explored: number;
}

interface Neighbourhood {
  own: HexLight | null;
  /** The hex itself, and the neighbours that no wall parts it from. */
  joined: HexLight[];
  /** Those beyond a wall that are drawn brighter than it. */
  brighter: { hex: Hex; centre: Point }[];
  /** Whether the light is the same all over the hex, as it is for most. */
  isEven: boolean;
}

const OFF_THE_MAP: Blend = { brightness: 0, seen: 0, explored: 0 };

const rank = (light: Blend) => light.explored + light.seen + light.brightness;
const isSame = (a: Blend, b: Blend) =>
  a.brightness === b.brightness && a.seen === b.seen && a.explored === b.explored;

/** `gap` is the distance between the points that will be asked for. */
export function blender(
  lightAt: (hex: Hex) => HexLight | null,
  orientation: Orientation,
  gap: number,
): (point: Point) => Blend {
  const neighbourhoods = new Map<number, Neighbourhood>();

  function around(hex: Hex): Neighbourhood {
    const key = hex[0] * 32_768 + hex[1];
    const known = neighbourhoods.get(key);
    if (known) return known;
    const own = lightAt(hex);
    const found: Neighbourhood = { own, joined: own ? [own] : [], brighter: [], isEven: false };
    for (const direction of DIRECTIONS) {
      const beyond = neighbour(hex, direction);
      const light = lightAt(beyond);
      if (!light) continue;
      if (!own || !(own.walls & (1 << direction))) found.joined.push(light);
      else if (rank(light) > rank(own)) found.brighter.push({ hex: beyond, centre: light });
    }
    found.isEven = !found.brighter.length && found.joined.every((each) => own && isSame(each, own));
    neighbourhoods.set(key, found);
    return found;
  }

  return (point) => {
    const hex = hexAt(point, orientation);
    // From so far away, stretching the samples blends them enough.
    const unblended = gap > APOTHEM ? lightAt(hex) : null;
    if (unblended) return unblended;
    let { own, joined, brighter, isEven } = around(hex);
    if (isEven) return own ?? OFF_THE_MAP;
    for (const { hex: beyond, centre } of brighter) {
      if (own && towards(own, centre, point) > APOTHEM - WALL_DEPTH) joined = around(beyond).joined;
    }
    const blend = { brightness: 0, seen: 0, explored: 0 };
    let total = 1e-9;
    for (const each of joined) {
      const x = each.x - point.x;
      const y = each.y - point.y;
      // It falls to nothing at 2, the nearest that any hex but a neighbour can be, so no seam shows.
      const nearness = Math.max(0, 1 - (x * x + y * y) / 4);
      const weight = nearness * nearness;
      total += weight;
      blend.brightness += weight * each.brightness;
      blend.seen += weight * each.seen;
      blend.explored += weight * each.explored;
    }
    blend.brightness /= total;
    blend.seen /= total;
    blend.explored /= total;
    return blend;
  };
}

/** How far a point lies from one hex's centre, in the direction of a neighbour's. */
function towards(from: Point, to: Point, point: Point): number {
  return ((point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y)) / (2 * APOTHEM);
}
