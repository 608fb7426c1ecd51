import { computed, signal } from "@preact/signals";
import { distance, sameHex } from "../board/hexes";
import type { Hex } from "../net/generated";

// This must match the limit in vtt/live/limits.py.
const MOST_POINTS = 14;

export function rulerLength(hexes: readonly Hex[]): number {
  return hexes.reduce((sum, hex, index) => sum + distance(hexes[index - 1] ?? hex, hex), 0);
}

export function lengthText(hexes: number, metresPerHex: number): string {
  const metres = (hexes * metresPerHex).toLocaleString("en", { maximumFractionDigits: 2 });
  return `${hexes} ${hexes === 1 ? "hex" : "hexes"} · ${metres} m`;
}

/** A chain of waypoints. Until it is finished, its end follows the pointer. */
export class Ruler {
  private readonly chain = signal<{ points: Hex[]; end: Hex | null; finished: boolean }>({
    points: [],
    end: null,
    finished: true,
  });

  readonly hexes = computed(() => {
    const { points, end } = this.chain.value;
    return end && !sameHex(end, points.at(-1)) ? [...points, end] : points;
  });

  /** A click starts the ruler, adds a waypoint, or finishes the ruler if it is on the last waypoint. */
  click(hex: Hex): void {
    const { points, finished } = this.chain.value;
    if (finished) this.set([hex], false);
    else if (sameHex(hex, points.at(-1))) this.set(points, true);
    else this.set([...points, hex], points.length + 1 >= MOST_POINTS);
  }

  /** A drag from the ruler's end extends it. Any other drag starts a new ruler. */
  grab(hex: Hex): void {
    const { points } = this.chain.value;
    this.set(sameHex(hex, points.at(-1)) && points.length < MOST_POINTS ? points : [hex], false);
  }

  stretch(end: Hex | null): void {
    if (!this.chain.value.finished) this.chain.value = { ...this.chain.value, end };
  }

  release(): void {
    this.set(this.hexes.value, true);
  }

  /** Take back the last point. Returns whether there was one. */
  back(): boolean {
    const { points, finished } = this.chain.value;
    this.set(finished ? [] : points.slice(0, -1), finished || points.length < 2);
    return points.length > 0;
  }

  clear(): void {
    this.set([], true);
  }

  private set(points: Hex[], finished: boolean): void {
    this.chain.value = { points, end: null, finished };
  }
}
