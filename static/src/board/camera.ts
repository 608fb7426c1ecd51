// Which part of the plane the canvas shows. Screen positions are CSS pixels.
import type { Box } from "./board-index";
import type { Point } from "./hexes";
import type { Insets } from "./renderer";

const CLOSEST = 110;
const CLOSEST_FIT = 46;
/** This many pixels of the map always stay on screen, so that nobody can lose it. */
const KEPT_IN_VIEW = 80;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** A camera's position and zoom. */
export interface CameraPosition {
  x: number;
  y: number;
  scale: number;
}

/** Interpolates between two camera positions, easing in and out. */
export function between(from: CameraPosition, to: CameraPosition, share: number): CameraPosition {
  const part = (key: keyof CameraPosition) =>
    from[key] + (to[key] - from[key]) * share * share * (3 - 2 * share);
  return { x: part("x"), y: part("y"), scale: part("scale") };
}

export class Camera {
  /** Pixels from a hex's centre to its corner. */
  scale = 30;
  /** Where the plane's origin is on the screen. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  insets: Insets = { top: 0, right: 0, bottom: 0, left: 0 };
  map: Box = { left: -1, top: -1, right: 1, bottom: 1 };

  get position(): CameraPosition {
    return { x: this.x, y: this.y, scale: this.scale };
  }

  toScreen({ x, y }: Point): Point {
    return { x: x * this.scale + this.x, y: y * this.scale + this.y };
  }

  toPlane({ x, y }: Point): Point {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  /** The part of the plane that is on the canvas. */
  get view(): Box {
    const [from, to] = [this.toPlane({ x: 0, y: 0 }), this.toPlane({ x: this.width, y: this.height })];
    return { left: from.x, top: from.y, right: to.x, bottom: to.y };
  }

  /** The part of the screen that no panel covers. Panels that leave too little are ignored. */
  get uncovered(): Box {
    const span = (size: number, before: number, after: number): [number, number] =>
      size - before - after >= 120 ? [before, size - after] : [0, size];
    const [left, right] = span(this.width, this.insets.left, this.insets.right);
    const [top, bottom] = span(this.height, this.insets.top, this.insets.bottom);
    return { left, top, right, bottom };
  }

  get middle(): Point {
    const { left, top, right, bottom } = this.uncovered;
    return { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  fit(box: Box): void {
    this.scale = Math.min(CLOSEST_FIT, this.scaleFor(box));
    this.x = this.middle.x - ((box.left + box.right) / 2) * this.scale;
    this.y = this.middle.y - ((box.top + box.bottom) / 2) * this.scale;
  }

  pan(dx: number, dy: number): void {
    const { uncovered, map, scale } = this;
    const kept = Math.min(
      KEPT_IN_VIEW,
      (uncovered.right - uncovered.left) / 2,
      (uncovered.bottom - uncovered.top) / 2,
    );
    this.x = clamp(
      this.x + dx,
      uncovered.left + kept - map.right * scale,
      uncovered.right - kept - map.left * scale,
    );
    this.y = clamp(
      this.y + dy,
      uncovered.top + kept - map.bottom * scale,
      uncovered.bottom - kept - map.top * scale,
    );
  }

  /** The screen point `about` stays over the same part of the map. */
  zoom(factor: number, about: Point): void {
    const fixed = this.toPlane(about);
    const furthest = Math.min(this.scale, 12, this.scaleFor(this.map) * 0.8);
    this.scale = clamp(this.scale * factor, furthest, CLOSEST);
    this.pan(about.x - fixed.x * this.scale - this.x, about.y - fixed.y * this.scale - this.y);
  }

  /** The smallest pan that brings a point, and a margin round it, into the uncovered part of the screen. */
  panToReveal(point: Point): Point {
    const { left, top, right, bottom } = this.uncovered;
    const { x, y } = this.toScreen(point);
    const margin = Math.min(this.scale * 1.5, (right - left) / 3, (bottom - top) / 3);
    return { x: clamp(x, left + margin, right - margin) - x, y: clamp(y, top + margin, bottom - margin) - y };
  }

  private scaleFor(box: Box): number {
    const { left, top, right, bottom } = this.uncovered;
    const across = (right - left - 16) / (box.right - box.left);
    return Math.max(0.25, Math.min(across, (bottom - top - 16) / (box.bottom - box.top)));
  }
}
