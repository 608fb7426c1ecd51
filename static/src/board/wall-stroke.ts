// The sides of hexes that a drag of the wall tool picks, in the map editor and at the table.
// A line takes each side whose centre-to-centre line it crosses. Those are the nearest sides, and they leave no gap.
import type { Board, Edge, EdgeKind, Hex } from "../net/generated";
import { BoardIndex, type Box, boxRound, isNear } from "./board-index";
import {
  APOTHEM,
  angleOf,
  centreOf,
  DIRECTIONS,
  hexAt,
  hexKey,
  lineBetween,
  neighbour,
  type Orientation,
  offset,
  type Point,
  within,
} from "./hexes";

export type HexSide = Pick<Edge, "at" | "direction">;

// These distances are in hex radii.
/** People aim at centres, so a line is moved a little off them, and always the same way. */
const NUDGE = { x: -0.151, y: -0.153 };
/** A line runs on a little, so that it takes the sides that its ends are on. */
const OVERRUN = 0.26;
/** A room's side moves this far to lie on a wall that is already there. */
const SNAP = 0.6;
const ERASER = 0.7;

/** A side has the same key from either of its hexes. It is a number, since a large town has 20,000 walls. */
export function sideKey({ at, direction }: HexSide): number {
  const [q, r] = direction < 3 ? at : neighbour(at, direction);
  return (q * 32_768 + r) * 3 + (direction % 3);
}

export function middleOfSide({ at, direction }: HexSide, orientation: Orientation): Point {
  return offset(centreOf(at, orientation), angleOf(direction, orientation), APOTHEM);
}

/** Doors are put down one at a time. Null erases. */
export function isDragged(kind: EdgeKind | null): boolean {
  return kind === null || kind === "wall" || kind === "window";
}

/** Whether this kind can be drawn as a room, or erased by the boxful. */
export function makesRooms(kind: EdgeKind | null): boolean {
  return kind === null || kind === "wall";
}

export class WallStroke {
  /** Each is named from a hex that is on the map. */
  sides: HexSide[];
  private readonly index: BoardIndex;
  private readonly taken: Map<number, Edge>;
  private last: Point;

  /** `start` is the side nearest to `from`, which is all that a click takes. */
  constructor(
    private readonly board: Board,
    private readonly kind: EdgeKind | null,
    private readonly isRoom: boolean,
    private readonly start: HexSide,
    private readonly from = middleOfSide(start, board.orientation),
  ) {
    this.index = new BoardIndex(board);
    this.taken = new Map(board.edges.map((edge) => [sideKey(edge), edge]));
    this.sides = this.onMap([start]);
    this.last = from;
  }

  extend(to: Point): void {
    const box = boxRound([this.from, to], 0);
    const isRoom = this.isRoom && makesRooms(this.kind);
    if (this.kind === null) {
      const last = this.last;
      this.sides = isRoom
        ? this.edgesWhere((middle) => isNear(box, middle, ERASER))
        : distinct([...this.sides, ...this.edgesWhere((middle) => gapTo(middle, last, to) < ERASER)]);
    } else {
      const room = isRoom ? this.roomIn(box) : [];
      const sides = room.length ? room : sidesAlong(this.from, to, this.board.orientation);
      // A room leaves a shared wall as it is. A line redraws a wall, but keeps the doors and windows in it.
      const isFree = (side: HexSide) => {
        const kind = this.taken.get(sideKey(side))?.kind;
        return !kind || (kind === "wall" && !room.length);
      };
      this.sides = this.onMap(sides.length ? sides.filter(isFree) : [this.start]);
    }
    this.last = to;
  }

  private edgesWhere(wanted: (middle: Point) => boolean): HexSide[] {
    return this.onMap(this.board.edges.filter((edge) => wanted(middleOfSide(edge, this.board.orientation))));
  }

  /** The sides round the hexes whose centres are in a box. */
  private roomIn(drawn: Box): HexSide[] {
    const { left, top, right, bottom } = this.snapped(drawn);
    const box = {
      left: left + NUDGE.x,
      right: right + NUDGE.x,
      top: top + NUDGE.y,
      bottom: bottom + NUDGE.y,
    };
    const floor: Hex[] = [];
    this.index.each(box, 0, (hex) => floor.push(hex));
    const inside = new Set(floor.map(hexKey));
    return sidesOf(floor).filter(({ at, direction }) => !inside.has(hexKey(neighbour(at, direction))));
  }

  private snapped(box: Box): Box {
    const snapped = { ...box };
    for (const name of ["left", "top", "right", "bottom"] as const) {
      const walled = (at: number) => {
        const sides =
          name === "left" || name === "right"
            ? sidesAlong({ x: at, y: box.top }, { x: at, y: box.bottom }, this.board.orientation)
            : sidesAlong({ x: box.left, y: at }, { x: box.right, y: at }, this.board.orientation);
        return sides.filter((side) => this.taken.has(sideKey(side))).length;
      };
      // Walls that only cross the line do not draw it.
      let most = walled(box[name]) + 1;
      for (const at of [box[name] - SNAP, box[name] + SNAP]) {
        const count = walled(at);
        if (count > most) [most, snapped[name]] = [count, at];
      }
    }
    return snapped;
  }

  private onMap(sides: readonly HexSide[]): HexSide[] {
    return sides.flatMap(({ at, direction }) => {
      const beyond = { at: neighbour(at, direction), direction: (direction + 3) % 6 };
      return [{ at, direction }, beyond].find((side) => this.index.at(side.at)) ?? [];
    });
  }
}

/** An unbroken wall, as near to the straight line as hexes allow. */
export function sidesAlong(from: Point, to: Point, orientation: Orientation): HexSide[] {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const nudged = ({ x, y }: Point) => ({ x: x + NUDGE.x, y: y + NUDGE.y });
  const [start, end] = [offset(nudged(from), angle, -OVERRUN), offset(nudged(to), angle, OVERRUN)];
  const isLeft = (a: Point, b: Point, c: Point) => (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
  const near = lineBetween(hexAt(start, orientation), hexAt(end, orientation)).flatMap((at) => within(at, 1));
  return distinct(sidesOf(near)).filter(({ at, direction }) => {
    const [a, b] = [centreOf(at, orientation), centreOf(neighbour(at, direction), orientation)];
    return isLeft(start, end, a) !== isLeft(start, end, b) && isLeft(a, b, start) !== isLeft(a, b, end);
  });
}

function sidesOf(hexes: readonly Hex[]): HexSide[] {
  return hexes.flatMap((at) => DIRECTIONS.map((direction) => ({ at, direction })));
}

function distinct(sides: readonly HexSide[]): HexSide[] {
  return [...new Map(sides.map((side) => [sideKey(side), side])).values()];
}

/** From a point to the nearest point of a segment. */
function gapTo({ x, y }: Point, from: Point, to: Point): number {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const along = ((x - from.x) * across + (y - from.y) * down) / (across ** 2 + down ** 2 || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(x - from.x - share * across, y - from.y - share * down);
}
