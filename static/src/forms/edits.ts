import { useState } from "preact/hooks";
import type { FormValues } from "./schema";

export interface FormEdits {
  value: FormValues;
  isDirty: boolean;
  refusal: string | null;
  onChange(value: FormValues): void;
  /**
   * Pass the edited top-level fields to `store`, which resolves to a refusal or null. A refusal keeps the
   * edits. Only the edited fields are stored, so other changes made meanwhile are not overwritten.
   */
  save(store: (edits: FormValues) => Promise<string | null>): Promise<boolean>;
  discard(): void;
}

/** Keeps unsaved edits on top of a saved value, which may itself change while the form is open. */
export function useFormEdits(saved: FormValues): FormEdits {
  const [edits, setEdits] = useState<FormValues>({});
  const [refusal, setRefusal] = useState<string | null>(null);
  const value = { ...saved, ...edits };
  const isDirty = Object.keys(edits).length > 0;
  return {
    value,
    isDirty,
    refusal,
    onChange: (next) => setEdits({ ...edits, ...differing(next, value) }),
    async save(store) {
      if (!isDirty) return true;
      setRefusal(null);
      const refused = await store(edits);
      setRefusal(refused);
      if (refused === null) setEdits((latest) => differing(latest, edits));
      return refused === null;
    },
    discard() {
      setEdits({});
      setRefusal(null);
    },
  };
}

function differing(values: FormValues, others: FormValues): FormValues {
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== others[key]));
}
