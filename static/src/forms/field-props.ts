import type { Fault } from "./field-error";
import type { Path, Schema, Shape, Values } from "./schema";

export type Catalogue = Record<string, readonly Values[]>;

/** What every field of one form shares. */
export interface FormFacts {
  root: Schema;
  catalogue: Catalogue;
  fault: Fault | null;
}

export interface FieldProps {
  form: FormFacts;
  shape: Shape;
  path: Path;
  label: string;
  value: unknown;
  onChange(value: unknown): void;
}
