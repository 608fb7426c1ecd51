import type { JSX } from "preact";
import type { SheetDraft } from "./draft";
import type { FieldError } from "./field-error";
import type { FieldPath, FieldShape, FormValues, Schema } from "./schema";

export type Catalogue = Record<string, readonly FormValues[]>;

/** By the name that a schema gives as its `editor`. */
export type Editors = Record<string, (props: FieldProps) => JSX.Element | null>;

/** What every field of one form shares. */
export interface FormFacts {
  root: Schema;
  catalogue: Catalogue;
  error: FieldError | null;
  editors?: Editors;
  /** The whole value. */
  values?: FormValues;
  presets?: Record<string, Record<string, FormValues>>;
  draft?: SheetDraft;
}

export interface FieldProps {
  form: FormFacts;
  shape: FieldShape;
  path: FieldPath;
  label: string;
  value: unknown;
  onChange(value: unknown): void;
}
