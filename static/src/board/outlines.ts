// The borders of a set of hexes, as closed loops: one round each island and one round each hole.
import type { Hex, Region } from "../net/generated";
import {
  angleOf,
  centreOf,
  DIRECTIONS,
  neighbour,
  type Orientation,
  offset,
  type Point,
  wrapped,
} from "./hexes";

/** A number is several times quicker than a string as a key. Coordinates stay within ±10,000. */
const numbered = ([q, r]: Hex): number => q * 32768 + r;

/** `inset` draws each loop that far inside the true border. */
export function loopsOf(hexes: readonly Hex[], orientation: Orientation, inset: number): Point[][] {
  const members = new Set(hexes.map(numbered));
  const walked = new Set<number>();
  const loops: Point[][] = [];
  for (const start of hexes) {
    for (const startSide of DIRECTIONS) {
      if (members.has(numbered(neighbour(start, startSide)))) continue;
      const loop: Point[] = [];
      let hex = start;
      let side: number = startSide;
      while (!walked.has(numbered(hex) * 6 + side)) {
        walked.add(numbered(hex) * 6 + side);
        const next = neighbour(hex, side + 1);
        const joined = members.has(numbered(next));
        const corner = offset(centreOf(hex, orientation), angleOf(side + 0.5, orientation), 1);
        loop.push(offset(corner, angleOf(side + (joined ? 2.5 : 3.5), orientation), inset));
        if (joined) hex = next;
        side = wrapped(side + (joined ? -1 : 1));
      }
      if (loop.length) loops.push(loop);
    }
  }
  return loops;
}

export function outlineOf(
  hexes: readonly Hex[],
  orientation: Orientation,
  inset: number,
  rounding = 0,
): Path2D {
  const path = new Path2D();
  for (const loop of loopsOf(hexes, orientation, inset)) {
    loop.forEach((corner, index) => {
      const towards = (other = corner): [number, number] => [
        corner.x + (other.x - corner.x) * rounding,
        corner.y + (other.y - corner.y) * rounding,
      ];
      path[index ? "lineTo" : "moveTo"](...towards(loop.at(index - 1)));
      if (rounding) path.quadraticCurveTo(corner.x, corner.y, ...towards(loop[(index + 1) % loop.length]));
    });
    path.closePath();
  }
  return path;
}

export function regionHexes(region: Region): Hex[] {
  return Object.entries(region.rows).flatMap(([r, runs]) =>
    runs.flatMap(([first, count]) =>
      Array.from({ length: count }, (_, step): Hex => [first + step, Number(r)]),
    ),
  );
}
