// What lies over the terrain: darkness, pools of light, and the grey of ground that is only remembered.
import type { BoardIndex, Box } from "../board-index";
import { clamp } from "../camera";
import { FOG, faded } from "../colours";
import { inRegion } from "../hexes";
import { outlineOf, regionHexes } from "../outlines";
import { type Context2D, offscreenContext } from "../primitives";
import type { BoardContents } from "../renderer";
import { blender } from "./blending";
import { LightLevels } from "./levels";

/** Light is worked out once for a square of this many pixels, and stretched smoothly. */
const STEP = 4;
/** How far from a tile a hex can change its light. */
const BLENDED_WITHIN = 3;
/** Beyond this width, a box has more hexes to list than samples to paint. */
const WIDEST_SUMMARY = 56;
const HATCH_PIXELS = 8;
const NIGHT = [5, 8, 18];
const LAMPLIGHT = [255, 196, 120];
const GLARE = [255, 160, 64];
const MEMORY = [62, 74, 98];

/** How much of the terrain the darkness covers where it is unlit, and where it is only remembered. */
const DARKNESS = { dim: 0.46, dark: 0.58, remembered: 0.64 };
/** The GM has to read all of the map. */
const DARKNESS_FOR_GM = { dim: 0.32, dark: 0.5 };

type Inputs = Pick<BoardContents, "board" | "visible" | "light" | "seesAll">;

let hatch: HTMLCanvasElement | undefined;
let samples: Context2D | undefined;

function drawHatch(): HTMLCanvasElement {
  const ctx = offscreenContext(HATCH_PIXELS, HATCH_PIXELS);
  ctx.fillStyle = FOG;
  for (let x = 0; x < HATCH_PIXELS; x++) ctx.fillRect(x, HATCH_PIXELS - 1 - x, 1, 1);
  return ctx.canvas;
}

function ramp(value: number, from: number, to: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** It never changes, so a tile that has been painted by one is good for as long as it is in use. */
export class Shade {
  private readonly unseen: Path2D | null;
  private readonly levels: LightLevels | null;

  /** The last one again if it still holds. Null when there is neither fog nor darkness. */
  static of(inputs: Inputs, boardIndex: BoardIndex, last: Shade | null): Shade | null {
    if (!inputs.visible && !inputs.light) return null;
    return last?.holdsFor(inputs) ? last : new Shade(inputs, boardIndex);
  }

  private constructor(
    private readonly inputs: Inputs,
    private readonly boardIndex: BoardIndex,
  ) {
    const { board, visible, light, seesAll } = inputs;
    this.unseen = visible && outlineOf(regionHexes(visible), board.orientation, 0);
    this.unseen?.rect(-1e5, -1e5, 2e5, 2e5);
    const sources = light ? [...light.lamps.filter(({ on }) => on), ...light.carried] : [];
    this.levels = light ? new LightLevels(boardIndex, sources, light.lit, seesAll ? null : visible) : null;
  }

  /**
   * All that the light in a box depends on but its terrain, so that a move repaints only the tiles round it.
   * Null where any change may matter, or repainting is cheap.
   */
  summaryOf(box: Box): string | null {
    const { board, visible, light, seesAll } = this.inputs;
    const lit = light?.lit;
    if (!lit || !this.levels || box.right - box.left > WIDEST_SUMMARY) return null;
    let hexes = "";
    this.boardIndex.each(box, BLENDED_WITHIN, (hex) => {
      hexes += Number(inRegion(lit, hex)) + 2 * Number(!visible || inRegion(visible, hex));
    });
    return JSON.stringify([board.lighting, seesAll, this.levels.sourcesNear(box), hexes]);
  }

  /** Copy a tile of `terrain` that shows this `box` of the plane, and shade it. */
  paint(ctx: Context2D, terrain: HTMLCanvasElement, box: Box): void {
    const { width } = terrain;
    const scale = width / (box.right - box.left);
    ctx.save();
    ctx.clearRect(0, 0, width, width);
    ctx.drawImage(terrain, 0, 0);
    if (this.levels) this.paintLight(ctx, this.levels, box, width);
    if (this.unseen) {
      ctx.setTransform(scale, 0, 0, scale, -box.left * scale, -box.top * scale);
      this.paintUnseen(ctx, this.unseen, scale);
      ctx.resetTransform();
    }
    // Blending also paints where there was nothing, beyond the edge of the map.
    ctx.globalAlpha = 1;
    ctx.globalCompositeOperation = "destination-in";
    ctx.drawImage(terrain, 0, 0);
    ctx.restore();
  }

  private holdsFor({ board, visible, light, seesAll }: Inputs): boolean {
    const last = this.inputs;
    const isSameBoard = light ? board === last.board : board.orientation === last.board.orientation;
    return isSameBoard && visible === last.visible && light === last.light && seesAll === last.seesAll;
  }

  private paintUnseen(ctx: Context2D, unseen: Path2D, scale: number): void {
    const { light, seesAll } = this.inputs;
    const cover = (how: GlobalCompositeOperation, paint: string | CanvasPattern) => {
      ctx.globalCompositeOperation = how;
      ctx.fillStyle = paint;
      ctx.fill(unseen, "evenodd");
    };
    // Unexplored ground has the colour of the fog, so none of this changes it.
    if (!light && !seesAll) cover("color", FOG);
    if (!light) cover("source-over", faded(FOG, seesAll ? 0.4 : 0.58));
    hatch ??= drawHatch();
    const pattern = ctx.createPattern(hatch, "repeat");
    if (!pattern) return;
    pattern.setTransform(new DOMMatrix().scale(1 / scale));
    ctx.globalAlpha = light && seesAll ? 0.7 : 0.5;
    cover("darken", pattern);
  }

  private paintLight(ctx: Context2D, levels: LightLevels, box: Box, width: number): void {
    const { board, seesAll } = this.inputs;
    // One more on every side, so that stretching leaves no seam between tiles.
    const count = width / STEP + 2;
    samples ??= offscreenContext(count, count);
    const gap = (box.right - box.left) / (count - 2);
    const blendAt = blender(levels.within(box), board.orientation, gap);
    const unlit = (seesAll ? DARKNESS_FOR_GM : DARKNESS)[board.lighting === "dim" ? "dim" : "dark"];
    const grey = new Layer(count, "color", MEMORY);
    const glow = new Layer(count, "overlay", LAMPLIGHT);
    const glare = new Layer(count, "screen", GLARE);
    const dark = new Layer(count, "source-over", NIGHT);
    for (let index = 0; index < count * count; index++) {
      const column = index % count;
      const row = (index - column) / count;
      const blend = blendAt({ x: box.left + (column - 0.5) * gap, y: box.top + (row - 0.5) * gap });
      const seen = ramp(blend.seen, 0.3, 0.9);
      const inSight = unlit * (1 - ramp(blend.brightness, 0.03, 0.8));
      const darkness = DARKNESS.remembered + (inSight - DARKNESS.remembered) * seen;
      grey.set(index, 1 - seen * (0.55 + 0.45 * ramp(blend.brightness, 0, 0.5)));
      glow.set(index, 0.6 * blend.brightness * seen);
      glare.set(index, 0.26 * blend.brightness ** 2 * seen);
      dark.set(index, 1 - (1 - darkness) * ramp(blend.explored, 0.4, 0.9));
    }
    for (const layer of [grey, glow, glare, dark]) {
      if (layer.isEmpty) continue;
      samples.putImageData(layer.image, 0, 0);
      ctx.globalCompositeOperation = layer.how;
      ctx.drawImage(samples.canvas, -STEP, -STEP, count * STEP, count * STEP);
    }
  }
}

/** One colour, more or less opaque at each sample. */
class Layer {
  readonly image: ImageData;
  isEmpty = true;

  constructor(
    count: number,
    readonly how: GlobalCompositeOperation,
    colour: number[],
  ) {
    this.image = new ImageData(count, count);
    const [pixel = 0] = new Uint32Array(Uint8Array.of(...colour, 0).buffer);
    new Uint32Array(this.image.data.buffer).fill(pixel);
  }

  set(index: number, opacity: number): void {
    this.image.data[index * 4 + 3] = opacity * 255;
    this.isEmpty &&= opacity < 0.004;
  }
}
