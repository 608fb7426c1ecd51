// The outline of each die, for the board and the log alike: SVG paths in a box from -12 to 12.
import type { Roll, RollView } from "../net/generated";

interface DieShape {
  outline: string;
  facets: string;
}

const D10 = {
  outline: "M0-12 11.5-1.5V3.5L0 12-11.5 3.5V-1.5z",
  facets: "M0-12 8 4 0 8-8 4zM8 4l3.5-.5M-8 4l-3.5-.5M0 8v4",
};
const SHAPES: Record<number, DieShape> = {
  4: { outline: "M0-12 12 9H-12z", facets: "" },
  6: { outline: "M-7-10H7q3 0 3 3V7q0 3-3 3H-7q-3 0-3-3V-7q0-3 3-3z", facets: "" },
  8: { outline: "M0-12 12 0 0 12-12 0z", facets: "M-12 0l4 6M12 0 8 6" },
  10: D10,
  12: {
    outline: "M0-12 7-9.7 11.4-3.7V3.7L7 9.7 0 12-7 9.7-11.4 3.7V-3.7L-7-9.7z",
    facets: "M0-9 8.6-2.8 5.3 7.3H-5.3L-8.6-2.8z",
  },
  20: {
    outline: "M0-12 10.6-6V6L0 12-10.6 6V-6z",
    facets: "M0-9.5 8.8 5.5H-8.8zM0-12v2.5M-10.6-6 0-9.5 10.6-6 8.8 5.5 0 12-8.8 5.5z",
  },
  100: D10,
};
const ROUND = { outline: "M-11 0a11 11 0 1 0 22 0 11 11 0 1 0-22 0z", facets: "" };
const MOST_DICE = 4;

/** Dice keep these colours in both themes, with a dark number. */
export const DIE_COLOURS: Record<RollView["outcome"] | "defence", string> = {
  miss: "#aeb8c4",
  hit: "#6fe39a",
  critical: "#ffd23f",
  defence: "#8fbcff",
};

export function dieShape(sides: number): DieShape {
  return SHAPES[sides] ?? ROUND;
}

/** A large handful is shown as one die with its total. */
export function shownFaces({ faces }: Roll): number[] {
  return faces.length > MOST_DICE ? [faces.reduce((sum, face) => sum + face)] : faces;
}

export function neededText({ needed }: RollView): string {
  return needed === null ? "" : `needs ${needed}+`;
}
