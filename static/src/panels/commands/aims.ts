import { useEffect, useState } from "preact/hooks";
import { sameHex } from "../../board/hexes";
import type { OfferView, PlannedMove, Target, UnitView } from "../../net/generated";
import type { Table } from "../../state/table";
import type { SeatState } from "../../table/seat-state";

/** Whom each of the selected unit's offers could be aimed at, by the offer's id. */
export type Aims = ReadonlyMap<string, Target[]>;

// A socket may have only so many questions open, and the pointer needs some.
const AT_A_TIME = 6;

export function takesTarget({ aim, group }: OfferView): boolean {
  return aim === "unit" || (aim === "pattern" && group === "attack");
}

/** Null until the first answers are in. A pattern is tried only on the `focus`, since it has to be placed first. */
export function useAims({ table, selection, aiming }: SeatState, focus: UnitView | null): Aims | null {
  const [aims, setAims] = useState<{ unit: string | null; found: Aims } | null>(null);
  const [unit, override, offers] = [selection.id.value, selection.override.value, aiming.offers.value];
  useEffect(() => {
    let isWanted = true;
    const waiting = offers.filter((offer) => takesTarget(offer) && offer.refused === null);
    const found = new Map<string, Target[]>();
    const work = async () => {
      for (let offer = waiting.shift(); offer && unit !== null && isWanted; offer = waiting.shift()) {
        const subject = { unit, offer: offer.id, override, after: aiming.moveBefore(offer) };
        found.set(
          offer.id,
          await (offer.aim === "unit" ? targetsOf(table, subject) : caught(table, subject, focus)),
        );
      }
    };
    void Promise.all(Array.from({ length: AT_A_TIME }, work)).then(
      () => isWanted && setAims({ unit, found }),
    );
    return () => {
      isWanted = false;
    };
  }, [table, unit, override, offers, focus]);
  return aims?.unit === unit ? aims.found : null;
}

interface Subject {
  unit: string;
  offer: string;
  override: boolean;
  after: PlannedMove | null;
}

async function targetsOf(table: Table, subject: Subject): Promise<Target[]> {
  const reply = await table.connection.ask({ ask: "aim", ...subject });
  return reply?.reply === "aim" ? reply.targets : [];
}

/** What a click on the target would do with a pattern in hand. */
async function caught(table: Table, subject: Subject, target: UnitView | null): Promise<Target[]> {
  if (!target || target.id === subject.unit) return [];
  const pick = { unit: target.id, hex: target.at, via: [], turn: 0 };
  const reply = await table.connection.ask({ ask: "plan", ...subject, pick });
  if (reply?.reply !== "plan") return [];
  const isCovered = target.hexes.some((own) => reply.hexes.some((hex) => sameHex(hex, own)));
  const chance = reply.attacks.find((odds) => odds.target === target.id)?.chance ?? null;
  const refused = reply.refused ?? (isCovered ? null : `It does not reach ${target.name} from here.`);
  return [{ unit: target.id, chance, refused }];
}
