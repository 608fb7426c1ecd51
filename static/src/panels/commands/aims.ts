import { useEffect, useState } from "preact/hooks";
import type { Aim, OfferView } from "../../net/generated";
import type { SeatState } from "../../table/seat-state";

/** Whom each of the selected unit's offers could be aimed at, by the offer's id. */
export type Aims = ReadonlyMap<string, Aim>;

// A socket may have only so many questions open, and the pointer needs some.
const AT_A_TIME = 6;

export function takesTarget({ aim, group }: OfferView): boolean {
  return aim === "unit" || (aim === "pattern" && group === "attack");
}

/** Null until the first answers are in. They are asked for again whenever the table changes. */
export function useAims({ table, selection, aiming }: SeatState): Aims | null {
  const [aims, setAims] = useState<{ unit: string | null; found: Aims } | null>(null);
  const [unit, override, offers] = [selection.id.value, selection.override.value, aiming.offers.value];
  useEffect(() => {
    let isWanted = true;
    const waiting = offers.filter((offer) => takesTarget(offer) && offer.refused === null);
    const found = new Map<string, Aim>();
    const work = async () => {
      for (let offer = waiting.shift(); offer && unit !== null && isWanted; offer = waiting.shift()) {
        const reply = await table.connection.ask({ ask: "aim", unit, offer: offer.id, override });
        if (reply?.reply === "aim") found.set(offer.id, reply);
      }
    };
    void Promise.all(Array.from({ length: AT_A_TIME }, work)).then(
      () => isWanted && setAims({ unit, found }),
    );
    return () => {
      isWanted = false;
    };
  }, [table, unit, override, offers]);
  return aims?.unit === unit ? aims.found : null;
}
