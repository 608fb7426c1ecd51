/** The side of the frame, in CSS pixels. */
export const FRAME = 220;
export const MOST_ZOOM = 8;

interface Size {
  width: number;
  height: number;
}

/** How large a picture is drawn, and where in the frame its centre is. */
export interface Framing {
  scale: number;
  x: number;
  y: number;
}

export function leastScale({ width, height }: Size): number {
  return FRAME / Math.min(width, height);
}

/** The nearest framing to `wanted` that leaves no gap. Zooming in past the limit changes nothing. */
export function covering(wanted: Framing, now: Framing, size: Size): Framing {
  const least = leastScale(size);
  if (wanted.scale > least * MOST_ZOOM * 1.001) return now;
  const scale = Math.max(least, wanted.scale);
  const within = (at: number, side: number) =>
    Math.min((side * scale) / 2, Math.max(FRAME - (side * scale) / 2, at));
  return { scale, x: within(wanted.x, size.width), y: within(wanted.y, size.height) };
}

export function matrixOf({ scale, x, y }: Framing, { width, height }: Size): number[] {
  return [scale, 0, 0, scale, x - width / 2, y - height / 2];
}

export function framingOf([scale = 1, , , , x = 0, y = 0]: number[], { width, height }: Size): Framing {
  return { scale, x: x + width / 2, y: y + height / 2 };
}
