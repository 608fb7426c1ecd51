import { Trash } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Picker } from "../../forms/picker";
import type { FormValues, Schema } from "../../forms/schema";
import { SchemaForm } from "../../forms/schema-form";
import type { Table } from "../../state/table";
import { useParty } from "../../table/party";
import { useSeatState } from "../../table/seat-state";
import { IconButton } from "../../ui/icon";
import { doorsOf, EFFECTS, namedBy, type PartKind, TRIGGERS } from "./event-parts";

/** An event that is being written, and may not be whole yet. */
export interface EventDraft {
  id?: string;
  when: FormValues;
  do: FormValues[];
}

/** Each menu starts on its first choice, so that there is little left to pick. */
export function startOf(table: Table, kind: PartKind): FormValues {
  const values = Object.entries(kind.fields).map(([field, { names, default: usual }]) => {
    const first = names && namedBy(table, names)[0]?.[0];
    return [field, usual ?? (names === "who" && first ? JSON.parse(first) : first)];
  });
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

interface EventFormProps {
  /** What the server calls it in a refusal. */
  name: string;
  event: EventDraft;
  refusal: string | null;
  onChange(event: EventDraft): void;
}

export function EventForm({ name, event, refusal, onChange }: EventFormProps) {
  const { table, toolbox } = useSeatState();
  const handouts = useParty()?.handouts ?? [];
  const board = table.view.value?.board;
  const doors = [event.when, ...event.do].flatMap(({ door }) => door ?? []);
  useEffect(() => {
    const shown = board && doors.length ? doorsOf(board) : [];
    toolbox.marks.value = shown.map(({ id, number, hexes }) => ({
      hexes,
      text: String(number),
      isChosen: doors.includes(id),
    }));
    return () => (toolbox.marks.value = []);
  }, [board, doors.join()]);
  const about = (part: string) => ({
    name: `${name}.${part}`,
    refusal: refusal?.startsWith(`${name}.${part}`) ? refusal : null,
  });
  const [triggers, effects] = [Object.entries(TRIGGERS), Object.entries(EFFECTS)];
  return (
    <>
      <div class="field">
        <label for="event-trigger">When</label>
        <select
          id="event-trigger"
          value={String(event.when.on)}
          onChange={({ currentTarget: { selectedIndex } }) => {
            const [on, kind] = triggers[selectedIndex] ?? [];
            if (kind) onChange({ ...event, when: { on, ...startOf(table, kind) } });
          }}
        >
          {triggers.map(([on, { label }]) => (
            <option key={on} value={on}>
              {label}
            </option>
          ))}
        </select>
      </div>
      <PartFields
        {...about("when")}
        kind={TRIGGERS[event.when.on as keyof typeof TRIGGERS]}
        part={event.when}
        onChange={(when) => onChange({ ...event, when })}
      />
      {event.do.map((effect, index) => {
        const kind = EFFECTS[effect.kind as keyof typeof EFFECTS];
        const change = (next: FormValues) => onChange({ ...event, do: event.do.with(index, next) });
        return (
          <Effect
            key={index}
            label={kind.label}
            remove={() => onChange({ ...event, do: event.do.toSpliced(index, 1) })}
          >
            {effect.kind === "handout" && handouts.length > 0 && (
              <Picker
                label="Copy one of the campaign's"
                names={handouts.map((each) => each.name)}
                onPick={(picked) => {
                  const { name, text, picture } = handouts[picked] ?? {};
                  change({ kind: "handout", name, text, picture });
                }}
              />
            )}
            <PartFields {...about(`do[${index}]`)} kind={kind} part={effect} onChange={change} />
            {typeof effect.picture === "string" && effect.picture && (
              <img src={effect.picture} alt={String(effect.name)} />
            )}
          </Effect>
        );
      })}
      <Picker
        label={event.do.length ? "And then" : "Then"}
        names={effects.map(([, { label }]) => label)}
        onPick={(picked) => {
          const [kind, part] = effects[picked] ?? [];
          if (part) onChange({ ...event, do: [...event.do, { kind, ...startOf(table, part) }] });
        }}
      />
    </>
  );
}

function Effect({ label, remove, children }: { label: string; remove(): void; children: ComponentChildren }) {
  return (
    <section class="event-effect" aria-label={label}>
      <div class="row">
        <h3 class="grow">{label}</h3>
        <IconButton icon={Trash} label={`Remove: ${label}`} onClick={remove} />
      </div>
      {children}
    </section>
  );
}

interface PartFieldsProps {
  name: string;
  refusal: string | null;
  kind: PartKind;
  part: FormValues;
  onChange(part: FormValues): void;
}

function PartFields({ name, refusal, kind, part, onChange }: PartFieldsProps) {
  const { table } = useSeatState();
  const withMenu = ({ names, ...field }: PartKind["fields"][string]): Schema => {
    if (!names) return field;
    const choices = namedBy(table, names);
    const description = choices.length ? field.description : `This encounter has no ${names} yet.`;
    return { ...field, description, enum: choices.map(([id]) => id), labels: Object.fromEntries(choices) };
  };
  const fields = Object.entries(kind.fields).map(([field, schema]) => [field, withMenu(schema)]);
  const who = kind.fields.who && JSON.stringify(part.who ?? kind.fields.who.default);
  return (
    <SchemaForm
      name={name}
      refusal={refusal}
      schema={{ type: "object", properties: Object.fromEntries(fields) }}
      value={who ? { ...part, who } : part}
      onChange={(next) => onChange(who ? { ...next, who: JSON.parse(String(next.who)) } : next)}
    />
  );
}
