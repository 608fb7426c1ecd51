import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { FormEdits } from "../../forms/edits";
import { IconButton } from "../../ui/icon";

interface DrawerProps {
  title: string;
  forms: FormEdits[];
  /** Resolves to whether all was accepted. */
  save(): Promise<boolean>;
  close(): void;
  children: ComponentChildren;
}

/** A long form beside the map. Closing it with unsaved edits asks first. */
export function Drawer({ title, forms, save, close, children }: DrawerProps) {
  const [state, setState] = useState<"editing" | "saving" | "saved" | "leaving">("editing");
  const dirty = forms.some((form) => form.isDirty);
  const submit = async (event: Event) => {
    event.preventDefault();
    setState("saving");
    setState((await save()) ? "saved" : "editing");
  };
  const word = dirty
    ? state === "leaving"
      ? "Save or discard first."
      : "Not saved yet."
    : state === "saved" && "Saved.";
  return (
    // The server validates every value, and its refusal is shown beside the field.
    <form class="panel wide" aria-label={title} noValidate onSubmit={submit}>
      <div class="panel-head">
        <h2 class="grow">{title}</h2>
        <IconButton icon={X} label="Close" onClick={() => (dirty ? setState("leaving") : close())} />
      </div>
      <div class="panel-body">{children}</div>
      <div class="panel-foot saving">
        <p class={dirty && state === "leaving" ? "error grow" : "note grow"} role="status">
          {word}
        </p>
        {dirty && (
          <button
            type="button"
            onClick={() => {
              for (const form of forms) form.discard();
              if (state === "leaving") close();
            }}
          >
            Discard
          </button>
        )}
        <button type="submit" class="primary" disabled={!dirty || state === "saving"}>
          Save
        </button>
      </div>
    </form>
  );
}
