import { useState } from "preact/hooks";
import type { Values } from "./schema";

export interface Draft {
  value: Values;
  /** The top-level fields that were edited. Saving these alone leaves what changed meanwhile as it is. */
  edits: Values;
  isDirty: boolean;
  refusal: string | null;
  onChange(value: Values): void;
  /** Hand the edits to `store`, which resolves to a refusal or null. They are kept if it refuses. */
  save(store: (edits: Values) => Promise<string | null>): Promise<boolean>;
  discard(): void;
}

/** Edits laid over a value that may go on changing under them. */
export function useDraft(saved: Values): Draft {
  const [edits, setEdits] = useState<Values>({});
  const [refusal, setRefusal] = useState<string | null>(null);
  const value = { ...saved, ...edits };
  const isDirty = Object.keys(edits).length > 0;
  return {
    value,
    edits,
    isDirty,
    refusal,
    onChange: (next) => setEdits({ ...edits, ...unlike(next, value) }),
    async save(store) {
      if (!isDirty) return true;
      setRefusal(null);
      const refused = await store(edits);
      setRefusal(refused);
      if (refused === null) setEdits((latest) => unlike(latest, edits));
      return refused === null;
    },
    discard() {
      setEdits({});
      setRefusal(null);
    },
  };
}

function unlike(values: Values, others: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== others[key]));
}
