// What a unit's look means for its token and its portrait. Both are drawn from this, so they always agree.
import type { Icon, Look } from "../net/generated";
import { mix, NEAR_BLACK, WHITE } from "./colours";
import { sideColour } from "./sides";

type TokenState = NonNullable<Look["state"]>;

interface StateLook {
  label: string;
  /** The badge. Colour is never the only signal. */
  icon: Icon;
  badge: string;
  face: string;
  /** How far the rim turns from the side's colour to grey, and how strongly the face is drawn. */
  greying: number;
  opacity: number;
  /** In radians. Those who lie on the ground are tipped over. */
  tilt: number;
  isCracked?: boolean;
  isPale?: boolean;
}

// biome-ignore format: a table
export const STATE_LOOKS: Record<TokenState, StateLook> = {
  dead: { label: "Dead", icon: "skull", badge: "#d5dae0", face: "#24272c", greying: 0.75, opacity: 0.5, tilt: 0 },
  dying: { label: "Dying", icon: "heal", badge: "#ff8a8a", face: "#a3101f", greying: 0, opacity: 0.95, tilt: -0.6 },
  down: { label: "Down", icon: "stun", badge: "#ffd166", face: "#47505e", greying: 0.35, opacity: 0.8, tilt: -0.6 },
  routed: { label: "Routed", icon: "flag", badge: WHITE, face: "#e9e4d4", greying: 0.35, opacity: 0.7, tilt: 0, isPale: true },
  dormant: { label: "Dormant", icon: "sleep", badge: "#b9b0ff", face: "#2f2d5c", greying: 0.45, opacity: 0.8, tilt: 0 },
  wrecked: { label: "Wrecked", icon: "fire", badge: "#ffa24d", face: "#2b1a10", greying: 0.75, opacity: 0.5, tilt: 0.35, isCracked: true },
};

/** The split across a wreck, for a face of radius 1. */
export const CRACK = "M.35-1 .05-.45.3-.15-.15.2.05.5-.3 1";

export const SILHOUETTES = "/static/dist/silhouettes";

export function silhouetteUrl(name: string): string {
  return `${SILHOUETTES}/${name}.svg`;
}

export function coloursOf(side: string, { state }: Look): { rim: string; face: string } {
  const colour = sideColour(side);
  if (!state) return { rim: colour, face: mix(colour, NEAR_BLACK, 0.52) };
  const { greying, face } = STATE_LOOKS[state];
  return { rim: mix(colour, "#59606a", greying), face };
}

/** Such as "Dying: 3 rounds left". It is empty for a unit that is in the fight. */
export function stateText({ state, rounds_left: rounds }: Look): string {
  if (!state) return "";
  const left = rounds === null ? "" : `: ${rounds} ${rounds === 1 ? "round" : "rounds"} left`;
  return STATE_LOOKS[state].label + left;
}
