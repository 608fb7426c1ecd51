import { useState } from "preact/hooks";
import type { Values } from "./schema";

export interface Draft {
  value: Values;
  isDirty: boolean;
  refusal: string | null;
  onChange(value: Values): void;
  /**
   * Hand the edited top-level fields to `store`, which resolves to a refusal or null; a refusal keeps them.
   * Storing these alone leaves whatever else changed meanwhile as it is.
   */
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
