// How the camera moves: fitting and framing hexes, flying and panning to them, and yielding to the viewer.

import type { Hex } from "../net/generated";
import { type Box, boxRound, isNear } from "./board-index";
import { between, Camera, type CameraPosition, clamp } from "./camera";
import { bestPosition, isInSight, scaleToFill } from "./framing";
import { APOTHEM, centreOf, type Orientation, type Point } from "./hexes";
import type { Insets, Shot } from "./renderer";

// These are in milliseconds.
const PAN_LENGTH = 280;
const FLY_LENGTH = 500;
/** To show what a shot needs, hexes may become this many pixels wide. */
const SMALLEST_HEX = 20;

export abstract class CameraMotion {
  protected readonly camera = new Camera();
  protected readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** What the camera stays fitted to as the window and its panels change, until the viewer moves the map. */
  private framed: Hex[] | "map" | null = "map";
  /** Once the viewer points at the map, a panel that opens must not move it under them. */
  protected pointedAt = false;
  private panAnimation: { by: Point; start: number; done: number } | null = null;
  private flyAnimation: { from: CameraPosition; to: CameraPosition; start: number } | null = null;
  protected zoomedAt = -Infinity;
  protected movedAt = -Infinity;
  onTaken?: () => void;

  protected abstract get orientation(): Orientation;
  protected abstract redraw(): void;

  setInsets(insets: Insets): void {
    if (JSON.stringify(insets) === JSON.stringify(this.camera.insets)) return;
    this.camera.insets = { ...insets };
    if (this.framed && !this.pointedAt) this.reframe();
  }

  fit(hexes?: Hex[]): void {
    this.framed = hexes?.length ? hexes : "map";
    this.reframe();
    this.onTaken?.();
  }

  get hexSize(): number {
    return this.destination.scale * 2 * APOTHEM;
  }

  get isUntouched(): boolean {
    return !this.pointedAt;
  }

  frame({ needed, wanted, sizes, atOnce }: Shot, covered: Box[]): void {
    const { camera, orientation } = this;
    const screen = { width: camera.width, height: camera.height, covered };
    const pointsOf = (hexes: Hex[]) => hexes.map((hex) => centreOf(hex, orientation));
    const scaleOf = (size: number) => size / (2 * APOTHEM);
    // The outermost hexes leave a ragged edge, which does not count as filling the screen.
    const { left, top, right, bottom } = camera.map;
    const map = { left: left + 0.5, top: top + 0.5, right: right - 0.5, bottom: bottom - 0.5 };
    const smallest = scaleOf(sizes[0]);
    const largest = clamp(scaleToFill(map, screen), smallest, scaleOf(sizes[1]));
    const furthest = Math.min(smallest, scaleOf(SMALLEST_HEX));
    const subject = { needed: pointsOf(needed), wanted: pointsOf(wanted), largest, smallest, furthest };
    const to = bestPosition(subject, map, screen);
    this.framed = this.panAnimation = this.flyAnimation = null;
    if (atOnce || this.reducedMotion.matches) Object.assign(camera, to);
    else this.flyAnimation = { from: camera.position, to, start: performance.now() };
    this.redraw();
  }

  shows(hexes: Hex[], covered: Box[], margin: number): boolean {
    const screen = { width: this.camera.width, height: this.camera.height, covered };
    return hexes.every((hex) => isInSight(centreOf(hex, this.orientation), this.destination, screen, margin));
  }

  fly(hexes: Hex[]): void {
    const from = this.camera.position;
    this.fit(hexes);
    if (this.reducedMotion.matches) return;
    this.flyAnimation = { from, to: this.camera.position, start: performance.now() };
    Object.assign(this.camera, from);
  }

  reveal(at: Hex): void {
    const { camera } = this;
    const centre = centreOf(at, this.orientation);
    const by = camera.panToReveal(centre);
    // While the camera is fitted to something, it moves only if the hex cannot be seen at all.
    const shown = this.framed
      ? isNear(camera.uncovered, camera.toScreen(centre), 0)
      : Math.hypot(by.x, by.y) < 1;
    if (shown || !camera.width) return;
    this.framed = this.flyAnimation = null;
    this.panAnimation = { by, start: this.reducedMotion.matches ? -Infinity : performance.now(), done: 0 };
    this.redraw();
  }

  zoomBy(factor: number): void {
    this.zoom(factor, this.camera.middle);
  }

  pointOf(at: Hex): Point {
    // The caller will use this point, so any pan in progress is finished first.
    this.advancePan(Infinity);
    const [centre, { x, y, scale }] = [centreOf(at, this.orientation), this.destination];
    return { x: centre.x * scale + x, y: centre.y * scale + y };
  }

  /** Returns whether a pan is still under way. */
  protected advanceCamera(now: number): boolean {
    this.advancePan(now);
    this.advanceFly(now);
    return this.panAnimation !== null;
  }

  /** Where the camera is, or will be when its flight ends. */
  private get destination(): CameraPosition {
    return this.flyAnimation?.to ?? this.camera;
  }

  protected reframe(): void {
    const { framed, camera } = this;
    const boxOf = (hexes: Hex[]): Box =>
      boxRound(
        hexes.map((hex) => centreOf(hex, this.orientation)),
        2.5,
      );
    this.panAnimation = null;
    if (framed) this.flyAnimation = null;
    if (framed) camera.fit(framed === "map" ? camera.map : boxOf(framed));
    else camera.pan(0, 0);
    this.redraw();
  }

  protected moveCamera(move: () => void): void {
    this.framed = this.panAnimation = this.flyAnimation = null;
    this.movedAt = performance.now();
    move();
    this.onTaken?.();
    this.redraw();
  }

  protected zoom(factor: number, about: Point): void {
    this.zoomedAt = performance.now();
    this.moveCamera(() => this.camera.zoom(factor, about));
  }

  private advancePan(now: number): void {
    const { panAnimation } = this;
    if (!panAnimation) return;
    const done = 1 - (1 - Math.min(1, (now - panAnimation.start) / PAN_LENGTH)) ** 3;
    this.camera.pan(
      panAnimation.by.x * (done - panAnimation.done),
      panAnimation.by.y * (done - panAnimation.done),
    );
    this.panAnimation = done < 1 ? { ...panAnimation, done } : null;
  }

  private advanceFly(now: number): void {
    if (!this.flyAnimation) return;
    const share = Math.min(1, (now - this.flyAnimation.start) / FLY_LENGTH);
    Object.assign(this.camera, between(this.flyAnimation.from, this.flyAnimation.to, share));
    this.zoomedAt = now;
    if (share === 1) this.flyAnimation = null;
  }
}
