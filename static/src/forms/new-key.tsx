import { useEffect, useId, useState } from "preact/hooks";
import { titled } from "../ui/format";
import { AddButton } from "./add-button";
import type { FieldProps } from "./field-props";
import { Picker } from "./picker";
import { Suggestions } from "./scalars";
import { shapeOf } from "./schema";

const PAUSE_MS = 200;
const LONGEST_KEY = 60;

interface NewKeyProps extends FieldProps {
  taken: string[];
  add(key: string): void;
}

/** Names a dictionary's next entry: from a list, or typed where any name will do. */
export function NewKey({ form, shape, path, label, taken, add }: NewKeyProps) {
  const [name, setName] = useState("");
  const [nearMiss, setNearMiss] = useState<{ of: string; meant: string | null } | null>(null);
  const id = useId();
  const typed = name.trim();
  const isTaken = (key: string) => taken.some((each) => each.toLowerCase() === key.toLowerCase());
  const keys = shapeOf(shape.propertyNames ?? {}, form.root);
  const free = (keys.enum ?? keys.examples ?? shape.examples ?? [])
    .map(String)
    .filter((key) => !isTaken(key));
  useEffect(() => {
    if (!typed || !form.draft) return;
    const ask = async () =>
      setNearMiss({ of: typed, meant: (await form.draft?.meantKey(path, typed)) ?? null });
    const timer = setTimeout(ask, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const enter = (key: string) => {
    setName("");
    if (key && !isTaken(key)) add(key);
  };
  const pick = (words: string) =>
    free.length > 0 && (
      <Picker label={words} names={free.map(titled)} onPick={(index) => enter(free[index] ?? "")} />
    );
  if (keys.enum) return <div class="row adding full">{pick(`Add to ${label}`)}</div>;
  const meant = nearMiss?.of === typed ? nearMiss.meant : null;
  return (
    // A name that is left in the box is added, so that saving does not lose it.
    <div
      class="row adding full"
      onFocusOut={({ currentTarget, relatedTarget }) =>
        document.hasFocus() && !currentTarget.contains(relatedTarget as Node | null) && enter(typed)
      }
    >
      {pick("Pick from the list")}
      <input
        type="text"
        aria-label={`New entry in ${label}`}
        placeholder={free.length ? "Or type a name" : "Name"}
        list={id}
        maxLength={LONGEST_KEY}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          enter(typed);
        }}
      />
      <Suggestions id={id} values={free} />
      <AddButton label={`to ${label}`} onClick={() => enter(typed)} />
      {meant && (
        <p class="row advice tone-warn" role="status">
          Did you mean {meant}?
          <button
            type="button"
            class="small"
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => enter(meant)}
          >
            Use {meant}
          </button>
        </p>
      )}
    </div>
  );
}
