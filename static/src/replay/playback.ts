import { batch, computed, signal } from "@preact/signals";
import { lengthOf } from "../board/timeline";
import type { Cue, LogLine, Reel, Take, View } from "../net/generated";
import { patched } from "../net/patch";

export const SPEEDS = [0.5, 1, 2, 4, 8] as const;

// Milliseconds for which a take stays on show at normal speed, beyond its animations.
const GLANCE = 450;
const A_LINE = 260;
const MOST_LINES = 6;

/** Where a round, or the set-up or the aftermath, begins. */
export interface Chapter {
  name: string;
  place: number;
}

function chapterName({ turn }: View): string {
  if (turn.phase !== "running") return turn.phase === "setup" ? "Setting up" : "Fight over";
  return turn.free ? "Free play" : `Round ${turn.round}`;
}

function cuesOf(take: Take | undefined): Cue[] {
  return take?.log.flatMap((line) => line.cues) ?? [];
}

/** Plays a reel. It only applies the server's patches, so any moment is reached at once and in any order. */
export class Projector {
  readonly reel;
  readonly place = signal(0);
  readonly playing = signal(false);
  readonly speed = signal<number>(1);
  /** Hears a take's cues before the view changes. */
  onCues: (cues: Cue[], pace?: number) => void = () => {};
  /** The view is about to change out of order, so whatever is animating is stale. */
  onJump: () => void = () => {};
  /** Someone wanted more than there is. */
  onEnd: () => void = () => {};

  /** They share whatever a take leaves alone, so keeping them all is cheap. */
  private readonly views = computed(() => {
    let { view } = this.reel.value;
    return this.reel.value.takes.map(({ patch }) => (view = patched(view, patch)));
  });
  readonly last = computed(() => this.reel.value.takes.length - 1);
  readonly view = computed(() => this.views.value[this.place.value] ?? this.reel.value.view);
  readonly take = computed(() => this.reel.value.takes[this.place.value]);
  readonly isOver = computed(() => this.views.value.at(-1)?.turn.phase === "ended");
  readonly chapters = computed<Chapter[]>(() =>
    this.views.value
      .map((view, place) => ({ name: chapterName(view), place }))
      .filter(({ name }, place, all) => name !== all[place - 1]?.name),
  );
  readonly chapter = computed(() => this.chapters.value.findLast(({ place }) => place <= this.place.value));

  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(reel: Reel) {
    this.reel = signal(reel);
    this.place.value = reel.start ?? 0;
  }

  /** The latest `count` lines up to now. */
  lines(count: number): LogLine[] {
    const lines: LogLine[] = [];
    for (let place = this.place.value; place >= 0 && lines.length < count; place--) {
      lines.unshift(...(this.reel.value.takes[place]?.log ?? []));
    }
    return lines.slice(-count);
  }

  seek(place: number): void {
    this.onJump();
    this.place.value = Math.max(0, Math.min(this.last.value, place));
    if (this.playing.value) this.wait(GLANCE);
  }

  step(by: 1 | -1): void {
    this.pause();
    if (by < 0) {
      this.seek(this.place.value - 1);
    } else {
      this.onJump();
      this.advance();
    }
  }

  /** Back to where this chapter began, or from there to the one before. */
  skip(by: 1 | -1): void {
    const [chapters, now] = [this.chapters.value, this.place.value];
    const to =
      by > 0 ? chapters.find(({ place }) => place > now) : chapters.findLast(({ place }) => place < now);
    this.seek(to?.place ?? (by > 0 ? this.last.value : 0));
  }

  toggle(): void {
    if (this.playing.value) {
      this.pause();
      return;
    }
    this.playing.value = true;
    if (this.place.value === this.last.value) this.seek(0);
    else this.advance();
  }

  pause(): void {
    clearTimeout(this.timer);
    this.playing.value = false;
  }

  private advance(): void {
    const take = this.reel.value.takes[this.place.value + 1];
    if (!take) {
      this.pause();
      this.onEnd();
      return;
    }
    batch(() => {
      this.onCues(cuesOf(take), this.speed.value);
      this.place.value++;
    });
    const reading = A_LINE * Math.min(MOST_LINES, take.log.length);
    if (this.playing.value) this.wait(lengthOf(cuesOf(take)) + GLANCE + reading);
  }

  private wait(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.advance(), ms / this.speed.value);
  }
}
