// Windows, and secret doors as the GM sees them. Each runs along the y axis.
import { NEAR_BLACK } from "../colours";
import { type Context2D, fill, line, ORIGIN, roundedRect, stroke } from "../primitives";

export const SECRET = "#c9a2ff";

export function paintWindow(ctx: Context2D): void {
  const pane = roundedRect(ORIGIN, 0.2, 0.84, 0.02);
  stroke(ctx, pane, NEAR_BLACK, 0.07);
  fill(ctx, pane, "#7fd4f5");
  const glints = new Path2D();
  for (const y of [-0.24, -0.12, 0.2]) {
    const ends = [-1, 1].map((way) => ({ x: 0.06 * way, y: y - 0.05 * way }));
    line(ends, glints);
  }
  stroke(ctx, glints, "#ffffff", 0.035);
}

export function paintSecretDoor(ctx: Context2D): void {
  const leaf = roundedRect(ORIGIN, 0.26, 0.82);
  fill(ctx, leaf, "#3a2a57");
  stroke(ctx, leaf, SECRET, 0.05, [0.1, 0.08]);
}
