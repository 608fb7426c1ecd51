// Draws everything that lies on top of the terrain, in order.

import type { Ghost, Hex, ItemView, UnitView } from "../net/generated";
import { grouped } from "./art/tile-area";
import { paintOpening } from "./art/walls";
import { type BoardIndex, type Box, isNear } from "./board-index";
import { clamp } from "./camera";
import { faded, NEAR_BLACK, WHITE } from "./colours";
import { drawDrawing } from "./drawings";
import { drawLikelyDamage, drawSightLines } from "./forecasts";
import type { Frame } from "./frame";
import { inRegion, middleOf, neighbour, offset, type Point } from "./hexes";
import { drawLamps } from "./light/lamps";
import { silhouetteUrl } from "./looks";
import { addMaterialNames } from "./materials";
import { drawMissionMark, drawZone, drawZoneNames, inDrawingOrder } from "./missions";
import {
  drawAreaName,
  drawCursor,
  drawLine,
  drawLineLabel,
  drawOverlay,
  drawOverlayMarks,
  drawPath,
  visibleOutlineOf,
} from "./overlays";
import type { PictureCache } from "./pictures";
import { disc, fill, ORIGIN, polygon, stroke, transformed, write } from "./primitives";
import { drawItems, drawPins } from "./props";
import type { BoardContents, Highlights, MissionMarks } from "./renderer";
import { sideLook } from "./sides";
import { radiusOf, reachOf, SHARED_SCALE, shiftsOf } from "./token-layout";
import { ringOf, type TokenStyle, tokenOf } from "./tokens";

const NAMES_FROM = 24;
const TURN = "#ffe08a";

export interface Foreground {
  /** The part of the plane that no panel covers. */
  room: Box;
  contents: BoardContents;
  boardIndex: BoardIndex;
  highlights: Highlights;
  /** The units in drawing order, as they should look at this moment of the animation. */
  units: readonly UnitView[];
  /** Where the units that are still walking have got to. */
  walkers: ReadonlyMap<string, Hex>;
  style: TokenStyle;
  pictures: PictureCache;
  /** What tells each token from those that look like it, by its unit's id. */
  marks: ReadonlyMap<string, string>;
}

/** `shift` is how far the token is from where its unit stands. */
interface PlacedToken {
  unit: UnitView;
  at: Point;
  shift: Point;
  sharesHex: boolean;
}

function tokensOf(frame: Frame, { units, walkers }: Foreground): PlacedToken[] {
  const shifts = shiftsOf(units.filter(({ id }) => !walkers.has(id)));
  const tokens = units.map((unit) => {
    const [walking, home] = [frame.centre(walkers.get(unit.id) ?? unit.at), frame.centre(unit.at)];
    const shift = { x: walking.x - home.x, y: walking.y - home.y };
    const { x, y } = middleOf(unit.hexes, frame.orientation);
    const moved = shifts.get(unit.id) ?? shift;
    return { unit, shift, sharesHex: shifts.has(unit.id), at: { x: x + moved.x, y: y + moved.y } };
  });
  return tokens.filter(({ unit, at }) => isNear(frame.view, at, radiusOf(unit.hexes) * 2 + 1));
}

function drawToken(
  frame: Frame,
  { style, pictures, marks }: Foreground,
  unit: UnitView,
  at: Point,
  alpha: number,
  size = 1,
): void {
  // When zoomed far out, tokens are enlarged so that they can still be found.
  const enlarged = Math.max(1, 4 / (radiusOf(unit.hexes) * style.zoom));
  const art = {
    picture: pictures.get(unit.picture),
    silhouette: pictures.get(silhouetteUrl(unit.look.silhouette)),
  };
  const [sprite, scale] = tokenOf(unit, art, marks.get(unit.id) ?? "", {
    ...style,
    scale: style.scale * enlarged,
  });
  frame.ctx.globalAlpha = alpha;
  frame.drawSprite(sprite, at, (frame.scale / scale) * enlarged * size);
  frame.ctx.globalAlpha = 1;
}

function drawGhost(frame: Frame, { name, side, hexes }: Ghost): void {
  const [at, radius, look] = [middleOf(hexes, frame.orientation), radiusOf(hexes), sideLook(side)];
  if (!isNear(frame.view, at, radius + 1)) return;
  const ring = ringOf(look, at, radius * 0.88, frame.orientation);
  fill(frame.ctx, ring, faded(NEAR_BLACK, 0.45));
  stroke(frame.ctx, ring, faded(look.colour, 0.8), 0.08, [0.16, 0.12]);
  write(frame.ctx, "?", at, radius, faded(look.colour, 0.9));
  if (frame.zoom >= NAMES_FROM) drawName(frame, name, at, radius, "#9aa4b0");
}

function drawName(frame: Frame, text: string, at: Point, radius: number, colour: string, id = ""): void {
  const width = Math.max(90, Math.round((frame.zoom * radius * 2.4) / 10) * 10);
  const size = frame.zoom > 55 ? 13 : 11;
  frame.labels.addBeside("name", { text, colour, size, style: "plate", width }, at, radius, id);
}

function addTokenLabels(
  frame: Frame,
  token: PlacedToken,
  tags: NonNullable<Highlights["tags"]>,
  { highlights, room }: Foreground,
): void {
  const { unit, at, sharesHex } = token;
  const radius = unit.look.figures
    ? reachOf(unit.hexes, Math.PI / 2, frame.orientation)
    : radiusOf(unit.hexes) * (sharesHex ? SHARED_SCALE : 1);
  frame.labels.avoid(unit.id, at, radius);
  const size = frame.zoom < NAMES_FROM ? 11 : 13;
  const labelOf = ({ text, tone }: (typeof tags)[number]) =>
    ({ text, colour: frame.palette.tones[tone], size, style: "tag" }) as const;
  for (const tag of tags) frame.labels.addBeside("chance", labelOf(tag), at, radius, unit.id);
  for (const damage of highlights.damage ?? [])
    if (damage.unit === unit.id) frame.labels.addDamage(labelOf(damage), at, radius, room);
  const isNamed = !unit.defeated || unit.look.state === "dying";
  if (frame.zoom >= NAMES_FROM && isNamed && !sharesHex)
    drawName(frame, unit.name, at, radius, "#e6ebf1", unit.id);
}

function topOf(frame: Frame, { unit, at }: PlacedToken): Point {
  return { x: at.x, y: at.y - reachOf(unit.hexes, -Math.PI / 2, frame.orientation) };
}

function drawTurnGlow({ ctx, pixel }: Frame, { unit, at }: PlacedToken): void {
  const radius = Math.max(radiusOf(unit.hexes) * (unit.hexes.length > 1 ? 1.9 : 1.75), 14 * pixel);
  const glow = ctx.createRadialGradient(at.x, at.y, radius * 0.55, at.x, at.y, radius);
  glow.addColorStop(0, faded(TURN, 0.9));
  glow.addColorStop(1, faded(TURN, 0));
  fill(ctx, disc(at, radius), glow);
}

function drawTurnArrow(frame: Frame, token: PlacedToken, lift: number): void {
  const arrow = polygon([
    { x: 0, y: -2 - lift },
    { x: -8, y: -13 - lift },
    { x: 8, y: -13 - lift },
  ]);
  const draw = () => {
    stroke(frame.ctx, arrow, NEAR_BLACK, 3.5);
    fill(frame.ctx, arrow, TURN);
  };
  transformed(frame.ctx, topOf(frame, token), draw, 0, frame.pixel);
}

function drawSelection(frame: Frame, { unit, shift }: PlacedToken): void {
  const shape = visibleOutlineOf(frame, unit.hexes);
  if (!shape) return;
  transformed(frame.ctx, shift, () => {
    fill(frame.ctx, shape, faded(WHITE, 0.22));
    frame.strokeOutlined(shape, WHITE, clamp(frame.zoom / 11, 1.5, 3));
  });
}

function drawMissionMarks(frame: Frame, marks: MissionMarks, tokens: PlacedToken[], items: ItemView[]): void {
  for (const { unit, at } of tokens) {
    const corner = offset(at, -0.93 * Math.PI, radiusOf(unit.hexes));
    if (!unit.defeated) drawMissionMark(frame, marks.units.get(unit.id), corner);
  }
  for (const { id, at } of items)
    drawMissionMark(frame, marks.props.get(id), offset(frame.centre(at), -0.25 * Math.PI, 0.7));
}

/** The terrain has them too, but there darkness dims them, and outlines along a wall cover them. */
function drawSeenOpenings(frame: Frame, { board, visible, seesAll }: BoardContents): void {
  const isSeen = (hex: Hex) => seesAll || !visible || inRegion(visible, hex);
  for (const edge of frame.zoom >= 8 ? board.edges : []) {
    if (edge.kind === "wall" || !isNear(frame.view, frame.centre(edge.at), 2)) continue;
    if (isSeen(edge.at) || isSeen(neighbour(edge.at, edge.direction)))
      paintOpening(frame.ctx, edge, frame.orientation);
  }
}

export function drawForeground(frame: Frame, foreground: Foreground): void {
  const { contents, highlights, walkers } = foreground;
  const tokens = tokensOf(frame, foreground);
  const overlays = highlights.overlays ?? [];
  const active = tokens.find(({ unit }) => unit.id === contents.active);
  const tags = grouped(highlights.tags ?? [], (tag) => tag.unit);

  drawLamps(frame, contents.light?.lamps ?? (contents.seesAll ? contents.board.lights : []));
  for (const zone of inDrawingOrder(contents.zones))
    drawZone(frame, zone, contents.mission?.zones.get(zone.id));
  for (const area of contents.areas ?? []) drawOverlay(frame, area);
  for (const unit of frame.zoom >= 8 ? foreground.units : []) {
    for (const aura of walkers.has(unit.id) ? [] : unit.auras) drawOverlay(frame, aura, true);
  }
  for (const overlay of overlays) drawOverlay(frame, overlay);
  for (const { at, text } of frame.zoom >= 7 ? contents.board.labels : []) {
    const size = Math.round(clamp(frame.zoom * 0.45, 11, 16));
    frame.labels.add("place", { text, colour: "#f0e9d2", size, style: "bare" }, [frame.centre(at)]);
  }
  addMaterialNames(frame, foreground.boardIndex);
  drawZoneNames(frame, contents);
  for (const area of contents.areas ?? []) drawAreaName(frame, area);
  for (const overlay of overlays) drawOverlayMarks(frame, overlay);
  for (const drawing of highlights.drawings ?? []) drawDrawing(frame, drawing);
  for (const ghost of contents.ghosts) drawGhost(frame, ghost);
  if (active) drawTurnGlow(frame, active);
  for (const token of tokens) if (highlights.selected?.includes(token.unit.id)) drawSelection(frame, token);
  drawCursor(frame, highlights);
  drawSeenOpenings(frame, contents);

  for (const { unit, at, sharesHex } of tokens) {
    const alpha = unit.secrets?.hidden ? 0.72 : 1;
    drawToken(frame, foreground, unit, at, alpha, sharesHex ? SHARED_SCALE : 1);
  }
  drawItems(frame, contents.items, foreground.units);
  drawPins(frame, contents.board.pins);
  if (contents.mission) drawMissionMarks(frame, contents.mission, tokens, contents.items);
  const model = foreground.units.find((unit) => unit.id === highlights.previewToken?.unit);
  if (model && highlights.previewToken) {
    const { hexes, facing } = highlights.previewToken;
    if (hexes.length) frame.labels.avoid("preview", middleOf(hexes, frame.orientation), radiusOf(hexes));
    const previewToken = { ...model, hexes, at: hexes[0] ?? model.at, facing: facing ?? model.facing };
    drawToken(
      frame,
      foreground,
      previewToken,
      hexes.length ? middleOf(hexes, frame.orientation) : ORIGIN,
      0.62,
    );
  }
  for (const token of tokens) addTokenLabels(frame, token, tags.get(token.unit.id) ?? [], foreground);

  drawSightLines(frame, highlights.sightLines ?? []);
  for (const line of highlights.lines ?? []) drawLine(frame, line);
  for (const { unit, share } of highlights.damage ?? []) {
    const token = tokens.find((each) => each.unit.id === unit);
    if (token && share !== null) drawLikelyDamage(frame, token.unit, token.at, share);
  }
  if (active) drawTurnArrow(frame, active, (tags.get(active.unit.id)?.length ?? 0) * 23);
  for (const line of highlights.lines ?? []) drawLineLabel(frame, line);
  if (highlights.path) drawPath(frame, highlights.path);
  frame.labels.draw();
}
