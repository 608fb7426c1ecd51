// One frame being drawn: the pen, where the plane lies on it, and text that keeps its size at any zoom.
import type { Hex } from "../net/generated";
import { type Box, isNear } from "./board-index";
import { faded, INK, lit, type Palette } from "./colours";
import { centreOf, type Orientation, type Point } from "./hexes";
import { FONT, fill, type Pen, sheet, slab, stroke, write } from "./primitives";
import { Sprites } from "./sprites";
import type { Framing } from "./tiles";

export interface Chip {
  text: string;
  colour: string;
  /** The height of the text in CSS pixels. */
  size: number;
  /** `bare` has only a dark halo, `plate` a dark ground, and `tag` a coloured border too. */
  style: "bare" | "plate" | "tag";
  /** Longer text is cut short. */
  width?: number;
}

const chips = new Sprites(2_000_000);

function drawChip({ text, colour, size, style, width = 260 }: Chip, ratio: number): HTMLCanvasElement {
  const ruler = sheet(1, 1);
  ruler.font = `700 20px ${FONT}`;
  const lengthOf = (words: string) => (ruler.measureText(words).width * size) / 20;
  const letters = [...text].slice(0, 100);
  let shown = letters.join("");
  // A number at the end is kept, since that is where "Raider 1" and "Raider 2" differ.
  const number = shown.match(/ \d+$/)?.[0].trim() ?? "";
  for (let kept = letters.length - number.length - 2; kept > 1 && lengthOf(shown) > width; kept--) {
    shown = `${letters.slice(0, kept).join("").trimEnd()}…${number}`;
  }
  const [across, down] = [lengthOf(shown) + size * 0.9, size * (style === "tag" ? 1.6 : 1.4)];
  const pen = sheet((across + 4) * ratio, (down + 4) * ratio);
  pen.scale(ratio, ratio);
  const middle = { x: across / 2 + 2, y: down / 2 + 2 };
  const plate = slab(middle, across, down, size * 0.4);
  if (style !== "bare") fill(pen, plate, faded(INK, style === "tag" ? 0.94 : 0.76));
  if (style === "tag") stroke(pen, plate, colour, 1.5);
  write(pen, shown, middle, size, lit(colour, 0.35), style === "bare" ? faded(INK, 0.85) : "");
  return pen.canvas;
}

export class Frame implements Framing {
  readonly scale: number;
  /** One CSS pixel, in units of the plane. */
  readonly pixel: number;

  /** `zoom` is CSS pixels to a unit of the plane, and `ratio` is device pixels to a CSS pixel. */
  constructor(
    readonly pen: Pen,
    readonly palette: Palette,
    readonly orientation: Orientation,
    readonly view: Box,
    readonly zoom: number,
    readonly ratio: number,
    readonly x: number,
    readonly y: number,
  ) {
    this.scale = zoom * ratio;
    this.pixel = 1 / zoom;
  }

  centre(hex: Hex): Point {
    return centreOf(hex, this.orientation);
  }

  /** Copy a sprite, centred on a point. Unstretched, it lands on whole pixels and stays sharp. */
  copy(sprite: HTMLCanvasElement, at: Point, stretch = 1): void {
    const [width, height] = [sprite.width * stretch, sprite.height * stretch];
    const corner = (centre: number, size: number) => Math.round(centre * this.scale - size / 2) / this.scale;
    this.pen.drawImage(
      sprite,
      corner(at.x, width),
      corner(at.y, height),
      width / this.scale,
      height / this.scale,
    );
  }

  /** `below` moves it down by so many CSS pixels. */
  chip(chip: Chip, at: Point, below = 0): void {
    if (!chip.text || !isNear(this.view, at, 150 * this.pixel)) return;
    const key = `${chip.style} ${chip.colour} ${chip.size} ${chip.width} ${this.ratio} ${chip.text}`;
    this.copy(
      chips.get(key, () => drawChip(chip, this.ratio)),
      { x: at.x, y: at.y + below * this.pixel },
    );
  }

  /** A line with a dark casing, which reads on snow and on shadow alike. Sizes are CSS pixels. */
  trace(path: Path2D, colour: string, width: number, dashes: number[] = []): void {
    const lengths = dashes.map((length) => length * this.pixel);
    stroke(this.pen, path, faded(INK, 0.55), (width + 2) * this.pixel, lengths);
    stroke(this.pen, path, colour, width * this.pixel, lengths);
  }
}
