// The triggers and effects of an event: each one's fields, and how it reads.
import { distance, hexKey, neighbour } from "../../board/hexes";
import type { FormValues, Schema } from "../../forms/schema";
import type { Board, Hex, MissionEvent, Whom } from "../../net/generated";
import type { Table } from "../../state/table";
import { type Choice, choicesOf } from "./choices";

export interface PartKind {
  label: string;
  /** A field with `names` is a menu of such things. */
  fields: Record<string, Schema & { names?: string }>;
  /** `name` gives the words for a field's value. */
  words(name: (field: string) => string, part: FormValues): string;
}

const menu = (title: string, names: string) => ({ title, names, wide: true });

export const TRIGGERS: Record<MissionEvent["when"]["on"], PartKind> = {
  round_start: {
    label: "A round starts",
    fields: { round: { type: "integer", title: "Round", minimum: 1, default: 3 } },
    words: (name) => `In round ${name("round")}`,
  },
  opened_door: {
    label: "A door opens",
    fields: { door: menu("Door", "door") },
    words: (name) => `When ${name("door")} opens`,
  },
  defeated: {
    label: "Units fall",
    fields: { who: menu("Once all of these have fallen", "who") },
    words: (name) => `After the fall of ${name("who")}`,
  },
  took_damage: {
    label: "A unit is badly hurt",
    fields: {
      who: menu("Any of", "who"),
      health: { type: "integer", title: "Health left (%)", minimum: 1, maximum: 99, default: 50 },
    },
    words: (name) => `When ${name("who")} is down to ${name("health")}% health`,
  },
  entered: {
    label: "A zone is entered",
    fields: {
      zone: menu("Zone", "zone"),
      who: { ...menu("By any of", "who"), default: { side: "players" } },
    },
    words: (name) => `When ${name("zone")} is entered by ${name("who")}`,
  },
  used_prop: {
    label: "A prop is used",
    fields: { prop: menu("Prop", "prop") },
    words: (name) => `When ${name("prop")} is used`,
  },
  woke: {
    label: "A group wakes",
    fields: { group: menu("Group", "group") },
    words: (name) => `When the group “${name("group")}” wakes`,
  },
  met_objective: {
    label: "An objective is met",
    fields: { objective: menu("Objective", "objective") },
    words: (name) => `When “${name("objective")}” is met`,
  },
};

const LIGHTING = { lit: "light the map", dim: "dim the map", dark: "darken the map" };
const DOOR_CHANGES = { open: "Open", unlocked: "Unlock", locked: "Lock" };

export const EFFECTS: Record<MissionEvent["do"][number]["kind"], PartKind> = {
  wake: {
    label: "Wake a group",
    fields: { group: menu("Group", "group") },
    words: (name) => `wake the group “${name("group")}”`,
  },
  reinforce: {
    label: "Bring reinforcements",
    fields: { group: { ...menu("Group", "group"), description: "It is kept off the map until then." } },
    words: (name) => `bring in the group “${name("group")}”`,
  },
  lights: {
    label: "Change the lights",
    fields: {
      lighting: {
        title: "The map",
        enum: [null, ...Object.keys(LIGHTING)],
        labels: { "": "As it is" },
        default: "dark",
      },
      lamps: {
        title: "Lamps",
        enum: [null, true, false],
        labels: { "": "As they are", true: "On", false: "Off" },
      },
    },
    words: (_, { lighting, lamps }) =>
      [
        LIGHTING[lighting as keyof typeof LIGHTING],
        lamps != null && `switch the lamps ${lamps ? "on" : "off"}`,
      ]
        .filter(Boolean)
        .join(" and "),
  },
  handout: {
    label: "Show a handout",
    fields: {
      name: { type: "string", title: "Title", wide: true, default: "" },
      text: { type: "string", title: "Text", multiline: true },
    },
    words: (name) => `show “${name("name")}”`,
  },
  door: {
    label: "Open or lock a door",
    fields: {
      door: menu("Door", "door"),
      to: { title: "Change", enum: Object.keys(DOOR_CHANGES), labels: DOOR_CHANGES, default: "open" },
    },
    words: (name) => `${name("to").toLowerCase()} ${name("door")}`,
  },
  say: {
    label: "Tell the table",
    fields: { text: { type: "string", title: "The log says", multiline: true, default: "" } },
    words: (name) => `say “${name("text")}”`,
  },
};

export interface NumberedDoor {
  id: string;
  number: number;
  hexes: Hex[];
  label: string;
}

/** From the top of the map down. The id is the server's `door_id`. */
export function doorsOf(board: Board): NumberedDoor[] {
  const doors = board.edges
    .filter(({ kind }) => kind?.endsWith("door"))
    .map(({ at, direction }) => {
      const hexes = [at, neighbour(at, direction)];
      return { at: direction < 3 ? at : neighbour(at, direction), way: direction % 3, hexes };
    })
    .sort((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0] || a.way - b.way);
  return doors.map(({ at, way, hexes }, index) => {
    const [near] = board.labels.toSorted((a, b) => distance(a.at, at) - distance(b.at, at));
    const where = near && distance(near.at, at) < 6 ? ` (near ${near.text})` : "";
    const label = `door ${index + 1}${where}`;
    return { id: `${hexKey(at)},${way}`, number: index + 1, hexes, label };
  });
}

/** What a menu offers. Units are offered one at a time, or by group or side, as JSON. */
export function namedBy(table: Table, names: string): Choice[] {
  const view = table.view.value;
  if (names === "door") return view ? doorsOf(view.board).map(({ id, label }) => [id, label]) : [];
  if (names === "objective") return (view?.mission?.objectives ?? []).map(({ id, title }) => [id, title]);
  if (names !== "who") return choicesOf(table, names);
  const whom = (who: Whom, label: string): Choice => [JSON.stringify(who), label];
  return [
    ...choicesOf(table, "unit").map(([id, name]) => whom({ units: [id] }, name)),
    ...choicesOf(table, "group").map(([group]) => whom({ group }, `the group ${group}`)),
    ...choicesOf(table, "side").map(([side]) => whom({ side }, `the ${side}`)),
  ];
}

export function sentenceOf(table: Table, { when, do: effects }: MissionEvent): string {
  const words = (kind: PartKind, part: FormValues) =>
    kind.words((field) => {
      const { names, labels, default: usual } = kind.fields[field] ?? {};
      const value = part[field] ?? usual;
      const id = typeof value === "object" ? JSON.stringify(value) : String(value);
      const named = names ? namedBy(table, names).find(([each]) => each === id)?.[1] : labels?.[id];
      return named ?? (names === "who" ? "the chosen units" : id);
    }, part);
  const outcome = effects.map((effect) => words(EFFECTS[effect.kind], { ...effect })).join(", then ");
  return `${words(TRIGGERS[when.on], { ...when })}, ${outcome}.`;
}
