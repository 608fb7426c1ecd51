import { Pencil, Trash } from "lucide";
import { useState } from "preact/hooks";
import { AddButton } from "../../forms/add-button";
import { useSeatState } from "../../table/seat-state";
import { IconButton } from "../../ui/icon";
import { type EventDraft, EventForm, startOf } from "./event-form";
import { sentenceOf, TRIGGERS } from "./event-parts";
import type { SectionProps } from "./section";

export function EventsSection({ view, gm }: SectionProps) {
  const { table } = useSeatState();
  const [draft, setDraft] = useState<EventDraft | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [isSaving, setSaving] = useState(false);
  const events = gm.events.map(({ event }) => event);
  const edit = (event: EventDraft | null) => {
    setRefusal(null);
    setDraft(event);
  };
  if (draft) {
    const found = events.findIndex(({ id }) => id === draft.id);
    const index = found < 0 ? events.length : found;
    const save = async () => {
      setSaving(true);
      const all = [...events.slice(0, index), draft, ...events.slice(index + 1)];
      const refused = await table.connection.command({ do: "set_events", events: all });
      setSaving(false);
      setRefusal(refused);
      if (refused === null) setDraft(null);
    };
    const name = `events[${index}]`;
    const isBesideField = [".when", ".do["].some((part) => refusal?.startsWith(name + part));
    return (
      <>
        <EventForm name={name} event={draft} refusal={refusal} onChange={edit} />
        {refusal && !isBesideField && (
          <p class="error" role="alert">
            {refusal}
          </p>
        )}
        <div class="row even event-buttons">
          <button type="button" onClick={() => edit(null)}>
            Cancel
          </button>
          <button type="button" class="primary" disabled={isSaving || !draft.do.length} onClick={save}>
            Save the event
          </button>
        </div>
      </>
    );
  }
  return (
    <>
      <p class="note">Each event happens once, and the players know nothing of it until then.</p>
      <ol class="events">
        {gm.events.map(({ event, has_happened, problems }, index) => (
          <li key={event.id}>
            <div class="row">
              <p class="grow">{sentenceOf(table, event)}</p>
              <IconButton
                icon={Pencil}
                label={`Edit event ${index + 1}`}
                onClick={() =>
                  edit({ ...event, when: { ...event.when }, do: event.do.map((each) => ({ ...each })) })
                }
              />
              <IconButton
                icon={Trash}
                label={`Remove event ${index + 1}`}
                onClick={() => void table.send({ do: "set_events", events: events.toSpliced(index, 1) })}
              />
            </div>
            {problems.map((problem) => (
              <p key={problem} class="error">
                {problem}
              </p>
            ))}
            {has_happened && <p class="note">It has happened.</p>}
            {!has_happened && view.turn.phase !== "setup" && (
              <button
                type="button"
                class="small"
                onClick={() => void table.send({ do: "run_event", event: event.id })}
              >
                Make it happen now
              </button>
            )}
          </li>
        ))}
      </ol>
      <AddButton
        label="an event"
        onClick={() => edit({ when: { on: "round_start", ...startOf(table, TRIGGERS.round_start) }, do: [] })}
      />
    </>
  );
}
