// Aligns the grid with a picture, given the centres of two hexes in a straight line. Points are picture
// pixels.
import { APOTHEM, centreOf, hexAt, type Orientation, type Point } from "../board/hexes";
import type { Hex, Picture } from "../net/generated";
import { extentOf, extentRound, fromOffset, reshaped, sizeOf, turned } from "./extent";
import { type MapDraft, withBoard } from "./map-draft";

/** Maps the plane of hexes onto the picture: a point is multiplied by `matrix` and added to `origin`. */
export interface Grid {
  orientation: Orientation;
  origin: Point;
  matrix: [a: number, b: number, c: number, d: number];
}

export interface Size {
  width: number;
  height: number;
}

export interface PinnedLine {
  first: Point;
  second: Point;
  /** The distance in hexes between the two points. Neighbours are 1 apart. */
  steps: number;
  /**
   * A picture made on a computer is upright, so any slant comes from the clicks. A scan may really be
   * slanted.
   */
  upright: boolean;
  /** This is above 1 for hexes that are drawn wider than regular ones, measured across the line. */
  stretch: number;
}

const SIXTH = Math.PI / 6;
/** No drawn grid has hexes narrower than this many pixels. */
const FINEST_GRID = 12;
/** The details of a picture with no grid score up to about this by chance. */
const LEAST_EVIDENCE = 0.55;

/** Lines of pointy hexes run at 0°, 60° and 120°, and lines of flat ones between those. */
export function gridThrough({ first, second, steps, upright, stretch }: PinnedLine): Grid {
  const angle = Math.atan2(second.y - first.y, second.x - first.x);
  const sixths = Math.round(angle / SIXTH);
  const [drawn, meant] = [upright ? sixths * SIXTH : angle, sixths * SIXTH];
  const length = Math.hypot(second.x - first.x, second.y - first.y) * Math.cos(angle - drawn);
  const [along, across] = [length / steps / (2 * APOTHEM), (length / steps / (2 * APOTHEM)) * stretch];
  const [cos, sin, backCos, backSin] = [Math.cos(drawn), Math.sin(drawn), Math.cos(meant), Math.sin(meant)];
  return {
    orientation: sixths % 2 ? "flat" : "pointy",
    // The origin is measured from the midpoint, so that the errors of the two clicks are averaged.
    origin: { x: (first.x + second.x - length * cos) / 2, y: (first.y + second.y - length * sin) / 2 },
    matrix: [
      along * cos * backCos + across * sin * backSin,
      along * sin * backCos - across * cos * backSin,
      along * cos * backSin - across * sin * backCos,
      along * sin * backSin + across * cos * backCos,
    ],
  };
}

export function onPicture({ origin, matrix: [a, b, c, d] }: Grid, { x, y }: Point): Point {
  return { x: origin.x + a * x + c * y, y: origin.y + b * x + d * y };
}

function hexUnder({ origin, orientation, matrix: [a, b, c, d] }: Grid, point: Point): Hex {
  const [x, y, area] = [point.x - origin.x, point.y - origin.y, a * d - b * c];
  return hexAt({ x: (d * x - c * y) / area, y: (a * y - b * x) / area }, orientation);
}

/** The hexes whose centres are on the picture, from the top left; null if that is over `longestSide` a side. */
export function hexesOn(grid: Grid, { width, height }: Size, longestSide: number): Hex[] | null {
  const { orientation } = grid;
  const corners = [0, width].flatMap((x) => [0, height].map((y) => hexUnder(grid, { x, y })));
  const round = extentRound(corners, orientation);
  if (Math.max(...Object.values(sizeOf(round))) > longestSide + 3) return null;
  const hexes: Hex[] = [];
  for (let row = round.top - 1; row <= round.bottom + 1; row++) {
    for (let column = round.left - 1; column <= round.right + 1; column++) {
      const hex = fromOffset(column, row, orientation);
      const { x, y } = onPicture(grid, centreOf(hex, orientation));
      // A hex cut in half by the edge is in or out with all of its row, whatever the clicks' error.
      const margin = Math.hypot(grid.matrix[0], grid.matrix[1]) / 5;
      if (x > margin && x < width - margin && y > margin && y < height - margin) hexes.push(hex);
    }
  }
  const { columns, rows } = placing(hexes, [0, 0], orientation);
  return Math.max(columns, rows) <= longestSide ? hexes : null;
}

/**
 * The shift that brings the first hex to `corner`, and the size of the resulting map. A picture may indent
 * its even rows where we indent the odd ones. It is then shifted by one more row, so that the map does not
 * become a column wider.
 */
export function placing(hexes: Hex[], corner: Hex, orientation: Orientation) {
  const [firstQ, firstR] = hexes[0] ?? corner;
  const moved = (q: number, r: number) => {
    const shift: Hex = [corner[0] + q - firstQ, corner[1] + r - firstR];
    const placed = hexes.map((hex): Hex => [hex[0] + shift[0], hex[1] + shift[1]]);
    return { shift, placed, ...sizeOf(extentRound(placed, orientation)) };
  };
  const [plain, further] = [moved(0, 0), orientation === "flat" ? moved(1, 0) : moved(0, 1)];
  return further.columns + further.rows < plain.columns + plain.rows ? further : plain;
}

/** The picture's top left hex goes under the map's. With `cover`, the map takes the picture's shape. */
export function withPicture(
  draft: MapDraft,
  url: string,
  grid: Grid,
  hexes: Hex[],
  cover: boolean,
): MapDraft {
  const { orientation, matrix } = grid;
  const facing = draft.board.orientation === orientation ? draft : turned(draft);
  const { left, top } = extentOf(facing.board);
  const { shift, placed } = placing(hexes, fromOffset(left, top, orientation), orientation);
  const pixels = (hex: Hex, origin: Point): [number, number] => {
    const { x, y } = onPicture({ orientation, matrix, origin }, centreOf(hex, orientation));
    return [Math.round(x * 1000) / 1000 + 0, Math.round(y * 1000) / 1000 + 0];
  };
  const picture: Picture = {
    url,
    origin: pixels([-shift[0], -shift[1]], grid.origin),
    q: pixels([1, 0], { x: 0, y: 0 }),
    r: pixels([0, 1], { x: 0, y: 0 }),
  };
  const laid = withBoard(facing, { picture });
  return cover ? reshaped(laid, placed) : laid;
}

/**
 * How many hexes apart two centres are, from the brightness of each pixel on the line between them; null when no
 * grid shows. With n steps, grid lines cross at 1/2n, 3/2n and so on, so we take the n that meets the most ridges.
 */
export function countSteps(brightness: readonly number[]): number | null {
  const at = (index: number) => brightness[Math.max(0, Math.min(brightness.length - 1, index))] ?? 0;
  const ridges = brightness.map((value, index) =>
    Math.max(
      ...[3, 7].map((reach) => {
        const [before, after] = [at(index - reach) - value, at(index + reach) - value];
        return before * after > 0 ? Math.min(Math.abs(before), Math.abs(after)) : 0;
      }),
    ),
  );
  let best = { steps: 0, score: LEAST_EVIDENCE };
  for (let steps = 1; steps <= brightness.length / FINEST_GRID; steps++) {
    const pitch = (brightness.length - 1) / steps;
    const near = (share: number) => {
      const middle = Math.round(share * pitch);
      return Math.max(
        ...ridges.slice(Math.max(0, Math.round(middle - pitch / 8)), Math.round(middle + pitch / 8) + 1),
      );
    };
    // Each crossing votes by how far it stands out from the insides of the hexes on both its sides.
    let votes = 0;
    for (let step = 0; step < steps; step++) {
      const [line, inside] = [near(step + 0.5), Math.max(near(step + 0.2), near(step + 0.8))];
      votes += (line - inside) / (line + inside + 4);
    }
    const score = votes / Math.sqrt(steps);
    if (score > best.score && votes / steps > 0.2) best = { steps, score };
  }
  return best.steps || null;
}
