// The plate that shows an attack's dice, its verdict and the number needed, beside the target.
import type { Roll, RollView, UnitView } from "../../net/generated";
import { type Box, boxRound } from "../board-index";
import { clamp } from "../camera";
import { faded, lit, NEAR_BLACK } from "../colours";
import { DIE_COLOURS, dieShape, neededText, shownFaces } from "../die-shapes";
import type { Frame } from "../frame";
import { middleOf, type Point } from "../hexes";
import {
  type Context2D,
  FONT,
  fill,
  line,
  ORIGIN,
  roundedRect,
  stroke,
  transformed,
  write,
} from "../primitives";
import { radiusOf } from "../token-layout";
import { easeOut } from "./particles";

// These are in CSS pixels.
const DIE = 34;
const HEIGHT = 44;
const PAD = 7;
const VERSUS = 20;
/** With more plates than this, or several in an area, each keeps only its dice and the number needed. */
const MOST_IN_FULL = 3;
const MOST_PLATES = 16;

export interface ShownRoll {
  roll: RollView;
  /** Whether it is for a target in an area. */
  isOneOfMany: boolean;
  at: Point;
  /** How far the token reaches from `at`. */
  radius: number;
  /** Whether the attack comes from above, where the plate would hide it. */
  prefersBelow: boolean;
  /** From 0 to 1 as the dice settle. */
  settled: number;
  alpha: number;
}

function drawDice(ctx: Context2D, dice: Roll, colour: string, left: number, settled: number): number {
  const { outline, facets } = dieShape(dice.sides);
  const faces = shownFaces(dice);
  faces.forEach((face, index) => {
    const draw = () => {
      const body = new Path2D(outline);
      const shade = ctx.createLinearGradient(-8, -12, 8, 12);
      shade.addColorStop(0, lit(colour, 0.55));
      shade.addColorStop(1, lit(colour, -0.12));
      fill(ctx, body, shade);
      stroke(ctx, new Path2D(facets), faded(NEAR_BLACK, 0.22), 0.7);
      stroke(ctx, body, lit(colour, 0.6), 0.8);
      write(ctx, String(face), { x: 0, y: 0.4 }, face > 99 ? 8 : 11.5, NEAR_BLACK);
    };
    const rest = 1 - easeOut(settled);
    transformed(
      ctx,
      { x: left + DIE * (index + 0.5), y: 0 },
      draw,
      -rest * 1.6,
      (DIE / 25) * (1 + rest * 0.5),
    );
  });
  return left + DIE * faces.length;
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** The nearest place to the target that is in `room` and hides nothing that is `taken`. Nearby, it spares `tokens` too. */
function placeOf(
  shown: ShownRoll,
  width: number,
  height: number,
  room: Box,
  taken: Box[],
  tokens: Box[],
): Box {
  const [{ x, y }, away, side] = [shown.at, shown.radius + height * 0.75, shown.prefersBelow ? 1 : -1];
  const boxAt = (across: number, down: number): Box => {
    const left = clamp(x + across - width / 2, room.left, room.right - width);
    const top = clamp(y + down - height / 2, room.top, room.bottom - height);
    return { left, top, right: left + width, bottom: top + height };
  };
  const beside = shown.radius + width / 2 + height / 4;
  const places = [0, 1, 2, 3].flatMap((row) => {
    const down = away + row * height * 1.08;
    return [
      [0, side * down],
      [0, -side * down],
      [beside, side * row * height],
      [-beside, side * row * height],
    ];
  });
  const boxes = places.map(([across = 0, down = 0]) => boxAt(across, down));
  const isClear = (box: Box, of: Box[]) => !of.some((other) => overlap(box, other));
  const free = boxes.filter((box) => isClear(box, taken));
  return free.slice(0, 6).find((box) => isClear(box, tokens)) ?? free[0] ?? boxAt(0, side * away);
}

/** `room` is the part of the plane that no panel covers. */
export function drawRolls(
  frame: Frame,
  rolls: readonly ShownRoll[],
  room: Box,
  units: readonly UnitView[],
): void {
  const { ctx } = frame;
  const isBrief = rolls.length > MOST_IN_FULL || rolls.filter((each) => each.isOneOfMany).length > 1;
  const size = frame.pixel * (isBrief ? 0.75 : clamp(frame.zoom / 30, 1, 1.4));
  const widthOf = (text: string, height: number) => {
    ctx.font = `700 20px ${FONT}`;
    return (ctx.measureText(text).width * height) / 20;
  };
  const taken = rolls.flatMap(({ at, radius }) => {
    const [x, y, { pixel }] = [at.x + radius / 2, at.y - radius / 2, frame];
    const damage = {
      left: x - 30 * pixel,
      right: x + 30 * pixel,
      top: y - 16 * pixel,
      bottom: y + 16 * pixel,
    };
    return [boxRound([at], radius), damage];
  });
  const tokens = (rolls.length ? units : []).map(({ hexes }) =>
    boxRound([middleOf(hexes, frame.orientation)], radiusOf(hexes) * 0.7),
  );
  for (const shown of rolls.slice(-MOST_PLATES)) {
    const { roll, settled } = shown;
    const [colour, needed] = [DIE_COLOURS[roll.outcome], neededText(roll)];
    const [verdict, note] =
      isBrief && needed ? [`${roll.needed}+`, ""] : [roll.verdict.toUpperCase(), needed];
    const words = Math.max(widthOf(verdict, 15), widthOf(note, 12));
    const dice =
      DIE * shownFaces(roll.dice).length +
      (roll.defence ? VERSUS + DIE * shownFaces(roll.defence).length : 0);
    const width = dice + words + PAD * 3.5;
    const box = placeOf(shown, width * size, HEIGHT * size, room, taken, tokens);
    taken.push(box);
    const middle = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
    const towards = Math.hypot(middle.x - shown.at.x, middle.y - shown.at.y) / shown.radius || 1;
    const rim = {
      x: shown.at.x + (middle.x - shown.at.x) / towards,
      y: shown.at.y + (middle.y - shown.at.y) / towards,
    };
    const edge = { x: clamp(rim.x, box.left, box.right), y: clamp(rim.y, box.top, box.bottom) };
    ctx.globalAlpha = shown.alpha;
    frame.strokeOutlined(line([rim, edge]), colour, 2);
    const draw = () => {
      const plate = roundedRect(ORIGIN, width, HEIGHT, 11);
      fill(ctx, plate, faded(NEAR_BLACK, 0.93));
      stroke(ctx, plate, colour, roll.outcome === "critical" ? 3 : 1.5);
      let left = drawDice(ctx, roll.dice, colour, PAD - width / 2, settled);
      if (roll.defence) {
        write(ctx, "vs", { x: left + VERSUS / 2, y: 0 }, 11, DIE_COLOURS.miss);
        left = drawDice(ctx, roll.defence, DIE_COLOURS.defence, left + VERSUS, settled);
      }
      const x = left + PAD + words / 2;
      write(ctx, verdict, { x, y: note ? -7 : 0 }, 15, colour);
      write(ctx, note, { x, y: 9 }, 12, "#e6ebf1");
    };
    transformed(ctx, middle, draw, 0, size);
  }
}
