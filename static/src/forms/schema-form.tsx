import type { SheetDraft } from "./draft";
import { fieldErrorOf, messageAt } from "./field-error";
import type { Catalogue, Editors } from "./field-props";
import { Members } from "./fields";
import { Presets } from "./presets";
import { ErrorMessage } from "./scalars";
import { type FormValues, isFormValues, presetsFor, type Schema, shapeOf } from "./schema";

interface SchemaFormProps {
  schema: Schema;
  /** What the server calls this value in its refusals, such as "sheet". */
  name: string;
  value: FormValues;
  onChange(value: FormValues): void;
  /** The server's refusal, shown beside the field that it names. */
  refusal?: string | null;
  catalogue?: Catalogue;
  /** Sets of values to fill in at once, by group and name. */
  presets?: Record<string, Record<string, FormValues>>;
  editors?: Editors;
  /** Whether the refusal came while the user typed. */
  isLive?: boolean;
  draft?: SheetDraft;
}

/** The fields for a value, generated from its schema. The caller supplies the `<form>` and does the saving. */
export function SchemaForm(props: SchemaFormProps) {
  const { schema, name, value, onChange, refusal, catalogue, presets, editors, isLive, draft } = props;
  const error = refusal ? { ...fieldErrorOf(refusal, name, schema, value), isLive } : null;
  const form = { root: schema, catalogue: catalogue ?? {}, error, editors, values: value, presets, draft };
  const shape = shapeOf(schema, schema);
  const placed = shape.layout?.flatMap((section) => section.presets) ?? [];
  const groups = Object.keys(presetsFor(name, presets ?? {})).filter((group) => !placed.includes(group));
  return (
    <div class="fields">
      <ErrorMessage message={messageAt(error, [])} stays={isLive} />
      <Presets form={form} groups={groups} fillIn={(values) => onChange({ ...value, ...values })} />
      <Members
        form={form}
        shape={shape}
        path={[]}
        label={name}
        value={value}
        onChange={(next) => isFormValues(next) && onChange(next)}
      />
    </div>
  );
}
