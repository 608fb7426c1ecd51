// What the turn strip lists. The more units there are, the more of them it folds together.
import type { Slot, UnitView } from "../net/generated";

/** With more places in the order than this, groups and the fallen are folded. */
export const UNCROWDED = 10;
/** Past this many entries, those who have acted are folded, and then the end of the order. */
const MOST_ENTRIES = 14;

export interface Place {
  /** Its position in the order. */
  index: number;
  slot: Slot;
  unit: UnitView;
}

export interface Fold {
  key: string;
  kind: "group" | "acted" | "later" | "fallen";
  name: string;
  places: Place[];
}

export type Entry = Place | Fold;

export function isFold(entry: Entry): entry is Fold {
  return "places" in entry;
}

/** Only the GM is told of groups. For others, "Raider 2" belongs with "Raider 3". */
function groupOf({ unit }: Place): string {
  return unit.secrets?.group || unit.name.replace(/ \d+$/, "");
}

function placesOf(entry: Entry): Place[] {
  return isFold(entry) ? entry.places : [entry];
}

/** A place that `standsAlone`, such as the active unit's, is never folded. */
export function stripEntries(places: Place[], standsAlone: (place: Place) => boolean): Entry[] {
  if (places.length <= UNCROWDED) return places;
  const isFallen = (place: Place) => place.unit.defeated && !standsAlone(place);
  const folds = (entry: Entry) => isFold(entry) || !standsAlone(entry);
  const fold = (kind: Fold["kind"], name: string, entries: Entry[]): Entry[] =>
    entries.length > 1 ? [{ key: kind, kind, name, places: entries.flatMap(placesOf) }] : entries;

  let entries = withGroupsFolded(
    places.filter((place) => !isFallen(place)),
    standsAlone,
  );
  const take = (matches: (entry: Entry, index: number) => boolean): Entry[] => {
    const taken = new Set(entries.filter((entry, index) => folds(entry) && matches(entry, index)));
    if (taken.size < 2) return [];
    entries = entries.filter((entry) => !taken.has(entry));
    return [...taken];
  };
  const hasActed = (entry: Entry) => placesOf(entry).every(({ slot }) => slot.done);
  const acted = entries.length > MOST_ENTRIES ? take(hasActed) : [];
  const later = take((_, index) => index >= MOST_ENTRIES - 1);
  return [
    ...fold("acted", "acted", acted),
    ...entries,
    ...fold("later", "more", later),
    ...fold("fallen", "down", places.filter(isFallen)),
  ];
}

/** Only neighbours in the order are folded, so that the strip still says who comes after whom. */
function withGroupsFolded(places: Place[], standsAlone: (place: Place) => boolean): Entry[] {
  const runs: Place[][] = [];
  const likeness = (place: Place) =>
    standsAlone(place) ? place.index : JSON.stringify([place.unit.side, groupOf(place), place.slot.done]);
  for (const place of places) {
    const run = runs.at(-1);
    if (run?.[0] && likeness(run[0]) === likeness(place)) run.push(place);
    else runs.push([place]);
  }
  return runs.flatMap((run): Entry[] => {
    const last = run.at(-1);
    if (!last || run.length < 2) return run;
    return [{ key: `group ${last.index}`, kind: "group", name: groupOf(last), places: run }];
  });
}
