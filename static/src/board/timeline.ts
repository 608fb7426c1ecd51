// Schedules the cues' animations. It goes by the times that it is given, so a tab that slept skips them.
import type { AttackLook, Cue, Hex } from "../net/generated";

/** A long queue is sped up so that it ends in about this many milliseconds. */
const LONGEST_WAIT = 4000;

/** A cue that is found to have begun longer ago than this, as after a sleep, makes no sound. */
const STALE_AFTER = 400;
const MOST_PLAYING = 32;
/** How long each look of attack takes to land. */
const FLIGHTS: Record<AttackLook, number> = {
  bullet: 300,
  beam: 320,
  missile: 640,
  blade: 240,
  blow: 220,
  blast: 560,
  flame: 420,
  thrown: 440,
  tech: 420,
};

/** The server's cues, and a unit going down, which the board sees for itself. */
export type BoardCue = Cue | { cue: "fall"; unit: string; hexes: Hex[] };

/** `hold` is how long it keeps the next cue waiting, which for an attack is until it lands. */
export interface PlayingCue {
  cue: BoardCue;
  start: number;
  hold: number;
  length: number;
}

/** How long a cue keeps the next one waiting, and how long it stays on show after that. */
function timesOf(cue: BoardCue): [hold: number, linger: number] {
  switch (cue.cue) {
    case "walk":
      return [Math.min(1400, 120 + (cue.path.length - 1) * 110), 0];
    case "shot":
      return [cue.shots ? FLIGHTS[cue.look] + (cue.shots > 1 ? 140 : 0) : 160, cue.roll ? 1900 : 700];
    case "area":
      return [cue.origin ? FLIGHTS[cue.look] : 160, cue.roll ? 1900 : 700];
    case "fall":
      return [260, 800];
    case "float":
      return [200, 1300];
  }
}

/** How long these take to play through at normal pace. */
export function durationOf(cues: readonly Cue[]): number {
  return Math.min(
    LONGEST_WAIT,
    cues.reduce((sum, cue) => sum + timesOf(cue)[0], 0),
  );
}

export class Timeline {
  playing: PlayingCue[] = [];
  private waiting: BoardCue[] = [];
  private nextAt = 0;
  private speed = 1;

  constructor(private readonly onStart: (playing: PlayingCue) => void = () => {}) {}

  get busy(): boolean {
    return this.playing.length + this.waiting.length > 0;
  }

  add(cues: readonly BoardCue[], now: number, pace = 1): void {
    this.advance(now);
    if (!this.waiting.length) this.speed = pace;
    this.nextAt = Math.max(this.nextAt, now);
    this.waiting = this.waiting.concat(cues.filter((cue) => cue.cue !== "walk" || cue.path.length > 1));
    const backlog = this.waiting.reduce((sum, cue) => sum + timesOf(cue)[0], 0);
    this.speed = Math.max(this.speed, (pace * backlog) / LONGEST_WAIT);
    this.advance(now);
  }

  advance(now: number): void {
    while (this.nextAt <= now) {
      const cue = this.waiting.shift();
      if (!cue) break;
      const [hold, linger] = timesOf(cue);
      const started = {
        cue,
        start: this.nextAt,
        hold: hold / this.speed,
        length: hold / this.speed + linger / Math.min(2, Math.max(1, this.speed)),
      };
      this.playing.push(started);
      if (now - started.start < STALE_AFTER) this.onStart(started);
      this.nextAt += hold / this.speed;
    }
    this.playing = this.playing.filter(({ start, length }) => now < start + length);
    // When much happens at once, the oldest effects give way.
    this.playing = this.playing.slice(-MOST_PLAYING);
  }

  clear(): void {
    this.playing = [];
    this.waiting = [];
    this.nextAt = 0;
  }

  /** Whether a shot or a blast has yet to land. Until then its victims should look unhurt. */
  hasPendingHit(now: number): boolean {
    const strikes = ({ cue }: BoardCue) => cue === "shot" || cue === "area";
    const latest = this.playing.at(-1);
    return (
      this.waiting.some((cue) => strikes(cue) || cue.cue === "fall") ||
      (now < this.nextAt && latest !== undefined && strikes(latest.cue))
    );
  }

  /** Where each unit with a walk to finish is now, in fractions of hexes. */
  walkers(now: number): Map<string, Hex> {
    const places = new Map<string, Hex>();
    for (const { cue, start, length } of this.playing) {
      if (cue.cue !== "walk") continue;
      const share = Math.max(0, (now - start) / length);
      const steps = ((share + share * share * (3 - 2 * share)) / 2) * (cue.path.length - 1);
      const [from, to] = [cue.path[Math.floor(steps)], cue.path[Math.ceil(steps)]];
      const part = steps % 1;
      if (from && to)
        places.set(cue.unit, [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part]);
    }
    for (const cue of this.waiting) {
      if (cue.cue === "walk" && cue.path[0] && !places.has(cue.unit)) places.set(cue.unit, cue.path[0]);
    }
    return places;
  }
}
