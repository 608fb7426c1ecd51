// Draws the regions, paths and lines that are highlighted on the map.
import type { Hex, Overlay } from "../net/generated";
import { type Box, boxRound } from "./board-index";
import { clamp } from "./camera";
import { faded, NEAR_BLACK, WHITE } from "./colours";
import type { Frame } from "./frame";
import { endsOf, middleOf, type Orientation, offset, type Point } from "./hexes";
import { outlineOf } from "./outlines";
import { disc, drawIcon, fill, line, offscreenContext, polygon, stroke } from "./primitives";
import type { BoardOverlay, Highlights } from "./renderer";
import { SpriteCache } from "./sprites";

interface Shape {
  orientation: Orientation;
  path: Path2D;
  box: Box;
}

const shapes = new WeakMap<readonly Hex[], Shape>();
const hatchings = new SpriteCache(50_000);

/** The merged outline of some hexes, or null when they are off the screen. */
export function visibleOutlineOf(frame: Frame, hexes: readonly Hex[]): Path2D | null {
  const { orientation, view } = frame;
  let shape = shapes.get(hexes);
  if (shape?.orientation !== orientation) {
    const box = boxRound(
      hexes.map((hex) => frame.centre(hex)),
      1.2,
    );
    shape = { orientation, box, path: outlineOf(hexes, orientation, 0.05, hexes.length < 400 ? 0.14 : 0) };
    shapes.set(hexes, shape);
  }
  const { left, top, right, bottom } = shape.box;
  return left < view.right && right > view.left && top < view.bottom && bottom > view.top ? shape.path : null;
}

export function hatch(frame: Frame, path: Path2D, colour: string): void {
  const size = Math.round(10 * frame.ratio);
  const tile = hatchings.get(`${colour} ${size}`, () => {
    const ctx = offscreenContext(size, size);
    ctx.scale(size, size);
    stroke(ctx, new Path2D("M-1 1L1-1M-1 2L2-1M0 2L2 0"), faded(colour, 0.6), 0.17);
    return ctx.canvas;
  });
  const pattern = frame.ctx.createPattern(tile, "repeat");
  pattern?.setTransform(new DOMMatrix().scale(1 / frame.scale));
  if (pattern) fill(frame.ctx, path, pattern);
}

export function edgeWidth(frame: Frame): number {
  return clamp(frame.zoom / 14, 1, 2.2);
}

/** Auras are drawn `faint`, because there may be one round every unit. */
export function drawOverlay(frame: Frame, { hexes, tone, style, bold }: BoardOverlay, faint = false): void {
  const path = visibleOutlineOf(frame, hexes);
  if (!path) return;
  const colour = frame.palette.tones[tone];
  frame.ctx.globalAlpha = faint ? 0.55 : 1;
  // A large region is filled more lightly, so that its terrain and its light can still be read.
  if (style === "fill")
    fill(
      frame.ctx,
      path,
      faded(colour, bold ? 0.36 : hexes.length <= 19 ? 0.24 : frame.isDark ? 0.05 : 0.14),
    );
  if (style === "hatch") hatch(frame, path, colour);
  frame.strokeOutlined(path, colour, edgeWidth(frame) * (faint || style === "hatch" ? 0.6 : 1));
  frame.ctx.globalAlpha = 1;
}

export function drawOverlayMarks(frame: Frame, { hexes, tone, mark, sparse }: BoardOverlay): void {
  if (!mark || frame.zoom < 13) return;
  const size = Math.round(clamp(frame.zoom * 0.42, 9, 15));
  const textLabel = { text: mark, colour: frame.palette.tones[tone], size, style: "bare" } as const;
  // A sparse overlay marks one hex in seven, evenly spread.
  const marked = sparse && hexes.length > 6 ? hexes.filter(([q, r]) => (q + 3 * r) % 7 === 0) : hexes;
  for (const hex of marked) frame.labels.add("mark", textLabel, [frame.centre(hex)]);
}

/** A lasting area has its `mark` once, as its name. One that is a danger also has a warning sign. */
export function drawAreaName(frame: Frame, { hexes, tone, mark }: Overlay): void {
  if (!mark || !visibleOutlineOf(frame, hexes)) return;
  const colour = frame.palette.tones[tone];
  const middle = middleOf(hexes, frame.orientation);
  if (tone === "danger") drawIcon(frame.ctx, "alert", middle, 1.1, WHITE);
  if (frame.zoom >= 13)
    frame.labels.add(
      "area",
      { text: mark, colour, size: 11, style: "plate" },
      [middle],
      frame.zoom * 0.5 + 10,
    );
}

function drawRoute(
  frame: Frame,
  points: Point[],
  colour: string,
  width: number,
  dashed: boolean,
  arrow: boolean,
): void {
  const [before, last] = [points.at(-2), points.at(-1)];
  if (!before || !last) return;
  const angle = Math.atan2(last.y - before.y, last.x - before.x);
  const head = (width * 2 + 7) * frame.pixel;
  const end = arrow ? offset(last, angle, -head * 0.7) : last;
  frame.strokeOutlined(line([...points.slice(0, -1), end]), colour, width, dashed ? [8, 6] : []);
  if (!arrow) return;
  const tip = polygon([last, offset(last, angle + 2.65, head), offset(last, angle - 2.65, head)]);
  stroke(frame.ctx, tip, faded(NEAR_BLACK, 0.55), 2 * frame.pixel);
  fill(frame.ctx, tip, colour);
}

/** A route starts at the rim of the token that it leaves, and an arrow stops at the rim of its target. */
function trimmed(points: Point[], start: number, end: number): Point[] {
  const towards = (from: Point, to: Point | undefined, length: number) =>
    to ? offset(from, Math.atan2(to.y - from.y, to.x - from.x), length) : from;
  return points.map((point, index) => {
    if (index === 0) return towards(point, points[1], start);
    return index === points.length - 1 ? towards(point, points[index - 1], end) : point;
  });
}

export function drawPath(
  frame: Frame,
  { hexes, label, provokes, legal }: NonNullable<Highlights["path"]>,
): void {
  const { ctx, palette, pixel } = frame;
  const colour = legal ? WHITE : palette.tones.danger;
  const points = hexes.map((hex) => frame.centre(hex));
  drawRoute(frame, trimmed(points, 0.7, 0.45), colour, 3, !legal, true);
  for (const step of frame.zoom >= 14 ? points.slice(1, -1) : []) {
    fill(ctx, disc(step, 5 * pixel), faded(NEAR_BLACK, 0.55));
    fill(ctx, disc(step, 4 * pixel), colour);
  }
  for (const hex of provokes) {
    const size = clamp(frame.zoom * 0.36, 8, 13) * pixel;
    const at = offset(frame.centre(hex), -0.75 * Math.PI, 0.55);
    fill(ctx, disc(at, size + 1.5 * pixel), NEAR_BLACK);
    fill(ctx, disc(at, size), palette.tones.danger);
    drawIcon(ctx, "blade", at, size * 1.35, NEAR_BLACK, 2.8);
  }
  const last = points.at(-1);
  const textLabel = {
    text: label,
    colour: legal ? palette.tones.accent : colour,
    size: 13,
    style: "tag",
  } as const;
  if (last) frame.labels.add("measure", textLabel, [last], -frame.zoom * 0.8 - 12);
}

export function drawLine(frame: Frame, mark: NonNullable<Highlights["lines"]>[number]): void {
  const { hexes, tone, dashed = false, arrow = false } = mark;
  const colour = frame.palette.tones[tone];
  const points = hexes.map((hex) => frame.centre(hex));
  drawRoute(frame, arrow ? trimmed(points, 0.6, 0.6) : points, colour, 2.5, dashed, arrow);
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return;
  for (const end of arrow ? [] : [first, last]) fill(frame.ctx, disc(end, 4 * frame.pixel), colour);
}

export function drawLineLabel(frame: Frame, mark: NonNullable<Highlights["lines"]>[number]): void {
  const { hexes, tone, arrow = false, label = "" } = mark;
  const last = hexes.at(-1);
  if (!last) return;
  const textLabel = { text: label, colour: frame.palette.tones[tone], size: 12, style: "tag" } as const;
  // An arrow is labelled in its middle, because its target may have a tag of its own.
  if (arrow) frame.labels.add("measure", textLabel, [middleOf(hexes, frame.orientation)]);
  else frame.labels.add("measure", textLabel, [frame.centre(last)], -20);
}

export function drawCursor(frame: Frame, { cursor, edges }: Highlights): void {
  if (cursor)
    frame.strokeOutlined(outlineOf([cursor], frame.orientation, 0.04, 0.14), WHITE, edgeWidth(frame));
  if (!edges?.length) return;
  const sides = new Path2D();
  for (const { at, direction } of edges) line(endsOf(at, direction, frame.orientation), sides);
  frame.strokeOutlined(sides, frame.palette.tones.accent, 5);
}
