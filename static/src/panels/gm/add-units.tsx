import { useLayoutEffect, useState } from "preact/hooks";
import type { Schema } from "../../forms/schema";
import { SchemaForm } from "../../forms/schema-form";
import type { RosterUnit } from "../../net/generated";
import { useFetched } from "../../net/requests";
import { groupsAt } from "../../state/groups";
import type { UnitTemplate } from "../../state/new-units";
import { useSeatState } from "../../table/seat-state";
import { sidesAt } from "./sides";

interface Choice {
  key: string;
  name: string;
  note: string;
  template: UnitTemplate;
}

const SEARCH_FROM = 10;

/** The GM's Add tool: the roster and the game's ready-mades, to drag onto the map or to pick and click. */
export function AddUnitsTool() {
  const { table, toolbox } = useSeatState();
  const { newUnitOptions, forms } = toolbox;
  const roster = useFetched<RosterUnit[]>(`${table.boot.link}recruits/`, table.notices.value) ?? [];
  const [search, setSearch] = useState("");
  if (!forms.value) return <p class="note">Loading…</p>;

  const kept = (characters: boolean): Choice[] =>
    roster
      .filter((each) => each.is_character === characters)
      .map(({ name, unit }) => ({ key: String(unit.source), name, note: "", template: unit }));
  const readyMade = forms.value.ready_made;
  const ofGroup = (title: string): Choice[] =>
    readyMade
      .filter(({ group }) => group === title)
      .map(({ name, summary, sheet }) => ({
        key: `${title} ${name}`,
        name,
        note: summary,
        template: { name, sheet },
      }));
  const blank = { key: "", name: "Blank unit", note: "Add it, then edit its sheet.", template: {} };
  const groups: [string, Choice[]][] = [
    ["Your opponents", kept(false)],
    ["Player characters", kept(true)],
    ...[...new Set(readyMade.map(({ group }) => group))].map((title): [string, Choice[]] => [
      title,
      ofGroup(title),
    ]),
    ["From scratch", [blank]],
  ];
  const matches = ({ name, note }: Choice) =>
    `${name} ${note}`.toLowerCase().includes(search.trim().toLowerCase());
  const schema: Schema = {
    type: "object",
    properties: {
      count: { title: "How many", enum: [1, 2, 3, 4, 5, 6, 8, 10, 12, 20] },
      side: { enum: ["", ...sidesAt(table)], labels: { "": "Automatic" } },
      hidden: { type: "boolean" },
      dormant: { type: "boolean" },
      arrives: { anyOf: [{ type: "integer", minimum: 1 }, { type: "null" }], title: "Arrives in round" },
      name: { anyOf: [{ type: "string" }, { type: "null" }] },
      group: { type: "string", examples: [...groupsAt(table).keys()] },
    },
  };
  return (
    <>
      <SchemaForm
        name="unit"
        schema={schema}
        value={{ ...newUnitOptions.value }}
        onChange={(values) => (newUnitOptions.value = { ...newUnitOptions.value, ...values })}
      />
      {!newUnitOptions.value.side && roster.every((each) => !each.is_character) && (
        <p class="note">A ready-made joins the players if you drop it in their deployment zone.</p>
      )}
      {roster.length + readyMade.length >= SEARCH_FROM && (
        <input
          type="search"
          aria-label="Find a unit"
          placeholder="Find a unit"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      {groups.map(
        ([title, choices]) =>
          choices.some(matches) && (
            <div key={title} class="roster-units">
              <h3>{title}</h3>
              {choices.filter(matches).map((choice) => (
                <Draggable key={choice.key} choice={choice} />
              ))}
            </div>
          ),
      )}
    </>
  );
}

/** Only a mouse drags a unit. A finger scrolls the list instead, and then taps the map. */
function Draggable({ choice: { key, name, note, template } }: { choice: Choice }) {
  const { toolbox, pointer } = useSeatState();
  const [held, setHeld] = useState<{ x: number; y: number; moved: boolean } | null>(null);
  const pick = () => (toolbox.unitToAdd.value = { key, template });
  const isHeld = held !== null;
  useLayoutEffect(() => {
    if (!isHeld) return;
    const lifetime = new AbortController();
    const options = { signal: lifetime.signal };
    addEventListener("pointermove", ({ x, y }) => setHeld({ x, y, moved: true }), options);
    addEventListener("pointercancel", () => setHeld(null), options);
    const drop = ({ target }: PointerEvent) => {
      setHeld(null);
      if (target instanceof HTMLCanvasElement && pointer.at.value) toolbox.addUnits(pointer.at.value.hex);
    };
    addEventListener("pointerup", drop, options);
    return () => lifetime.abort();
  }, [isHeld, pointer, toolbox]);
  return (
    <button
      type="button"
      aria-pressed={toolbox.unitToAdd.value.key === key}
      onClick={pick}
      onPointerDown={({ pointerType, button, x, y }) => {
        if (pointerType !== "mouse" || button !== 0) return;
        pick();
        setHeld({ x, y, moved: false });
      }}
    >
      <b>{name}</b>
      {note && <span class="note">{note}</span>}
      {held?.moved && (
        <span class="dragged" style={{ left: held.x, top: held.y }}>
          {name}
        </span>
      )}
    </button>
  );
}
