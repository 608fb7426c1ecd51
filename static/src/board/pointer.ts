// Turns mouse, pen and touch events into taps, drags, pans and zooms.

import type { Hex } from "../net/generated";
import { isRepeatedPress } from "../net/repeats";
import type { Point } from "./hexes";
import type { Gestures, PointerTarget } from "./renderer";

const HOLD_AFTER = 500;
/** A trackpad sends dozens of wheel events for one flick. A page that takes the wheel gets at most one step in this time. */
const WHEEL_STEP_EVERY = 140;

/** The view that gestures pan, zoom and hit-test. Points are CSS pixels on the canvas. */
export interface Viewport {
  targetAt(point: Point, event: MouseEvent): PointerTarget;
  /** Only pages that handle the `trace` gesture need this. */
  axialAt?(point: Point): Hex;
  pan(dx: number, dy: number): void;
  zoom(factor: number, about: Point): void;
}

/** A press is `undecided` until it moves or is held; a `spent` one does nothing more. */
interface Press {
  mode: "undecided" | "drag" | "pan" | "spent";
  from: Point;
  at: PointerTarget;
  button: number;
}

const gap = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const halfway = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

export function watchPointer(
  canvas: HTMLCanvasElement,
  viewport: Viewport,
  gestures: Gestures,
  signal: AbortSignal,
): void {
  const down = new Map<number, Point>();
  let press: Press | null = null;
  let holdTimer: ReturnType<typeof setTimeout> | undefined;
  let reported = "";
  let wheel = { at: -Infinity, taken: false };

  const pointOf = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const pointing = (event: MouseEvent) => viewport.targetAt(pointOf(event), event);
  const hasChanged = (at: PointerTarget | null): boolean => {
    const before = reported;
    reported = JSON.stringify(at);
    return reported !== before;
  };
  const hover = (at: PointerTarget | null) => {
    if (hasChanged(at)) gestures.hover?.(at);
  };
  const setMode = (mode: Press["mode"]) => {
    clearTimeout(holdTimer);
    if (press) press.mode = mode;
    canvas.style.cursor = mode === "pan" ? "grabbing" : "";
  };
  const trace = (point: Point) => viewport.axialAt && gestures.trace?.(viewport.axialAt(point));
  const abandonDrag = () => {
    if (press?.mode === "drag") gestures.dragEnd?.(null);
  };

  function onDown(event: PointerEvent): void {
    if (event.button > 2) return;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pointOf(event));
    if (down.size > 1) {
      abandonDrag();
      setMode("pan");
      return;
    }
    const at = pointing(event);
    press = { mode: "undecided", from: pointOf(event), at, button: event.button };
    // A slow click of the mouse is still a click.
    if (event.pointerType === "mouse" || !gestures.hold || gestures.isDrawing) return;
    holdTimer = setTimeout(() => {
      setMode("spent");
      gestures.hold?.(at);
    }, HOLD_AFTER);
  }

  function onMove(event: PointerEvent): void {
    const [before, point] = [down.get(event.pointerId), pointOf(event)];
    if (!before || !press) {
      if (event.pointerType !== "touch") hover(pointing(event));
      return;
    }
    if (press.mode === "undecided") {
      if (gap(press.from, point) < (press.at.touch ? 10 : 5)) return;
      const isTaken = press.button === 0 && gestures.dragStart?.(press.at);
      setMode(isTaken ? "drag" : "pan");
      if (isTaken) trace(press.from);
      reported = "";
    }
    down.set(event.pointerId, point);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      viewport.pan((point.x - before.x) / down.size, (point.y - before.y) / down.size);
      if (down.size === 2)
        viewport.zoom(
          Math.max(1, gap(point, other)) / Math.max(1, gap(before, other)),
          halfway(point, other),
        );
    } else if (press.mode === "pan") viewport.pan(point.x - before.x, point.y - before.y);
    else if (press.mode === "drag") {
      trace(point);
      if (hasChanged(pointing(event))) gestures.drag?.(pointing(event));
    }
  }

  function onUp(event: PointerEvent): void {
    if (!down.delete(event.pointerId) || down.size || !press) return;
    const { mode, button, at } = press;
    const released = event.type === "pointerup";
    setMode("spent");
    press = null;
    if (mode === "drag") gestures.dragEnd?.(released ? pointing(event) : null);
    else if (mode === "undecided" && released && button === 0 && !isRepeatedPress()) gestures.tap?.(at);
    else if (mode === "undecided" && released && button === 2) gestures.cancel?.(at);
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = (event.deltaY || (event.shiftKey ? event.deltaX : 0)) * (event.deltaMode ? 33 : 1);
    if (!pixels) return;
    // Browsers report a pinch on a trackpad as the wheel with Ctrl held.
    if (!event.ctrlKey) {
      if (!wheel.taken || event.timeStamp - wheel.at > WHEEL_STEP_EVERY || Math.abs(pixels) >= 99) {
        wheel = { at: event.timeStamp, taken: gestures.wheel?.(Math.sign(pixels)) ?? false };
      }
      if (wheel.taken) return;
    }
    const power = -pixels * (event.ctrlKey ? 0.01 : 0.0018);
    viewport.zoom(Math.exp(Math.max(-0.3, Math.min(0.3, power))), pointOf(event));
  }

  function onKey(event: KeyboardEvent): void {
    if (event.key !== "Escape" || press?.mode !== "drag") return;
    abandonDrag();
    setMode("spent");
  }

  const options = { signal };
  canvas.style.touchAction = "none";
  canvas.addEventListener("pointerdown", onDown, options);
  canvas.addEventListener("pointermove", onMove, options);
  canvas.addEventListener("pointerup", onUp, options);
  canvas.addEventListener("pointercancel", onUp, options);
  canvas.addEventListener("lostpointercapture", onUp, options);
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && hover(null), options);
  canvas.addEventListener("wheel", onWheel, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  // The middle button would start the browser's own scrolling.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault(), options);
  canvas.ownerDocument.addEventListener("keydown", onKey, options);
  signal.addEventListener("abort", () => clearTimeout(holdTimer));
}
