import { batch, computed, signal } from "@preact/signals";
import { durationOf } from "../board/timeline";
import type { Cue, LogLine, Replay, ReplayStep, View } from "../net/generated";
import { patched } from "../net/patch";
import { withUndoneMarked } from "../state/log";
import { roundName } from "../ui/format";
import { soundRolls } from "../ui/sound/fight-sounds";

export const SPEEDS = [0.5, 1, 2, 4, 8] as const;

// A step is shown for this many milliseconds at normal speed, on top of its animations.
const STEP_MS = 450;
const LINE_MS = 260;
const MOST_LINES = 6;

/** Where a round, or the set-up or the aftermath, begins. */
export interface Chapter {
  name: string;
  position: number;
}

function chapterName({ turn }: View): string {
  return roundName(turn).replace(/ of \d+$/, "");
}

function cuesOf(currentStep: ReplayStep | undefined): Cue[] {
  return currentStep?.log.flatMap((line) => line.cues) ?? [];
}

/** Plays a replay. It only applies the server's patches, so any step can be reached at once, in any order. */
export class Playback {
  readonly replay;
  readonly position = signal(0);
  readonly playing = signal(false);
  readonly speed = signal<number>(1);
  /** Called with a step's cues before the view changes. */
  onCues: (cues: Cue[], pace?: number) => void = () => {};
  /** Called before the view changes out of order, when any running animation is out of date. */
  onJump: () => void = () => {};
  /** Called when playback tries to go past the last step. */
  onEnd: () => void = () => {};

  /** The view after each step. They share whatever a step leaves unchanged, so keeping them all is cheap. */
  private readonly views = computed(() => {
    let { view } = this.replay.value;
    return this.replay.value.steps.map(({ patch }) => (view = patched(view, patch)));
  });
  readonly last = computed(() => this.replay.value.steps.length - 1);
  readonly view = computed(() => this.views.value[this.position.value] ?? this.replay.value.view);
  readonly currentStep = computed(() => this.replay.value.steps[this.position.value]);
  readonly isOver = computed(() => this.views.value.at(-1)?.turn.phase === "ended");
  readonly chapters = computed<Chapter[]>(() =>
    this.views.value
      .map((view, position) => ({ name: chapterName(view), position }))
      .filter(({ name }, position, all) => name !== all[position - 1]?.name),
  );
  readonly chapter = computed(() =>
    this.chapters.value.findLast(({ position }) => position <= this.position.value),
  );

  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(replay: Replay) {
    this.replay = signal(replay);
    this.position.value = replay.start ?? 0;
  }

  /** The latest `count` lines up to now. */
  lines(count: number): LogLine[] {
    const lines: LogLine[] = [];
    for (let position = this.position.value; position >= 0 && lines.length < count; position--) {
      lines.unshift(...(this.replay.value.steps[position]?.log ?? []));
    }
    return withUndoneMarked(lines.slice(-count));
  }

  seek(position: number): void {
    this.onJump();
    this.position.value = Math.max(0, Math.min(this.last.value, position));
    if (this.playing.value) this.wait(STEP_MS);
  }

  step(by: 1 | -1): void {
    this.pause();
    if (by < 0) {
      this.seek(this.position.value - 1);
    } else {
      this.onJump();
      this.advance();
    }
  }

  /** Skip to the next chapter, or back to the start of this one. From its start, go to the one before. */
  skip(by: 1 | -1): void {
    const [chapters, now] = [this.chapters.value, this.position.value];
    const to =
      by > 0
        ? chapters.find(({ position }) => position > now)
        : chapters.findLast(({ position }) => position < now);
    this.seek(to?.position ?? (by > 0 ? this.last.value : 0));
  }

  toggle(): void {
    if (this.playing.value) {
      this.pause();
      return;
    }
    this.playing.value = true;
    if (this.position.value === this.last.value) this.seek(0);
    else this.advance();
  }

  pause(): void {
    clearTimeout(this.timer);
    this.playing.value = false;
  }

  private advance(): void {
    const currentStep = this.replay.value.steps[this.position.value + 1];
    if (!currentStep) {
      this.pause();
      this.onEnd();
      return;
    }
    batch(() => {
      this.onCues(cuesOf(currentStep), this.speed.value);
      soundRolls(currentStep.log);
      this.position.value++;
    });
    const reading = LINE_MS * Math.min(MOST_LINES, currentStep.log.length);
    if (this.playing.value) this.wait(durationOf(cuesOf(currentStep)) + STEP_MS + reading);
  }

  private wait(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.advance(), ms / this.speed.value);
  }
}
