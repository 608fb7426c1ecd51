import type { Cue, UnitView } from "../../net/generated";
import { sameHex } from "../hexes";
import type { BoardCue } from "../timeline";

/** A cue for each unit that these cues harmed and that is now down. One that ran away, or was never seen, has none. */
export function fallsAfter(
  cues: readonly Cue[],
  before: readonly UnitView[],
  after: readonly UnitView[],
): BoardCue[] {
  const harmed = cues.flatMap((cue) => (cue.cue === "float" && cue.tone === "danger" ? [cue.at] : []));
  return after.flatMap(({ id, at, hexes, defeated }) => {
    const was = defeated ? before.find((unit) => unit.id === id) : undefined;
    const fell = was && !was.defeated && harmed.some((hex) => sameHex(hex, at) || sameHex(hex, was.at));
    return fell ? [{ cue: "fall", unit: id, hexes } as const] : [];
  });
}
