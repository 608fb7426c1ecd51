import { BedDouble, Pencil, Plus, Upload } from "lucide";
import { useEffect } from "preact/hooks";
import type { Member, Party, UnitView } from "../net/generated";
import { post } from "../net/requests";
import { ConfirmCard, cardPlan } from "../panels/confirm-card";
import { useSeatState } from "../table/seat-state";
import { SvgIcon } from "../ui/icon";
import { Badges, Bar, CardTable, Diagram, healthTone, MeterRow, Portrait, Stats } from "../ui/readouts";

/** The characters in the lobby: one at a time to read, roll for, edit or rest. */
export function PartySheets({ party }: { party: Party }) {
  const { table, selection } = useSeatState();
  const [units, shown] = [table.units.value, selection.shown.value];
  const first = units.find((unit) => unit.controller === table.boot.seat) ?? units[0];
  useEffect(() => {
    if (first && selection.shown.peek()?.id !== first.id) selection.choose(first);
  }, [first?.id, !shown]);
  const { enrol, upload, rest } = party;
  const hasOwn = party.members.some((member) => member.edit);
  return (
    <section class="party" aria-label="The party">
      <div class="row">
        <h2 class="grow">The party</h2>
        <div class="row">
          {rest && units.length > 0 && <RestButton address={rest} label="Rest the party" />}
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
            onClick={() => unit.id !== shown?.id && selection.choose(unit)}
          >
            <Portrait unit={unit} />
            <span class={`grow ${healthTone(unit.health)}`}>
              {unit.name}
              <Bar share={unit.health} />
            </span>
          </button>
        ))}
      </div>
      {shown && <Sheet unit={shown} member={party.members.find((member) => member.unit === shown.id)} />}
    </section>
  );
}

function RestButton({ address, label }: { address: string; label: string }) {
  const { table } = useSeatState();
  return (
    <button
      type="button"
      title="Heal, repair and rearm"
      onClick={async () => table.refuse(await post(address, table.boot.encounter))}
    >
      <SvgIcon icon={BedDouble} />
      {label}
    </button>
  );
}

function Sheet({ unit, member }: { unit: UnitView; member: Member | undefined }) {
  const { table } = useSeatState();
  const { card } = unit;
  return (
    <section class="character" aria-label={unit.name}>
      <div class="row">
        <div class="grow">
          <h2>{unit.name}</h2>
          <p class="note">
            {[card.subtitle, member?.player && `played by ${member.player}`].filter(Boolean).join(" · ")}
          </p>
        </div>
        {member?.rest && <RestButton address={member.rest} label="Rest" />}
        {member?.edit && (
          <a class="button" href={member.edit}>
            <SvgIcon icon={Pencil} />
            Edit sheet
          </a>
        )}
      </div>
      <div class="halves">
        <div>
          <div class="meters">
            {card.meters.map((meter) => (
              <MeterRow key={meter.label} meter={meter} />
            ))}
          </div>
          <Badges badges={card.badges} />
          <Stats stats={card.stats} classes="tiles" />
          <Diagram parts={card.diagram} />
          {card.tables.map((each, index) => (
            <CardTable key={each.title} table={each} open={index === 0} />
          ))}
        </div>
        {table.commands(unit) && <Rolls />}
      </div>
    </section>
  );
}

function Rolls() {
  const state = useSeatState();
  const { aiming } = state;
  const aimed = cardPlan(state);
  const rolls = aiming.offers.value.filter((offer) => offer.group === "roll" && offer.aim === "none");
  const isAimed = aimed !== null;
  useEffect(() => {
    if (isAimed) document.querySelector(".rolls .confirm")?.scrollIntoView({ block: "nearest" });
  }, [isAimed]);
  if (!rolls.length) return null;
  return (
    <div class="rolls">
      <h3>Roll from the sheet</h3>
      <div class="row">
        {rolls.map((offer) => (
          <button
            key={offer.id}
            type="button"
            data-offer={offer.id}
            title={offer.refused ?? offer.hint}
            aria-pressed={aimed?.offer.id === offer.id}
            onClick={() => aiming.choose(offer)}
          >
            <SvgIcon icon={offer.icon} />
            {offer.label}
          </button>
        ))}
      </div>
      {aimed && <ConfirmCard {...aimed} />}
    </div>
  );
}
