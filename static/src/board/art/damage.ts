// Cracks and scorching on scenery that has been damaged.
import type { Hex } from "../../net/generated";
import { isNear } from "../board-index";
import { faded, NEAR_BLACK } from "../colours";
import { APOTHEM, centreOf, offset, type Point } from "../hexes";
import { disc, fill, line, stroke, TAU } from "../primitives";
import { randomFor } from "./random";
import type { TileArea } from "./tile-area";

const CRACK = "#ffb066";
const ARMS = 5;

function paintCracks({ ctx }: TileArea, middle: Point, radius: number, seed: Hex): void {
  const random = randomFor(seed);
  const cracks = new Path2D();
  for (let arm = 0; arm < ARMS; arm++) {
    const angle = ((arm + random() * 0.7) / ARMS) * TAU;
    const length = radius * (0.55 + random() * 0.55);
    const bends = [0.3, 0.55, 0.8].map((part, index) =>
      offset(middle, angle + (index % 2 ? -1 : 1) * (0.15 + random() * 0.25), length * part),
    );
    line([middle, ...bends, offset(middle, angle, length)], cracks);
  }
  fill(ctx, disc(middle, radius * 0.6), faded(NEAR_BLACK, 0.45));
  stroke(ctx, cracks, NEAR_BLACK, 0.085);
  stroke(ctx, cracks, CRACK, 0.03);
}

export function paintDamage(area: TileArea): void {
  const { board, orientation } = area.boardIndex;
  for (const spot of area.spots) if (spot.cell.damage) paintCracks(area, spot, 0.55, spot.hex);
  for (const { at, direction, damage } of board.edges) {
    if (!damage || !isNear(area.box, centreOf(at, orientation), 1.6)) continue;
    const middle = offset(centreOf(at, orientation), area.angle(direction), APOTHEM);
    paintCracks(area, middle, 0.34, [at[0] * 6 + direction, at[1]]);
  }
}
