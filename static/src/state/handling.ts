// What a click on a door or a prop beside the selected unit stands for. The server's offers say what can be done.

import { isDoor } from "../board/doors";
import { neighbour, sameHex } from "../board/hexes";
import type { PointerTarget } from "../board/renderer";
import { edgeOn } from "../board/scenery";
import type { Hex, OfferView, UnitView, View } from "../net/generated";

/** `beyond` is the hex behind the door, if it is a door that is pointed at. */
export interface Handling {
  offer: OfferView;
  beyond: Hex | null;
}

export function handlingAt(
  view: View,
  unit: UnitView,
  offers: readonly OfferView[],
  at: PointerTarget,
): Handling | null {
  const offered = (...ids: string[]) => ids.flatMap((id) => offers.filter((offer) => offer.id === id));
  const edge = at.part === "side" ? edgeOn(view.board, at.hex, at.side) : undefined;
  if (edge && isDoor(edge)) {
    const ends = [at.hex, neighbour(at.hex, at.side)];
    const [beyond, second] = ends.filter((end) => !unit.hexes.some((hex) => sameHex(hex, end)));
    const [offer] = beyond && !second ? offered(`lock:${beyond}`, "door") : [];
    if (offer && beyond) return { offer, beyond };
  }
  if (at.unit !== null && !view.units[at.unit]?.defeated) return null;
  const lying = view.items.filter((item) => item.is_prop && !item.carrier && sameHex(item.at, at.hex));
  const possible = offered(...lying.flatMap(({ id }) => [`prop:use:${id}`, `prop:take:${id}`]));
  const offer = possible.find((each) => each.refused === null);
  return offer ? { offer, beyond: null } : null;
}
