// What people have drawn on the map.
import type { Hex } from "../net/generated";
import { clamp } from "./camera";
import type { Frame } from "./frame";
import type { Orientation } from "./hexes";
import { line } from "./primitives";
import type { Highlights } from "./renderer";

const paths = new WeakMap<readonly Hex[], { orientation: Orientation; path: Path2D }>();

export function drawDrawing(frame: Frame, drawing: NonNullable<Highlights["drawings"]>[number]): void {
  const { orientation, ctx, palette } = frame;
  let known = paths.get(drawing.points);
  if (known?.orientation !== orientation) {
    known = { orientation, path: line(drawing.points.map((point) => frame.centre(point))) };
    paths.set(drawing.points, known);
  }
  ctx.globalAlpha = drawing.faint ? 0.35 : 1;
  frame.strokeOutlined(
    known.path,
    palette.tones[drawing.tone],
    clamp(frame.zoom / 7, 2, 5),
    drawing.dashed ? [9, 7] : [],
  );
  ctx.globalAlpha = 1;
}
