// The server's hints and tasks, beside the fields that they are about.
import { useState } from "preact/hooks";
import type { TaskControl } from "../net/generated";
import { placeOf, type SheetDraft } from "./draft";
import type { FormFacts } from "./field-props";
import { Picker } from "./picker";
import type { FieldPath } from "./schema";

interface AdviceProps {
  form: FormFacts;
  path: FieldPath;
}

/** The server has a key in lower case that may have been typed with capitals. */
function isAt(place: string, path: FieldPath): boolean {
  return place.toLowerCase() === placeOf(path).toLowerCase();
}

export function hintAt(form: FormFacts, path: FieldPath) {
  return form.draft?.hints.find(({ at }) => isAt(at, path));
}

export function HintText({ form, path }: AdviceProps) {
  const hint = hintAt(form, path);
  return hint?.text ? (
    <p class={hint.warns ? "advice tone-warn" : "advice tone-accent"}>{hint.text}</p>
  ) : null;
}

/** `only` divides a plain field's tasks: buttons fit under it, and those that ask need a row of their own. */
export function Tasks({ form: { draft }, path, only }: AdviceProps & { only?: "buttons" | "asking" }) {
  const isWanted = (task: TaskControl) => !only || (task.asks === "nothing") === (only === "buttons");
  const tasks = draft?.tasks.filter((task) => isAt(task.at, path) && isWanted(task)) ?? [];
  if (!draft || !tasks.length) return null;
  const { outcome } = draft;
  const isOurs =
    outcome?.text && isAt(outcome.at, path) && tasks.some(({ label }) => label === outcome.label);
  return (
    <div class="tasks full">
      {tasks.map((task) => (
        <Task key={task.label} task={task} draft={draft} />
      ))}
      {isOurs && (
        <p class={outcome.warns ? "error" : "advice tone-good"} role={outcome.warns ? "alert" : "status"}>
          {outcome.text}
        </p>
      )}
    </div>
  );
}

function Task({ task, draft }: { task: TaskControl; draft: SheetDraft }) {
  const { at, label, asks, choices, shown } = task;
  // What was typed stays until the task has worked.
  const [typed, setTyped] = useState({ text: "", during: draft.outcome });
  const hasWorked = draft.outcome !== typed.during && draft.outcome?.label === label && !draft.outcome.warns;
  if (hasWorked) setTyped({ text: "", during: draft.outcome });
  const perform = (answer: string) => draft.perform({ at, label, answer });
  if (asks === "choice") {
    const picker = <Picker label={label} names={choices} onPick={(index) => perform(choices[index] ?? "")} />;
    if (!shown) return picker;
    return (
      <select
        aria-label={label}
        title={label}
        value={shown}
        onChange={(event) => perform(event.currentTarget.value)}
      >
        <optgroup label={label}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </optgroup>
      </select>
    );
  }
  const button = (
    <button type="button" class="small" onClick={() => perform(typed.text)}>
      {label}
    </button>
  );
  if (asks === "nothing") return button;
  return (
    <span class="asking">
      <input
        type="text"
        inputMode={asks === "number" ? "numeric" : "text"}
        aria-label={`${label}: ${shown}`}
        placeholder={shown}
        value={typed.text}
        onInput={(event) => setTyped({ text: event.currentTarget.value, during: draft.outcome })}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          perform(typed.text);
        }}
      />
      {button}
    </span>
  );
}
