// Paints one tile of the map, from the ground up, in as much detail as its scale can show.
import type { Picture, Terrain } from "../../net/generated";
import type { Plot } from "../board-index";
import { FOG, faded, INK, lit, WHITE } from "../colours";
import { APOTHEM, centreOf, DIRECTIONS, offset } from "../hexes";
import { disc, fill, line, type Pen, placed, sheet, stroke, write } from "../primitives";
import { paintBuildings, paintHeights } from "./buildings";
import { type Stamp, stampOn } from "./decorations";
import { paintContours, paintLevels } from "./elevation";
import { seeded } from "./random";
import { paintRoads, paintWater } from "./roads-and-water";
import { groundColour, HAZARD, terrainColour } from "./themes";
import { grouped, type Patch, type Spot } from "./tile-area";
import { paintWalls } from "./walls";

// The least zoom at which each kind of detail appears.
const SHAPES_FROM = 4;
const GRID_FROM = 8;
const TEXTURE_FROM = 13;
const NUMBERS_FROM = 21;
const MATERIALS_FROM = 36;

const STANDING: [Terrain, Stamp][] = [
  ["barricade", "barricade"],
  ["woods", "woods"],
  ["smoke", "smoke"],
];

let mottle: HTMLCanvasElement | undefined;

/** Light and dark clouds that repeat without a seam. */
function drawMottle(): HTMLCanvasElement {
  const size = 128;
  const pen = sheet(size, size);
  const image = pen.createImageData(size, size);
  const smooth = (share: number) => share * share * (3 - 2 * share);
  for (let pixel = 0; pixel < size * size; pixel++) {
    let value = 0;
    for (const cell of [32, 16, 8, 4, 2]) {
      const [x, y, cells] = [(pixel % size) / cell, Math.floor(pixel / size) / cell, size / cell];
      const [across, down] = [smooth(x % 1), smooth(y % 1)];
      const at = (dx: number, dy: number) =>
        seeded([Math.floor(x + dx) % cells, Math.floor(y + dy) % cells], cell);
      const row = (dy: number) => at(0, dy) * (1 - across) + at(1, dy) * across;
      value += (row(0) * (1 - down) + row(1) * down - 0.5) * cell ** 0.3;
    }
    image.data.set(value > 0 ? [255, 250, 215, value * 8] : [5, 15, 25, -value * 12], pixel * 4);
  }
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

function paintMottle(patch: Patch): void {
  mottle ??= drawMottle();
  const pattern = patch.pen.createPattern(mottle, "repeat");
  if (!pattern) return;
  pattern.setTransform(new DOMMatrix().rotate(23).scale(0.21));
  patch.pen.globalAlpha = patch.ground.board.theme === "deck" ? 0.45 : 1;
  patch.flood(pattern);
  patch.pen.globalAlpha = 1;
}

/** From far away a hex is a few pixels, and a rectangle of one colour is many times quicker. */
function paintFromAfar(patch: Patch): void {
  const { pen, colours, ground, scale } = patch;
  const [across, down] = ground.orientation === "flat" ? [0.75, APOTHEM] : [APOTHEM, 0.75];
  const snapped = (value: number) => Math.round(value * scale + 0.01) / scale;
  const look = ({ plot }: Spot) => `${plot.terrain} ${plot.elevation} ${plot.height}`;
  for (const spots of grouped(patch.spots, look).values()) {
    const plot = spots[0]?.plot;
    if (!plot) continue;
    pen.fillStyle = terrainColour(colours, plot) ?? groundColour(colours, plot.elevation, ground.relief);
    for (const { x, y } of spots) {
      const [left, top] = [snapped(x - across), snapped(y - down)];
      pen.fillRect(left, top, snapped(x + across) - left, snapped(y + down) - top);
    }
  }
}

function paintGrid(patch: Patch, colour: string): void {
  const grid = new Path2D();
  for (const spot of patch.spots) {
    line(
      [-0.5, 0.5, 1.5, 2.5].map((corner) => offset(spot, patch.angle(corner), 1)),
      grid,
    );
  }
  patch.pen.globalAlpha = Math.min(1, patch.zoom / 24);
  // A line no wider than a device pixel takes the rasteriser's fast path.
  stroke(patch.pen, grid, colour, Math.max(0.99, Math.floor(patch.scale / 40)) / patch.scale);
  patch.pen.globalAlpha = 1;
}

function paintHazards(patch: Patch, floor: string): void {
  const { pen } = patch;
  const spots = patch.of("hazard");
  if (!spots.length) return;
  fill(pen, patch.hexes(spots), floor);
  for (const spot of spots) stampOn(patch, spot, "hazard");
  pen.save();
  pen.clip(patch.rim(spots, 0.17, (beyond) => beyond?.terrain !== "hazard"));
  patch.flood(lit(HAZARD, -0.12));
  stroke(pen, patch.diagonals(0.42), "#1b1a18", 0.15);
  pen.restore();
}

function paintTerrain(patch: Patch): void {
  const { pen, colours, zoom } = patch;
  const stampAll = (terrain: Terrain, stamp: Stamp) => {
    for (const spot of patch.of(terrain)) stampOn(patch, spot, stamp);
  };
  const indoors = patch.ground.board.theme === "deck";
  if (zoom >= TEXTURE_FROM) {
    for (const terrain of ["clear", "barricade", "smoke"] as const) stampAll(terrain, "floor");
  }
  if (!indoors) {
    const undergrowth = new Path2D();
    for (const spot of patch.of("woods")) disc(spot, 0.98, undergrowth);
    fill(pen, undergrowth, faded(colours.leaf, 0.3));
  }
  paintWater(patch);
  paintRoads(patch);
  paintMottle(patch);
  if (zoom >= GRID_FROM) stampAll("water", "ripples");
  stampAll("rough", "rubble");
  paintHazards(patch, "#2b1f1ccc");
  paintContours(patch);
  if (zoom >= GRID_FROM) paintGrid(patch, colours.grid);
  paintBuildings(patch);
  for (const [terrain, stamp] of STANDING) stampAll(terrain, stamp);
}

/** The picture already shows the terrain. A small token of it says what the rules make of each hex. */
function paintOverPicture(patch: Patch, image: HTMLImageElement, { origin, q, r }: Picture): void {
  const { pen, ground } = patch;
  const [stepQ, stepR] = [centreOf([1, 0], ground.orientation), centreOf([0, 1], ground.orientation)];
  const { a, b, c, d, e, f } = new DOMMatrix([stepQ.x, stepQ.y, stepR.x, stepR.y, 0, 0]).multiply(
    new DOMMatrix([...q, ...r, ...origin]).inverse(),
  );
  pen.save();
  pen.transform(a, b, c, d, e, f);
  pen.imageSmoothingQuality = "medium";
  if (Number.isFinite(a)) pen.drawImage(image, 0, 0);
  pen.restore();
  if (patch.zoom < GRID_FROM) return;
  for (const [colour, spots] of grouped(patch.spots, (spot) => terrainColour(patch.colours, spot.plot))) {
    if (!colour || colour === FOG) continue;
    fill(pen, patch.hexes(spots, 1), faded(colour, 0.16));
    const differs = (beyond: Plot | undefined, spot: Spot) => beyond?.terrain !== spot.plot.terrain;
    fill(pen, patch.rim(spots, 0.09, differs), faded(lit(colour, 0.25), 0.7));
  }
  const hints: [Terrain, Stamp][] = [
    ...STANDING,
    ["rough", "rubble"],
    ["hazard", "hazard"],
    ["water", "ripples"],
  ];
  for (const [terrain, stamp] of hints) {
    for (const spot of patch.of(terrain)) {
      placed(
        pen,
        { x: spot.x, y: spot.y - 0.5 },
        () => stampOn(patch, { ...spot, x: 0, y: 0 }, stamp),
        0,
        0.3,
      );
    }
  }
  paintContours(patch);
  paintGrid(patch, faded(INK, 0.4));
}

function paintUnexplored(patch: Patch): void {
  const unknown = patch.of("unexplored");
  if (!unknown.length) return;
  const isUnknown = (beyond: Plot | undefined) => beyond?.terrain === "unexplored";
  const shore = patch.spots.filter(
    (spot) => !isUnknown(spot.plot) && DIRECTIONS.some((side) => isUnknown(patch.beside(spot, side))),
  );
  for (const depth of [0.12, 0.26, 0.42])
    fill(patch.pen, patch.rim(shore, depth, isUnknown), faded(FOG, 0.25));
  fill(patch.pen, patch.hexes(unknown), FOG);
}

function paintMaterials(pen: Pen, { spots, zoom }: Patch): void {
  for (const { x, y, plot } of spots) {
    const text = plot.material.length > 12 ? `${plot.material.slice(0, 11)}…` : plot.material;
    if (text)
      write(pen, text, { x, y: y - 0.52 }, Math.min(0.24, 11 / zoom), faded(WHITE, 0.9), faded(INK, 0.7));
  }
}

/** `image` is the board's picture, once it has loaded. */
export function paintLand(patch: Patch, image: HTMLImageElement | null): void {
  const { pen, ground, zoom } = patch;
  const { picture } = ground.board;
  if (zoom < SHAPES_FROM) paintFromAfar(patch);
  else {
    const level = ({ plot }: Spot) => (plot.terrain === "unexplored" ? null : plot.elevation);
    for (const [height, spots] of [...grouped(patch.spots, level)].sort(
      ([a], [b]) => (a ?? -1e4) - (b ?? -1e4),
    )) {
      fill(
        pen,
        patch.hexes(spots),
        height === null ? FOG : groundColour(patch.colours, height, ground.relief),
      );
    }
  }
  if (patch.of("unexplored").length === patch.spots.length) return;
  // From here on paint lands only where there is ground, so nothing spills over the edge of the map.
  pen.globalCompositeOperation = "source-atop";
  if (image && picture) paintOverPicture(patch, image, picture);
  else if (zoom >= SHAPES_FROM) paintTerrain(patch);
  if (image || zoom >= SHAPES_FROM) paintUnexplored(patch);
  pen.globalCompositeOperation = "source-over";
  paintWalls(patch);
  if (zoom >= NUMBERS_FROM) {
    paintLevels(patch);
    paintHeights(patch);
  }
  if (zoom >= MATERIALS_FROM) paintMaterials(pen, patch);
}
