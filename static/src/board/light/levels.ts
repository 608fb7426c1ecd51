// How brightly each hex is drawn. The server says which hexes are lit; this only shapes the pools within them.
import type { Hex, Light, Region } from "../../net/generated";
import { type BoardIndex, type Box, isNear, topLevelOf } from "../board-index";
import { APOTHEM, centreOf, distance, inRegion, lineBetween, neighbour, type Point } from "../hexes";

const AT_THE_RIM = 0.3;
const FROM_UNSEEN_SOURCE = 0.55;
const THICKET = 3;

/** It lies at its hex's centre. */
export interface HexLight extends Point {
  /** From 0 for unlit to 1 beside a lamp. */
  brightness: number;
  /** Both are 0 or 1. */
  seen: number;
  explored: number;
  /** A bit for each direction in which a wall or a shut door stops light. */
  walls: number;
}

const keyOf = ([q, r]: Hex) => q * 32_768 + r;

export class LightLevels {
  private readonly walls = new Map<number, number>();
  private readonly known = new Map<number, HexLight | null>();

  /** Without `lit`, as in the map editor, it is estimated from the sources. */
  constructor(
    private readonly boardIndex: BoardIndex,
    private readonly sources: readonly Light[],
    private readonly lit: Region | null,
    private readonly visible: Region | null,
  ) {
    const add = (hex: Hex, direction: number) =>
      this.walls.set(keyOf(hex), (this.walls.get(keyOf(hex)) ?? 0) | (1 << direction));
    for (const { at, direction, kind } of boardIndex.board.edges) {
      if (kind === "open_door" || kind === "window") continue;
      add(at, direction);
      add(neighbour(at, direction), (direction + 3) % 6);
    }
  }

  sourcesNear(box: Box): Light[] {
    return this.sources.filter(({ at, radius }) =>
      isNear(box, centreOf(at, this.boardIndex.orientation), 2 * APOTHEM * (radius + 3)),
    );
  }

  /** A look-up for the hexes in and just round a box. It gives null off the map. */
  within(box: Box): (hex: Hex) => HexLight | null {
    const near = this.sourcesNear(box);
    return (hex) => {
      let light = this.known.get(keyOf(hex));
      if (light === undefined) {
        light = this.lightAt(hex, near);
        this.known.set(keyOf(hex), light);
      }
      return light;
    };
  }

  private lightAt(hex: Hex, sources: readonly Light[]): HexLight | null {
    const cell = this.boardIndex.at(hex);
    if (!cell) return null;
    let brightness = 0;
    if (!this.lit || inRegion(this.lit, hex)) {
      const inReach = sources.filter(({ at, radius }) => distance(at, hex) <= radius);
      // A hex that is known to be lit, with one source in reach, is taken to be lit by that.
      const isSettled = this.lit !== null && inReach.length === 1;
      for (const { at, radius } of inReach) {
        const [q, r] = [hex[0] - at[0], hex[1] - at[1]];
        const share = Math.min(1, Math.sqrt(q * q + q * r + r * r) / (radius + 0.3));
        const own = 1 - (1 - AT_THE_RIM) * share ** 2;
        if (
          own > brightness &&
          (isSettled || this.isClear(lineBetween(at, hex)) || this.isClear(otherLine(at, hex)))
        )
          brightness = own;
      }
      if (this.lit) brightness ||= FROM_UNSEEN_SOURCE;
    }
    const { x, y } = centreOf(hex, this.boardIndex.orientation);
    return {
      x,
      y,
      brightness,
      seen: Number(!this.visible || inRegion(this.visible, hex)),
      explored: Number(cell.terrain !== "unexplored"),
      walls: this.walls.get(keyOf(hex)) ?? 0,
    };
  }

  private isClear(line: Hex[]): boolean {
    const cells = line.map((hex) => this.boardIndex.at(hex));
    const [from = 0, to = 0] = [cells[0], cells.at(-1)].map((cell) => (cell ? topLevelOf(cell) + 1 : 0));
    let veils = 0;
    return line.every((hex, step) => {
      const [next, cell] = [line[step + 1], cells[step]];
      if (!next) return true;
      const walls = this.walls.get(keyOf(hex)) ?? 0;
      for (let direction = 0; walls && direction < 6; direction++) {
        if (walls & (1 << direction) && keyOf(neighbour(hex, direction)) === keyOf(next)) return false;
      }
      if (!step || !cell) return true;
      if (cell.terrain === "woods" || cell.terrain === "smoke") veils++;
      return veils < THICKET && topLevelOf(cell) < from + ((to - from) * step) / (line.length - 1);
    });
  }
}

/** A line that runs along the sides of hexes can pass on either side of them. */
function otherLine(from: Hex, to: Hex): Hex[] {
  const opposite = ([q, r]: Hex): Hex => [0 - q, 0 - r];
  return lineBetween(opposite(from), opposite(to)).map(opposite);
}
