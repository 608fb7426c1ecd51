// The lamps themselves. One that is off differs in shape as well as in colour.
import type { Light } from "../../net/generated";
import { isNear } from "../board-index";
import { faded, NEAR_BLACK } from "../colours";
import type { Frame } from "../frame";
import { disc, drawIcon, fill, line, stroke } from "../primitives";

const SHOWN_FROM = 4;
const ICONS_FROM = 12;
const ON = "#ffe2a3";
const OFF = "#8b95a3";

export function drawLamps(frame: Frame, lamps: readonly Light[]): void {
  const { ctx } = frame;
  for (const lamp of frame.zoom >= SHOWN_FROM ? lamps : []) {
    const at = frame.centre(lamp.at);
    if (!isNear(frame.view, at, 1)) continue;
    if (lamp.on) fill(ctx, disc(at, 0.52), faded(ON, 0.3));
    fill(ctx, disc(at, 0.34), lamp.on ? ON : faded(NEAR_BLACK, 0.8));
    if (frame.zoom >= ICONS_FROM) drawIcon(ctx, "light", at, 0.44, lamp.on ? "#6b4310" : OFF);
    if (lamp.on) continue;
    const slash = [-0.24, 0.24].map((by) => ({ x: at.x + by, y: at.y + by }));
    stroke(ctx, line(slash, disc(at, 0.34)), OFF, 0.05);
  }
}
