// The board: it keeps what is on show, and asks for a frame only while something changes.
import type { Cue, Hex, Tone, UnitView } from "../net/generated";
import { type Box, boxRound, Ground, isNear } from "./board-index";
import { between, Camera, type Shot } from "./camera";
import { type Palette, readPalette } from "./colours";
import { drawCues, drawPing, PING_LENGTH, type Ping } from "./effects";
import { drawScene } from "./foreground";
import { Frame } from "./frame";
import { axialOf, centreOf, hexAt, type Orientation, type Point, sideTowards } from "./hexes";
import { Pictures } from "./pictures";
import { watchPointer } from "./pointer";
import { type Pen, penOf } from "./primitives";
import type { Gestures, Insets, Marks, Pointing, Stage, Surface } from "./renderer";
import { Tiles } from "./tiles";
import { Timeline } from "./timeline";
import { isOnNotch, stacked, unitAt } from "./token-layout";

// All in milliseconds.
const ZOOM_SETTLES_AFTER = 140;
const GLIDE_LENGTH = 280;
const FLIGHT_LENGTH = 700;
const PAINTING_WHILE_MOVING = 4;
const PAINTING_AT_REST = 30;

export function createSurface(canvas: HTMLCanvasElement, gestures: Gestures): Surface {
  const surface = new CanvasSurface(canvas);
  surface.listen(gestures);
  return surface;
}

class CanvasSurface implements Surface {
  private readonly pen: Pen;
  private readonly camera = new Camera();
  private readonly tiles = new Tiles();
  private readonly timeline = new Timeline();
  private readonly pictures = new Pictures(() => this.redraw());
  private readonly life = new AbortController();
  private readonly resizes = new ResizeObserver(() => this.measure());
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private palette: Palette;
  private stage: Stage | null = null;
  private ground: Ground | null = null;
  private marks: Marks = {};
  private units: UnitView[] = [];
  /** The units as they were before the cues that are playing. */
  private earlier = new Map<string, UnitView>();
  private pings: Ping[] = [];
  /** What stays framed as the window and its panels change, until the viewer moves the map. */
  private framed: Hex[] | "map" | null = "map";
  /** Once the viewer points at the map, a panel that opens must not move it under them. */
  private pointedAt = false;
  private glide: { by: Point; start: number; done: number } | null = null;
  private flight: { from: Shot; to: Shot; start: number } | null = null;
  private ratio = 1;
  private settledZoom = 1;
  private zoomedAt = -Infinity;
  private movedAt = -Infinity;
  private changed = false;
  private request = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.pen = penOf(canvas);
    this.palette = readPalette(canvas);
    this.resizes.observe(canvas);
    this.watchRatio();
  }

  listen(gestures: Gestures): void {
    const viewport = {
      pointingAt: (point: Point, event: MouseEvent) => this.pointingAt(point, event),
      axialAt: (point: Point) => axialOf(this.camera.toPlane(point), this.orientation),
      pan: (dx: number, dy: number) => this.steer(() => this.camera.pan(dx, dy)),
      zoom: (factor: number, about: Point) => this.zoom(factor, about),
    };
    watchPointer(this.canvas, viewport, gestures, this.life.signal);
  }

  show(stage: Stage): void {
    const before = this.ground;
    if (stage.units !== this.stage?.units) this.units = stacked(stage.units);
    this.stage = stage;
    this.pictures.keepOnly(new Set([stage.board.picture?.url, ...stage.units.map((unit) => unit.picture)]));
    if (stage.board !== before?.board) {
      this.ground = new Ground(stage.board);
      this.camera.map = this.ground.box;
      if (JSON.stringify(this.ground.box) !== JSON.stringify(before?.box)) this.reframe();
    }
    this.redraw();
  }

  mark(marks: Marks): void {
    this.marks = marks;
    this.redraw();
  }

  play(cues: Cue[], pace = 1): void {
    if (!cues.length) return;
    const now = performance.now();
    this.timeline.advance(now);
    if (!this.timeline.isStriking(now)) {
      const walkers = this.timeline.walkers(now);
      this.earlier = new Map([...this.earlier].filter(([id]) => walkers.has(id)));
      for (const unit of this.units) this.earlier.set(unit.id, unit);
    }
    this.timeline.add(
      this.reducedMotion.matches ? cues.filter(({ cue }) => cue !== "walk") : cues,
      now,
      pace,
    );
    this.redraw();
  }

  skipAnimations(): void {
    if (this.timeline.busy) this.redraw();
    this.timeline.clear();
  }

  ping(at: Hex, tone: Tone, label: string): void {
    this.pings = [...this.pings.slice(-20), { at, tone, label, start: performance.now() }];
    this.redraw();
  }

  setInsets(insets: Insets): void {
    if (JSON.stringify(insets) === JSON.stringify(this.camera.insets)) return;
    this.camera.insets = { ...insets };
    if (this.framed && !this.pointedAt) this.reframe();
  }

  fit(hexes?: Hex[]): void {
    this.framed = hexes?.length ? hexes : "map";
    this.reframe();
  }

  fly(hexes: Hex[]): void {
    const from = this.camera.shot;
    this.fit(hexes);
    if (this.reducedMotion.matches) return;
    this.flight = { from, to: this.camera.shot, start: performance.now() };
    Object.assign(this.camera, from);
  }

  reveal(at: Hex): void {
    const { camera } = this;
    const centre = centreOf(at, this.orientation);
    const by = camera.panToReveal(centre);
    // A framed map is left alone while the hex can be seen at all.
    const shown = this.framed ? isNear(camera.open, camera.toScreen(centre), 0) : Math.hypot(by.x, by.y) < 1;
    if (shown || !camera.width) return;
    this.framed = null;
    this.glide = { by, start: this.reducedMotion.matches ? -Infinity : performance.now(), done: 0 };
    this.redraw();
  }

  zoomBy(factor: number): void {
    this.zoom(factor, this.camera.middle);
  }

  pointOf(at: Hex): Point {
    // The caller will put something there, so the map must not slide out from under it.
    this.glideOn(Infinity);
    const [centre, { x, y, scale }] = [centreOf(at, this.orientation), this.flight?.to ?? this.camera];
    return { x: centre.x * scale + x, y: centre.y * scale + y };
  }

  restyle(): void {
    this.palette = readPalette(this.canvas);
    this.redraw();
  }

  destroy(): void {
    this.life.abort();
    this.resizes.disconnect();
    cancelAnimationFrame(this.request);
  }

  private get orientation(): Orientation {
    return this.stage?.board.orientation ?? "pointy";
  }

  /** The ratio changes, with no resize, when the window goes to another screen. */
  private watchRatio(): void {
    this.measure();
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => this.watchRatio(), { once: true, signal: this.life.signal });
  }

  private measure(): void {
    const { camera, canvas } = this;
    const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, Math.min(3, devicePixelRatio)];
    if (!width || !height || (width === camera.width && height === camera.height && ratio === this.ratio))
      return;
    camera.x += (width - camera.width) / 2;
    camera.y += (height - camera.height) / 2;
    [camera.width, camera.height, this.ratio] = [width, height, ratio];
    [canvas.width, canvas.height] = [Math.round(width * ratio), Math.round(height * ratio)];
    this.reframe();
    // Resizing wiped the canvas, and waiting for the next frame would show as a flicker.
    cancelAnimationFrame(this.request);
    this.tick();
  }

  private reframe(): void {
    const { framed, camera } = this;
    const boxOf = (hexes: Hex[]): Box =>
      boxRound(
        hexes.map((hex) => centreOf(hex, this.orientation)),
        2.5,
      );
    this.glide = this.flight = null;
    if (framed) camera.fit(framed === "map" ? camera.map : boxOf(framed));
    else camera.pan(0, 0);
    this.redraw();
  }

  private steer(move: () => void): void {
    this.framed = this.glide = this.flight = null;
    this.movedAt = performance.now();
    move();
    this.redraw();
  }

  private zoom(factor: number, about: Point): void {
    this.zoomedAt = performance.now();
    this.steer(() => this.camera.zoom(factor, about));
  }

  private glideOn(now: number): void {
    const { glide } = this;
    if (!glide) return;
    const done = 1 - (1 - Math.min(1, (now - glide.start) / GLIDE_LENGTH)) ** 3;
    this.camera.pan(glide.by.x * (done - glide.done), glide.by.y * (done - glide.done));
    this.glide = done < 1 ? { ...glide, done } : null;
  }

  private flyOn(now: number): void {
    if (!this.flight) return;
    const share = Math.min(1, (now - this.flight.start) / FLIGHT_LENGTH);
    Object.assign(this.camera, between(this.flight.from, this.flight.to, share));
    this.zoomedAt = now;
    if (share === 1) this.flight = null;
  }

  private pointingAt(point: Point, event: MouseEvent): Pointing {
    const { orientation, units, marks } = this;
    this.pointedAt = true;
    const onPlane = this.camera.toPlane(point);
    const hex = hexAt(onPlane, orientation);
    const turning = units.find(
      (unit) => marks.selected?.includes(unit.id) && isOnNotch(unit, onPlane, orientation),
    );
    return {
      hex,
      side: sideTowards(hex, onPlane, orientation),
      unit: (unitAt(units, hex) ?? turning)?.id ?? null,
      notch: turning !== undefined,
      touch: event instanceof PointerEvent && event.pointerType === "touch",
      shift: event.shiftKey,
      ctrl: event.ctrlKey || event.metaKey,
      alt: event.altKey,
    };
  }

  /** Nobody looks hurt before the shot lands, and a unit that walks out of sight is seen to go. */
  private unitsAt(now: number, walkers: ReadonlyMap<string, Hex>): UnitView[] {
    if (!this.timeline.busy) return this.units;
    const striking = this.timeline.isStriking(now);
    const units = this.units.map((unit) => {
      const was = striking ? this.earlier.get(unit.id) : undefined;
      return was && was.health !== unit.health
        ? { ...unit, health: was.health, defeated: was.defeated }
        : unit;
    });
    const gone = [...walkers.keys()].filter((id) => !units.some((unit) => unit.id === id));
    return units.concat(gone.flatMap((id) => this.earlier.get(id) ?? []));
  }

  private redraw(): void {
    this.changed = true;
    this.requestFrame();
  }

  private requestFrame(): void {
    if (!this.life.signal.aborted) this.request ||= requestAnimationFrame(() => this.tick());
  }

  private tick(): void {
    this.request = 0;
    const { camera, stage, ground, ratio, tiles, timeline } = this;
    if (!stage || !ground || !camera.width) return;
    const now = performance.now();
    this.glideOn(now);
    this.flyOn(now);
    timeline.advance(now);
    this.pings = this.pings.filter((ping) => now < ping.start + PING_LENGTH);
    const zooming = now < this.zoomedAt + ZOOM_SETTLES_AFTER;
    const animating = zooming || timeline.busy || this.pings.length > 0 || this.glide !== null;
    const [x, y] = [Math.round(camera.x * ratio), Math.round(camera.y * ratio)];
    const frame = new Frame(this.pen, this.palette, this.orientation, camera.view, camera.scale, ratio, x, y);

    tiles.show(ground, stage.visible, this.pictures.get(stage.board.picture?.url));
    // Stretched too far, the old tiles would be a blur, or too many to go through.
    if (!zooming || Math.abs(Math.log(camera.scale / this.settledZoom)) > 1.1) {
      this.settledZoom = camera.scale;
      tiles.settle(frame.scale, frame.zoom);
    }
    const moving = animating || now < this.movedAt + 100;
    const painted = tiles.prepare(frame, moving ? PAINTING_WHILE_MOVING : PAINTING_AT_REST);
    if (this.changed || painted.changed) this.draw(frame, stage, now);
    this.changed = animating;
    if (animating || painted.unfinished) this.requestFrame();
  }

  private draw(frame: Frame, stage: Stage, now: number): void {
    const { pen, canvas, marks, pictures, palette, orientation, settledZoom } = this;
    const still = this.reducedMotion.matches;
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.fillStyle = palette.backdrop;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    this.tiles.draw(pen, frame);
    pen.setTransform(frame.scale, 0, 0, frame.scale, frame.x, frame.y);
    const walkers = this.timeline.walkers(now);
    const style = { orientation, tones: palette.tones, scale: settledZoom * this.ratio, zoom: settledZoom };
    drawScene(frame, { stage, marks, walkers, style, pictures, units: this.unitsAt(now, walkers) });
    drawCues(frame, this.timeline.playing, now, still);
    for (const ping of this.pings) drawPing(frame, ping, now, still);
  }
}
