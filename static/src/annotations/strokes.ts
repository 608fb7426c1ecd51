// A stroke's points are axial coordinates with fractions. The socket carries them in hundredths.
import { centreOf, type Point } from "../board/hexes";
import type { DrawingView, Hex } from "../net/generated";

// This must match the limit in vtt/live/limits.py.
export const MOST_POINTS = 200;
// These are measured in hex radii.
const SPACING = 0.2;
const ERASER_REACH = 0.95;

export type Stroke = Omit<DrawingView, "points" | "template" | "hexes"> & { points: Hex[] };

export function fromWire(drawing: DrawingView): Stroke {
  return { ...drawing, points: drawing.points.map(([q, r]) => [q / 100, r / 100]) };
}

export function toWire(points: readonly Hex[]): Hex[] {
  return points.map(([q, r]) => [Math.round(q * 100), Math.round(r * 100)]);
}

const place = (at: Hex) => centreOf(at, "pointy");

export function isApart(a: Hex, b: Hex): boolean {
  return gapToLine(place(a), place(b), place(b)) >= SPACING;
}

/** Whether a stroke passes through a hex or very near it. */
export function crosses(points: readonly Hex[], hex: Hex): boolean {
  return points.some(
    (point, index) => gapToLine(place(hex), place(points[index - 1] ?? point), place(point)) <= ERASER_REACH,
  );
}

function gapToLine(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(from.x + dx * share - point.x, from.y + dy * share - point.y);
}
