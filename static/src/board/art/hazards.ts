// Ground that harms or that cannot be walked on. Each look has its own symbol as well as its colour.
import {
  CircleDashed,
  Flame,
  FlaskConical,
  type IconNode,
  Radiation,
  Snowflake,
  TriangleAlert,
  Wind,
  Zap,
} from "lucide";
import type { Board, Cell, Hazard } from "../../net/generated";
import { faded, lit, NEAR_BLACK } from "../colours";
import { type Context2D, cornersOf, drawIcon, fill, line, ORIGIN, stroke } from "../primitives";
import { IMPASSABLE } from "./themes";
import type { TileArea } from "./tile-area";

export type HazardLook = NonNullable<Hazard["look"]>;

export const HAZARD_LOOKS: Record<
  HazardLook,
  { icon: IconNode; colour: string; glow: string; floor: string }
> = {
  warning: { icon: TriangleAlert, colour: "#e0b030", glow: "#d9531e", floor: "#2b1f1ccc" },
  fire: { icon: Flame, colour: "#ff9a3c", glow: "#f0431a", floor: "#47170dd9" },
  acid: { icon: FlaskConical, colour: "#b4e84a", glow: "#76c41f", floor: "#21380fd9" },
  radiation: { icon: Radiation, colour: "#f0e94a", glow: "#b9c42a", floor: "#34330fb3" },
  vacuum: { icon: CircleDashed, colour: "#a79cf5", glow: "#3d3590", floor: "#0b0a22d9" },
  electric: { icon: Zap, colour: "#6cc8ff", glow: "#2a86e0", floor: "#0f2238cc" },
  cold: { icon: Snowflake, colour: "#eefbff", glow: "#d5f3ff", floor: "#5f9fbdcc" },
  gas: { icon: Wind, colour: "#e0a6ee", glow: "#b266c7", floor: "#3a1f4499" },
};

export function lookOf(board: Board, cell: Cell): HazardLook {
  return (cell.hazard && board.hazards.find(({ name }) => name === cell.hazard)?.look) || "warning";
}

export function paintHazardSymbol(ctx: Context2D, look: HazardLook): void {
  const { icon, colour } = HAZARD_LOOKS[look];
  drawIcon(ctx, icon, ORIGIN, 0.64, faded(NEAR_BLACK, 0.5), 4.5);
  drawIcon(ctx, icon, ORIGIN, 0.64, colour);
}

/** A drop into darkness, with a lit lip. Over a picture it has only its crosses. */
export function paintImpassable(area: TileArea, isOverPicture: boolean): void {
  const { ctx, colours } = area;
  const spots = area.of("impassable");
  if (!spots.length) return;
  const rim = (depth: number) => area.rim(spots, depth, (beyond) => beyond?.terrain !== "impassable");
  if (!isOverPicture) {
    fill(ctx, area.hexes(spots), IMPASSABLE);
    for (const depth of [0.52, 0.36, 0.2]) fill(ctx, rim(depth), faded(lit(colours.rock, -0.35), 0.35));
    fill(ctx, rim(0.07), lit(colours.rock, 0.1));
  }
  const crosses = new Path2D();
  for (const spot of spots) {
    const ends = cornersOf(spot, 4, 0.22, Math.PI / 4);
    for (const first of [0, 1])
      line(
        ends.filter((_, index) => index % 2 === first),
        crosses,
      );
  }
  if (isOverPicture) stroke(ctx, crosses, faded(NEAR_BLACK, 0.5), 0.13);
  stroke(ctx, crosses, faded("#c9d0d8", isOverPicture ? 0.8 : 0.4), 0.06);
}
