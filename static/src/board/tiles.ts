// The map as cached square tiles, painted a few in each frame at exactly the scale on show.
// While they are missing, the tiles of the last scale stand in, and behind those a coarse copy of the whole map.
import type { Hex } from "../net/generated";
import { paintTile, SHAPES_FROM } from "./art/terrain";
import { OVERHANG, TileArea } from "./art/tile-area";
import { type BoardIndex, type Box, boxRound } from "./board-index";
import { centreOf } from "./hexes";
import { Shade } from "./light/shade";
import { type Context2D, offscreenContext } from "./primitives";
import type { BoardContents } from "./renderer";

const SIZE = 256;
/** Tiles kept beyond those on and round the screen. Each takes 256 kB, or twice that under fog. */
const SPARE_TILES = 96;
const OVERVIEW_PIXELS = 700;
/** A map that fits the overview at this scale has few enough hexes to be painted there with their shapes. */
const SMALL_MAP_SCALE = 12;
/** A hex's art depends on its neighbours and theirs, since roads are smoothed. */
const INFLUENCE = OVERHANG + 3.5;

interface Tile {
  terrain: Context2D;
  stale: boolean;
  /**
   * The terrain with fog and light over it. It is kept separately, so that a change of sight does not repaint terrain.
   */
  dimmed?: { ctx: Context2D; by: Shade | null; summary?: string | null };
}

type Place = [column: number, row: number];

function placesIn(box: Box, scale: number): Place[] {
  const index = (value: number) => Math.floor((value * scale) / SIZE);
  const places: Place[] = [];
  for (let row = index(box.top); row <= index(box.bottom); row++) {
    for (let column = index(box.left); column <= index(box.right); column++) places.push([column, row]);
  }
  return places;
}

class Layer {
  readonly tiles = new Map<string, Tile>();

  constructor(
    readonly scale: number,
    readonly zoom: number,
  ) {}

  at(place: Place): Tile | undefined {
    return this.tiles.get(String(place));
  }

  needs(place: Place): boolean {
    return this.at(place)?.stale ?? true;
  }

  /** Keep `count` tiles: those at `wanted`, and then the ones wanted most lately. */
  trim(wanted: Place[], count: number): void {
    for (const key of wanted.map(String)) {
      const tile = this.tiles.get(key);
      if (tile && this.tiles.delete(key)) this.tiles.set(key, tile);
    }
    for (const key of this.tiles.keys()) if (this.tiles.size > count) this.tiles.delete(key);
  }
}

/** How the plane lies on the canvas: `scale`, `x` and `y` are in device pixels. */
export interface CanvasTransform {
  view: Box;
  scale: number;
  x: number;
  y: number;
}

export class Tiles {
  private boardIndex: BoardIndex | null = null;
  private image: HTMLImageElement | null = null;
  private shade: Shade | null = null;
  private overview = new Layer(1, 1);
  private sharp = new Layer(1, 1);
  private previous: Layer | null = null;
  private readonly scratch = offscreenContext(1, 1);

  show(boardIndex: BoardIndex, contents: BoardContents, image: HTMLImageElement | null): void {
    const before = this.boardIndex;
    const turned = boardIndex.orientation !== before?.orientation;
    this.shade = Shade.of(contents, boardIndex, this.shade);
    if (turned || JSON.stringify(boardIndex.box) !== JSON.stringify(before?.box)) {
      const { left, top, right, bottom } = boardIndex.box;
      const fit = OVERVIEW_PIXELS / Math.max(right - left, bottom - top);
      const scale = Math.min(fit, fit >= SMALL_MAP_SCALE ? SMALL_MAP_SCALE : SHAPES_FROM - 0.1);
      this.overview = new Layer(scale, Math.min(scale, SHAPES_FROM));
      this.sharp = new Layer(this.sharp.scale, this.sharp.zoom);
      this.previous = null;
    } else if (before && (boardIndex !== before || image !== this.image)) {
      this.invalidate(boardIndex, image === this.image ? boardIndex.changesSince(before) : null);
    }
    [this.boardIndex, this.image] = [boardIndex, image];
  }

  /** Paint from now on at this scale. Until it is called, a zoom only stretches the tiles. */
  setScale(scale: number, zoom: number): void {
    if (scale === this.sharp.scale && zoom === this.sharp.zoom) return;
    if (this.sharp.tiles.size) this.previous = this.sharp;
    this.sharp = new Layer(scale, zoom);
  }

  /** Paint missing tiles for about `budget` ms, from the middle of the screen out. Says whether any remain. */
  prepare({ view, scale }: CanvasTransform, budget: number): { changed: boolean; unfinished: boolean } {
    const { sharp } = this;
    if (scale !== sharp.scale) return { changed: false, unfinished: false };
    const deadline = performance.now() + budget;
    const wanted = this.placesOf(sharp, view, SIZE / scale);
    const onScreen = new Set(this.placesOf(sharp, view).map(String));
    const [x, y] = [((view.left + view.right) * scale) / 2, ((view.top + view.bottom) * scale) / 2];
    const urgency = (place: Place) =>
      Math.hypot((place[0] + 0.5) * SIZE - x, (place[1] + 0.5) * SIZE - y) +
      (onScreen.has(String(place)) ? 0 : 1e5);
    const queue = wanted.filter((place) => sharp.needs(place)).sort((a, b) => urgency(b) - urgency(a));
    let changed = false;
    for (let place = queue.pop(); place; place = queue.pop()) {
      // Browsers defer canvas work until its result is used. Using it now makes the time budget accurate.
      this.scratch.clearRect(0, 0, 1, 1);
      this.scratch.drawImage(this.imageOf(sharp, place, this.paint(sharp, place)), 0, 0);
      changed ||= onScreen.has(String(place));
      if (performance.now() > deadline || !onScreen.has(String(place))) break;
    }
    sharp.trim(wanted, wanted.length + SPARE_TILES);
    return { changed, unfinished: queue.length > 0 };
  }

  draw(ctx: Context2D, transform: CanvasTransform): void {
    const { sharp, previous, overview } = this;
    const places = this.placesOf(sharp, transform.view);
    const gaps = places.filter((place) => !sharp.at(place));
    if (gaps.length) {
      ctx.save();
      ctx.beginPath();
      for (const place of gaps) ctx.rect(...rectOf(sharp, place, transform));
      ctx.clip();
      if (!previous || this.placesOf(previous, transform.view).some((place) => !previous.at(place))) {
        for (const place of this.placesOf(overview, transform.view))
          if (overview.needs(place)) this.paint(overview, place);
        this.copy(ctx, overview, transform);
      }
      if (previous) this.copy(ctx, previous, transform);
      ctx.restore();
    } else this.previous = null;
    this.copy(ctx, sharp, transform);
  }

  private copy(ctx: Context2D, layer: Layer, transform: CanvasTransform): void {
    for (const place of this.placesOf(layer, transform.view)) {
      const tile = layer.at(place);
      if (tile) ctx.drawImage(this.imageOf(layer, place, tile), ...rectOf(layer, place, transform));
    }
  }

  private placesOf(layer: Layer, view: Box, margin = 0): Place[] {
    if (!this.boardIndex) return [];
    const map = this.boardIndex.box;
    const box = {
      left: Math.max(view.left - margin, map.left - 0.3),
      top: Math.max(view.top - margin, map.top - 0.3),
      right: Math.min(view.right + margin, map.right + 0.3),
      bottom: Math.min(view.bottom + margin, map.bottom + 0.3),
    };
    return placesIn(box, layer.scale);
  }

  private invalidate(boardIndex: BoardIndex, hexes: Hex[] | null): void {
    this.previous = null;
    for (const layer of [this.overview, this.sharp]) {
      const outdated =
        hexes && hexes.length < 4000
          ? hexes
              .flatMap((hex) =>
                placesIn(boxRound([centreOf(hex, boardIndex.orientation)], INFLUENCE), layer.scale),
              )
              .map((place) => layer.at(place))
          : layer.tiles.values();
      for (const tile of outdated) if (tile) tile.stale = true;
    }
  }

  private paint(layer: Layer, place: Place): Tile {
    const { scale, zoom } = layer;
    const tile = layer.at(place) ?? { terrain: offscreenContext(SIZE, SIZE), stale: true };
    const box = boxOf(layer, place);
    tile.terrain.clearRect(0, 0, SIZE, SIZE);
    tile.terrain.save();
    tile.terrain.setTransform(scale, 0, 0, scale, -place[0] * SIZE, -place[1] * SIZE);
    if (this.boardIndex) paintTile(new TileArea(tile.terrain, this.boardIndex, box, scale, zoom), this.image);
    tile.terrain.restore();
    tile.stale = false;
    if (tile.dimmed) tile.dimmed.by = null;
    layer.tiles.set(String(place), tile);
    return tile;
  }

  private imageOf(layer: Layer, place: Place, tile: Tile): HTMLCanvasElement {
    if (!this.shade) return tile.terrain.canvas;
    tile.dimmed ??= { ctx: offscreenContext(SIZE, SIZE), by: null };
    const { ctx, by } = tile.dimmed;
    if (by !== this.shade) {
      const box = boxOf(layer, place);
      const summary = this.shade.summaryOf(box);
      if (!by || summary === null || summary !== tile.dimmed.summary)
        this.shade.paint(ctx, tile.terrain.canvas, box);
      tile.dimmed = { ctx, by: this.shade, summary };
    }
    return ctx.canvas;
  }
}

/** The part of the plane that a tile shows. */
function boxOf({ scale }: Layer, [column, row]: Place): Box {
  const [left, top, span] = [(column * SIZE) / scale, (row * SIZE) / scale, SIZE / scale];
  return { left, top, right: left + span, bottom: top + span };
}

/** Where a tile goes on the canvas. Whole pixels leave no seams. */
function rectOf(
  layer: Layer,
  [column, row]: Place,
  { scale, x, y }: CanvasTransform,
): [number, number, number, number] {
  const edge = (index: number) => Math.round((index * SIZE * scale) / layer.scale);
  return [edge(column) + x, edge(row) + y, edge(column + 1) - edge(column), edge(row + 1) - edge(row)];
}
