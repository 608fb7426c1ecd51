// Fields that name zones, units, props, groups and sides. They are chosen from menus, and no id is ever shown.
import { X } from "lucide";
import type { ComponentChildren, ComponentProps } from "preact";
import { useMemo } from "preact/hooks";
import { AddButton } from "../../forms/add-button";
import { isWithin } from "../../forms/field-error";
import type { Editors, FieldProps } from "../../forms/field-props";
import { Picker } from "../../forms/picker";
import { ErrorMessage, Scalar } from "../../forms/scalars";
import type { Schema } from "../../forms/schema";
import { SchemaForm } from "../../forms/schema-form";
import type { Whom } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { SvgIcon } from "../../ui/icon";
import { choicesOf } from "./choices";

const EDITORS: Editors = {
  menu: (props) => (props.shape.type === "array" ? <Several {...props} /> : <One {...props} />),
  whom: (props) => <WhomField {...props} />,
};

/** A `SchemaForm` in which each field whose schema has `names` is a menu. */
export function MenuForm({ schema, editors, ...rest }: ComponentProps<typeof SchemaForm>) {
  const marked = useMemo(() => withMenus(schema), [schema]);
  return <SchemaForm {...rest} schema={marked} editors={{ ...EDITORS, ...editors }} />;
}

function withMenus(schema: Schema): Schema {
  return JSON.parse(JSON.stringify(schema), (_, part) => {
    if (typeof part?.names === "string") return { ...part, editor: "menu" };
    return part?.$ref === "#/$defs/Whom" ? { ...part, editor: "whom" } : part;
  });
}

function One(props: FieldProps) {
  const { shape, value } = props;
  const names = shape.names ?? "";
  const choices = choicesOf(useSeatState().table, names);
  const ids = [...(shape.default === "" ? [""] : []), ...choices.map(([id]) => id)];
  const none = shape.nullable
    ? names === "side"
      ? "Every side"
      : "None"
    : shape.default === ""
      ? "None"
      : "Choose…";
  const held = names === "side" || names === "group" ? {} : { [String(value)]: `A missing ${names}` };
  const labels = { ...held, ...Object.fromEntries(choices), "": none };
  return <Scalar {...props} shape={{ ...shape, kind: "choice", enum: ids, labels }} />;
}

function Several(props: FieldProps) {
  const { table, toolbox } = useSeatState();
  const names = props.shape.names ?? "";
  const chosen = Array.isArray(props.value) ? props.value.map(String) : [];
  const labels = new Map(choicesOf(table, names));
  const others = [...labels].filter(([id]) => !chosen.includes(id));
  const markZone = () => {
    toolbox.zones.choose();
    props.onChange([...chosen, toolbox.zones.chosen.value.id]);
    toolbox.select("zones");
  };
  const chips = chosen.map(
    (id): Chip => [
      labels.get(id) ??
        (id === toolbox.zones.chosen.value.id ? "A zone yet to be marked" : `A missing ${names}`),
      () => props.onChange(chosen.filter((each) => each !== id)),
    ],
  );
  return (
    <Chips {...props} chips={chips}>
      {others.length > 0 && (
        <Picker
          label={`Add a ${names}`}
          names={others.map(([, label]) => label)}
          onPick={(index) => props.onChange([...chosen, others[index]?.[0]])}
        />
      )}
      {names === "zone" && <AddButton label="a new zone" onClick={markZone} />}
      {names !== "zone" && !labels.size && <p class="note">There is no {names} on the map yet.</p>}
    </Chips>
  );
}

function WhomField(props: FieldProps) {
  const { table } = useSeatState();
  const { units = [], group = "", side = "" } = (props.value ?? {}) as Whom;
  const set = (change: Whom) => () => props.onChange({ units, group, side, ...change });
  const names = new Map(choicesOf(table, "unit"));
  const chips: Chip[] = units.map((id) => [
    names.get(id) ?? "A missing unit",
    set({ units: units.filter((each) => each !== id) }),
  ]);
  if (group) chips.push([`Group: ${group}`, set({ group: "" })]);
  if (side) chips.push([`All the ${side}`, set({ side: "" })]);
  const options = [
    ...[...names]
      .filter(([id]) => !units.includes(id))
      .map(([id, name]) => ({ heading: "A unit", name, pick: set({ units: [...units, id] }) })),
    ...choicesOf(table, "group").map(([id, name]) => ({
      heading: "A whole group",
      name,
      pick: set({ group: id }),
    })),
    ...choicesOf(table, "side").map(([id, name]) => ({
      heading: "A whole side",
      name,
      pick: set({ side: id }),
    })),
  ];
  return (
    <Chips {...props} chips={chips}>
      <Picker
        label="Add a unit, group or side"
        names={options.map(({ name }) => name)}
        groups={options.map(({ heading }) => heading)}
        onPick={(index) => options[index]?.pick()}
      />
    </Chips>
  );
}

type Chip = [label: string, remove: () => void];

function Chips({
  label,
  shape,
  form,
  path,
  chips,
  children,
}: FieldProps & { chips: Chip[]; children: ComponentChildren }) {
  return (
    <fieldset class="field full">
      <legend>{label}</legend>
      <div class="row chips">
        {chips.map(([name, remove], index) => (
          <button key={index} type="button" class="small" aria-label={`Take out ${name}`} onClick={remove}>
            <span class="clipped">{name}</span>
            <SvgIcon icon={X} />
          </button>
        ))}
        {children}
      </div>
      <ErrorMessage
        message={isWithin(form.error, path) ? form.error.message : null}
        stays={form.error?.isLive}
      />
      {!chips.length && shape.description && <p class="note">{shape.description}</p>}
    </fieldset>
  );
}
