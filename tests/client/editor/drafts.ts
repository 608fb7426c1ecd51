import { hexesIn } from "../../../static/src/editor/extent";
import { type Draft, plotAt, plotOf, repainted } from "../../../static/src/editor/map-draft";
import type { Hex, Terrain } from "../../../static/src/net/generated";

export function blank(columns = 8, rows = 6): Draft {
  const board = { rows: {}, edges: [], labels: [], metres_per_hex: 2, sight_range: 30, picture: null };
  return repainted(
    { name: "Yard", starts: [[], []], board: { ...board, orientation: "pointy", theme: "grass" } },
    hexesIn({ left: 0, top: 0, right: columns - 1, bottom: rows - 1 }, "pointy"),
    () => plotOf(),
  );
}

export function paint(draft: Draft, terrain: Terrain, ...hexes: Hex[]): Draft {
  return repainted(draft, hexes, (plot) => ({ ...plotOf(plot), terrain }));
}

export function terrainAt(draft: Draft, ...hexes: Hex[]) {
  return hexes.map((hex) => plotAt(draft.board, hex)?.terrain);
}
