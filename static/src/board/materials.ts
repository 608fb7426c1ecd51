// Names what cover and buildings are made of, once the map is close enough.
import type { BoardIndex } from "./board-index";
import type { Frame } from "./frame";
import { neighbour } from "./hexes";

const MATERIALS_FROM = 36;
// One of each pair of opposite directions, so that a row of crates is named once.
const EARLIER = [2, 3, 4];

export function addMaterialNames(frame: Frame, boardIndex: BoardIndex): void {
  if (frame.zoom < MATERIALS_FROM) return;
  boardIndex.each(frame.view, 1, (hex, { x, y }, { material }) => {
    if (!material || EARLIER.some((side) => boardIndex.at(neighbour(hex, side))?.material === material))
      return;
    const text = { text: material, colour: "#c3c9d0", size: 10, style: "bare", width: 90 } as const;
    frame.labels.add("material", text, [{ x, y: y - 0.52 }]);
  });
}
