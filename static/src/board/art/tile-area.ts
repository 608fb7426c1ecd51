// The part of the board that one tile shows, and the shapes that its painters share.
import type { Hex, Terrain } from "../../net/generated";
import type { BoardIndex, Box, FullCell } from "../board-index";
import { angleOf, DIRECTIONS, neighbour, offset, type Point } from "../hexes";
import { type Context2D, cornersOf, ORIGIN, polygon } from "../primitives";
import { type Colours, THEMES } from "./themes";

/** Nothing is drawn further than this from the centre of the hex that it belongs to. */
export const OVERHANG = 2.1;
/** The direction in which shadows fall. The light is at the top left. */
export const SHADOW_ANGLE = 0.95;
export const SHADOW = "#060a1252";

export interface Spot extends Point {
  hex: Hex;
  cell: FullCell;
}

export function grouped<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export class TileArea {
  readonly spots: Spot[] = [];
  readonly colours: Colours;
  private readonly byTerrain: Map<Terrain, Spot[]>;

  /** `scale` is device pixels to one unit of the plane, and `zoom` is CSS pixels: it decides the detail. */
  constructor(
    readonly ctx: Context2D,
    readonly boardIndex: BoardIndex,
    readonly box: Box,
    readonly scale: number,
    readonly zoom: number,
  ) {
    boardIndex.each(box, OVERHANG, (hex, { x, y }, cell) => this.spots.push({ hex, x, y, cell }));
    this.byTerrain = grouped(this.spots, (spot) => spot.cell.terrain);
    this.colours = THEMES[boardIndex.board.theme];
  }

  of(terrain: Terrain): Spot[] {
    return this.byTerrain.get(terrain) ?? [];
  }

  beside(spot: Spot, side: number): FullCell | undefined {
    return this.boardIndex.at(neighbour(spot.hex, side));
  }

  angle(direction: number): number {
    return angleOf(direction, this.boardIndex.orientation);
  }

  /** A path of whole hexes. They overlap slightly, so that no seam shows between two colours. */
  hexes(spots: readonly Point[], radius = 1 + 0.6 / this.scale): Path2D {
    const corners = cornersOf(ORIGIN, 6, radius, this.angle(0.5));
    const path = new Path2D();
    for (const { x, y } of spots)
      polygon(
        corners.map((corner) => ({ x: x + corner.x, y: y + corner.y })),
        path,
      );
    return path;
  }

  /** A strip inside one side of a hex, mitred to meet the strip along the next side that `isBorder`. */
  strip(spot: Spot, side: number, depth: number, isBorder: (side: number) => boolean, path: Path2D): void {
    const end = (turn: number): [Point, Point] => {
      const corner = offset(spot, this.angle(side + turn / 2), 1);
      return [corner, offset(corner, this.angle(side + turn * (isBorder(side + turn) ? 3.5 : 2.5)), depth)];
    };
    polygon([...end(-1), ...end(1).reverse()], path);
  }

  /** Strips along every side of these hexes where `differs` holds for the ground beyond. */
  rim(
    spots: readonly Spot[],
    depth: number,
    differs: (beyond: FullCell | undefined, spot: Spot) => boolean,
  ): Path2D {
    const path = new Path2D();
    for (const spot of spots) {
      const isBorder = (side: number) => differs(this.beside(spot, side), spot);
      for (const side of DIRECTIONS) if (isBorder(side)) this.strip(spot, side, depth, isBorder, path);
    }
    return path;
  }

  flood(paint: Context2D["fillStyle"]): void {
    const { left, top, right, bottom } = this.box;
    this.ctx.fillStyle = paint;
    this.ctx.fillRect(left - 1, top - 1, right - left + 2, bottom - top + 2);
  }

  /** Parallel diagonals over the whole area, which line up with those of the next tile. */
  diagonals(gap: number): Path2D {
    const { left, top, right, bottom } = this.box;
    const path = new Path2D();
    for (let sum = Math.floor((left + top) / gap) * gap; sum < right + bottom + gap; sum += gap) {
      path.moveTo(sum - top + 1, top - 1);
      path.lineTo(sum - bottom - 1, bottom + 1);
    }
    return path;
  }
}
