import { BedDouble, Plus, Upload } from "lucide";
import type { Party } from "../net/generated";
import { LiveSheet, useLiveSheet } from "../sheet/live-sheet";
import { openSheet } from "../state/open-sheet";
import { useSeatState } from "../table/seat-state";
import { SvgIcon } from "../ui/icon";
import { Bar, healthTone, Portrait } from "../ui/readouts";

/** The characters in the lobby: one at a time to read, roll for, edit or rest. */
export function PartySheets({ party }: { party: Party }) {
  const { table } = useSeatState();
  const units = table.units.value;
  const shown =
    table.unit(openSheet.value) ?? units.find((unit) => unit.controller === table.boot.seat) ?? units[0];
  const { enrol, upload, rest } = party;
  const hasOwn = party.members.some((member) => member.edit);
  return (
    <section class="party" aria-label="The party">
      <div class="row">
        <h2 class="grow">The party</h2>
        <div class="row">
          {rest && units.length > 0 && (
            <a class="button" href={rest}>
              <SvgIcon icon={BedDouble} />
              Rest the party
            </a>
          )}
          {upload && (
            <a class="button" href={upload}>
              <SvgIcon icon={Upload} />
              Upload a character
            </a>
          )}
          {enrol && (
            <a class={hasOwn || table.isGm ? "button" : "button primary"} href={enrol}>
              <SvgIcon icon={Plus} />
              {hasOwn || table.isGm ? "New character" : "Make your character"}
            </a>
          )}
        </div>
      </div>
      {!units.length && <p class="faint">There are no characters yet.</p>}
      <div class="members">
        {units.map((unit) => (
          <button
            key={unit.id}
            type="button"
            aria-pressed={unit.id === shown?.id}
            onClick={() => (openSheet.value = unit.id)}
          >
            <Portrait unit={unit} />
            <span class={`grow ${healthTone(unit.health)}`}>
              {unit.name}
              <Bar share={unit.health} />
              {party.members
                .find((member) => member.unit === unit.id)
                ?.marks.map(({ label, tone }) => (
                  <span key={label} class={`badge tone-${tone}`}>
                    {label}
                  </span>
                ))}
            </span>
          </button>
        ))}
      </div>
      {shown && <Sheet unit={shown.id} party={party} />}
    </section>
  );
}

function Sheet({ unit, party }: { unit: string; party: Party }) {
  return <LiveSheet followed={useLiveSheet(useSeatState().table, unit)} unit={unit} party={party} />;
}
