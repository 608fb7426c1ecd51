import { signal } from "@preact/signals";
import type { Boot, UnitView } from "../net/generated";

/** The unit whose whole sheet is open. An address that ends in `#sheet=UNIT` opens it once, as after an edit. */
export const openSheet = signal<string | null>(new URLSearchParams(location.hash.slice(1)).get("sheet"));

if (openSheet.peek() !== null) history.replaceState(history.state, "", location.pathname + location.search);

export function canReadSheet({ role, side }: Boot, unit: UnitView): boolean {
  return role === "gm" || (role === "player" && side === unit.side);
}
