// Which sounds go with what happens in a fight.
import { computed, type ReadonlySignal } from "@preact/signals";
import type { PlayingCue } from "../../board/timeline";
import type { LogLine, View } from "../../net/generated";
import type { SoundName } from "./recipes";
import { playSound } from "./speaker";

const MOST_REPEATS = 4;

/** Each sound, with its delay in milliseconds from the cue's start. */
export function soundsOf({ cue, hold }: PlayingCue): [SoundName, number][] {
  if (cue.cue === "fall") return [["fall", 0]];
  if (cue.cue !== "shot" && cue.cue !== "area") return [];
  const heard: [SoundName, number][] = cue.roll ? [["dice", 0]] : [];
  const explodes = cue.look === "blast" || cue.look === "missile";
  if (cue.cue === "area") {
    if (cue.origin || !explodes) heard.push([cue.look, 0]);
    if (explodes) heard.push(["explosion", hold]);
    return heard;
  }
  const repeats = Math.min(cue.look === "bullet" ? MOST_REPEATS : 1, cue.shots);
  for (let shot = 0; shot < repeats; shot++) heard.push([cue.look, shot * 70]);
  heard.push([explodes && cue.shots && cue.hit ? "explosion" : cue.hit ? "hit" : "miss", hold]);
  if (cue.roll?.outcome === "critical") heard.push(["critical", hold]);
  return heard;
}

export function soundCue(playing: PlayingCue): void {
  for (const [name, delay] of soundsOf(playing)) playSound(name, delay / 1000);
}

/** Ticks as each turn begins. It returns a function that stops it. */
export function soundTurns(view: ReadonlySignal<View | null>): () => void {
  let before: string | null | undefined;
  return computed(() => view.value?.turn.active).subscribe((active) => {
    if (active && before !== undefined) playSound("turn");
    before = active;
  });
}

/** Rattles for the rolls that the board does not show: checks, saves and those that someone typed. */
export function soundRolls(lines: readonly LogLine[]): void {
  if (lines.some(({ rolls, kind, speaker }) => rolls.length && (kind === "check" || speaker !== null)))
    playSound("dice");
}
