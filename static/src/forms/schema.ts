// Reads the JSON Schemas that the server makes from a ruleset's types.

export type FormValues = Record<string, unknown>;
export type FieldPath = readonly (string | number)[];

/** combat/engine/building.py explains it. */
export interface FormSection {
  title: string;
  fields: string[];
  folded: boolean;
  presets: string[];
}

/** JSON Schema, plus `hidden`, `multiline` and `catalogue` from the server, and `labels` for an enum's values. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  examples?: unknown[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema | false;
  prefixItems?: Schema[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  hidden?: boolean;
  /** Shown only while each of these fields beside it has one of the listed values. */
  shown_when?: Record<string, unknown[]>;
  /** The sections in which a record's fields are shown. */
  layout?: FormSection[];
  /** It names one of the things in this field of the whole value: a dictionary's key, or a list's item. */
  choices_from?: string;
  /** What its ids stand for at the table, such as "zone" or "unit". */
  names?: string;
  multiline?: boolean;
  catalogue?: string;
  labels?: Record<string, string>;
  /** Shown only if it has a value. It marks a field that abilities have replaced. */
  only_if_set?: boolean;
  /** The name of the editor that shows it, in place of generated fields. */
  editor?: string;
  // combat/abilities/editor/schema.py explains the rest.
  wide?: boolean;
  seldom?: boolean;
  needs_use?: boolean;
  takes_counters?: boolean;
  words?: string;
  use?: string;
  noun?: string;
  starts_as?: unknown;
  labels_for_others?: Record<string, string>;
}

export type FieldKind =
  | "toggle"
  | "number"
  | "text"
  | "choice"
  | "checks"
  | "list"
  | "tuple"
  | "record"
  | "dictionary"
  | "union"
  | "json";

/** A schema with its reference followed and null taken out of its alternatives. */
export interface FieldShape extends Schema {
  kind: FieldKind;
  nullable: boolean;
  /** The name of the type that was referred to. */
  typeName?: string;
}

export function isFormValues(value: unknown): value is FormValues {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isScalar({ kind }: FieldShape): boolean {
  return ["toggle", "number", "text", "choice", "json"].includes(kind);
}

export function shapeOf(schema: Schema, root: Schema): FieldShape {
  const { $ref, anyOf, ...own } = schema;
  if ($ref) {
    // A type's own title and description are its class name and docstring, which are not for a GM.
    const { title, description: _, ...type } = root.$defs?.[$ref.replace("#/$defs/", "")] ?? {};
    return { typeName: title, ...shapeOf({ ...type, ...own }, root) };
  }
  if (anyOf) {
    const real = anyOf.filter((branch) => branch.type !== "null");
    const nullable = real.length < anyOf.length;
    if (real.length === 1) return { ...shapeOf({ ...real[0], ...own }, root), nullable };
    return { ...own, anyOf: real, kind: "union", nullable };
  }
  const choices = own.enum?.filter((choice) => choice !== null);
  return { ...own, enum: choices, kind: kindOf(own, root), nullable: own.enum?.includes(null) ?? false };
}

function kindOf(schema: Schema, root: Schema): FieldKind {
  if (schema.enum) return "choice";
  switch (schema.type) {
    case "boolean":
      return "toggle";
    case "integer":
    case "number":
      return "number";
    case "string":
      return "text";
    case "object":
      return schema.properties ? "record" : "dictionary";
    case "array":
      if (schema.prefixItems) return "tuple";
      return schema.items && shapeOf(schema.items, root).kind === "choice" ? "checks" : "list";
    default:
      return "json";
  }
}

export function memberOf(shape: FieldShape, key: string | number, root: Schema): FieldShape {
  const { kind, properties, prefixItems, items, additionalProperties } = shape;
  const member =
    kind === "record"
      ? properties?.[key]
      : kind === "dictionary"
        ? additionalProperties
        : (prefixItems?.[Number(key)] ?? items);
  return shapeOf(typeof member === "object" ? member : {}, root);
}

/** Whether a member of a record is of any use, given the record's other values. */
export function applies(member: FieldShape, record: FieldShape, values: Record<string, unknown>): boolean {
  return Object.entries(member.shown_when ?? {}).every(([key, wanted]) =>
    wanted.includes(values[key] ?? record.properties?.[key]?.default),
  );
}

export function isEmpty(value: unknown): boolean {
  return typeof value === "object" && value !== null ? !Object.keys(value).length : !value;
}

/** The presets of the house rules, or all the others, which are for sheets. */
export function presetsFor<T>(form: string, presets: Record<string, T>): Record<string, T> {
  const isWanted = ([group]: [string, T]) => (group === "house_rules") === (form === "house_rules");
  return Object.fromEntries(Object.entries(presets).filter(isWanted));
}

/** A value to start from. A record gets its required fields alone; the rest show their defaults. */
export function blankOf(shape: FieldShape, root: Schema): unknown {
  if (shape.default != null) return shape.default;
  switch (shape.kind) {
    case "toggle":
      return false;
    case "number":
      return Math.min(Math.max(0, shape.minimum ?? 0), shape.maximum ?? Infinity);
    case "choice":
      return shape.enum?.[0];
    case "checks":
    case "list":
      return [];
    case "tuple":
      return shape.prefixItems?.map((item) => blankOf(shapeOf(item, root), root));
    case "record":
      return Object.fromEntries(
        (shape.required ?? []).map((key) => {
          const member = memberOf(shape, key, root);
          return [key, member.nullable ? null : blankOf(member, root)];
        }),
      );
    case "dictionary":
      return {};
    case "union":
      return blankOf(shapeOf(shape.anyOf?.[0] ?? {}, root), root);
    default:
      return "";
  }
}

/** Which of a union's alternatives a value belongs to, by its JSON type and any tag. */
export function branchOf(shape: FieldShape, value: unknown, root: Schema): number {
  const fits = (branch: FieldShape): boolean => {
    if (branch.enum) return branch.enum.includes(value);
    if (Array.isArray(value)) return branch.type === "array";
    if (!isFormValues(value)) return branch.type?.replace("integer", "number") === typeof value;
    const tags = Object.entries(branch.properties ?? {}).filter(([, member]) => member.enum?.length === 1);
    return branch.type === "object" && tags.every(([key, tag]) => value[key] === tag.enum?.[0]);
  };
  return Math.max(0, shape.anyOf?.findIndex((branch) => fits(shapeOf(branch, root))) ?? 0);
}
