import { titled } from "../ui/format";
import { fieldErrorOf, messageAt } from "./field-error";
import type { Catalogue, Editors } from "./field-props";
import { Members } from "./fields";
import { Picker } from "./picker";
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
}

/** The fields for a value, generated from its schema. The caller supplies the `<form>` and does the saving. */
export function SchemaForm(props: SchemaFormProps) {
  const { schema, name, value, onChange, refusal, catalogue, presets, editors } = props;
  const error = refusal ? fieldErrorOf(refusal, name, schema, value) : null;
  return (
    <div class="fields">
      <ErrorMessage message={messageAt(error, [])} />
      {Object.entries(presetsFor(name, presets ?? {})).map(([group, members]) => (
        <div key={group} class="row adding full">
          <Picker
            label={`Fill in: ${titled(group)}`}
            names={Object.keys(members).map(titled)}
            onPick={(index) => onChange({ ...value, ...Object.values(members)[index] })}
          />
        </div>
      ))}
      <Members
        form={{ root: schema, catalogue: catalogue ?? {}, error, editors }}
        shape={shapeOf(schema, schema)}
        path={[]}
        label={name}
        value={value}
        onChange={(next) => isFormValues(next) && onChange(next)}
      />
    </div>
  );
}
