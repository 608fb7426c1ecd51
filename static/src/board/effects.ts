// Tracers, blasts, floating text and pings. With `reduceMotion`, they fade in place and nothing moves.
import type { AreaCue, Hex, ShotCue, Tone } from "../net/generated";
import { seeded } from "./art/random";
import { clamp } from "./camera";
import { faded, mix, WHITE } from "./colours";
import type { Frame } from "./frame";
import { hexKey, middleOf, offset } from "./hexes";
import { visibleOutlineOf } from "./overlays";
import { disc, fill, line, stroke, TAU } from "./primitives";
import type { PlayingCue } from "./timeline";

export const PING_LENGTH = 2400;
const FLAME = "#ff9a3c";
const FLASH = "#fff3c9";

export interface ActivePing {
  at: Hex;
  tone: Tone;
  label: string;
  start: number;
}

const easeOut = (share: number) => 1 - (1 - share) ** 3;

function drawShot(
  frame: Frame,
  { origin, target, hit }: ShotCue,
  share: number,
  reduceMotion: boolean,
): void {
  const { ctx, pixel } = frame;
  const flight = reduceMotion ? 1 : Math.min(1, share / 0.4);
  const after = reduceMotion ? share : Math.max(0, (share - 0.4) / 0.6);
  let end = frame.centre(target);
  ctx.globalAlpha = 1 - after ** 2;
  if (origin) {
    const from = frame.centre(origin);
    const bearing = Math.atan2(end.y - from.y, end.x - from.x);
    if (!hit) end = offset(end, bearing + (seeded(target, origin[0]) < 0.5 ? 0.75 : -0.75), 1.4);
    const along = (part: number) => ({
      x: from.x + (end.x - from.x) * part,
      y: from.y + (end.y - from.y) * part,
    });
    const tracer = line([along(reduceMotion ? 0 : Math.max(after, flight - 0.5)), along(flight)]);
    stroke(ctx, line([from, along(flight)]), faded(FLASH, 0.3), 1.5 * pixel);
    stroke(ctx, tracer, faded(hit ? FLAME : WHITE, 0.35), 9 * pixel);
    frame.strokeOutlined(tracer, hit ? FLASH : "#cfd6de", hit ? 3 : 2, hit ? [] : [9, 6]);
    if (flight < 1) fill(ctx, disc(offset(from, bearing, 0.75), 0.3 * (1 - flight)), FLASH);
  }
  if (flight < 1) return;
  const spread = reduceMotion ? 0.6 : easeOut(after);
  if (!hit) {
    frame.strokeOutlined(disc(end, 0.15 + spread * 0.3), "#cfd6de", 1.5);
    return;
  }
  fill(ctx, disc(end, 0.35 + spread * 0.5), faded(mix(FLASH, FLAME, spread), 0.75 * (1 - after)));
  const sparks = new Path2D();
  for (let spark = 0; spark < 10; spark++) {
    const [angle, reach] = [
      ((spark + seeded(target, spark)) * TAU) / 10,
      0.8 + seeded(target, spark + 10) * 0.7,
    ];
    line([offset(end, angle, reach * spread * 0.75), offset(end, angle, reach * spread + 0.1)], sparks);
  }
  stroke(ctx, sparks, FLASH, 2 * pixel);
}

function drawBlast(frame: Frame, { hexes }: AreaCue, share: number, reduceMotion: boolean): void {
  const { ctx } = frame;
  const shape = visibleOutlineOf(frame, hexes);
  if (!shape) return;
  const { x, y } = middleOf(hexes, frame.orientation);
  const reach = hexes.reduce(
    (most, hex) => Math.max(most, Math.hypot(frame.centre(hex).x - x, frame.centre(hex).y - y)),
    0,
  );
  const fire = ctx.createRadialGradient(
    x,
    y,
    0,
    x,
    y,
    (reach + 1.6) * (reduceMotion ? 1 : 0.2 + easeOut(share)),
  );
  fire.addColorStop(0, faded(mix(FLASH, FLAME, share), 0.9 - share * 0.6));
  fire.addColorStop(0.7, faded(FLAME, 0.75));
  fire.addColorStop(0.85, faded(FLASH, 0.85));
  fire.addColorStop(1, faded("#e0441c", 0.25));
  ctx.globalAlpha = 1 - share ** 2;
  fill(ctx, shape, fire);
  frame.strokeOutlined(shape, FLAME, 2);
}

export function drawCues(
  frame: Frame,
  playing: readonly PlayingCue[],
  now: number,
  reduceMotion: boolean,
): void {
  // Later words over one hex push the earlier ones up.
  const floatsAt = new Map<string, number>();
  const words: (() => void)[] = [];
  for (const { cue, start, length } of [...playing].reverse()) {
    const share = clamp((now - start) / length, 0, 1);
    if (cue.cue === "shot") drawShot(frame, cue, share, reduceMotion);
    else if (cue.cue === "area") drawBlast(frame, cue, share, reduceMotion);
    else if (cue.cue === "float") {
      const rise = Math.max(
        reduceMotion ? 0 : easeOut(share) * 26,
        (floatsAt.get(hexKey(cue.at)) ?? -22) + 22,
      );
      floatsAt.set(hexKey(cue.at), rise);
      const textLabel = {
        text: cue.text,
        colour: frame.palette.tones[cue.tone],
        size: 20,
        style: "bare",
      } as const;
      words.push(() => {
        frame.ctx.globalAlpha = Math.min(1, (1 - share) * 4);
        frame.textLabel(textLabel, frame.centre(cue.at), -frame.zoom * 0.6 - rise);
      });
    }
  }
  for (const draw of words) draw();
  frame.ctx.globalAlpha = 1;
}

export function drawPing(frame: Frame, ping: ActivePing, now: number, reduceMotion: boolean): void {
  const { ctx, pixel, view } = frame;
  const share = clamp((now - ping.start) / PING_LENGTH, 0, 1);
  const colour = frame.palette.tones[ping.tone];
  // A ping that is off the screen is drawn at the nearest edge.
  const { x, y } = frame.centre(ping.at);
  const inset = 28 * pixel;
  const at = {
    x: clamp(x, view.left + inset, view.right - inset),
    y: clamp(y, view.top + inset, view.bottom - inset),
  };
  const radius = Math.max(1.5, 34 * pixel);
  for (const wave of reduceMotion ? [0.4] : [(share * 3) % 1, (share * 3 + 0.5) % 1]) {
    ctx.globalAlpha = (1 - wave) * Math.min(1, (1 - share) * 5);
    frame.strokeOutlined(disc(at, radius * easeOut(wave)), colour, 3);
  }
  ctx.globalAlpha = Math.min(1, (1 - share) * 5);
  fill(ctx, disc(at, 5 * pixel), colour);
  frame.textLabel({ text: ping.label, colour, size: 12, style: "tag" }, at, 22);
  ctx.globalAlpha = 1;
}
