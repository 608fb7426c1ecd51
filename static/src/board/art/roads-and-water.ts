// Terrain that flows from hex to hex: rivers and lakes, roads and squares.
import type { Hex, Terrain } from "../../net/generated";
import { faded, lit, mix, WHITE } from "../colours";
import { centreOf, DIRECTIONS, hexKey, neighbour, type Point, wrapped } from "../hexes";
import { disc, fill, line, polygon, stroke } from "../primitives";
import { randomFor, scattered } from "./random";
import { OVERHANG, type TileArea } from "./tile-area";

/** `lanes` are the stretches one hex wide, `banks` the borders of wider parts, and `areas` their insides. */
interface Network {
  lanes: Path2D;
  banks: Path2D;
  areas: Path2D;
}

/** A dash longer than any lane draws a solid line with square ends. */
const UNBROKEN = [100];

const halfway = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** A bridge is a road hex with water on two separate sides. The water is drawn as flowing under it. */
function bridgesNear({ boardIndex, box }: TileArea): Hex[] {
  const bridges: Hex[] = [];
  boardIndex.each(box, OVERHANG + 3.5, (hex, _, cell) => {
    if (cell.terrain !== "road") return;
    const wet = (side: number) => boardIndex.at(neighbour(hex, side))?.terrain === "water";
    if (DIRECTIONS.filter((side) => wet(side) && !wet(side + 1)).length > 1) bridges.push(hex);
  });
  return bridges;
}

/** `straighten` pulls a bend towards its neighbours: at 0.25 a zigzag of hexes runs straight. */
function networkOf(area: TileArea, terrain: Terrain, straighten: number, wander: number): Network {
  const { boardIndex } = area;
  const bridges = new Set(terrain === "water" ? bridgesNear(area).map(hexKey) : []);
  const terrainAt = (hex: Hex) =>
    bridges.size && bridges.has(hexKey(hex)) ? terrain : (boardIndex.at(hex)?.terrain ?? "unexplored");
  const linksOf = (hex: Hex): number[] => {
    const terrains = DIRECTIONS.map((side) => terrainAt(neighbour(hex, side)));
    const links = DIRECTIONS.filter((side) => terrains[side] === terrain);
    const isOpen = (side: number) => [terrain, "unexplored"].includes(terrains[wrapped(side)] ?? "");
    // A road or river continues past the edge of the known map, instead of stopping in a round end.
    const runsOn = (side: number) =>
      (links.length === 1 && links[0] === wrapped(side + 3)) ||
      (terrain === "water" &&
        ((isOpen(side + 1) && isOpen(side - 1)) ||
          (links.length === 2 && terrains[wrapped(side + 3)] === terrain)));
    return DIRECTIONS.filter(
      (side) => terrains[side] === terrain || (terrains[side] === "unexplored" && runsOn(side)),
    );
  };
  const nodeOf = (hex: Hex): Point => {
    const node = centreOf(hex, boardIndex.orientation);
    if (terrainAt(hex) !== terrain) return node;
    const links = linksOf(hex);
    for (const side of links.length === 2 ? links : []) {
      node.x += Math.cos(area.angle(side)) * Math.sqrt(3) * straighten;
      node.y += Math.sin(area.angle(side)) * Math.sqrt(3) * straighten;
    }
    return wander ? scattered(randomFor(hex), node, wander) : node;
  };
  const network = { lanes: new Path2D(), banks: new Path2D(), areas: new Path2D() };
  for (const spot of bridges.size
    ? area.spots.filter(({ hex }) => terrainAt(hex) === terrain)
    : area.of(terrain)) {
    const links = linksOf(spot.hex);
    const linked = (side: number) => links.includes(wrapped(side));
    const node = nodeOf(spot.hex);
    const beyond = (side: number) => nodeOf(neighbour(spot.hex, side));
    const [first = 0, second = 0] = links;
    if (!links.length) disc(node, 0.03, network.banks);
    // Small coves keep a shore from running ruler-straight.
    const random = randomFor(spot.hex);
    for (const side of wander && area.zoom >= 10 ? links : []) {
      if (!linked(side + 1) || !linked(side - 1))
        line([node, scattered(random, halfway(node, halfway(node, beyond(side))), 0.24)], network.banks);
    }
    if (links.length === 2 && !linked(first + 1) && !linked(first - 1)) {
      const [from, to] = [halfway(node, beyond(first)), halfway(node, beyond(second))];
      network.lanes.moveTo(from.x, from.y);
      network.lanes.quadraticCurveTo(node.x, node.y, to.x, to.y);
      continue;
    }
    for (const side of links) {
      const flanks = Number(linked(side + 1)) + Number(linked(side - 1));
      if (linked(side + 1)) polygon([node, beyond(side), beyond(side + 1)], network.areas);
      if (flanks < 2) line([node, halfway(node, beyond(side))], flanks ? network.banks : network.lanes);
    }
  }
  return network;
}

function paintNetwork(
  { ctx }: TileArea,
  { lanes, banks, areas }: Network,
  layers: [width: number, colour: string][],
): void {
  const borders = new Path2D(lanes);
  borders.addPath(banks);
  for (const [width, colour] of layers) stroke(ctx, borders, colour, width);
  fill(ctx, areas, ctx.strokeStyle);
}

export function paintWater(area: TileArea): void {
  if (!area.of("water").length) return;
  const { shore, shallows, depths } = area.colours;
  const built = ["deck", "urban"].includes(area.boardIndex.board.theme);
  const network = networkOf(area, "water", 0.1, built ? 0 : 0.11);
  const depth = (share: number) => mix(shallows, depths, share);
  paintNetwork(area, network, [
    [1.84, shore],
    [1.62, built ? lit(depths, -0.5) : mix(shallows, WHITE, 0.4)],
    [1.53, shallows],
    [1.3, depth(0.25)],
    [1.04, depth(0.5)],
    [0.66, depth(0.72)],
  ]);
}

export function paintRoads(area: TileArea): void {
  if (!area.of("road").length) return;
  const { road, verge } = area.colours;
  const { theme } = area.boardIndex.board;
  const network = networkOf(area, "road", 0.25, 0);
  paintNetwork(area, network, [
    [1.44, verge],
    [1.26, lit(road, -0.12)],
    [1.14, road],
  ]);
  if (theme === "urban" || theme === "deck") {
    stroke(area.ctx, network.lanes, faded(theme === "deck" ? "#6fd3e6" : "#d9c98a", 0.55), 0.06, [0.42, 0.4]);
  } else {
    // Two ruts are drawn as a wide dark line with its middle painted over.
    stroke(area.ctx, network.lanes, lit(road, -0.08), 0.66, UNBROKEN);
    stroke(area.ctx, network.lanes, road, 0.36, UNBROKEN);
  }
}
