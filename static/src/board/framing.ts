// Chooses where the camera stands, so that what matters is clear of the panels and the map fills the window.
import type { Box } from "./board-index";
import type { CameraPosition } from "./camera";
import type { Point } from "./hexes";

/** The canvas's size and the panels over it, in CSS pixels. */
export interface Screen {
  width: number;
  height: number;
  covered: Box[];
}

/** Points of the plane, and scales as in `Camera`. */
export interface Subject {
  /** The camera zooms out as far as `furthest` to show all of these. The first matters most. */
  needed: Point[];
  /** The camera zooms out as far as `smallest` to show more of these. The earlier matter more. */
  wanted: Point[];
  largest: number;
  smallest: number;
  furthest: number;
}

/** How many positions are tried across the screen, and down it. */
const STEPS = 28;
const ZOOM_STEP = 0.93;
// What a position scores or loses. One wanted point scores between 1 and 2.
const FOR_NEEDED = 1000;
const FOR_NO_MAP = 24;
const FOR_OFF_CENTRE = 5;
const FOR_ZOOMING_OUT = 0.4;

/** Whether a point, and `margin` hex radii round it, is on the screen and under no panel. */
export function isInSight(point: Point, at: CameraPosition, screen: Screen, margin: number): boolean {
  const [x, y, room] = [point.x * at.scale + at.x, point.y * at.scale + at.y, margin * at.scale];
  if (x < room || y < room || x > screen.width - room || y > screen.height - room) return false;
  return !screen.covered.some(
    (box) => x > box.left - room && x < box.right + room && y > box.top - room && y < box.bottom + room,
  );
}

/** The least scale at which the map leaves no part of the screen empty. */
export function scaleToFill(map: Box, { width, height }: Screen): number {
  return Math.max(width / (map.right - map.left), height / (map.bottom - map.top));
}

export function bestPosition(subject: Subject, map: Box, screen: Screen): CameraPosition {
  const { needed, largest, smallest, furthest } = subject;
  const anchor = needed[0] ?? { x: (map.left + map.right) / 2, y: (map.top + map.bottom) / 2 };
  let best = { at: { x: 0, y: 0, scale: largest }, score: -Infinity };
  for (let step = 0, scale = largest; ; step++) {
    for (const x of offsets(anchor.x * scale, screen.width, map.left * scale, map.right * scale)) {
      for (const y of offsets(anchor.y * scale, screen.height, map.top * scale, map.bottom * scale)) {
        const at = { x, y, scale };
        const score = scoreOf(at, subject, map, screen) - step * FOR_ZOOMING_OUT;
        if (score > best.score) best = { at, score };
      }
    }
    const limit = needed.every((point) => isInSight(point, best.at, screen, 1)) ? smallest : furthest;
    if (scale <= limit) return best.at;
    scale = Math.max(scale > smallest ? smallest : limit, scale * ZOOM_STEP);
  }
}

/** Along one axis: the anchor at each step across the screen, and the map against each edge and centred. */
function offsets(anchor: number, size: number, start: number, end: number): number[] {
  const steps = Array.from({ length: STEPS - 1 }, (_, step) => ((step + 1) * size) / STEPS - anchor);
  return [(size - start - end) / 2, -start, size - end, ...steps];
}

function scoreOf(at: CameraPosition, { needed, wanted }: Subject, map: Box, screen: Screen): number {
  const { width, height } = screen;
  let [score, x, y, count] = [0, 0, 0, 0];
  const add = (point: Point, worth: number) => {
    if (!isInSight(point, at, screen, 1)) return;
    score += worth;
    x += point.x;
    y += point.y;
    count++;
  };
  for (const [index, point] of needed.entries()) add(point, FOR_NEEDED * (index ? 1 : needed.length));
  for (const [index, point] of wanted.entries()) add(point, 2 - index / wanted.length);
  if (!count) return -FOR_NEEDED;
  const overlap = (start: number, end: number, offset: number, size: number) =>
    Math.max(0, Math.min(size, end * at.scale + offset) - Math.max(0, start * at.scale + offset)) / size;
  const filled = overlap(map.left, map.right, at.x, width) * overlap(map.top, map.bottom, at.y, height);
  const across = ((x / count) * at.scale + at.x) / width - 0.5;
  const down = ((y / count) * at.scale + at.y) / height - 0.5;
  return score - FOR_NO_MAP * (1 - filled) - FOR_OFF_CENTRE * Math.hypot(across, down);
}
