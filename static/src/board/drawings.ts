// What people have drawn on the map.
import type { Hex } from "../net/generated";
import { clamp } from "./camera";
import type { Frame } from "./frame";
import type { Orientation } from "./hexes";
import { line } from "./primitives";
import type { Marks } from "./renderer";

const paths = new WeakMap<readonly Hex[], { orientation: Orientation; path: Path2D }>();

export function drawDrawing(frame: Frame, drawing: NonNullable<Marks["drawings"]>[number]): void {
  const { orientation, pen, palette } = frame;
  let known = paths.get(drawing.points);
  if (known?.orientation !== orientation) {
    known = { orientation, path: line(drawing.points.map((point) => frame.centre(point))) };
    paths.set(drawing.points, known);
  }
  pen.globalAlpha = drawing.faint ? 0.35 : 1;
  frame.trace(
    known.path,
    palette.tones[drawing.tone],
    clamp(frame.zoom / 7, 2, 5),
    drawing.dashed ? [9, 7] : [],
  );
  pen.globalAlpha = 1;
}
