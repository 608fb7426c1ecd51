import { hexesIn } from "../../../static/src/editor/extent";
import { cellAt, type MapDraft, repainted, withDefaults } from "../../../static/src/editor/map-draft";
import type { Hex, Terrain } from "../../../static/src/net/generated";

export function blank(columns = 8, rows = 6): MapDraft {
  const board = {
    rows: {},
    edges: [],
    labels: [],
    hazards: [],
    metres_per_hex: 2,
    sight_range: 30,
    picture: null,
  };
  return repainted(
    { name: "Yard", starts: [[], []], board: { ...board, orientation: "pointy", theme: "grass" } },
    hexesIn({ left: 0, top: 0, right: columns - 1, bottom: rows - 1 }, "pointy"),
    () => withDefaults(),
  );
}

export function paint(draft: MapDraft, terrain: Terrain, ...hexes: Hex[]): MapDraft {
  return repainted(draft, hexes, (cell) => ({ ...withDefaults(cell), terrain }));
}

export function terrainAt(draft: MapDraft, ...hexes: Hex[]) {
  return hexes.map((hex) => cellAt(draft.board, hex)?.terrain);
}
