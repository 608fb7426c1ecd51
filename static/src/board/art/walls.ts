// Walls and doors. A door's state shows in its shape as well as its colour.
import type { EdgeKind } from "../../net/generated";
import { isNear } from "../board-index";
import { INK } from "../colours";
import { APOTHEM, centreOf, endsOf, offset } from "../hexes";
import { disc, drawIcon, fill, line, ORIGIN, type Pen, placed, slab, stroke } from "../primitives";
import { type Patch, SHADOW, SHADOW_ANGLE } from "./tile-area";

const WALL = "#cdd2d6";

/** The doorway runs along the y axis. */
function paintDoor(pen: Pen, kind: EdgeKind): void {
  const leaf = (path: Path2D, colour: string) => {
    stroke(pen, path, INK, 0.08);
    fill(pen, path, colour);
  };
  if (kind === "open_door") {
    stroke(
      pen,
      line([
        { x: 0, y: -0.4 },
        { x: 0, y: 0.4 },
      ]),
      "#8fe0a8",
      0.05,
      [0.09, 0.07],
    );
    for (const y of [-0.36, 0.36]) leaf(slab({ x: 0.19, y }, 0.38, 0.09), "#8fe0a8");
  } else {
    leaf(slab(ORIGIN, 0.24, 0.8), kind === "door" ? "#e2a74a" : "#e0604e");
    stroke(
      pen,
      line([
        { x: -0.12, y: 0 },
        { x: 0.12, y: 0 },
      ]),
      INK,
      0.035,
    );
  }
  for (const y of [-0.47, 0.47]) leaf(slab({ x: 0, y }, 0.26, 0.17, 0.03), WALL);
}

export function paintWalls(patch: Patch): void {
  const { pen, ground } = patch;
  const edges = ground.board.edges.filter((edge) =>
    isNear(patch.box, centreOf(edge.at, ground.orientation), 1.6),
  );
  if (!edges.length) return;
  const walls = new Path2D();
  for (const { at, direction, kind } of edges) {
    if (kind === "wall") line(endsOf(at, direction, ground.orientation), walls);
  }
  placed(pen, offset(ORIGIN, SHADOW_ANGLE, 0.13), () => stroke(pen, walls, SHADOW, 0.32));
  stroke(pen, walls, INK, 0.25);
  stroke(pen, walls, WALL, Math.max(0.15, 1 / patch.zoom));
  for (const { at, direction, kind } of edges) {
    if (kind === "wall") continue;
    const middle = offset(centreOf(at, ground.orientation), patch.angle(direction), APOTHEM);
    placed(pen, middle, () => paintDoor(pen, kind), patch.angle(direction));
    if (kind !== "locked_door") continue;
    fill(pen, disc(middle, 0.24), INK);
    drawIcon(pen, "lock", middle, 0.32, "#ffd9d2", 3);
  }
}
