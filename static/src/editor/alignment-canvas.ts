// The canvas on which two hexes of a picture are marked. It pans and zooms as the board does.
import { Camera, clamp } from "../board/camera";
import { faded, NEAR_BLACK, readPalette, WHITE } from "../board/colours";
import { angleOf, centreOf, offset, type Point } from "../board/hexes";
import { watchPointer } from "../board/pointer";
import {
  contextOf,
  disc,
  fill,
  line,
  ORIGIN,
  offscreenContext,
  stroke,
  transformed,
  write,
} from "../board/primitives";
import type { PointerTarget } from "../board/renderer";
import type { Hex } from "../net/generated";
import { type Grid, onPicture } from "./alignment";

/** The camera's limits suit hexes, so its unit is a hex-sized number of the picture's pixels. */
const UNIT = 20;
const GRID = "#ff3df0";
const PIN = "#45dcc8";
const GRAB = 22;

export interface GridPreview {
  pins: Point[];
  grid: Grid | null;
  hexes: Hex[];
}

export class AlignmentCanvas {
  private readonly camera = new Camera();
  private readonly lifetime = new AbortController();
  private readonly resizes = new ResizeObserver(() => this.measure());
  private pins: Point[] = [];
  private lines = new Path2D();
  private fine = false;
  private request = 0;

  /** `onPin` is told which pin to put where: 0 or 1. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly image: HTMLImageElement,
    private readonly onPin: (index: number, at: Point) => void,
  ) {
    this.camera.map = {
      left: 0,
      top: 0,
      right: image.naturalWidth / UNIT,
      bottom: image.naturalHeight / UNIT,
    };
    this.resizes.observe(canvas);
    this.listen();
  }

  show({ pins, grid, hexes }: GridPreview): void {
    this.pins = pins;
    this.lines = new Path2D();
    this.fine = hexes.length > 2000;
    for (const hex of hexes) {
      if (!grid) break;
      const centre = centreOf(hex, grid.orientation);
      const corners = [-0.5, 0.5, 1.5, 2.5].map((corner) =>
        offset(centre, angleOf(corner, grid.orientation), 1),
      );
      line(
        corners.map((corner) => onPicture(grid, corner)),
        this.lines,
      );
    }
    this.redraw();
  }

  /** A pixel of the picture, in CSS pixels from the canvas's top left. */
  pointOf({ x, y }: Point): Point {
    return this.camera.toScreen({ x: x / UNIT, y: y / UNIT });
  }

  zoomBy(factor: number, about = this.camera.middle): void {
    this.camera.zoom(factor, about);
    this.redraw();
  }

  destroy(): void {
    this.lifetime.abort();
    this.resizes.disconnect();
    cancelAnimationFrame(this.request);
  }

  private pixelAt(point: Point): Point {
    const [{ x, y }, { naturalWidth, naturalHeight }] = [this.camera.toPlane(point), this.image];
    return { x: clamp(x * UNIT, 0, naturalWidth), y: clamp(y * UNIT, 0, naturalHeight) };
  }

  private listen(): void {
    // There are no hexes here yet, so a PointerTarget's `hex` holds the point on the screen.
    const screenOf = ({ hex: [x, y] }: PointerTarget): Point => ({ x, y });
    const gaps = (at: PointerTarget) =>
      this.pins.map((pin) => Math.hypot(this.pointOf(pin).x - at.hex[0], this.pointOf(pin).y - at.hex[1]));
    const nearest = (at: PointerTarget) => gaps(at).indexOf(Math.min(...gaps(at)));
    const put = (index: number, at: PointerTarget) => this.onPin(index, this.pixelAt(screenOf(at)));
    let held = 0;
    const plain = { side: 0, unit: null, notch: false, shift: false, ctrl: false };
    watchPointer(
      this.canvas,
      {
        targetAt: ({ x, y }, event) => ({
          ...plain,
          hex: [x, y],
          touch: event instanceof PointerEvent && event.pointerType === "touch",
        }),
        pan: (dx, dy) => {
          this.camera.pan(dx, dy);
          this.redraw();
        },
        zoom: (factor, about) => this.zoomBy(factor, about),
      },
      {
        tap: (at) => put(this.pins.length < 2 ? this.pins.length : nearest(at), at),
        dragStart: (at) => {
          held = nearest(at);
          return Math.min(...gaps(at)) < GRAB;
        },
        drag: (at) => put(held, at),
      },
      this.lifetime.signal,
    );
    this.canvas.addEventListener("keydown", (event) => this.press(event), { signal: this.lifetime.signal });
  }

  /** Enter puts a pin in the middle of the view, or switches pins. The arrow keys move the current pin. */
  private press(event: KeyboardEvent): void {
    const reach = event.shiftKey ? 20 : 1;
    const across = (Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft")) * reach;
    const down = (Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp")) * reach;
    const [first, second] = this.pins;
    const pin = second ?? first;
    if (event.key === "Enter" && first && second) {
      this.onPin(0, second);
      this.onPin(1, first);
    } else if (event.key === "Enter") this.onPin(this.pins.length, this.pixelAt(this.camera.middle));
    else if (pin && (across || down))
      this.onPin(this.pins.length - 1, { x: pin.x + across, y: pin.y + down });
    else if ("+=-".includes(event.key)) this.zoomBy(event.key === "-" ? 0.8 : 1.25);
    else return;
    event.preventDefault();
  }

  private measure(): void {
    const { camera, canvas } = this;
    const refit = canvas.clientWidth !== camera.width;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [camera.width * devicePixelRatio, camera.height * devicePixelRatio];
    if (refit) camera.fit(camera.map);
    this.draw();
  }

  private redraw(): void {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.draw();
    });
  }

  private draw(): void {
    const { camera, canvas } = this;
    const [ctx, scale] = [contextOf(canvas), camera.scale / UNIT];
    ctx.resetTransform();
    ctx.fillStyle = readPalette(canvas).backdrop;
    ctx.fillRect(0, 0, canvas.width, canvas.height);
    ctx.scale(devicePixelRatio, devicePixelRatio);
    const drawPicture = () => {
      ctx.drawImage(this.image, 0, 0);
      // Thicker lines are slow to draw by the thousand.
      stroke(ctx, this.lines, GRID, (this.fine ? 0.99 / devicePixelRatio : 1.8) / scale);
    };
    transformed(ctx, camera, drawPicture, 0, scale);
    const pins = this.pins.map((pin) => this.pointOf(pin));
    stroke(ctx, line(pins), faded(WHITE, 0.8), 1.5, [6, 6]);
    pins.forEach((pin, index) => {
      transformed(ctx, pin, () => {
        stroke(ctx, disc(ORIGIN, 12), NEAR_BLACK, 5);
        stroke(ctx, disc(ORIGIN, 12), PIN, 2.5);
        fill(ctx, disc(ORIGIN, 3), NEAR_BLACK);
        fill(ctx, disc(ORIGIN, 1.7), PIN);
        write(ctx, String(index + 1), { x: 19, y: -16 }, 15, WHITE, NEAR_BLACK);
      });
    });
  }
}

/** The brightness at each pixel's step along a line, averaged a little to its sides. */
export function brightnessAlong(image: HTMLImageElement, from: Point, to: Point): number[] {
  const [length, breadth] = [Math.round(Math.hypot(to.x - from.x, to.y - from.y)) + 1, 7];
  const ctx = offscreenContext(length, breadth);
  ctx.translate(0.5, breadth / 2);
  ctx.rotate(-Math.atan2(to.y - from.y, to.x - from.x));
  ctx.drawImage(image, -from.x, -from.y);
  const { data } = ctx.getImageData(0, 0, length, breadth);
  const sums = new Array<number>(length).fill(0);
  data.forEach((value, index) => {
    const column = (index >> 2) % length;
    if (index % 4 < 3) sums[column] = (sums[column] ?? 0) + value / (3 * breadth);
  });
  return sums;
}
