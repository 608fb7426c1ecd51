// What a GM can put on a board, in the order that the table and the map editor offer it.
import type { EdgeKind, Terrain, Theme } from "../net/generated";

export const TERRAINS: Terrain[] = [
  "clear",
  "road",
  "rough",
  "water",
  "hazard",
  "woods",
  "smoke",
  "barricade",
  "building",
  "impassable",
];
export const EDGES: [EdgeKind | null, string][] = [
  ["wall", "Wall"],
  ["door", "Door"],
  ["open_door", "Open door"],
  ["locked_door", "Locked door"],
  ["secret_door", "Secret door"],
  ["window", "Window"],
  [null, "Nothing"],
];
export const THEMES: Theme[] = ["grass", "desert", "snow", "urban", "deck"];
