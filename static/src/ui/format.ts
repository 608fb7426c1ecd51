import type { TurnView } from "../net/generated";

/** Only a certainty reads 0% or 100%. */
export function percent(chance: number): string {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 1e-9) return "<1%";
  if (rounded === 100 && chance < 1 - 1e-9) return ">99%";
  return `${rounded}%`;
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : value > 0 ? `+${value}` : "0";
}

/** An id such as "left_arm" as a label. */
export function titled(id: string): string {
  const words = id.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function duration(seconds: number): string {
  return seconds && seconds % 60 === 0 ? counted(seconds / 60, "minute") : counted(seconds, "second");
}

export function roundName(turn: TurnView): string {
  if (turn.phase === "setup") return "Setting up";
  if (turn.phase === "ended") return "Fight over";
  if (turn.free) return "Free play";
  if (turn.round_limit && turn.round > turn.round_limit) return "Overtime";
  return `Round ${turn.round}${turn.round_limit ? ` of ${turn.round_limit}` : ""}`;
}

/** Tells a GM whose prompt it is. When no player is named, the autopilot has the unit. */
export function waitingFor(players: string[]): string {
  return players.length
    ? `Waiting for ${players.join(" or ")}. You can answer for them.`
    : "Waiting for the autopilot. You can answer for it.";
}
