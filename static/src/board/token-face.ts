// What is inside a token's rim: a picture, a silhouette, or a crowd of them. It is drawn for a radius of 1.
import type { Hex, Look } from "../net/generated";
import { faded, lit, NEAR_BLACK } from "./colours";
import { centreOf, middleOf, type Orientation, offset, type Point } from "./hexes";
import { CRACK, STATE_LOOKS } from "./looks";
import { type Context2D, fill, ORIGIN, offscreenContext, stroke, TAU, transformed } from "./primitives";

/** Each is null until it has loaded. */
export interface TokenArt {
  picture: HTMLImageElement | null;
  silhouette: HTMLImageElement | null;
}

const SILHOUETTE_SIZE = 1.46;
const FIGURE_SIZE = 0.92;

function inked(silhouette: CanvasImageSource, pixels: number, colour: string): HTMLCanvasElement {
  const ctx = offscreenContext(Math.max(1, pixels), Math.max(1, pixels));
  const { width } = ctx.canvas;
  ctx.drawImage(silhouette, 0, 0, width, width);
  ctx.globalCompositeOperation = "source-in";
  ctx.fillStyle = colour;
  ctx.fillRect(0, 0, width, width);
  return ctx.canvas;
}

function paintSilhouettes(
  ctx: Context2D,
  silhouette: HTMLImageElement,
  { state }: Look,
  places: Point[],
  size: number,
  outline: number,
): void {
  const { isPale = false, opacity = 1, tilt = 0 } = state ? STATE_LOOKS[state] : {};
  const dark = inked(silhouette, size * ctx.getTransform().a, NEAR_BLACK);
  const draw = (image: CanvasImageSource, { x, y }: Point) =>
    ctx.drawImage(image, x - size / 2, y - size / 2, size, size);
  const figure = () => {
    ctx.globalAlpha = 0.55;
    for (let side = 0; side < (state ? 0 : 6); side++) draw(dark, offset(ORIGIN, (side * TAU) / 6, outline));
    ctx.globalAlpha = opacity;
    draw(isPale ? dark : silhouette, ORIGIN);
  };
  for (const at of places) transformed(ctx, at, figure, tilt);
}

function paintPicture(ctx: Context2D, picture: HTMLImageElement, { state }: Look): void {
  const { naturalWidth: width, naturalHeight: height } = picture;
  const side = Math.min(width, height);
  const { opacity = 1, tilt = 0 } = state ? STATE_LOOKS[state] : {};
  const draw = () => {
    ctx.imageSmoothingQuality = "high";
    ctx.globalAlpha = opacity;
    ctx.drawImage(picture, (width - side) / 2, (height - side) / 4, side, side, -1, -1, 2, 2);
    if (!state || state === "dying") return;
    // Safari's canvas has no filters.
    ctx.globalCompositeOperation = "saturation";
    ctx.globalAlpha = 0.85;
    ctx.fillStyle = "#888";
    ctx.fillRect(-1, -1, 2, 2);
  };
  transformed(ctx, ORIGIN, draw, tilt);
}

export function paintFace(ctx: Context2D, look: Look, art: TokenArt, face: Path2D, colour: string): void {
  const glow = ctx.createLinearGradient(0, -1, 0, 1);
  glow.addColorStop(0, lit(colour, 0.06));
  glow.addColorStop(1, colour);
  fill(ctx, face, glow);
  ctx.save();
  ctx.clip(face);
  if (art.picture) paintPicture(ctx, art.picture, look);
  else if (art.silhouette) paintSilhouettes(ctx, art.silhouette, look, [ORIGIN], SILHOUETTE_SIZE, 0.03);
  const state = look.state && STATE_LOOKS[look.state];
  if (state?.isCracked) {
    stroke(ctx, new Path2D(CRACK), NEAR_BLACK, 0.26);
    stroke(ctx, new Path2D(CRACK), faded(state.badge, 0.9), 0.1);
  }
  ctx.restore();
}

/**
 * Where a crowd's figures stand, from the middle of its footprint and from back to front. As it thins, every hex
 * loses one before any loses two, and those who are left stay where they were.
 */
export function crowdPlaces(hexes: readonly Hex[], figures: number, orientation: Orientation): Point[] {
  const middle = middleOf(hexes, orientation);
  const places = [0, 1, 2].flatMap((rank) =>
    hexes.map((hex, index) => {
      const { x, y } = centreOf(hex, orientation);
      const angle = TAU / 4 + (((rank + index) % 3) * TAU) / 3;
      return offset({ x: x - middle.x, y: y - middle.y - 0.04 }, angle, 0.42);
    }),
  );
  return places.slice(0, figures).sort((a, b) => a.y - b.y);
}

/** Unlike a face, this is drawn in units of the plane. */
export function paintCrowd(ctx: Context2D, look: Look, art: TokenArt, places: Point[]): void {
  if (art.silhouette) paintSilhouettes(ctx, art.silhouette, look, places, FIGURE_SIZE, 0.045);
}
