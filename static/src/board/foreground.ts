// Everything that lies on the terrain, in the order that it is drawn.
import type { Ghost, Hex, ItemView, UnitView } from "../net/generated";
import { grouped } from "./art/tile-area";
import { isNear } from "./board-index";
import { clamp } from "./camera";
import { faded, INK, WHITE } from "./colours";
import { drawDrawing } from "./drawings";
import type { Frame } from "./frame";
import { distance, hexKey, middleOf, offset, type Point } from "./hexes";
import {
  drawLine,
  drawLineLabel,
  drawOverlay,
  drawOverlayMarks,
  drawPath,
  drawPointers,
  drawZone,
  shapeOf,
} from "./overlays";
import type { Pictures } from "./pictures";
import { disc, drawIcon, fill, ORIGIN, placed, polygon, slab, stroke, write } from "./primitives";
import type { Marks, Stage } from "./renderer";
import { sideLook } from "./sides";
import { radiusOf, reachOf } from "./token-layout";
import { ringOf, type TokenStyle, tokenOf } from "./tokens";

const NAMES_FROM = 33;
const TURN = "#ffe08a";

export interface Scene {
  stage: Stage;
  marks: Marks;
  /** From the bottom up, as they should look at this moment. */
  units: readonly UnitView[];
  /** Where the units that are still walking have got to. */
  walkers: ReadonlyMap<string, Hex>;
  style: TokenStyle;
  pictures: Pictures;
}

/** `shift` is how far the token is from where its unit stands. */
interface Piece {
  unit: UnitView;
  at: Point;
  shift: Point;
}

function piecesOf(frame: Frame, { units, walkers }: Scene): Piece[] {
  const pieces = units.map((unit) => {
    const [walking, home] = [frame.centre(walkers.get(unit.id) ?? unit.at), frame.centre(unit.at)];
    const shift = { x: walking.x - home.x, y: walking.y - home.y };
    const { x, y } = middleOf(unit.hexes, frame.orientation);
    return { unit, shift, at: { x: x + shift.x, y: y + shift.y } };
  });
  return pieces.filter(({ unit, at }) => isNear(frame.view, at, radiusOf(unit.hexes) * 2 + 1));
}

function drawToken(frame: Frame, { style, pictures }: Scene, unit: UnitView, at: Point, alpha: number): void {
  // From far away tokens are larger than life, or they could not be found.
  const enlarged = Math.max(1, 4 / (radiusOf(unit.hexes) * style.zoom));
  const [sprite, scale] = tokenOf(unit, pictures.get(unit.picture), {
    ...style,
    scale: style.scale * enlarged,
  });
  frame.pen.globalAlpha = alpha;
  frame.copy(sprite, at, (frame.scale / scale) * enlarged);
  frame.pen.globalAlpha = 1;
}

function drawGhost(frame: Frame, { name, side, hexes }: Ghost): void {
  const [at, radius, look] = [middleOf(hexes, frame.orientation), radiusOf(hexes), sideLook(side)];
  if (!isNear(frame.view, at, radius + 1)) return;
  const ring = ringOf(look, at, radius * 0.88, frame.orientation);
  fill(frame.pen, ring, faded(INK, 0.45));
  stroke(frame.pen, ring, faded(look.colour, 0.8), 0.08, [0.16, 0.12]);
  write(frame.pen, "?", at, radius, faded(look.colour, 0.9));
  if (frame.zoom >= NAMES_FROM) drawName(frame, name, at, hexes, "#9aa4b0");
}

/** Items lie in a corner of their hex, where a token does not cover them. */
function drawItems(frame: Frame, items: ItemView[]): void {
  const [first] = items;
  if (!first || frame.zoom < 8) return;
  const at = offset(frame.centre(first.at), 0.75, 0.62);
  if (!isNear(frame.view, at, 1)) return;
  fill(frame.pen, slab(at, 0.52, 0.52, 0.12), faded(INK, 0.9));
  stroke(frame.pen, slab(at, 0.52, 0.52, 0.12), TURN, 0.035);
  drawIcon(frame.pen, first.icon, at, 0.36, TURN);
  if (items.length > 1) write(frame.pen, String(items.length), offset(at, -0.7, 0.34), 0.28, WHITE, INK);
}

function drawName(frame: Frame, text: string, at: Point, hexes: Hex[], colour: string): void {
  const width = Math.round((frame.zoom * radiusOf(hexes) * 2.4) / 10) * 10 + 10;
  const size = frame.zoom > 55 ? 13 : 11;
  frame.chip(
    { text, colour, size, style: "plate", width },
    at,
    (radiusOf(hexes) + 0.1) * frame.zoom + size * 0.8,
  );
}

function topOf(frame: Frame, { unit, at }: Piece): Point {
  return { x: at.x, y: at.y - reachOf(unit.hexes, -Math.PI / 2, frame.orientation) };
}

function drawTurnGlow({ pen, pixel }: Frame, { unit, at }: Piece): void {
  const radius = Math.max(radiusOf(unit.hexes) * (unit.hexes.length > 1 ? 1.9 : 1.75), 14 * pixel);
  const glow = pen.createRadialGradient(at.x, at.y, radius * 0.55, at.x, at.y, radius);
  glow.addColorStop(0, faded(TURN, 0.9));
  glow.addColorStop(1, faded(TURN, 0));
  fill(pen, disc(at, radius), glow);
}

function drawTurnArrow(frame: Frame, piece: Piece, lift: number): void {
  const arrow = polygon([
    { x: 0, y: -2 - lift },
    { x: -8, y: -13 - lift },
    { x: 8, y: -13 - lift },
  ]);
  const draw = () => {
    stroke(frame.pen, arrow, INK, 3.5);
    fill(frame.pen, arrow, TURN);
  };
  placed(frame.pen, topOf(frame, piece), draw, 0, frame.pixel);
}

function drawSelection(frame: Frame, { unit, shift }: Piece): void {
  const shape = shapeOf(frame, unit.hexes);
  if (!shape) return;
  placed(frame.pen, shift, () => {
    fill(frame.pen, shape, faded(WHITE, 0.22));
    frame.trace(shape, WHITE, clamp(frame.zoom / 11, 1.5, 3));
  });
}

export function drawScene(frame: Frame, scene: Scene): void {
  const { stage, marks, walkers } = scene;
  const pieces = piecesOf(frame, scene);
  const overlays = marks.overlays ?? [];
  const active = pieces.find(({ unit }) => unit.id === stage.active);
  const tags = grouped(marks.tags ?? [], (tag) => tag.unit);

  for (const zone of stage.zones) drawZone(frame, zone);
  for (const unit of frame.zoom >= 8 ? scene.units : []) {
    for (const aura of walkers.has(unit.id) ? [] : unit.auras) drawOverlay(frame, aura, true);
  }
  for (const overlay of overlays) drawOverlay(frame, overlay);
  for (const { at, text } of frame.zoom >= 7 ? stage.board.labels : []) {
    // A place name gives way to the figures that an overlay writes there.
    if (overlays.some(({ mark, hexes }) => mark && hexes.some((hex) => distance(hex, at) <= 1))) continue;
    const size = Math.round(clamp(frame.zoom * 0.45, 11, 16));
    frame.chip({ text, colour: "#f0e9d2", size, style: "bare" }, frame.centre(at));
  }
  for (const overlay of overlays) drawOverlayMarks(frame, overlay);
  for (const drawing of marks.drawings ?? []) drawDrawing(frame, drawing);
  for (const ghost of stage.ghosts) drawGhost(frame, ghost);
  if (active) drawTurnGlow(frame, active);
  for (const piece of pieces) if (marks.selected?.includes(piece.unit.id)) drawSelection(frame, piece);
  drawPointers(frame, marks);

  for (const { unit, at } of pieces)
    drawToken(frame, scene, unit, at, unit.secrets?.hidden || unit.defeated ? 0.72 : 1);
  for (const items of grouped(stage.items, (item) => hexKey(item.at)).values()) drawItems(frame, items);
  const model = scene.units.find((unit) => unit.id === marks.phantom?.unit);
  if (model && marks.phantom) {
    const { hexes, facing } = marks.phantom;
    const phantom = { ...model, hexes, at: hexes[0] ?? model.at, facing: facing ?? model.facing };
    drawToken(frame, scene, phantom, hexes.length ? middleOf(hexes, frame.orientation) : ORIGIN, 0.62);
  }
  for (const { unit, at } of frame.zoom >= NAMES_FROM ? pieces : []) {
    if (!unit.defeated && unit.name.length > 2) drawName(frame, unit.name, at, unit.hexes, "#e6ebf1");
  }

  for (const line of marks.lines ?? []) drawLine(frame, line);
  if (active) drawTurnArrow(frame, active, (tags.get(active.unit.id)?.length ?? 0) * 23);
  const taken: Point[] = [];
  for (const piece of tags.size ? pieces : []) {
    const worn = tags.get(piece.unit.id) ?? [];
    // Above a token is the best place, unless the tag would cover another, or sit on a neighbour and seem theirs.
    const above = topOf(frame, piece);
    const crowded =
      worn.length > 0 &&
      (pieces.some(({ at }) => at.y < above.y && Math.hypot(at.x - above.x, at.y - above.y) < 1.5) ||
        taken.some(
          ({ x, y }) => Math.abs(x - above.x) * frame.zoom < 44 && Math.abs(y - above.y) * frame.zoom < 18,
        ));
    if (worn.length && !crowded) taken.push(above);
    worn.forEach(({ text, tone }, row) => {
      frame.chip(
        { text, colour: frame.palette.tones[tone], size: crowded ? 11 : 13, style: "tag" },
        crowded ? piece.at : above,
        crowded ? -3 - row * 19 : -9 - row * 23,
      );
    });
  }
  for (const line of marks.lines ?? []) drawLineLabel(frame, line);
  if (marks.path) drawPath(frame, marks.path);
}
