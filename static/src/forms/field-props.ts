import type { FieldError } from "./field-error";
import type { FieldPath, FieldShape, FormValues, Schema } from "./schema";

export type Catalogue = Record<string, readonly FormValues[]>;

/** What every field of one form shares. */
export interface FormFacts {
  root: Schema;
  catalogue: Catalogue;
  error: FieldError | null;
}

export interface FieldProps {
  form: FormFacts;
  shape: FieldShape;
  path: FieldPath;
  label: string;
  value: unknown;
  onChange(value: unknown): void;
}
