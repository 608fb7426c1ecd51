// What a click with the Light tool does to the lamp on a hex.
import type { Hex, Light } from "../../net/generated";
import { sameHex } from "../hexes";

export interface LampBrush {
  mode: "put" | "switch" | "remove";
  radius: number;
}

export const FIRST_LAMP_BRUSH: LampBrush = { mode: "put", radius: 4 };

/** The lamp that is to be on the hex: null to remove it, and undefined when nothing changes. */
export function brushedLamp({ mode, radius }: LampBrush, lamps: Light[], at: Hex): Light | null | undefined {
  const present = lamps.find((lamp) => sameHex(lamp.at, at));
  if (mode === "put") return present?.radius === radius ? undefined : { at, radius, on: present?.on ?? true };
  if (!present) return undefined;
  return mode === "switch" ? { ...present, on: !present.on } : null;
}
