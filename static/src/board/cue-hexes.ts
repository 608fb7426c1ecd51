import type { Cue, Hex } from "../net/generated";

/** Where a cue is played. */
export function hexesOf(cue: Cue): Hex[] {
  switch (cue.cue) {
    case "walk":
      return cue.path;
    case "shot":
      return cue.origin ? [cue.origin, cue.target] : [cue.target];
    case "area":
      return cue.hexes;
    case "float":
      return [cue.at];
  }
}
