// The tool in hand, its settings, and what it does to the hexes that it is given.
import { signal } from "@preact/signals";
import type { Plot } from "../board/board-index";
import { clamp } from "../board/camera";
import { TERRAINS } from "../board/kinds";
import type { EdgeKind, Hex, Terrain } from "../net/generated";
import { extentOf, isInside } from "./extent";
import { type Draft, plotOf, repainted, withStarts } from "./map-draft";

export type Tool =
  | "pan"
  | "terrain"
  | "elevation"
  | "material"
  | "walls"
  | "labels"
  | "starts"
  | "picture"
  | "generate"
  | "map";
export type Shape = "brush" | "line" | "box" | "fill";
/** Null is no hex at all. */
export type Paint = Terrain | null;

export const FURTHEST_LEVEL = 1000;
export const MOST_STARTS = 2000;
export const RADII = [0, 1, 2, 4, 8];
/** In the order of the number keys, 1 to 9 and then 0. */
export const PAINTS: Paint[] = [...TERRAINS, null];

export class Toolbox {
  readonly tool = signal<Tool>("terrain");
  /** On a phone the tool's panel covers much of the map, so it folds away. */
  readonly folded = signal(false);
  readonly shape = signal<Shape>("brush");
  readonly radius = signal(0);
  readonly terrain = signal<Paint>("woods");
  readonly height = signal(2);
  readonly lift = signal<1 | -1 | "level">(1);
  readonly level = signal(1);
  readonly material = signal("");
  readonly edge = signal<EdgeKind | null>("wall");
  readonly room = signal(false);
  readonly side = signal<0 | 1 | null>(0);
  /** The hex whose label is being written. */
  readonly labelling = signal<Hex | null>(null);
  /** Whether the last stroke marked more starting ground than a side may have. */
  readonly overreached = signal(false);

  take(tool: Tool): void {
    this.folded.value = false;
    this.labelling.value = null;
    this.overreached.value = false;
    this.tool.value = tool;
  }

  get paints(): boolean {
    return ["terrain", "elevation", "material", "starts"].includes(this.tool.value);
  }

  /** A fill spreads over the hexes that are alike in this. */
  lookOf(plot: Plot): unknown {
    if (this.tool.value === "elevation") return plot.elevation;
    return this.tool.value === "material" ? `${plot.terrain} ${plot.material}` : plot.terrain;
  }

  apply(draft: Draft, hexes: readonly Hex[]): Draft {
    const [terrain, lift, material] = [this.terrain.value, this.lift.value, this.material.value.trim()];
    switch (this.tool.value) {
      case "terrain": {
        const [extent, { orientation }] = [extentOf(draft.board), draft.board];
        const height = terrain === "building" ? this.height.value : plotOf().height;
        // Painting mends holes, but only resizing makes a map larger.
        const inside = hexes.filter((hex) => isInside(extent, hex, orientation));
        return repainted(draft, inside, (plot) => {
          // What the old cover was made of says nothing of the new.
          const kept = plot?.terrain === terrain ? plot.material : "";
          return terrain ? { ...plotOf(plot), terrain, height, material: kept } : undefined;
        });
      }
      case "elevation": {
        const levelOf = ({ elevation }: Plot) =>
          lift === "level" ? this.level.value : clamp(elevation + lift, -FURTHEST_LEVEL, FURTHEST_LEVEL);
        return repainted(draft, hexes, (plot) => plot && { ...plot, elevation: levelOf(plot) });
      }
      case "material":
        return repainted(draft, hexes, (plot) => plot && { ...plot, material });
      case "starts": {
        const marked = withStarts(draft, hexes, this.side.value);
        if (hexes.length) this.overreached.value = marked.starts.some((side) => side.length > MOST_STARTS);
        return this.overreached.value ? draft : marked;
      }
      default:
        return draft;
    }
  }

  /** Load the brush with what is at a hex. */
  pickUp(plot: Plot): void {
    this.terrain.value = plot.terrain;
    if (plot.terrain === "building") this.height.value = plot.height;
    this.level.value = plot.elevation;
    if (this.tool.value === "elevation") this.lift.value = "level";
    if (this.tool.value === "material") this.material.value = plot.material;
  }
}
