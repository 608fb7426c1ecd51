// The colours of each theme. They are muted, so that tokens and overlays are the brightest things on the map.

import type { Terrain, Theme } from "../../net/generated";
import type { ElevationRange, FullCell } from "../board-index";
import { FOG, lit, mix } from "../colours";

export interface Colours {
  ground: string;
  low: string;
  high: string;
  grid: string;
  road: string;
  verge: string;
  shore: string;
  shallows: string;
  depths: string;
  scree: string;
  rock: string;
  leaf: string;
  sunlitLeaf: string;
  /** Chosen by height, so that buildings side by side are told apart. */
  roofs: readonly string[];
}

export const THEMES: Record<Theme, Colours> = {
  grass: {
    ground: "#5f7d4b",
    low: "#34523f",
    high: "#b4b27c",
    grid: "#0d1a0f4a",
    road: "#a08e6a",
    verge: "#6f6a48",
    shore: "#8f8d62",
    shallows: "#4f93a0",
    depths: "#27587f",
    scree: "#77734f",
    rock: "#8f9088",
    leaf: "#27522f",
    sunlitLeaf: "#6da04e",
    roofs: ["#6d7884", "#a2694f", "#8b5a4c", "#74808a", "#93856f"],
  },
  desert: {
    ground: "#b39468",
    low: "#7c5b45",
    high: "#e6d3a4",
    grid: "#3a241038",
    road: "#7d6c59",
    verge: "#9a805d",
    shore: "#8a8756",
    shallows: "#55a8a2",
    depths: "#256a85",
    scree: "#96734f",
    rock: "#9d7a5e",
    leaf: "#3c5a2d",
    sunlitLeaf: "#8ba74c",
    roofs: ["#b9a07e", "#cbb48f", "#b58763", "#a79b88"],
  },
  snow: {
    ground: "#b7c5d3",
    low: "#748ba8",
    high: "#f1f5f8",
    grid: "#22364f33",
    road: "#76808c",
    verge: "#9dabba",
    shore: "#dbe7ee",
    shallows: "#6ba3bf",
    depths: "#284e74",
    scree: "#97a3b1",
    rock: "#6e7783",
    leaf: "#1f4440",
    sunlitLeaf: "#cfe2e2",
    roofs: ["#5d6b7b", "#7c6660", "#66788a", "#85909c"],
  },
  urban: {
    ground: "#72767a",
    low: "#41474f",
    high: "#b5b3a9",
    grid: "#0b101738",
    road: "#373b42",
    verge: "#979995",
    shore: "#9a9b95",
    shallows: "#43808c",
    depths: "#234a63",
    scree: "#655f59",
    rock: "#96918a",
    leaf: "#2a5034",
    sunlitLeaf: "#6b9a55",
    roofs: ["#566272", "#85756a", "#8a6053", "#5d6f78", "#8b8b85"],
  },
  deck: {
    ground: "#394452",
    low: "#1d2530",
    high: "#8794a2",
    grid: "#070b1080",
    road: "#2a323d",
    verge: "#667384",
    shore: "#788696",
    shallows: "#2f9ea3",
    depths: "#155468",
    scree: "#32373e",
    rock: "#78818c",
    leaf: "#23603e",
    sunlitLeaf: "#7cc866",
    roofs: ["#707d8e", "#7d8088", "#687a90", "#767c92"],
  },
};

export const IMPASSABLE = "#12151a";

export function groundColour(colours: Colours, level: number, { base, spread }: ElevationRange): string {
  const rise = (level - base) / spread;
  return mix(colours.ground, rise < 0 ? colours.low : colours.high, Math.abs(rise) ** 0.85 * 0.85);
}

export function roofColour({ roofs, rock }: Colours, cell: FullCell): string {
  return roofs[cell.height % roofs.length] ?? rock;
}

/** One colour that stands for a terrain, from far away or over a picture. Clear ground has none. */
export function terrainColour(colours: Colours, cell: FullCell): string | null {
  const byTerrain: Record<Terrain, () => string | null> = {
    impassable: () => IMPASSABLE,
    clear: () => null,
    road: () => colours.road,
    rough: () => colours.scree,
    water: () => mix(colours.shallows, colours.depths, 0.6),
    hazard: () => "#b06a2a",
    woods: () => mix(colours.leaf, colours.sunlitLeaf, 0.2),
    smoke: () => "#a9adb2",
    barricade: () => lit("#a8946a", -0.15),
    building: () => roofColour(colours, cell),
    unexplored: () => FOG,
  };
  return byTerrain[cell.terrain]();
}
