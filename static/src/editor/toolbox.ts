// The selected tool, its settings, and what it does to the hexes that it is given.

import { signal } from "@preact/signals";
import type { FullCell } from "../board/board-index";
import { clamp } from "../board/camera";
import { USUAL_DOOR } from "../board/doors";
import { TERRAINS } from "../board/kinds";
import type { HexSide } from "../board/wall-stroke";
import type { EdgeKind, Hazard, Hex, Terrain } from "../net/generated";
import { extentOf, isInside } from "./extent";
import { type EdgeDetails, type MapDraft, repainted, withBoard, withDefaults, withStarts } from "./map-draft";

export type EditorTool =
  | "pan"
  | "terrain"
  | "elevation"
  | "material"
  | "walls"
  | "labels"
  | "light"
  | "pins"
  | "starts"
  | "picture"
  | "generate"
  | "map";
export type DrawShape = "brush" | "line" | "box" | "fill";
/** Null removes the hex. */
export type TerrainPaint = Terrain | null;

export const FURTHEST_LEVEL = 1000;
export const MOST_STARTS = 2000;
export const RADII = [0, 1, 2, 4, 8];
export const PAINTS: TerrainPaint[] = [...TERRAINS, null];
/** The key for each of the paints. */
export const PAINT_KEYS = "123456789x0";

export class EditorToolbox {
  readonly tool = signal<EditorTool>("terrain");
  /** On a phone the tool's panel covers much of the map, so it folds away. */
  readonly folded = signal(false);
  readonly shape = signal<DrawShape>("brush");
  readonly radius = signal(0);
  readonly terrain = signal<TerrainPaint>("woods");
  readonly height = signal(2);
  /** The name of a kind of hazard, or empty for the usual one. */
  readonly hazard = signal("");
  readonly elevationChange = signal<1 | -1 | "level">(1);
  readonly level = signal(1);
  readonly material = signal("");
  readonly edge = signal<EdgeKind | null>("wall");
  readonly door = signal(USUAL_DOOR);
  /** What else the Walls tool gives an edge, such as its material. */
  readonly edgeDetails = signal<EdgeDetails>({});
  /** What a click on the map does, for a tool whose panel says so with `useMapClick`. */
  onClick: ((place: HexSide) => void) | null = null;
  readonly room = signal(false);
  readonly side = signal<0 | 1 | null>(0);
  /** The hex whose label is being written. */
  readonly labelling = signal<Hex | null>(null);
  /** Whether the last stroke marked more starting ground than a side may have. */
  readonly tooManyStarts = signal(false);

  constructor(private readonly readyMadeHazards: readonly Hazard[] = []) {}

  select(tool: EditorTool): void {
    this.folded.value = false;
    this.labelling.value = null;
    this.tooManyStarts.value = false;
    this.tool.value = tool;
  }

  get paints(): boolean {
    return ["terrain", "elevation", "material", "starts"].includes(this.tool.value);
  }

  /** A fill spreads over the hexes for which this gives the same value. */
  fillKeyOf(cell: FullCell): unknown {
    if (this.tool.value === "elevation") return cell.elevation;
    return `${cell.terrain} ${this.tool.value === "material" ? cell.material : cell.hazard}`;
  }

  apply(draft: MapDraft, hexes: readonly Hex[]): MapDraft {
    const [terrain, elevationChange, material] = [
      this.terrain.value,
      this.elevationChange.value,
      this.material.value.trim(),
    ];
    switch (this.tool.value) {
      case "terrain": {
        const [extent, { orientation }] = [extentOf(draft.board), draft.board];
        const height = terrain === "building" ? this.height.value : withDefaults().height;
        // Painting mends holes, but only resizing makes a map larger.
        const inside = hexes.filter((hex) => isInside(extent, hex, orientation));
        const kinds = terrain === "hazard" ? [...draft.board.hazards, ...this.readyMadeHazards] : [];
        const kind = kinds.find(({ name }) => name === this.hazard.value);
        const painted = repainted(draft, inside, (cell) => {
          // A hex keeps its material only if its terrain stays the same.
          const kept = cell?.terrain === terrain ? cell.material : "";
          return terrain
            ? { ...withDefaults(cell), terrain, height, material: kept, hazard: kind?.name ?? "" }
            : undefined;
        });
        // The map takes its own copy of a ready-made kind.
        const { hazards } = painted.board;
        return kind && painted !== draft && !hazards.includes(kind)
          ? withBoard(painted, { hazards: [...hazards, kind] })
          : painted;
      }
      case "elevation": {
        const levelOf = ({ elevation }: FullCell) =>
          elevationChange === "level"
            ? this.level.value
            : clamp(elevation + elevationChange, -FURTHEST_LEVEL, FURTHEST_LEVEL);
        return repainted(draft, hexes, (cell) => cell && { ...cell, elevation: levelOf(cell) });
      }
      case "material":
        return repainted(draft, hexes, (cell) => cell && { ...cell, material });
      case "starts": {
        const marked = withStarts(draft, hexes, this.side.value);
        if (hexes.length) this.tooManyStarts.value = marked.starts.some((side) => side.length > MOST_STARTS);
        return this.tooManyStarts.value ? draft : marked;
      }
      default:
        return draft;
    }
  }

  /** Copy a cell's values into the brush's settings. */
  sample(cell: FullCell): void {
    this.terrain.value = cell.terrain;
    if (cell.terrain === "hazard") this.hazard.value = cell.hazard;
    if (cell.terrain === "building") this.height.value = cell.height;
    this.level.value = cell.elevation;
    if (this.tool.value === "elevation") this.elevationChange.value = "level";
    if (this.tool.value === "material") this.material.value = cell.material;
  }
}
