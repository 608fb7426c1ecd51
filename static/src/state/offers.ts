import type { OfferView } from "../net/generated";

const PLACES = 7;
const NUMBER_KEYS = 9;
const MAIN_MOVES = 2;

const GROUPS: [OfferView["group"], string][] = [
  ["attack", "Attacks"],
  ["move", "Movement"],
  ["action", "Actions"],
  ["free", "Free"],
  ["roll", "Rolls and reactions"],
];

/**
 * Share a unit's offers between the bar and the "more" menu: those that are pinned, attacks, the main moves,
 * then whatever fits. Refusals play no part, so that a number key keeps its meaning all through a turn.
 */
export function arranged(
  offers: readonly OfferView[],
  pinnedIds: readonly string[] = [],
): { bar: OfferView[]; more: OfferView[] } {
  const pinned = pinnedIds.flatMap((id) => offers.filter((offer) => offer.id === id));
  const rest = offers.filter((offer) => !pinned.includes(offer));
  const places = Math.min(NUMBER_KEYS, PLACES + pinned.length);
  const moves = rest.filter((offer) => offer.group === "move" && offer.aim === "path").slice(0, MAIN_MOVES);
  const room = Math.max(0, places - pinned.length - moves.length);
  const attacks = rest.filter((offer) => offer.group === "attack").slice(0, room);
  // Every unit can always search, so that takes only a place that nothing else wants.
  const search = rest.filter(({ id }) => id === "search_area");
  const actions = rest.filter(
    (offer) =>
      !search.includes(offer) && (offer.group === "action" || (offer.ability && offer.group === "free")),
  );
  const otherMoves = rest.filter((offer) => offer.group === "move");
  const bar = [...new Set([...pinned, ...attacks, ...moves, ...actions, ...otherMoves, ...search])].slice(
    0,
    places,
  );
  return { bar, more: offers.filter((offer) => !bar.includes(offer)) };
}

/** For the menu: attacks, movement, and the rest by what they cost. Whatever can be used now comes first. */
export function groupedByCost(offers: readonly OfferView[]): [title: string, offers: OfferView[]][] {
  const groups = new Map<string, OfferView[]>();
  for (const [group, name] of GROUPS) {
    for (const offer of offers.filter((each) => each.group === group)) {
      const title = group === "attack" || group === "move" ? name : offer.cost || name;
      groups.set(title, [...(groups.get(title) ?? []), offer]);
    }
  }
  const rank = (offer?: OfferView) => Number(offer?.refused !== null);
  for (const members of groups.values()) members.sort((a, b) => rank(a) - rank(b));
  return [...groups].sort(([, a], [, b]) => rank(a[0]) - rank(b[0]));
}

/** The refusal that every one of these offers shares, or null if they differ. */
export function commonRefusal(offers: readonly Pick<OfferView, "refused">[]): string | null {
  const reason = offers[0]?.refused ?? null;
  return offers.every((offer) => offer.refused === reason) ? reason : null;
}
