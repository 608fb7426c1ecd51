// The canvas renderer. It keeps what is shown, and requests an animation frame only while something changes.

import type { Cue, Hex, Tone, UnitView } from "../net/generated";
import { BoardIndex, boxRound } from "./board-index";
import { clamp } from "./camera";
import { CameraMotion } from "./camera-motion";
import { type Palette, readPalette } from "./colours";
import { drawCues, shakeOf } from "./effects";
import { fallsAfter } from "./effects/falls";
import { type ActivePing, drawPing, PING_LENGTH } from "./effects/pings";
import { drawForeground } from "./foreground";
import { Frame } from "./frame";
import { axialOf, centreOf, hexAt, neighbour, type Orientation, type Point, sideTowards } from "./hexes";
import { WalkingLights } from "./light/walking";
import { silhouetteUrl } from "./looks";
import { PictureCache } from "./pictures";
import { watchPointer } from "./pointer";
import { type Context2D, contextOf } from "./primitives";
import { partAt } from "./props";
import type { BoardContents, Gestures, Highlights, PointerTarget, Renderer } from "./renderer";
import { Tiles } from "./tiles";
import { type PlayingCue, Timeline } from "./timeline";
import { isOnNotch, stacked, tokenMarksOf, unitAt } from "./token-layout";

// These are all in milliseconds.
const ZOOM_SETTLES_AFTER = 140;
const PAINTING_WHILE_MOVING = 4;
const PAINTING_AT_REST = 30;
/** Banners and the map's buttons lie within this many CSS pixels of the top and bottom of the uncovered part. */
const BUTTON_ROW = 48;

export function createRenderer(canvas: HTMLCanvasElement, gestures: Gestures): Renderer {
  const renderer = new CanvasRenderer(canvas);
  renderer.listen(gestures);
  return renderer;
}

class CanvasRenderer extends CameraMotion implements Renderer {
  private readonly ctx: Context2D;
  private tokenMarks = new Map<string, string>();
  private readonly tiles = new Tiles();
  private readonly timeline = new Timeline((playing) => this.startCue(playing));
  private readonly walkingLights = new WalkingLights();
  private readonly pictures = new PictureCache(() => this.redraw());
  private readonly lifetime = new AbortController();
  private readonly resizes = new ResizeObserver(() => this.measure());
  private palette: Palette;
  private contents: BoardContents | null = null;
  private boardIndex: BoardIndex | null = null;
  private highlights: Highlights = {};
  private units: UnitView[] = [];
  /** The units as they were before the cues that are playing. */
  private unitsBeforeCues = new Map<string, UnitView>();
  /** The cues that lead to the next contents, and their pace. */
  private leading: [Cue[], number] | null = null;
  private isAnimated = true;
  onCueStart?: (playing: PlayingCue) => void;
  private pings: ActivePing[] = [];
  private ratio = 1;
  private settledZoom = 1;
  private changed = false;
  private request = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    super();
    this.ctx = contextOf(canvas);
    this.palette = readPalette(canvas);
    this.resizes.observe(canvas);
    this.watchRatio();
  }

  listen(gestures: Gestures): void {
    const viewport = {
      targetAt: (point: Point, event: MouseEvent) => this.targetAt(point, event),
      axialAt: (point: Point) => axialOf(this.camera.toPlane(point), this.orientation),
      pan: (dx: number, dy: number) => this.moveCamera(() => this.camera.pan(dx, dy)),
      zoom: (factor: number, about: Point) => this.zoom(factor, about),
    };
    watchPointer(this.canvas, viewport, gestures, this.lifetime.signal);
  }

  show(contents: BoardContents): void {
    const before = this.boardIndex;
    if (this.leading) {
      const [cues, pace] = this.leading;
      this.timeline.add(fallsAfter(cues, this.units, contents.units), performance.now(), pace);
      this.leading = null;
    }
    if (contents.units !== this.contents?.units) {
      this.units = stacked(contents.units);
      this.tokenMarks = tokenMarksOf(contents.units);
    }
    this.contents = contents;
    this.pictures.keepOnly(
      new Set([
        contents.board.picture?.url,
        ...contents.units.flatMap(({ picture, look }) => [picture, silhouetteUrl(look.silhouette)]),
      ]),
    );
    if (contents.board !== before?.board) {
      this.boardIndex = new BoardIndex(contents.board);
      this.camera.map = this.boardIndex.box;
      if (JSON.stringify(this.boardIndex.box) !== JSON.stringify(before?.box)) this.reframe();
    }
    this.redraw();
  }

  highlight(highlights: Highlights): void {
    this.highlights = highlights;
    this.redraw();
  }

  play(cues: Cue[], pace = 1): void {
    if (!cues.length) return;
    const now = performance.now();
    this.timeline.advance(now);
    if (!this.timeline.hasPendingHit(now)) {
      const walkers = this.timeline.walkers(now);
      this.unitsBeforeCues = new Map([...this.unitsBeforeCues].filter(([id]) => walkers.has(id)));
      for (const unit of this.units) this.unitsBeforeCues.set(unit.id, unit);
    }
    this.leading = [cues, pace];
    this.timeline.add(this.isStill ? cues.filter(({ cue }) => cue !== "walk") : cues, now, pace);
    this.redraw();
  }

  skipAnimations(): void {
    if (this.timeline.busy) this.redraw();
    this.timeline.clear();
    this.leading = null;
  }

  setAnimated(isOn: boolean): void {
    this.isAnimated = isOn;
    this.skipAnimations();
  }

  ping(at: Hex, tone: Tone, label: string): void {
    this.pings = [...this.pings.slice(-20), { at, tone, label, start: performance.now() }];
    this.redraw();
  }

  restyle(): void {
    this.palette = readPalette(this.canvas);
    this.redraw();
  }

  destroy(): void {
    this.lifetime.abort();
    this.resizes.disconnect();
    this.pictures.keepOnly(new Set());
    cancelAnimationFrame(this.request);
  }

  private get isStill(): boolean {
    return this.reducedMotion.matches || !this.isAnimated;
  }

  private startCue(playing: PlayingCue): void {
    if (playing.cue.cue === "fall") this.unitsBeforeCues.delete(playing.cue.unit);
    this.onCueStart?.(playing);
  }

  protected get orientation(): Orientation {
    return this.contents?.board.orientation ?? "pointy";
  }

  /** The ratio changes, with no resize, when the window goes to another screen. */
  private watchRatio(): void {
    this.measure();
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => this.watchRatio(), { once: true, signal: this.lifetime.signal });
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

  private targetAt(point: Point, event: MouseEvent): PointerTarget {
    const { orientation, units, highlights } = this;
    this.pointedAt = true;
    const onPlane = this.camera.toPlane(point);
    const hex = hexAt(onPlane, orientation);
    const turning = units.find(
      (unit) => highlights.selected?.includes(unit.id) && isOnNotch(unit, onPlane, orientation),
    );
    const centre = centreOf(hex, orientation);
    const fromCentre = { x: onPlane.x - centre.x, y: onPlane.y - centre.y };
    const side = sideTowards(hex, onPlane, orientation);
    const next = centreOf(neighbour(hex, side), orientation);
    return {
      hex,
      side,
      part: partAt(fromCentre, { x: next.x - centre.x, y: next.y - centre.y }),
      point: onPlane,
      unit: (unitAt(units, hex, fromCentre) ?? turning)?.id ?? null,
      notch: turning !== undefined,
      touch: event instanceof PointerEvent && event.pointerType === "touch",
      shift: event.shiftKey,
      ctrl: event.ctrlKey || event.metaKey,
      alt: event.altKey,
    };
  }

  /**
   * Damage is not shown until the shot lands, and a unit that walks out of sight is drawn until it has gone.
   */
  private unitsAt(now: number, walkers: ReadonlyMap<string, Hex>): UnitView[] {
    if (!this.timeline.busy || !this.isAnimated) return this.units;
    const hitPending = this.timeline.hasPendingHit(now);
    const units = this.units.map((unit) => {
      const was = hitPending ? this.unitsBeforeCues.get(unit.id) : undefined;
      return was && was.health !== unit.health
        ? { ...unit, health: was.health, defeated: was.defeated, look: was.look }
        : unit;
    });
    const gone = [...walkers.keys()].filter((id) => !units.some((unit) => unit.id === id));
    return units.concat(gone.flatMap((id) => this.unitsBeforeCues.get(id) ?? []));
  }

  protected redraw(): void {
    this.changed = true;
    this.requestFrame();
  }

  private requestFrame(): void {
    if (!this.lifetime.signal.aborted) this.request ||= requestAnimationFrame(() => this.tick());
  }

  private tick(): void {
    this.request = 0;
    const { camera, contents, boardIndex, ratio, tiles, timeline } = this;
    if (!contents || !boardIndex || !camera.width) return;
    const now = performance.now();
    const isPanning = this.advanceCamera(now);
    timeline.advance(now);
    this.pings = this.pings.filter((ping) => now < ping.start + PING_LENGTH);
    const zooming = now < this.zoomedAt + ZOOM_SETTLES_AFTER;
    const animating = zooming || timeline.busy || this.pings.length > 0 || isPanning;
    const shake = shakeOf(this.isStill ? [] : timeline.playing, now);
    const [x, y] = [Math.round((camera.x + shake.x) * ratio), Math.round((camera.y + shake.y) * ratio)];
    const frame = new Frame(
      this.ctx,
      this.palette,
      this.orientation,
      camera.view,
      camera.scale,
      ratio,
      x,
      y,
      Boolean(contents.light),
    );

    const shown = this.walkingLights.shown(contents, boardIndex, timeline.walkers(now));
    tiles.show(boardIndex, shown, this.pictures.get(contents.board.picture?.url));
    // Stretched too far, the old tiles would be a blur, or too many to go through.
    if (!zooming || Math.abs(Math.log(camera.scale / this.settledZoom)) > 1.1) {
      this.settledZoom = camera.scale;
      tiles.setScale(frame.scale, frame.zoom);
    }
    const moving = animating || now < this.movedAt + 100;
    const painted = tiles.prepare(frame, moving ? PAINTING_WHILE_MOVING : PAINTING_AT_REST);
    if (this.changed || painted.changed) this.draw(frame, contents, boardIndex, now);
    this.changed = animating;
    if (animating || painted.unfinished) this.requestFrame();
  }

  private draw(frame: Frame, contents: BoardContents, boardIndex: BoardIndex, now: number): void {
    const { ctx, canvas, highlights, pictures, palette, orientation, settledZoom } = this;
    const reduceMotion = this.reducedMotion.matches;
    ctx.resetTransform();
    ctx.clearRect(0, 0, canvas.width, canvas.height);
    ctx.fillStyle = palette.backdrop;
    ctx.fillRect(0, 0, canvas.width, canvas.height);
    this.tiles.draw(ctx, frame);
    ctx.setTransform(frame.scale, 0, 0, frame.scale, frame.x, frame.y);
    const walkers = this.timeline.walkers(now);
    const style = { orientation, tones: palette.tones, scale: settledZoom * this.ratio, zoom: settledZoom };
    const { left, top, right, bottom } = this.camera.uncovered;
    const edge = clamp((bottom - top - 240) / 2, 0, BUTTON_ROW);
    const room = boxRound(
      [this.camera.toPlane({ x: left, y: top + edge }), this.camera.toPlane({ x: right, y: bottom - edge })],
      0,
    );
    drawForeground(frame, {
      room,
      contents,
      boardIndex,
      highlights,
      walkers,
      style,
      pictures,
      marks: this.tokenMarks,
      units: this.unitsAt(now, walkers),
    });
    if (this.isAnimated && this.timeline.playing.length) {
      drawCues(frame, this.timeline.playing, now, { units: this.units, room, reduceMotion });
    }
    for (const ping of this.pings) drawPing(frame, ping, now, reduceMotion);
  }
}
