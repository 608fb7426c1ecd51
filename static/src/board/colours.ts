// Colours are "#rrggbb" throughout the board, so that they can be mixed and faded.
import type { Tone } from "../net/generated";
import { offscreenContext } from "./primitives";

export const NEAR_BLACK = "#0b1017";
export const WHITE = "#ffffff";
export const FOG = "#141a24";

export interface Palette {
  /** Any CSS colour; a broadcast overlay makes it transparent. */
  backdrop: string;
  tones: Record<Tone, string>;
}

function channels(colour: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

function written(values: number[]): string {
  return values.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("");
}

export function mix(from: string, to: string, share: number): string {
  const target = channels(to);
  return `#${written(channels(from).map((value, at) => value + ((target[at] ?? 0) - value) * share))}`;
}

/** Mixes a colour with white for a positive amount, and with near black for a negative one. */
export function lit(colour: string, amount: number): string {
  return mix(colour, amount > 0 ? WHITE : NEAR_BLACK, Math.abs(amount));
}

export function faded(colour: string, alpha: number): string {
  return colour + written([alpha * 255]);
}

/**
 * The light theme's tones are dark. The map always draws tones on a dark background, so they are brightened.
 */
export function brightened(colour: string): string {
  const values = channels(colour);
  const gain = Math.max(1, 225 / Math.max(1, ...values));
  const [red = 0, green = 0, blue = 0] = values.map((value) => value * gain);
  const brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
  return mix(
    `#${written([red, green, blue])}`,
    WHITE,
    Math.max(0, (140 - brightness) / (255 - brightness || 1)),
  );
}

export function readPalette(element: HTMLElement): Palette {
  // The browser resolves the variable and one painted pixel parses it, so any CSS notation will do.
  const resolved = (name: string, fallback: string): string => {
    element.style.color = `var(${name}, ${fallback})`;
    return getComputedStyle(element).color || fallback;
  };
  const tone = (name: Tone, fallback: string): string => {
    const ctx = offscreenContext(1, 1);
    ctx.fillStyle = resolved(`--tone-${name}`, fallback);
    ctx.fillRect(0, 0, 1, 1);
    return brightened(`#${written([...ctx.getImageData(0, 0, 1, 1).data.slice(0, 3)])}`);
  };
  return {
    backdrop: resolved("--board-void", "#0a0e14"),
    tones: {
      accent: tone("accent", "#4fd1e8"),
      good: tone("good", "#62d68a"),
      warn: tone("warn", "#f5bd45"),
      danger: tone("danger", "#ff6b60"),
      info: tone("info", "#8fb0ff"),
      neutral: tone("neutral", "#d5dce6"),
    },
  };
}
