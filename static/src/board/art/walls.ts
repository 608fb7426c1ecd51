// Walls and doors. A door's state shows in its shape as well as its colour.

import type { Edge, EdgeKind } from "../../net/generated";
import { isNear } from "../board-index";
import { NEAR_BLACK } from "../colours";
import { isLocked } from "../doors";
import { APOTHEM, angleOf, centreOf, endsOf, type Orientation, offset } from "../hexes";
import {
  type Context2D,
  disc,
  drawIcon,
  fill,
  line,
  ORIGIN,
  roundedRect,
  stroke,
  transformed,
} from "../primitives";
import { paintSecretDoor, paintWindow, SECRET } from "./openings";
import { SHADOW, SHADOW_ANGLE, type TileArea } from "./tile-area";

const WALL = "#cdd2d6";

/** The doorway runs along the y axis. */
function paintDoor(ctx: Context2D, kind: EdgeKind): void {
  const leaf = (path: Path2D, colour: string) => {
    stroke(ctx, path, NEAR_BLACK, 0.08);
    fill(ctx, path, colour);
  };
  if (kind === "window") paintWindow(ctx);
  else if (kind === "secret_door") paintSecretDoor(ctx);
  else if (kind === "open_door") {
    stroke(
      ctx,
      line([
        { x: 0, y: -0.4 },
        { x: 0, y: 0.4 },
      ]),
      "#8fe0a8",
      0.05,
      [0.09, 0.07],
    );
    for (const y of [-0.36, 0.36]) leaf(roundedRect({ x: 0.19, y }, 0.38, 0.09), "#8fe0a8");
  } else {
    leaf(roundedRect(ORIGIN, 0.24, 0.8), kind === "door" ? "#e2a74a" : "#e0604e");
    stroke(
      ctx,
      line([
        { x: -0.12, y: 0 },
        { x: 0.12, y: 0 },
      ]),
      NEAR_BLACK,
      0.035,
    );
  }
  for (const y of [-0.47, 0.47]) leaf(roundedRect({ x: 0, y }, 0.26, 0.17, 0.03), WALL);
}

/** A picture has walls of its own, so over one only doors and windows are drawn unless the board says otherwise. */
export function paintWalls(area: TileArea, isOverPicture: boolean): void {
  const { ctx, boardIndex } = area;
  const hidesWalls = isOverPicture && !boardIndex.board.walls_shown;
  const edges = boardIndex.board.edges.filter(
    (edge) =>
      !(hidesWalls && edge.kind === "wall") &&
      isNear(area.box, centreOf(edge.at, boardIndex.orientation), 1.6),
  );
  if (!edges.length) return;
  const walls = new Path2D();
  for (const { at, direction, kind } of edges) {
    if (kind === "wall") line(endsOf(at, direction, boardIndex.orientation), walls);
  }
  transformed(ctx, offset(ORIGIN, SHADOW_ANGLE, 0.13), () => stroke(ctx, walls, SHADOW, 0.32));
  stroke(ctx, walls, NEAR_BLACK, 0.25);
  stroke(ctx, walls, WALL, Math.max(0.15, 1 / area.zoom));
  for (const edge of edges) if (edge.kind !== "wall") paintOpening(ctx, edge, boardIndex.orientation);
}

/** A door or a window, in its place. */
export function paintOpening(ctx: Context2D, edge: Edge, orientation: Orientation): void {
  const { at, direction, kind } = edge;
  const angle = angleOf(direction, orientation);
  const middle = offset(centreOf(at, orientation), angle, APOTHEM);
  transformed(ctx, middle, () => paintDoor(ctx, kind), angle);
  if (kind !== "locked_door" && kind !== "secret_door") return;
  fill(ctx, disc(middle, 0.24), NEAR_BLACK);
  drawIcon(
    ctx,
    isLocked(edge) ? "lock" : "hidden",
    middle,
    0.32,
    kind === "secret_door" ? SECRET : "#ffd9d2",
    3,
  );
}
