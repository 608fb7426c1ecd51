// Collects a frame's labels, so that they can be placed together and drawn over everything else.
import { type Box, isNear } from "./board-index";
import { clamp } from "./camera";
import type { Point } from "./hexes";
import { type LabelRequest, placeLabels, type Rect } from "./label-placement";
import { line } from "./primitives";

export interface TextLabel {
  text: string;
  colour: string;
  /** The height of the text in CSS pixels. */
  size: number;
  /** `bare` has only a dark halo, `plate` has a dark background, and `tag` adds a coloured border. */
  style: "bare" | "plate" | "tag";
  /** Longer text is cut short. */
  width?: number;
}

/** What labels need of a frame. */
interface Surface {
  view: Box;
  zoom: number;
  pixel: number;
  ratio: number;
  spriteOf(text: TextLabel): HTMLCanvasElement;
  drawSprite(sprite: HTMLCanvasElement, at: Point): void;
  strokeOutlined(path: Path2D, colour: string, width: number): void;
}

/** In the order in which they choose their places. One that `stays` would mislead on any other hex. */
const KINDS = {
  chance: { needed: true },
  damage: { needed: true },
  measure: { needed: true },
  mark: { yields: true, stays: true },
  zone: {},
  name: { yields: true },
  area: {},
  prop: { yields: true },
  place: { yields: true },
  material: { yields: true, stays: true },
} satisfies Record<string, Pick<LabelRequest, "needed" | "yields"> & { stays?: true }>;
const RANKS = Object.keys(KINDS);
// A label's picture has this much clear margin on each side, of which neighbours may share half.
const MARGIN = 2;

type Kind = keyof typeof KINDS;

interface Label extends LabelRequest {
  sprite: HTMLCanvasElement;
  colour: string;
  /** What it is about. A line leads there if it had to go far. */
  about: Point;
}

export class Labels {
  private readonly labels: Label[] = [];
  private readonly tokens = new Map<string, Rect>();

  constructor(private readonly frame: Surface) {}

  /** Labels keep off a token where they can. */
  avoid(id: string, at: Point, radius: number): void {
    const size = radius * this.frame.zoom * 1.5;
    this.tokens.set(id, { ...this.inPixels(at), width: size, height: size });
  }

  /** On the first of the `places` that is free, or else a line above or below one. `below` is in CSS pixels. */
  add(kind: Kind, text: TextLabel, places: Point[], below = 0): void {
    this.request(kind, text, places[0], (_, height) => {
      const spots = places.map((at) => this.inPixels(at));
      const shifts = "stays" in KINDS[kind] ? [0] : [0, -height, height];
      return shifts.flatMap((shift) => spots.map(({ x, y }) => ({ x, y: y + below + shift })));
    });
  }

  /** A chance goes above its token and a name below, or else on whichever side has room. */
  addBeside(kind: "chance" | "name" | "prop", text: TextLabel, at: Point, radius: number, id = ""): void {
    const spotsFor = (width: number, height: number) => {
      const { x, y } = this.inPixels(at);
      const [reach, first] = [radius * this.frame.zoom, kind === "chance" ? -1 : 1];
      const [clear, aside] = [reach + height * 0.45, reach + width / 2];
      const onRim = { x, y: y + first * (reach - height * 0.3) };
      const usual = { x, y: y + first * clear };
      const sides = [-1, 1].map((side) => ({ x: x + side * aside, y }));
      if (kind !== "chance") return [usual, { x, y: y - clear }, onRim, ...sides];
      return [usual, { x, y: usual.y - height }, onRim, { x, y: y + clear }, { x, y }, ...sides];
    };
    this.request(kind, text, at, spotsFor, this.tokens.get(id));
  }

  /** Stacked on a token's chance, or else under its name. It slides sideways to stay in `room`, and is never on the token. */
  addDamage(text: TextLabel, at: Point, radius: number, room: Box): void {
    this.request("damage", text, at, (width, height) => {
      const [{ x, y }, { zoom }] = [this.inPixels(at), this.frame];
      const inRoom = clamp(x, room.left * zoom + width / 2, room.right * zoom - width / 2);
      const [across, clear] = [clamp(inRoom, x - width / 2, x + width / 2), radius * zoom + height * 0.45];
      return [-clear - height, clear + height, -clear - 2 * height].map((down) => ({
        x: across,
        y: y + down,
      }));
    });
  }

  draw(): void {
    const { frame, labels } = this;
    const onPlane = ({ x, y }: Point) => ({ x: x * frame.pixel, y: y * frame.pixel });
    const places = placeLabels(labels, [...this.tokens.values()]);
    labels.forEach(({ spots, about, colour }, index) => {
      const place = places[index];
      if (place && !spots.some(({ x, y }) => x === place.x && y === place.y))
        frame.strokeOutlined(line([about, onPlane(place)]), colour, 1);
    });
    labels.forEach(({ sprite }, index) => {
      const place = places[index];
      if (place) frame.drawSprite(sprite, onPlane(place));
    });
  }

  private request(
    kind: Kind,
    text: TextLabel,
    about: Point | undefined,
    spotsFor: (width: number, height: number) => Point[],
    own?: Rect,
  ): void {
    const { frame } = this;
    if (!text.text || !about || !isNear(frame.view, about, 150 * frame.pixel)) return;
    const sprite = frame.spriteOf(text);
    // Bare text has no plate, so the space round its letters is clear too.
    const clear = MARGIN + (text.style === "bare" ? text.size * 0.5 : 0);
    const [width, height] = [sprite.width / frame.ratio - clear, sprite.height / frame.ratio - clear];
    const request = { width, height, spots: spotsFor(width, height), rank: RANKS.indexOf(kind), own };
    this.labels.push({ ...KINDS[kind], ...request, sprite, colour: text.colour, about });
  }

  /** From the plane's origin, not the canvas's, so that panning moves no label against its neighbours. */
  private inPixels({ x, y }: Point): Point {
    return { x: x * this.frame.zoom, y: y * this.frame.zoom };
  }
}
