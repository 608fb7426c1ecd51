import { useSeatState } from "../../table/seat-state";
import { MissionFields } from "./fields";
import type { SectionProps } from "./section";
import { WholeNumber } from "./whole-number";

/** The rule for holding enemies back, and the round in which each one arrives. */
export function ReservesSection(props: SectionProps) {
  const { table } = useSeatState();
  const { turn, zones } = props.view;
  const units = table.units.value.filter(
    ({ side, secrets }) => secrets?.arrives != null || (side !== "players" && turn.phase === "setup"),
  );
  return (
    <>
      <p class="note">
        Changing the rule deploys the enemies afresh, and it applies to those that you add later.{" "}
        {zones.some(({ kind }) => kind === "entry")
          ? "Reserves come in at their side's entry zones."
          : "Reserves appear where you put them, unless you mark an entry zone."}
      </p>
      <MissionFields {...props} fields={["reserves", "deploys"]} />
      {units.length > 0 && <h3>Arrives in round</h3>}
      <div class="fields">
        {units.map(({ id, name, secrets }) => (
          <WholeNumber
            key={id}
            label={name}
            placeholder="On the map"
            value={secrets?.arrives ?? null}
            save={(arrives) =>
              table.connection.command({ do: "edit_units", units: [id], arrives, hidden: arrives !== null })
            }
          />
        ))}
      </div>
    </>
  );
}
