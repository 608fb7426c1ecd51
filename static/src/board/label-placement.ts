// Finds each label a place where it covers no other. All sizes are CSS pixels.
import type { Point } from "./hexes";

/** By its centre. */
export interface Rect extends Point {
  width: number;
  height: number;
}

export interface LabelRequest {
  width: number;
  height: number;
  /** Where its centre may go, best first. */
  spots: readonly Point[];
  /** Lower ranks choose first. */
  rank: number;
  /** With no free spot, a label that is `needed` moves as far as it must. Any other is left out. */
  needed?: boolean;
  /** Whether it would sooner be left out than lie over a token. */
  yields?: boolean;
  /** The token that it belongs to, which it may overlap. */
  own?: Rect;
}

const CELL = 64;
// Labels that only touch do not overlap, whatever the rounding.
const SLACK = 0.01;

export function overlap(a: Rect, b: Rect): boolean {
  return (
    Math.abs(a.x - b.x) * 2 < a.width + b.width - SLACK &&
    Math.abs(a.y - b.y) * 2 < a.height + b.height - SLACK
  );
}

/** Rectangles by the cells of a grid, so that hundreds of labels still fit in a frame's time. */
class Occupied {
  private readonly cells = new Map<number, Rect[]>();

  add(rect: Rect): void {
    this.someCell(rect, (key) => {
      const held = this.cells.get(key);
      if (held) held.push(rect);
      else this.cells.set(key, [rect]);
      return false;
    });
  }

  covers(rect: Rect, except?: Rect): boolean {
    const isInTheWay = (other: Rect) => other !== except && overlap(rect, other);
    return this.someCell(rect, (key) => this.cells.get(key)?.some(isInTheWay) ?? false);
  }

  private someCell({ x, y, width, height }: Rect, test: (key: number) => boolean): boolean {
    for (let column = Math.floor((x - width / 2) / CELL); column * CELL <= x + width / 2; column++) {
      for (let row = Math.floor((y - height / 2) / CELL); row * CELL <= y + height / 2; row++)
        if (test(column * 4096 + row)) return true;
    }
    return false;
  }
}

function nearestFree(from: Rect, labels: Occupied): Rect {
  for (let ring = 1; ; ring++) {
    for (let step = 0; step < ring * 6; step++) {
      const [angle, reach] = [(step * Math.PI) / (ring * 3), ring * from.height];
      const rect = { ...from, x: from.x + Math.sin(angle) * reach, y: from.y - Math.cos(angle) * reach };
      if (!labels.covers(rect)) return rect;
    }
  }
}

/** Each request's place, or null if it is left out. Spots that are clear of the `tokens` are preferred. */
export function placeLabels(requests: readonly LabelRequest[], tokens: readonly Rect[]): (Rect | null)[] {
  const [labels, bodies] = [new Occupied(), new Occupied()];
  for (const token of tokens) bodies.add(token);
  const places: (Rect | null)[] = requests.map(() => null);
  for (const [index, request] of [...requests.entries()].sort(([, a], [, b]) => a.rank - b.rank)) {
    const { width, height, needed, yields, own } = request;
    const rects = request.spots.map(({ x, y }) => ({ x, y, width, height }));
    let place = rects.find((rect) => !labels.covers(rect) && !bodies.covers(rect, own));
    if (!yields) place ??= rects.find((rect) => !labels.covers(rect));
    if (needed && rects[0]) place ??= nearestFree(rects[0], labels);
    if (!place) continue;
    labels.add(place);
    places[index] = place;
  }
  return places;
}
