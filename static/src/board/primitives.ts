// The drawing primitives that everything on the board is made of.
import type { IconNode } from "lucide";
import type { Icon } from "../net/generated";
import { offset, type Point } from "./hexes";
import { ICONS } from "./icons";

export type Context2D = CanvasRenderingContext2D;
type Paint = Context2D["fillStyle"];

export const TAU = Math.PI * 2;
export const ORIGIN: Point = { x: 0, y: 0 };
export const FONT = "system-ui, sans-serif";

export function contextOf(canvas: HTMLCanvasElement): Context2D {
  const ctx = canvas.getContext("2d");
  if (!ctx) throw new Error("This browser cannot draw the map: it gave no 2D canvas.");
  return ctx;
}

/** The context of a new canvas that is not on the page. */
export function offscreenContext(width: number, height: number): Context2D {
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width);
  canvas.height = Math.ceil(height);
  const ctx = contextOf(canvas);
  ctx.lineCap = ctx.lineJoin = "round";
  return ctx;
}

export function fill(ctx: Context2D, path: Path2D, paint: Paint): void {
  ctx.fillStyle = paint;
  ctx.fill(path);
}

export function stroke(
  ctx: Context2D,
  path: Path2D,
  paint: Paint,
  width: number,
  dashes: number[] = [],
): void {
  ctx.strokeStyle = paint;
  ctx.lineWidth = width;
  ctx.lineCap = dashes.length ? "butt" : "round";
  ctx.lineJoin = "round";
  ctx.setLineDash(dashes);
  ctx.stroke(path);
}

/** Draw with the origin moved to `at`, and then restore the context. */
export function transformed(ctx: Context2D, at: Point, draw: () => void, angle = 0, scale = 1): void {
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.rotate(angle);
  ctx.scale(scale, scale);
  draw();
  ctx.restore();
}

// Each shape starts a new path, or joins the one that it is given.

export function line(points: readonly Point[], path = new Path2D()): Path2D {
  points.forEach(({ x, y }, index) => {
    path[index ? "lineTo" : "moveTo"](x, y);
  });
  return path;
}

export function polygon(points: readonly Point[], path = new Path2D()): Path2D {
  // This avoids closePath, whose cost in Chromium grows with the length of the path so far.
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
export function roundedRect(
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
export function write(
  ctx: Context2D,
  text: string,
  at: Point,
  size: number,
  colour: string,
  halo = "",
): void {
  const draw = () => {
    ctx.font = `700 20px ${FONT}`;
    ctx.textAlign = "center";
    if (halo) {
      ctx.setLineDash([]);
      ctx.lineJoin = "round";
      ctx.lineWidth = 5;
      ctx.strokeStyle = halo;
      ctx.strokeText(text, 0, 7);
    }
    ctx.fillStyle = colour;
    ctx.fillText(text, 0, 7);
  };
  transformed(ctx, at, draw, 0, size / 20);
}

const iconPaths = new Map<Icon | IconNode, Path2D>();

function pathOf(icon: Icon | IconNode): Path2D {
  const path = new Path2D();
  for (const [tag, attributes] of typeof icon === "string" ? ICONS[icon] : icon) {
    const value = (name: string) => Number(attributes[name] ?? 0);
    const point = (x: string, y: string) => ({ x: value(x), y: value(y) });
    if (tag === "circle") disc(point("cx", "cy"), value("r"), path);
    else if (tag === "line") line([point("x1", "y1"), point("x2", "y2")], path);
    else if (tag === "rect") {
      const [width, height] = [value("width"), value("height")];
      roundedRect(
        { x: value("x") + width / 2, y: value("y") + height / 2 },
        width,
        height,
        value("rx"),
        path,
      );
    } else
      path.addPath(new Path2D(`${attributes.d ?? `M${attributes.points}`}${tag === "polygon" ? "z" : ""}`));
  }
  iconPaths.set(icon, path);
  return path;
}

export function drawIcon(
  ctx: Context2D,
  icon: Icon | IconNode,
  at: Point,
  size: number,
  colour: string,
  weight = 2.2,
): void {
  const corner = { x: at.x - size / 2, y: at.y - size / 2 };
  transformed(
    ctx,
    corner,
    () => stroke(ctx, iconPaths.get(icon) ?? pathOf(icon), colour, weight),
    0,
    size / 24,
  );
}
