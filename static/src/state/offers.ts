import type { OfferView } from "../net/generated";

const PLACES = 7;
const MAIN_MOVES = 2;

/**
 * Share a unit's offers between the bar and the "more" menu: attacks, then the main moves, then whatever fits.
 * Refusals play no part, so that a number key keeps its meaning all through a turn.
 */
export function arranged(offers: readonly OfferView[]): { bar: OfferView[]; more: OfferView[] } {
  const moves = offers.filter((offer) => offer.group === "move" && offer.aim === "path").slice(0, MAIN_MOVES);
  const attacks = offers.filter((offer) => offer.group === "attack").slice(0, PLACES - moves.length);
  const actions = offers.filter((offer) => offer.group === "action");
  const otherMoves = offers.filter((offer) => offer.group === "move" && !moves.includes(offer));
  const bar = [...attacks, ...moves, ...actions, ...otherMoves].slice(0, PLACES);
  return { bar, more: offers.filter((offer) => !bar.includes(offer)) };
}

/** The refusal that every one of these offers shares, or null if they differ. */
export function commonRefusal(offers: readonly OfferView[]): string | null {
  const reason = offers[0]?.refused ?? null;
  return offers.every((offer) => offer.refused === reason) ? reason : null;
}
