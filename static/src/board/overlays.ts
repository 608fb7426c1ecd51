// What is marked on the ground: regions, paths and lines.
import type { Hex, Overlay, Zone } from "../net/generated";
import { type Box, boxRound } from "./board-index";
import { clamp } from "./camera";
import { faded, INK, WHITE } from "./colours";
import type { Frame } from "./frame";
import { endsOf, middleOf, type Orientation, offset, type Point } from "./hexes";
import { outlineOf } from "./outlines";
import { disc, drawIcon, fill, line, polygon, sheet, stroke } from "./primitives";
import type { Marking, Marks } from "./renderer";
import { sideColour } from "./sides";
import { Sprites } from "./sprites";

interface Shape {
  orientation: Orientation;
  path: Path2D;
  box: Box;
}

const shapes = new WeakMap<readonly Hex[], Shape>();
const hatchings = new Sprites(50_000);

/** The merged outline of some hexes, or null when they are off the screen. */
export function shapeOf(frame: Frame, hexes: readonly Hex[]): Path2D | null {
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

function hatch(frame: Frame, path: Path2D, colour: string): void {
  const size = Math.round(10 * frame.ratio);
  const tile = hatchings.get(`${colour} ${size}`, () => {
    const pen = sheet(size, size);
    pen.scale(size, size);
    stroke(pen, new Path2D("M-1 1L1-1M-1 2L2-1M0 2L2 0"), faded(colour, 0.6), 0.17);
    return pen.canvas;
  });
  const pattern = frame.pen.createPattern(tile, "repeat");
  pattern?.setTransform(new DOMMatrix().scale(1 / frame.scale));
  if (pattern) fill(frame.pen, path, pattern);
}

function edgeWidth(frame: Frame): number {
  return clamp(frame.zoom / 14, 1, 2.2);
}

/** An aura is `faint`: there may be one round every unit. */
export function drawOverlay(frame: Frame, { hexes, tone, style }: Overlay, faint = false): void {
  const path = shapeOf(frame, hexes);
  if (!path) return;
  const colour = frame.palette.tones[tone];
  frame.pen.globalAlpha = faint ? 0.55 : 1;
  // A wide region is a thin wash, so that the terrain in it can still be read.
  if (style === "fill") fill(frame.pen, path, faded(colour, hexes.length > 19 ? 0.14 : 0.24));
  if (style === "hatch") hatch(frame, path, colour);
  frame.trace(path, colour, edgeWidth(frame) * (faint || style === "hatch" ? 0.6 : 1));
  frame.pen.globalAlpha = 1;
}

export function drawOverlayMarks(frame: Frame, { hexes, tone, mark, sparse }: Marking): void {
  if (!mark || frame.zoom < 13) return;
  const size = Math.round(clamp(frame.zoom * 0.42, 9, 15));
  const chip = { text: mark, colour: frame.palette.tones[tone], size, style: "bare" } as const;
  // One hex in seven, evenly spread.
  const marked = sparse && hexes.length > 6 ? hexes.filter(([q, r]) => (q + 3 * r) % 7 === 0) : hexes;
  for (const hex of marked) frame.chip(chip, frame.centre(hex));
}

export function drawZone(frame: Frame, zone: Zone): void {
  const path = shapeOf(frame, zone.hexes);
  if (!path) return;
  const objective = zone.kind === "objective";
  const colour = objective || !zone.side ? frame.palette.tones.warn : sideColour(zone.side);
  fill(frame.pen, path, faded(colour, 0.13));
  frame.trace(path, colour, edgeWidth(frame), objective ? [12, 4, 3, 4] : [7, 6]);
  const middle = middleOf(zone.hexes, frame.orientation);
  if (objective) drawIcon(frame.pen, "flag", middle, 0.8, faded(colour, 0.85));
  if (frame.zoom >= 9)
    frame.chip({ text: zone.label, colour, size: 11, style: "plate" }, middle, frame.zoom * 0.5 + 10);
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
  frame.trace(line([...points.slice(0, -1), end]), colour, width, dashed ? [8, 6] : []);
  if (!arrow) return;
  const tip = polygon([last, offset(last, angle + 2.65, head), offset(last, angle - 2.65, head)]);
  stroke(frame.pen, tip, faded(INK, 0.55), 2 * frame.pixel);
  fill(frame.pen, tip, colour);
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

export function drawPath(frame: Frame, { hexes, label, provokes, legal }: NonNullable<Marks["path"]>): void {
  const { pen, palette, pixel } = frame;
  const colour = legal ? WHITE : palette.tones.danger;
  const points = hexes.map((hex) => frame.centre(hex));
  drawRoute(frame, trimmed(points, 0.7, 0.45), colour, 3, !legal, true);
  for (const step of frame.zoom >= 14 ? points.slice(1, -1) : []) {
    fill(pen, disc(step, 5 * pixel), faded(INK, 0.55));
    fill(pen, disc(step, 4 * pixel), colour);
  }
  for (const hex of provokes) {
    const size = clamp(frame.zoom * 0.36, 8, 13) * pixel;
    const at = offset(frame.centre(hex), -0.75 * Math.PI, 0.55);
    fill(pen, disc(at, size + 1.5 * pixel), INK);
    fill(pen, disc(at, size), palette.tones.danger);
    drawIcon(pen, "blade", at, size * 1.35, INK, 2.8);
  }
  const last = points.at(-1);
  const chip = {
    text: label,
    colour: legal ? palette.tones.accent : colour,
    size: 13,
    style: "tag",
  } as const;
  if (last) frame.chip(chip, last, -frame.zoom * 0.8 - 12);
}

export function drawLine(frame: Frame, mark: NonNullable<Marks["lines"]>[number]): void {
  const { hexes, tone, dashed = false, arrow = false } = mark;
  const colour = frame.palette.tones[tone];
  const points = hexes.map((hex) => frame.centre(hex));
  drawRoute(frame, arrow ? trimmed(points, 0.6, 0.6) : points, colour, 2.5, dashed, arrow);
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return;
  for (const end of arrow ? [] : [first, last]) fill(frame.pen, disc(end, 4 * frame.pixel), colour);
}

export function drawLineLabel(frame: Frame, mark: NonNullable<Marks["lines"]>[number]): void {
  const { hexes, tone, arrow = false, label = "" } = mark;
  const last = hexes.at(-1);
  if (!last) return;
  const chip = { text: label, colour: frame.palette.tones[tone], size: 12, style: "tag" } as const;
  // An arrow's target may wear a tag of its own.
  if (arrow) frame.chip(chip, middleOf(hexes, frame.orientation));
  else frame.chip(chip, frame.centre(last), -20);
}

export function drawPointers(frame: Frame, { cursor, edge }: Marks): void {
  if (cursor) frame.trace(outlineOf([cursor], frame.orientation, 0.04, 0.14), WHITE, edgeWidth(frame));
  if (edge)
    frame.trace(line(endsOf(edge.at, edge.direction, frame.orientation)), frame.palette.tones.accent, 5);
}
