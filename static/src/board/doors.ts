// Kinds of door, and the lock that a GM's tools give a new door.
import type { Challenge, Edge, EdgeKind } from "../net/generated";

export type Difficulty = Challenge["difficulty"];

export interface DoorSettings {
  check: Challenge | null;
  key: string;
  find: Difficulty;
  locksSecret: boolean;
}

export const USUAL_DOOR: DoorSettings = {
  check: { approach: "pick", difficulty: "normal" },
  key: "",
  find: "normal",
  locksSecret: false,
};

export function isDoor({ kind }: Edge): boolean {
  return kind !== "wall" && kind !== "window";
}

export function isLocked({ kind, lock }: Edge): boolean {
  return kind === "locked_door" || (kind === "secret_door" && Boolean(lock));
}

/** Defaults are left out, as the server leaves them out. */
export function doorDetails(kind: EdgeKind | null, settings: DoorSettings): Pick<Edge, "lock" | "find"> {
  const [{ check, find, locksSecret }, key] = [settings, settings.key.trim()];
  const lock = { ...(check && { check }), ...(key && { key }) };
  if (kind === "locked_door") return { lock };
  if (kind !== "secret_door") return {};
  return { lock: locksSecret ? lock : null, ...(find !== "normal" && { find }) };
}

/** What a click with the Door tool makes of what is there: it opens, shuts, unlocks or reveals a door. */
export function afterDoorTool(present: Edge | undefined): EdgeKind {
  if (present?.kind === "secret_door" && present.lock) return "locked_door";
  return present?.kind === "door" ? "open_door" : "door";
}
