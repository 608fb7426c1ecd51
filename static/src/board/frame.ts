// One frame being drawn: its context, its transform, and text labels that keep their size at any zoom.
import type { Hex } from "../net/generated";
import { type Box, isNear } from "./board-index";
import { faded, lit, NEAR_BLACK, type Palette } from "./colours";
import { centreOf, type Orientation, type Point } from "./hexes";
import { Labels, type TextLabel } from "./labels";
import { type Context2D, FONT, fill, offscreenContext, roundedRect, stroke, write } from "./primitives";
import { SpriteCache } from "./sprites";
import type { CanvasTransform } from "./tiles";

const textLabels = new SpriteCache(2_000_000);

function renderTextLabel(
  { text, colour, size, style, width = 260 }: TextLabel,
  ratio: number,
): HTMLCanvasElement {
  const measurer = offscreenContext(1, 1);
  measurer.font = `700 20px ${FONT}`;
  const lengthOf = (words: string) => (measurer.measureText(words).width * size) / 20;
  const letters = [...text].slice(0, 100);
  let shown = letters.join("");
  // A number at the end is kept, since that is where "Raider 1" and "Raider 2" differ.
  const number = shown.match(/ \d+$/)?.[0].trim() ?? "";
  for (let kept = letters.length - number.length - 2; kept > 1 && lengthOf(shown) > width; kept--) {
    shown = `${letters.slice(0, kept).join("").trimEnd()}…${number}`;
  }
  const [across, down] = [lengthOf(shown) + size * 0.9, size * (style === "tag" ? 1.6 : 1.4)];
  const ctx = offscreenContext((across + 4) * ratio, (down + 4) * ratio);
  ctx.scale(ratio, ratio);
  const middle = { x: across / 2 + 2, y: down / 2 + 2 };
  const plate = roundedRect(middle, across, down, size * 0.4);
  if (style !== "bare") fill(ctx, plate, faded(NEAR_BLACK, style === "tag" ? 0.94 : 0.76));
  if (style === "tag") stroke(ctx, plate, colour, 1.5);
  write(ctx, shown, middle, size, lit(colour, 0.35), style === "bare" ? faded(NEAR_BLACK, 0.85) : "");
  return ctx.canvas;
}

export class Frame implements CanvasTransform {
  readonly scale: number;
  /** One CSS pixel, in units of the plane. */
  readonly pixel: number;
  readonly labels: Labels = new Labels(this);

  /** `zoom` is CSS pixels to a unit of the plane, and `ratio` is device pixels to a CSS pixel. A dim map `isDark` too. */
  constructor(
    readonly ctx: Context2D,
    readonly palette: Palette,
    readonly orientation: Orientation,
    readonly view: Box,
    readonly zoom: number,
    readonly ratio: number,
    readonly x: number,
    readonly y: number,
    readonly isDark = false,
  ) {
    this.scale = zoom * ratio;
    this.pixel = 1 / zoom;
  }

  centre(hex: Hex): Point {
    return centreOf(hex, this.orientation);
  }

  /** Draw a sprite, centred on a point. If it is not stretched, it lands on whole pixels and stays sharp. */
  drawSprite(sprite: HTMLCanvasElement, at: Point, stretch = 1): void {
    const [width, height] = [sprite.width * stretch, sprite.height * stretch];
    const corner = (centre: number, size: number) => Math.round(centre * this.scale - size / 2) / this.scale;
    this.ctx.drawImage(
      sprite,
      corner(at.x, width),
      corner(at.y, height),
      width / this.scale,
      height / this.scale,
    );
  }

  spriteOf(textLabel: TextLabel): HTMLCanvasElement {
    const key = `${textLabel.style} ${textLabel.colour} ${textLabel.size} ${textLabel.width} ${this.ratio} ${textLabel.text}`;
    return textLabels.get(key, () => renderTextLabel(textLabel, this.ratio));
  }

  /** For text that is gone in a moment. Any other goes through `labels`. `below` is in CSS pixels. */
  textLabel(textLabel: TextLabel, at: Point, below = 0): void {
    if (!textLabel.text || !isNear(this.view, at, 150 * this.pixel)) return;
    this.drawSprite(this.spriteOf(textLabel), { x: at.x, y: at.y + below * this.pixel });
  }

  /** Strokes a line with a dark outline, so that it shows on light and dark terrain. Sizes are CSS pixels. */
  strokeOutlined(path: Path2D, colour: string, width: number, dashes: number[] = []): void {
    const lengths = dashes.map((length) => length * this.pixel);
    stroke(this.ctx, path, faded(NEAR_BLACK, 0.55), (width + 2) * this.pixel, lengths);
    stroke(this.ctx, path, colour, width * this.pixel, lengths);
  }
}
