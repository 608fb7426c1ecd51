// The few strokes that everything on the board is made of.
import type { Icon } from "../net/generated";
import { offset, type Point } from "./hexes";
import { ICONS } from "./icons";

export type Pen = CanvasRenderingContext2D;
type Paint = Pen["fillStyle"];

export const TAU = Math.PI * 2;
export const ORIGIN: Point = { x: 0, y: 0 };
export const FONT = "system-ui, sans-serif";

export function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw the map: it gave no 2D canvas.");
  return pen;
}

/** A canvas off the screen. */
export function sheet(width: number, height: number): Pen {
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width);
  canvas.height = Math.ceil(height);
  const pen = penOf(canvas);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

export function fill(pen: Pen, path: Path2D, paint: Paint): void {
  pen.fillStyle = paint;
  pen.fill(path);
}

export function stroke(pen: Pen, path: Path2D, paint: Paint, width: number, dashes: number[] = []): void {
  pen.strokeStyle = paint;
  pen.lineWidth = width;
  pen.lineCap = dashes.length ? "butt" : "round";
  pen.lineJoin = "round";
  pen.setLineDash(dashes);
  pen.stroke(path);
}

/** Draw with the origin moved to `at`, and put the pen back as it was. */
export function placed(pen: Pen, at: Point, draw: () => void, angle = 0, scale = 1): void {
  pen.save();
  pen.translate(at.x, at.y);
  pen.rotate(angle);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

// Each shape starts a new path, or joins the one that it is given.

export function line(points: readonly Point[], path = new Path2D()): Path2D {
  points.forEach(({ x, y }, index) => {
    path[index ? "lineTo" : "moveTo"](x, y);
  });
  return path;
}

export function polygon(points: readonly Point[], path = new Path2D()): Path2D {
  // Not closePath, whose cost in Chromium grows with the length of the path so far.
  return line([...points, ...points.slice(0, 1)], path);
}

export function disc({ x, y }: Point, radius: number, path = new Path2D()): Path2D {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, TAU);
  return path;
}

export function arc({ x, y }: Point, radius: number, from: number, to: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, from, to);
  return path;
}

export function cornersOf(centre: Point, count: number, radius: number, angle: number): Point[] {
  return Array.from({ length: count }, (_, index) => offset(centre, angle + (index * TAU) / count, radius));
}

/** A rectangle about a centre, with rounded corners. */
export function slab(
  { x, y }: Point,
  width: number,
  height: number,
  radius = 0,
  path = new Path2D(),
): Path2D {
  const [left, top, right, bottom] = [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
  path.moveTo(x, top);
  path.arcTo(right, top, right, bottom, radius);
  path.arcTo(right, bottom, left, bottom, radius);
  path.arcTo(left, bottom, left, top, radius);
  path.arcTo(left, top, right, top, radius);
  path.closePath();
  return path;
}

/** Centred text. It is set large and scaled down, since browsers round very small fonts. */
export function write(pen: Pen, text: string, at: Point, size: number, colour: string, halo = ""): void {
  const draw = () => {
    pen.font = `700 20px ${FONT}`;
    pen.textAlign = "center";
    if (halo) {
      pen.setLineDash([]);
      pen.lineJoin = "round";
      pen.lineWidth = 5;
      pen.strokeStyle = halo;
      pen.strokeText(text, 0, 7);
    }
    pen.fillStyle = colour;
    pen.fillText(text, 0, 7);
  };
  placed(pen, at, draw, 0, size / 20);
}

const iconPaths = new Map<Icon, Path2D>();

function pathOf(icon: Icon): Path2D {
  const path = new Path2D();
  for (const [tag, attributes] of ICONS[icon]) {
    const value = (name: string) => Number(attributes[name] ?? 0);
    const point = (x: string, y: string) => ({ x: value(x), y: value(y) });
    if (tag === "circle") disc(point("cx", "cy"), value("r"), path);
    else if (tag === "line") line([point("x1", "y1"), point("x2", "y2")], path);
    else if (tag === "rect") {
      const [width, height] = [value("width"), value("height")];
      slab({ x: value("x") + width / 2, y: value("y") + height / 2 }, width, height, value("rx"), path);
    } else
      path.addPath(new Path2D(`${attributes.d ?? `M${attributes.points}`}${tag === "polygon" ? "z" : ""}`));
  }
  iconPaths.set(icon, path);
  return path;
}

export function drawIcon(pen: Pen, icon: Icon, at: Point, size: number, colour: string, weight = 2.2): void {
  const corner = { x: at.x - size / 2, y: at.y - size / 2 };
  placed(pen, corner, () => stroke(pen, iconPaths.get(icon) ?? pathOf(icon), colour, weight), 0, size / 24);
}
