// Draws zones with who holds them, and the marks on the units and props that an objective names.
import type { Icon, MissionView, ObjectiveView, Zone, ZoneStatus } from "../net/generated";
import { faded, NEAR_BLACK } from "./colours";
import type { Frame } from "./frame";
import { middleOf, type Point } from "./hexes";
import { edgeWidth, hatch, visibleOutlineOf } from "./overlays";
import { disc, drawIcon, fill, stroke } from "./primitives";
import type { BoardContents, MissionMarks } from "./renderer";
import { sideColour } from "./sides";

const MARKS: Record<string, Icon> = { destroy: "target", protect: "shield" };
const DASHES: Record<Zone["kind"], number[]> = {
  objective: [12, 4, 3, 4],
  deployment: [7, 6],
  entry: [2, 5],
};

const UNNAMED: Record<Zone["kind"], string> = { objective: "", deployment: "Deployment", entry: "Entry" };

export function marksOf({ objectives }: MissionView): MissionMarks {
  const open = objectives.filter(({ status }) => status === "open");
  const marked = (ids: (objective: ObjectiveView) => string[]) =>
    new Map(open.flatMap((each) => ids(each).map((id) => [id, MARKS[each.kind] ?? "flag"] as const)));
  return {
    zones: new Map(objectives.flatMap(({ zones }) => zones.map((zone) => [zone.id, zone] as const))),
    units: marked(({ units }) => units),
    props: marked(({ props }) => props),
  };
}

/** Who is in a zone and what is known of it, in a word or two. */
export function zoneStanding({ holder, contested, true: isTrue }: ZoneStatus): string {
  const words = [isTrue !== null && (isTrue ? "true" : "decoy"), contested ? "contested" : holder];
  return words.filter(Boolean).join(", ");
}

function colourOf({ palette }: Frame, zone: Zone, status?: ZoneStatus): string {
  if (zone.kind !== "objective" && zone.side) return sideColour(zone.side);
  if (status?.holder && !status.contested) return sideColour(status.holder);
  return status?.true === false ? palette.tones.neutral : palette.tones.warn;
}

/** A zone that is held has a solid edge, and a contested one is hatched. */
export function drawZone(frame: Frame, zone: Zone, status?: ZoneStatus): void {
  const path = visibleOutlineOf(frame, zone.hexes);
  if (!path) return;
  const [colour, isHeld] = [colourOf(frame, zone, status), Boolean(status?.holder && !status.contested)];
  fill(frame.ctx, path, faded(colour, isHeld ? 0.28 : 0.18));
  if (status?.contested) hatch(frame, path, colour);
  // The dark line is unbroken, so that the edge shows on ground of the zone's own colour.
  const width = edgeWidth(frame) + (zone.kind === "objective" ? 1 : 0.4);
  stroke(frame.ctx, path, faded(NEAR_BLACK, 0.7), (width + 3) * frame.pixel);
  frame.strokeOutlined(path, colour, width, isHeld ? [] : DASHES[zone.kind]);
  if (zone.kind === "objective")
    drawIcon(frame.ctx, "flag", middleOf(zone.hexes, frame.orientation), 0.8, faded(colour, 0.85));
}

/** On the zone's upper edge, clear of the units inside, or else on its lower edge or in its middle. */
function namePlaces(frame: Frame, { hexes }: Zone): Point[] {
  const { x, y } = middleOf(hexes, frame.orientation);
  const column = hexes.map((hex) => frame.centre(hex)).filter((at) => Math.abs(at.x - x) < 1.6);
  const heights = column.length ? column.map((at) => at.y) : [y];
  return [Math.min(...heights) - 1, Math.max(...heights) + 1, y].map((height) => ({ x, y: height }));
}

/** A side may deploy on the very zone that it has to hold, so objectives come last, and lie on top. */
export function inDrawingOrder(zones: readonly Zone[]): Zone[] {
  return zones.toSorted((a, b) => Number(a.kind === "objective") - Number(b.kind === "objective"));
}

export function drawZoneNames(frame: Frame, { zones, mission }: BoardContents): void {
  for (const zone of inDrawingOrder(zones).reverse()) {
    const status = mission?.zones.get(zone.id);
    if (frame.zoom < (status ? 4 : 9) || !visibleOutlineOf(frame, zone.hexes)) continue;
    const text = [zone.label || UNNAMED[zone.kind], status && zoneStanding(status)]
      .filter(Boolean)
      .join(": ");
    frame.labels.add(
      "zone",
      { text, colour: colourOf(frame, zone, status), size: 11, style: status ? "tag" : "plate" },
      namePlaces(frame, zone),
    );
  }
}

export function drawMissionMark(frame: Frame, icon: Icon | undefined, at: Point): void {
  if (!icon) return;
  const [radius, colour] = [Math.max(0.27, 7 * frame.pixel), frame.palette.tones.warn];
  fill(frame.ctx, disc(at, radius), colour);
  stroke(frame.ctx, disc(at, radius), NEAR_BLACK, radius * 0.18);
  drawIcon(frame.ctx, icon, at, radius * 1.35, NEAR_BLACK, 2.8);
}
