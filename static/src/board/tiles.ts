// The map as cached square tiles, painted a few in each frame at exactly the scale on show.
// While they are missing, the tiles of the last scale stand in, and behind those a coarse copy of the whole map.
import type { Hex, Region } from "../net/generated";
import { paintLand } from "./art/terrain";
import { OVERHANG, Patch } from "./art/tile-area";
import { type Box, boxRound, type Ground } from "./board-index";
import { FOG, faded } from "./colours";
import { centreOf } from "./hexes";
import { hexesOf, outlineOf } from "./outlines";
import { type Pen, sheet } from "./primitives";

const SIZE = 256;
/** Tiles kept beyond those on and round the screen. Each takes 256 kB, or twice that under fog. */
const SPARE_TILES = 96;
const OVERVIEW_PIXELS = 700;
/** A hex's art depends on its neighbours and theirs, since roads are smoothed. */
const INFLUENCE = OVERHANG + 3.5;

interface Tile {
  land: Pen;
  stale: boolean;
  /** The land with the fog on it, kept apart so that a step does not repaint the terrain. */
  dimmed?: { pen: Pen; by: Path2D | null };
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
export interface Framing {
  view: Box;
  scale: number;
  x: number;
  y: number;
}

export class Tiles {
  private ground: Ground | null = null;
  private image: HTMLImageElement | null = null;
  private visible: Region | null = null;
  private unseen: Path2D | null = null;
  private overview = new Layer(1, 1);
  private sharp = new Layer(1, 1);
  private previous: Layer | null = null;
  private readonly scratch = sheet(1, 1);

  show(ground: Ground, visible: Region | null, image: HTMLImageElement | null): void {
    const before = this.ground;
    const turned = ground.orientation !== before?.orientation;
    if (visible !== this.visible || turned) {
      this.unseen = visible && outlineOf(hexesOf(visible), ground.orientation, 0);
      this.unseen?.rect(-1e5, -1e5, 2e5, 2e5);
    }
    if (turned || JSON.stringify(ground.box) !== JSON.stringify(before?.box)) {
      const { left, top, right, bottom } = ground.box;
      const scale = Math.min(3.9, OVERVIEW_PIXELS / Math.max(right - left, bottom - top));
      this.overview = new Layer(scale, scale);
      this.sharp = new Layer(this.sharp.scale, this.sharp.zoom);
      this.previous = null;
    } else if (before && (ground !== before || image !== this.image)) {
      this.spoil(ground, image === this.image ? ground.changesSince(before) : null);
    }
    [this.ground, this.visible, this.image] = [ground, visible, image];
  }

  /** Paint from now on at this scale. Until it is called, a zoom only stretches the tiles. */
  settle(scale: number, zoom: number): void {
    if (scale === this.sharp.scale && zoom === this.sharp.zoom) return;
    if (this.sharp.tiles.size) this.previous = this.sharp;
    this.sharp = new Layer(scale, zoom);
  }

  /** Paint missing tiles for about `budget` ms, from the middle of the screen out. Says whether any remain. */
  prepare({ view, scale }: Framing, budget: number): { changed: boolean; unfinished: boolean } {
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
      // Canvas work is put off until its result is used, so use it now: the clock then tells the truth.
      this.scratch.clearRect(0, 0, 1, 1);
      this.scratch.drawImage(this.faceOf(sharp, place, this.paint(sharp, place)), 0, 0);
      changed ||= onScreen.has(String(place));
      if (performance.now() > deadline || !onScreen.has(String(place))) break;
    }
    sharp.trim(wanted, wanted.length + SPARE_TILES);
    return { changed, unfinished: queue.length > 0 };
  }

  draw(pen: Pen, framing: Framing): void {
    const { sharp, previous, overview } = this;
    const places = this.placesOf(sharp, framing.view);
    const gaps = places.filter((place) => !sharp.at(place));
    if (gaps.length) {
      pen.save();
      pen.beginPath();
      for (const place of gaps) pen.rect(...frameOf(sharp, place, framing));
      pen.clip();
      if (!previous || this.placesOf(previous, framing.view).some((place) => !previous.at(place))) {
        for (const place of this.placesOf(overview, framing.view))
          if (overview.needs(place)) this.paint(overview, place);
        this.copy(pen, overview, framing);
      }
      if (previous) this.copy(pen, previous, framing);
      pen.restore();
    } else this.previous = null;
    this.copy(pen, sharp, framing);
  }

  private copy(pen: Pen, layer: Layer, framing: Framing): void {
    for (const place of this.placesOf(layer, framing.view)) {
      const tile = layer.at(place);
      if (tile) pen.drawImage(this.faceOf(layer, place, tile), ...frameOf(layer, place, framing));
    }
  }

  private placesOf(layer: Layer, view: Box, margin = 0): Place[] {
    if (!this.ground) return [];
    const map = this.ground.box;
    const box = {
      left: Math.max(view.left - margin, map.left - 0.3),
      top: Math.max(view.top - margin, map.top - 0.3),
      right: Math.min(view.right + margin, map.right + 0.3),
      bottom: Math.min(view.bottom + margin, map.bottom + 0.3),
    };
    return placesIn(box, layer.scale);
  }

  private spoil(ground: Ground, hexes: Hex[] | null): void {
    this.previous = null;
    for (const layer of [this.overview, this.sharp]) {
      const spoilt =
        hexes && hexes.length < 4000
          ? hexes
              .flatMap((hex) =>
                placesIn(boxRound([centreOf(hex, ground.orientation)], INFLUENCE), layer.scale),
              )
              .map((place) => layer.at(place))
          : layer.tiles.values();
      for (const tile of spoilt) if (tile) tile.stale = true;
    }
  }

  private paint(layer: Layer, place: Place): Tile {
    const { scale, zoom } = layer;
    const tile = layer.at(place) ?? { land: sheet(SIZE, SIZE), stale: true };
    const [left, top, span] = [(place[0] * SIZE) / scale, (place[1] * SIZE) / scale, SIZE / scale];
    const box = { left, top, right: left + span, bottom: top + span };
    tile.land.clearRect(0, 0, SIZE, SIZE);
    tile.land.save();
    tile.land.setTransform(scale, 0, 0, scale, -place[0] * SIZE, -place[1] * SIZE);
    if (this.ground) paintLand(new Patch(tile.land, this.ground, box, scale, zoom), this.image);
    tile.land.restore();
    tile.stale = false;
    if (tile.dimmed) tile.dimmed.by = null;
    layer.tiles.set(String(place), tile);
    return tile;
  }

  private faceOf({ scale }: Layer, [column, row]: Place, tile: Tile): HTMLCanvasElement {
    if (!this.unseen) return tile.land.canvas;
    tile.dimmed ??= { pen: sheet(SIZE, SIZE), by: null };
    const { pen, by } = tile.dimmed;
    if (by !== this.unseen) {
      pen.clearRect(0, 0, SIZE, SIZE);
      pen.drawImage(tile.land.canvas, 0, 0);
      pen.save();
      pen.setTransform(scale, 0, 0, scale, -column * SIZE, -row * SIZE);
      pen.globalCompositeOperation = "source-atop";
      pen.fillStyle = faded(FOG, 0.48);
      pen.fill(this.unseen, "evenodd");
      pen.restore();
      tile.dimmed.by = this.unseen;
    }
    return pen.canvas;
  }
}

/** Where a tile goes on the canvas. Whole pixels leave no seams. */
function frameOf(
  layer: Layer,
  [column, row]: Place,
  { scale, x, y }: Framing,
): [number, number, number, number] {
  const edge = (index: number) => Math.round((index * SIZE * scale) / layer.scale);
  return [edge(column) + x, edge(row) + y, edge(column + 1) - edge(column), edge(row + 1) - edge(row)];
}
