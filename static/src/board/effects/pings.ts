// A ping's rings. With `reduceMotion`, they fade in place.
import type { Hex, Tone } from "../../net/generated";
import { clamp } from "../camera";
import type { Frame } from "../frame";
import { disc, fill } from "../primitives";
import { easeOut } from "./particles";

export const PING_LENGTH = 2400;

export interface ActivePing {
  at: Hex;
  tone: Tone;
  label: string;
  start: number;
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
