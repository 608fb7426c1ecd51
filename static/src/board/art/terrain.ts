// Paints one tile of the map, from the bottom layer up, in as much detail as its scale can show.

import type { Picture, Terrain } from "../../net/generated";
import type { FullCell } from "../board-index";
import { FOG, faded, lit, NEAR_BLACK } from "../colours";
import { APOTHEM, centreOf, DIRECTIONS, offset } from "../hexes";
import { disc, fill, line, offscreenContext, stroke, transformed } from "../primitives";
import { paintBuildings, paintHeights } from "./buildings";
import { paintDamage } from "./damage";
import { type Decoration, paintDecoration } from "./decorations";
import { paintContours, paintLevels } from "./elevation";
import { HAZARD_LOOKS, lookOf, paintImpassable } from "./hazards";
import { seeded } from "./random";
import { paintRoads, paintWater } from "./roads-and-water";
import { groundColour, terrainColour } from "./themes";
import { grouped, type Spot, type TileArea } from "./tile-area";
import { paintWalls } from "./walls";

// The least zoom at which each kind of detail appears.
export const SHAPES_FROM = 4;
const GRID_FROM = 8;
const TEXTURE_FROM = 13;
const NUMBERS_FROM = 21;

const STANDING: [Terrain, Decoration][] = [
  ["barricade", "barricade"],
  ["woods", "woods"],
  ["smoke", "smoke"],
];

let mottle: HTMLCanvasElement | undefined;

/** Light and dark clouds that repeat without a seam. */
function drawMottle(): HTMLCanvasElement {
  const size = 128;
  const ctx = offscreenContext(size, size);
  const image = ctx.createImageData(size, size);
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
  ctx.putImageData(image, 0, 0);
  return ctx.canvas;
}

function paintMottle(area: TileArea): void {
  mottle ??= drawMottle();
  const pattern = area.ctx.createPattern(mottle, "repeat");
  if (!pattern) return;
  pattern.setTransform(new DOMMatrix().rotate(23).scale(0.21));
  area.ctx.globalAlpha = area.boardIndex.board.theme === "deck" ? 0.45 : 1;
  area.flood(pattern);
  area.ctx.globalAlpha = 1;
}

/** From far away a hex is a few pixels, and a rectangle of one colour is many times quicker. */
function paintFromAfar(area: TileArea): void {
  const { ctx, colours, boardIndex, scale } = area;
  const [across, down] = boardIndex.orientation === "flat" ? [0.75, APOTHEM] : [APOTHEM, 0.75];
  const snapped = (value: number) => Math.round(value * scale + 0.01) / scale;
  const look = ({ cell }: Spot) => `${cell.terrain} ${cell.hazard} ${cell.elevation} ${cell.height}`;
  for (const spots of grouped(area.spots, look).values()) {
    const cell = spots[0]?.cell;
    if (!cell) continue;
    ctx.fillStyle = colourOf(area, cell) ?? groundColour(colours, cell.elevation, boardIndex.elevationRange);
    for (const { x, y } of spots) {
      const [left, top] = [snapped(x - across), snapped(y - down)];
      ctx.fillRect(left, top, snapped(x + across) - left, snapped(y + down) - top);
    }
  }
}

function paintGrid(area: TileArea, colour: string): void {
  const grid = new Path2D();
  for (const spot of area.spots) {
    line(
      [-0.5, 0.5, 1.5, 2.5].map((corner) => offset(spot, area.angle(corner), 1)),
      grid,
    );
  }
  area.ctx.globalAlpha = Math.min(1, area.zoom / 24);
  // A line no wider than a device pixel takes the rasteriser's fast path.
  stroke(area.ctx, grid, colour, Math.max(0.99, Math.floor(area.scale / 40)) / area.scale);
  area.ctx.globalAlpha = 1;
}

function paintHazards(area: TileArea): void {
  const { ctx } = area;
  for (const [look, spots] of grouped(area.of("hazard"), ({ cell }) => lookOf(area.boardIndex.board, cell))) {
    const { floor, colour } = HAZARD_LOOKS[look];
    fill(ctx, area.hexes(spots), floor);
    for (const spot of spots) paintDecoration(area, spot, "hazard");
    ctx.save();
    ctx.clip(area.rim(spots, 0.17, isOtherGround));
    area.flood(lit(colour, -0.12));
    stroke(ctx, area.diagonals(0.42), "#1b1a18", 0.15);
    ctx.restore();
  }
}

function isOtherGround(beyond: FullCell | undefined, { cell }: Spot): boolean {
  return beyond?.terrain !== cell.terrain || beyond.hazard !== cell.hazard;
}

function colourOf({ colours, boardIndex }: TileArea, cell: FullCell): string | null {
  return cell.hazard ? HAZARD_LOOKS[lookOf(boardIndex.board, cell)].glow : terrainColour(colours, cell);
}

function paintTerrain(area: TileArea): void {
  const { ctx, colours, zoom } = area;
  const decorateAll = (terrain: Terrain, decoration: Decoration) => {
    for (const spot of area.of(terrain)) paintDecoration(area, spot, decoration);
  };
  const indoors = area.boardIndex.board.theme === "deck";
  if (zoom >= TEXTURE_FROM) {
    for (const terrain of ["clear", "barricade", "smoke"] as const) decorateAll(terrain, "floor");
  }
  if (!indoors) {
    const undergrowth = new Path2D();
    for (const spot of area.of("woods")) disc(spot, 0.98, undergrowth);
    fill(ctx, undergrowth, faded(colours.leaf, 0.3));
  }
  paintWater(area);
  paintRoads(area);
  paintMottle(area);
  if (zoom >= GRID_FROM) decorateAll("water", "ripples");
  decorateAll("rough", "rubble");
  paintHazards(area);
  paintImpassable(area, false);
  paintContours(area);
  if (zoom >= GRID_FROM) paintGrid(area, colours.grid);
  paintBuildings(area);
  for (const [terrain, decoration] of STANDING) decorateAll(terrain, decoration);
}

/**
 * The picture already shows the terrain, so each hex gets only a small symbol of its terrain in the rules.
 */
function paintOverPicture(area: TileArea, image: HTMLImageElement, { origin, q, r }: Picture): void {
  const { ctx, boardIndex } = area;
  const [stepQ, stepR] = [centreOf([1, 0], boardIndex.orientation), centreOf([0, 1], boardIndex.orientation)];
  const { a, b, c, d, e, f } = new DOMMatrix([stepQ.x, stepQ.y, stepR.x, stepR.y, 0, 0]).multiply(
    new DOMMatrix([...q, ...r, ...origin]).inverse(),
  );
  ctx.save();
  ctx.transform(a, b, c, d, e, f);
  ctx.imageSmoothingQuality = "medium";
  if (Number.isFinite(a)) ctx.drawImage(image, 0, 0);
  ctx.restore();
  if (area.zoom < GRID_FROM) return;
  for (const [colour, spots] of grouped(area.spots, (spot) => colourOf(area, spot.cell))) {
    if (!colour || colour === FOG) continue;
    fill(ctx, area.hexes(spots, 1), faded(colour, 0.16));
    fill(ctx, area.rim(spots, 0.09, isOtherGround), faded(lit(colour, 0.25), 0.7));
  }
  paintImpassable(area, true);
  const hints: [Terrain, Decoration][] = [
    ...STANDING,
    ["rough", "rubble"],
    ["hazard", "hazard"],
    ["water", "ripples"],
  ];
  for (const [terrain, decoration] of hints) {
    for (const spot of area.of(terrain)) {
      transformed(
        ctx,
        { x: spot.x, y: spot.y - 0.5 },
        () => paintDecoration(area, { ...spot, x: 0, y: 0 }, decoration),
        0,
        0.3,
      );
    }
  }
  paintContours(area);
  paintGrid(area, faded(NEAR_BLACK, 0.4));
}

function paintUnexplored(area: TileArea): void {
  const unknown = area.of("unexplored");
  if (!unknown.length) return;
  const isUnknown = (beyond: FullCell | undefined) => beyond?.terrain === "unexplored";
  const shore = area.spots.filter(
    (spot) => !isUnknown(spot.cell) && DIRECTIONS.some((side) => isUnknown(area.beside(spot, side))),
  );
  for (const depth of [0.12, 0.26, 0.42]) fill(area.ctx, area.rim(shore, depth, isUnknown), faded(FOG, 0.25));
  fill(area.ctx, area.hexes(unknown), FOG);
}

/** `image` is the board's picture, once it has loaded. */
export function paintTile(area: TileArea, image: HTMLImageElement | null): void {
  const { ctx, boardIndex, zoom } = area;
  const { picture } = boardIndex.board;
  if (zoom < SHAPES_FROM) paintFromAfar(area);
  else {
    const level = ({ cell }: Spot) => (cell.terrain === "unexplored" ? null : cell.elevation);
    for (const [height, spots] of [...grouped(area.spots, level)].sort(
      ([a], [b]) => (a ?? -1e4) - (b ?? -1e4),
    )) {
      fill(
        ctx,
        area.hexes(spots),
        height === null ? FOG : groundColour(area.colours, height, boardIndex.elevationRange),
      );
    }
  }
  if (area.of("unexplored").length === area.spots.length) return;
  // From here on paint lands only where there is ground, so nothing spills over the edge of the map.
  ctx.globalCompositeOperation = "source-atop";
  if (image && picture) paintOverPicture(area, image, picture);
  else if (zoom >= SHAPES_FROM) paintTerrain(area);
  if (image || zoom >= SHAPES_FROM) paintUnexplored(area);
  ctx.globalCompositeOperation = "source-over";
  paintWalls(area, Boolean(image && picture));
  paintDamage(area);
  if (zoom >= NUMBERS_FROM) {
    paintLevels(area);
    paintHeights(area);
  }
}
