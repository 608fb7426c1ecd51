// Blends the light of neighbouring hexes into a smooth field, which never crosses a wall.
import type { Hex } from "../../net/generated";
import { APOTHEM, centreOf, DIRECTIONS, hexAt, neighbour, type Orientation, type Point } from "../hexes";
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
  centre: Point;
  /** The hex itself, then the neighbours that no wall parts it from. */
  joined: (Point & HexLight)[];
  /** Those beyond a wall that are drawn brighter than it. */
  brighter: { hex: Hex; towards: Point }[];
}

const rank = (light: HexLight) => Number(light.explored) + Number(light.seen) + light.brightness;

export function blender(
  lightAt: (hex: Hex) => HexLight | null,
  orientation: Orientation,
): (point: Point) => Blend {
  const neighbourhoods = new Map<number, Neighbourhood>();

  function around(hex: Hex): Neighbourhood {
    const key = hex[0] * 32_768 + hex[1];
    const known = neighbourhoods.get(key);
    if (known) return known;
    const [centre, own] = [centreOf(hex, orientation), lightAt(hex)];
    const found: Neighbourhood = { centre, joined: own ? [{ ...centre, ...own }] : [], brighter: [] };
    for (const direction of DIRECTIONS) {
      const beyond = neighbour(hex, direction);
      const [at, light] = [centreOf(beyond, orientation), lightAt(beyond)];
      if (!light) continue;
      if (!own || !(own.walls & (1 << direction))) found.joined.push({ ...at, ...light });
      else if (rank(light) > rank(own)) {
        const towards = { x: (at.x - centre.x) / (2 * APOTHEM), y: (at.y - centre.y) / (2 * APOTHEM) };
        found.brighter.push({ hex: beyond, towards });
      }
    }
    neighbourhoods.set(key, found);
    return found;
  }

  return (point) => {
    const home = around(hexAt(point, orientation));
    const [x, y] = [point.x - home.centre.x, point.y - home.centre.y];
    const wall = home.brighter.find(({ towards }) => x * towards.x + y * towards.y > APOTHEM - WALL_DEPTH);
    let [total, brightness, seen, explored] = [1e-9, 0, 0, 0];
    for (const each of (wall ? around(wall.hex) : home).joined) {
      // It falls to nothing at 2, the nearest that any hex but a neighbour can be, so no seam shows.
      const weight = Math.max(0, 1 - ((each.x - point.x) ** 2 + (each.y - point.y) ** 2) / 4) ** 2;
      total += weight;
      brightness += weight * each.brightness;
      if (each.seen) seen += weight;
      if (each.explored) explored += weight;
    }
    return { brightness: brightness / total, seen: seen / total, explored: explored / total };
  };
}
