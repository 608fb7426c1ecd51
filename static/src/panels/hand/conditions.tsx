import { Plus, X } from "lucide";
import { useState } from "preact/hooks";
import type { Choice, GiveEffect, HandTools, UnitView } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { SvgIcon } from "../../ui/icon";
import { focusOnce, TurnsField } from "./fields";

type Lasts = NonNullable<GiveEffect["lasts"]>;

const MOST_MODIFIERS = 12;
const DURATIONS: [Lasts, string][] = [
  ["scene", "The rest of the fight"],
  ["this_turn", "To the end of this turn"],
  ["targets_next_turn", "To the end of its next turn"],
  ["start_of_targets_turn", "To the start of its next turn"],
  ["users_next_turn", "To the end of my next turn"],
  ["start_of_users_turn", "To the start of my next turn"],
];

/** The game's conditions, the lasting effects that can be ended, and a condition of one's own naming. */
export function Conditions({ units, tools }: { units: UnitView[]; tools: HandTools }) {
  const { table } = useSeatState();
  const [turns, setTurns] = useState(0);
  const [naming, setNaming] = useState(false);
  const ids = units.map((unit) => unit.id);
  const { stats, effects } = tools.abilities;
  // A card may add to the label, as in "Stunned (2)".
  const hasBadge = (unit: UnitView, label: string) =>
    unit.card.badges.some((badge) => badge.label === label || badge.label.startsWith(`${label} `));
  if (naming) return <NamedCondition ids={ids} stats={stats} done={() => setNaming(false)} />;
  return (
    <>
      <TurnsField turns={turns} onChange={setTurns} />
      <div class="row">
        {tools.conditions.map(({ id, badge }) => {
          const on = units.every((unit) => hasBadge(unit, badge.label));
          const command = { do: "set_condition", units: ids, condition: id, on: !on };
          return (
            <button
              key={id}
              type="button"
              class="small"
              title={badge.hint}
              aria-pressed={on}
              onClick={() => void table.send({ ...command, turns: (!on && turns) || null })}
            >
              <SvgIcon icon={badge.icon} />
              {badge.label}
            </button>
          );
        })}
        {stats.length > 0 && (
          <button type="button" class="small" onClick={() => setNaming(true)}>
            <SvgIcon icon={Plus} />
            Name your own
          </button>
        )}
        {(units.length === 1 ? effects : []).map((name) => (
          <button
            key={name}
            type="button"
            class="small"
            onClick={() => void table.send({ do: "end_effect", units: ids, name })}
          >
            <SvgIcon icon={X} />
            End {name}
          </button>
        ))}
      </div>
    </>
  );
}

function NamedCondition({ ids, stats, done }: { ids: string[]; stats: Choice[]; done(): void }) {
  const { table, selection } = useSeatState();
  const [lasts, setLasts] = useState<Lasts>("scene");
  const [chosen, setChosen] = useState<string[]>([]);
  const [refusal, setRefusal] = useState<string | null>(null);
  const source = table.isGm ? null : selection.id.value;
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const amounts = chosen.map((stat) => [stat, Number(form.get(`stat.${stat}`))]);
    const refused = await table.connection.command({
      do: "give_effect",
      units: ids,
      name: form.get("name"),
      value: form.get("value") ? Number(form.get("value")) : null,
      modifiers: Object.fromEntries(amounts.filter(([, amount]) => amount)),
      lasts,
      turns: Number(form.get("turns") ?? 1),
      source,
    });
    if (refused === null) done();
    else setRefusal(refused);
  };
  return (
    <form class="fields" aria-label="A condition of your own" onSubmit={submit}>
      <label class="field">
        <span>Name</span>
        <input type="text" name="name" required maxLength={80} placeholder="Poisoned" ref={focusOnce} />
      </label>
      <label class="field">
        <span>Its number, if any</span>
        <input type="number" name="value" min={-10000} max={10000} />
      </label>
      {chosen.map((stat) => (
        <label key={stat} class="option full">
          <span class="grow">{stats.find(({ id }) => id === stat)?.label}</span>
          <input
            type="number"
            name={`stat.${stat}`}
            min={-1000}
            max={1000}
            placeholder="-1"
            ref={focusOnce}
          />
        </label>
      ))}
      {chosen.length < MOST_MODIFIERS && (
        <label class="field full">
          <span>Add a modifier to</span>
          <select key={chosen.length} onChange={(event) => setChosen([...chosen, event.currentTarget.value])}>
            <option value="">Choose</option>
            {stats
              .filter(({ id }) => !chosen.includes(id))
              .map(({ id, label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
          </select>
        </label>
      )}
      <label class="field full">
        <span>Lasts</span>
        <select value={lasts} onChange={(event) => setLasts(event.currentTarget.value as Lasts)}>
          {DURATIONS.filter(([each]) => source !== null || !each.includes("users")).map(([each, label]) => (
            <option key={each} value={each}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {lasts !== "scene" && lasts !== "this_turn" && (
        <label class="option full">
          <span class="grow">How many such turns</span>
          <input type="number" name="turns" required min={1} max={100} defaultValue={1} />
        </label>
      )}
      {refusal && (
        <p class="error" role="alert">
          {refusal}
        </p>
      )}
      <button type="submit" class="primary">
        Give it
      </button>
      <button type="button" onClick={done}>
        Back
      </button>
    </form>
  );
}
