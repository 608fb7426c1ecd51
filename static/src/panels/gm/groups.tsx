// The GM's controls for groups: waking them, passing their turns, and exploring between them.
import { Bot, Footprints, Moon, SkipForward, Sun, Users, X } from "lucide";
import { useState } from "preact/hooks";
import type { GroupsView, TurnView, UnitView, View } from "../../net/generated";
import { editUnits, groupsAt, yetToAct } from "../../state/groups";
import { useSeatState } from "../../table/seat-state";
import { counted } from "../../ui/format";
import { IconButton, SvgIcon } from "../../ui/icon";

const isDormant = (unit: UnitView) => unit.secrets?.dormant === true;

/** On the card of one unit or several. One unit wakes and sleeps with its group. */
export function GroupTools({ units }: { units: UnitView[] }) {
  const { table, selection } = useSeatState();
  const group = units.length === 1 ? units[0]?.secrets?.group : "";
  const members = (group && groupsAt(table).get(group)) || units;
  const chosen = table.view.value?.gm?.piloting.units ?? [];
  const isAutopiloted = units.every(({ id }) => chosen.includes(id));
  if (units.some((unit) => unit.aboard) || members.every((unit) => unit.defeated)) return null;
  return (
    <div class="group-tools">
      {members.length > units.length && (
        <button
          type="button"
          class="small"
          title="Select the whole group"
          onClick={() => selection.set(members.map(({ id }) => id))}
        >
          <SvgIcon icon={Users} />
          <span class="clipped">{group}</span>
        </button>
      )}
      {members.some((unit) => unit.side !== "players" || isDormant(unit)) && <WakeButton units={members} />}
      <button
        type="button"
        class="small"
        aria-pressed={isAutopiloted}
        onClick={() => editUnits(table, units, { autopilot: !isAutopiloted })}
      >
        <SvgIcon icon={Bot} />
        Autopilot
      </button>
    </div>
  );
}

function WakeButton({ units, group }: { units: UnitView[]; group?: string }) {
  const { table } = useSeatState();
  const dormant = units.some(isDormant);
  const label = dormant ? "Wake" : "Sleep";
  return (
    <button
      type="button"
      class="small"
      aria-label={group && `${label}: ${group}`}
      title={dormant ? "Bring them into the fight now" : "Make them dormant: no turns until contact"}
      onClick={() => editUnits(table, units, { dormant: !dormant })}
    >
      <SvgIcon icon={dormant ? Sun : Moon} />
      {label}
    </button>
  );
}

export function GroupList({ view: { turn } }: { view: View }) {
  const { table, selection, toolbox } = useSeatState();
  const groups = [...groupsAt(table)].filter(([, members]) => members.some((unit) => !unit.defeated));
  const waiting = yetToAct(table, turn);
  const hasTurns = turn.phase === "running" && !turn.free;
  const select = (members: UnitView[]) => {
    selection.set(members.map(({ id }) => id));
    toolbox.select("play");
  };
  return (
    <>
      {hasTurns && <ExploreButton />}
      {groups.length > 0 && (
        <ul class="group-list" aria-label="Groups">
          {groups.map(([group, members]) => (
            <li key={group}>
              <button
                type="button"
                class="quiet small grow"
                title="Select it"
                onClick={() => select(members)}
              >
                <span class="clipped">{group}</span>
                <span class="note">{members.filter((unit) => !unit.defeated).length}</span>
              </button>
              {waiting.some((unit) => members.includes(unit)) && (
                <IconButton
                  icon={SkipForward}
                  label={`Pass ${group} this round`}
                  onClick={() => void table.send({ do: "pass", group })}
                />
              )}
              <WakeButton units={members} group={group} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** Beside "Your turn", while others of the unit's group or side have yet to act. */
export function PassButtons({ turn }: { turn: TurnView }) {
  const { table, selection } = useSeatState();
  const unit = table.active.value ?? selection.unit.value;
  const side = table.active.value?.side ?? turn.choosing;
  const waiting = yetToAct(table, turn).filter((each) => each.side === side);
  const group = unit?.secrets?.group;
  const inGroup = waiting.filter((each) => group && each.secrets?.group === group).length;
  if (!side || side === "players" || waiting.length < 2) return null;
  return (
    <span class="pass-buttons">
      {inGroup > 1 && inGroup < waiting.length && (
        <button
          type="button"
          class="small"
          title={`Pass the turns that ${group} has left this round`}
          onClick={() => void table.send({ do: "pass", group })}
        >
          Pass group
        </button>
      )}
      <button
        type="button"
        class="small"
        title={`Pass the turns that the ${side} have left this round`}
        onClick={() => void table.send({ do: "pass", side })}
      >
        Pass all {waiting.length}
      </button>
    </span>
  );
}

export function GroupBanners({ groups: { suggested, quiet, exploring } }: { groups: GroupsView }) {
  if (exploring) {
    return (
      <p class="banner tone-info">
        <SvgIcon icon={Footprints} />
        Exploring: turns start again on contact
      </p>
    );
  }
  if (quiet) return <Quiet />;
  return Object.keys(suggested).length ? <Suggestion groups={suggested} /> : null;
}

function Quiet() {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return (
    <div class="banner group-banner tone-info">
      <SvgIcon icon={Moon} />
      <p>Only dormant enemies are left</p>
      <ExploreButton classes="small" />
      <IconButton icon={X} label="Keep taking turns" onClick={() => setDismissed(true)} />
    </div>
  );
}

function ExploreButton({ classes }: { classes?: string }) {
  const { table } = useSeatState();
  return (
    <button
      type="button"
      class={classes}
      title="Everyone moves freely until a dormant group wakes"
      onClick={() => void table.send({ do: "explore" })}
    >
      <SvgIcon icon={Footprints} />
      Explore
    </button>
  );
}

function Suggestion({ groups }: { groups: Record<string, string> }) {
  const { table } = useSeatState();
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  const units = Object.keys(groups);
  const names = [...new Set(Object.values(groups))];
  return (
    <div class="banner group-banner tone-info">
      <SvgIcon icon={Moon} />
      <p>
        {units.length === 1 ? "1 enemy starts" : `${units.length} enemies start`} out of sight
        {names.length > 1 && `, in ${counted(names.length, "group")}`}
      </p>
      <button
        type="button"
        class="small"
        title="They take no turns until one of their group sees an enemy, is seen or is attacked"
        onClick={() => void table.send({ do: "edit_units", units, groups, dormant: true })}
      >
        Make dormant
      </button>
      <IconButton icon={X} label="Leave them awake" onClick={() => setDismissed(true)} />
    </div>
  );
}
