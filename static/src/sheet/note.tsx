import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { readStored, writeStored } from "../net/storage";
import { type Change, useLeaving } from "./changes";

// Roughly how many characters fit, for browsers that cannot size a field to its text.
const LINE = 36;

interface Draft {
  was: string;
  text: string;
}

interface NoteProps {
  /** Tells this sheet's drafts from another's. */
  sheet: string;
  /** The gear that it is about, or null for the sheet's own notes. */
  item: string | null;
  stored: string;
  change: Change;
}

/** It is saved when it is left. What was typed outlasts a refusal and a reload, until it is saved or discarded. */
export function Note({ sheet, item, stored, change }: NoteProps) {
  const key = `note.${sheet}.${item ?? ""}`;
  const draft = useSignal(readStored("sessionStorage", key) as Draft | null);
  const refused = useSignal<string | null>(null);
  const isSaving = useRef(false);
  const keep = (next: Draft | null) => {
    draft.value = next;
    writeStored("sessionStorage", key, next);
  };
  const isUnsaved = draft.value !== null && draft.value.text !== stored;
  // A save that was sent as the page was left has arrived.
  if (draft.value && !isUnsaved && !isSaving.current) keep(null);

  const save = async (was = draft.value?.was) => {
    const text = draft.value?.text;
    if (text === undefined || was === undefined || isSaving.current) return;
    isSaving.current = true;
    refused.value = await change({ change: "note", item, was, text });
    isSaving.current = false;
    if (refused.value === null)
      keep(!draft.value || draft.value.text === text ? null : { ...draft.value, was: text });
  };
  // After a refusal only the button saves, so that nobody's text is replaced by accident.
  const leave = () => void (refused.value === null && save());
  useLeaving(leave);
  const field = {
    value: draft.value?.text ?? stored,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      keep({ was: draft.value?.was ?? stored, text: currentTarget.value }),
    onBlur: leave,
  };
  const isRefused = isUnsaved && refused.value !== null;
  const discard = () => {
    keep(null);
    refused.value = null;
  };
  return (
    <div class="sheet-note">
      {item === null ? (
        <textarea
          aria-label="Notes"
          maxLength={8000}
          rows={Math.min(16, field.value.split("\n").length + 2)}
          {...field}
        />
      ) : (
        <textarea
          class="one-line"
          rows={Math.ceil(field.value.length / LINE) || 1}
          aria-label={`Note on ${item}`}
          placeholder="Add a note"
          maxLength={400}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.isComposing) return;
            event.preventDefault();
            leave();
          }}
          {...field}
        />
      )}
      {isRefused && (
        <p class="error" role="alert">
          {refused.value}
        </p>
      )}
      {isRefused && draft.value?.was !== stored && <blockquote class="note prose">{stored}</blockquote>}
      {(isRefused || (isUnsaved && item === null)) && (
        <div class="row">
          <button type="button" class="small" onClick={() => void save(isRefused ? stored : undefined)}>
            Save
          </button>
          {isRefused && (
            <button type="button" class="small quiet" onClick={discard}>
              Discard mine
            </button>
          )}
        </div>
      )}
    </div>
  );
}
