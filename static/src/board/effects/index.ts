// Draws the cues that are playing. With `reduceMotion`, each is one still picture that fades.
import type { Hex, UnitView } from "../../net/generated";
import { type Box, isNear } from "../board-index";
import { clamp } from "../camera";
import type { Frame } from "../frame";
import { hexKey, middleOf, type Point, sameHex } from "../hexes";
import type { PlayingCue } from "../timeline";
import { radiusOf } from "../token-layout";
import { drawArea, drawFall, drawShot, type Progress } from "./attacks";
import { easeOut, through } from "./particles";
import { drawRolls, type ShownRoll } from "./rolls";

// These are in milliseconds.
const IMPACT_LENGTH = 700;
const DICE_SETTLE_AFTER = 220;
const FADE_LENGTH = 300;
const SHAKE_LENGTH = 340;

const MOST_FLOATS = 3;
const STILL_SHOT: Progress = { flight: 0.8, age: 0 };
const STILL_IMPACT: Progress = { flight: 1, age: 0.3 };

/** `room` is the part of the plane that no panel covers. */
export interface CueSetting {
  units: readonly UnitView[];
  room: Box;
  reduceMotion: boolean;
}

export function drawCues(
  frame: Frame,
  playing: readonly PlayingCue[],
  now: number,
  setting: CueSetting,
): void {
  const { ctx } = frame;
  const { units, reduceMotion } = setting;
  const hexesAt = (at: Hex) => units.findLast((unit) => sameHex(unit.at, at))?.hexes ?? [at];
  const locate = (at: Hex) => middleOf(hexesAt(at), frame.orientation);
  // A later roll at the same place replaces the earlier one.
  const rolls = new Map<string, ShownRoll>();
  for (const { cue, start, hold, length } of playing) {
    const elapsed = Math.max(0, now - start);
    if (cue.cue === "fall") {
      const age = through(elapsed, 0, length);
      ctx.globalAlpha = reduceMotion ? 1 - age : 1;
      drawFall(frame, cue.hexes, reduceMotion ? STILL_IMPACT.age : age);
    }
    if (cue.cue !== "shot" && cue.cue !== "area") continue;
    const moving = { flight: through(elapsed, 0, hold), age: through(elapsed, hold, hold + IMPACT_LENGTH) };
    ctx.globalAlpha = 1 - moving.age ** (reduceMotion ? 1 : 4);
    for (const progress of moving.age === 1 ? [] : reduceMotion ? [STILL_SHOT, STILL_IMPACT] : [moving]) {
      if (cue.cue === "shot") drawShot(frame, cue, progress, locate);
      else drawArea(frame, cue, progress, locate);
    }
    if (!cue.roll) continue;
    const hexes = cue.cue === "shot" ? hexesAt(cue.target) : cue.hexes;
    const at = middleOf(hexes, frame.orientation);
    const from = cue.origin ? locate(cue.origin) : at;
    if (!isNear(frame.view, at, 2)) continue;
    rolls.set(`${at.x} ${at.y}`, {
      roll: cue.roll,
      isOneOfMany: cue.cue === "shot" && !cue.shots,
      at,
      radius: Math.max(radiusOf(hexes) * 1.15, 16 * frame.pixel),
      prefersBelow: at.y - from.y > Math.abs(at.x - from.x) * 0.5,
      settled: reduceMotion ? 1 : through(elapsed, 0, DICE_SETTLE_AFTER),
      alpha: clamp((length - elapsed) / FADE_LENGTH, 0, 1),
    });
  }
  drawRolls(frame, [...rolls.values()], setting.room, units);
  drawFloats(frame, playing, now, reduceMotion, hexesAt);
  ctx.globalAlpha = 1;
}

/** Words go on a token's upper right, clear of its name and health bar, and of its neighbours. */
function drawFloats(
  frame: Frame,
  playing: readonly PlayingCue[],
  now: number,
  reduceMotion: boolean,
  hexesAt: (at: Hex) => Hex[],
): void {
  // Later words at one hex push the earlier ones down.
  const countAt = new Map<string, number>();
  for (const { cue, start, length } of [...playing].reverse()) {
    if (cue.cue !== "float") continue;
    const [share, earlier] = [through(now - start, 0, length), countAt.get(hexKey(cue.at)) ?? 0];
    countAt.set(hexKey(cue.at), earlier + 1);
    if (earlier >= MOST_FLOATS) continue;
    const [hexes, size] = [hexesAt(cue.at), cue.tone === "danger" && !earlier ? 24 : 15];
    const { x, y } = middleOf(hexes, frame.orientation);
    const aside = radiusOf(hexes) * 0.6;
    const rise = reduceMotion ? 0 : 14 * (easeOut(share) - 0.6);
    frame.ctx.globalAlpha = Math.min(1, (1 - share) * 4);
    frame.textLabel(
      { text: cue.text, colour: frame.palette.tones[cue.tone], size, style: "bare" },
      { x: x + aside, y: y - aside },
      earlier * 23 - rise,
    );
  }
}

/** How far a critical hit or a fall has jolted the board, in CSS pixels. */
export function shakeOf(playing: readonly PlayingCue[], now: number): Point {
  for (const { cue, start, hold } of playing) {
    const isCritical = cue.cue === "shot" && cue.roll?.outcome === "critical";
    const share = (now - start - (isCritical ? hold : 0)) / SHAKE_LENGTH;
    if ((!isCritical && cue.cue !== "fall") || share < 0 || share >= 1) continue;
    const strength = 6 * (1 - share) ** 2;
    return { x: strength * Math.sin(share * 25), y: strength * Math.cos(share * 19) };
  }
  return { x: 0, y: 0 };
}
