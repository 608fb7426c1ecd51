// The fields that hold other fields.
import { Trash } from "lucide";
import { useState } from "preact/hooks";
import { titled } from "../ui/format";
import { IconButton } from "../ui/icon";
import { AddButton } from "./add-button";
import { hintAt, Tasks } from "./advice";
import { isWithin, messageAt } from "./field-error";
import type { FieldProps } from "./field-props";
import { Fold, nameOf, summaryOf } from "./fold";
import { NewKey } from "./new-key";
import { Picker } from "./picker";
import { choiceName, ErrorMessage, Scalar } from "./scalars";
import {
  applies,
  blankOf,
  branchOf,
  type FieldShape,
  isEmpty,
  isFormValues,
  isScalar,
  memberOf,
  shapeOf,
} from "./schema";
import { Sections } from "./sections";

export function Field(props: FieldProps) {
  const { shape, value, onChange, form, label } = props;
  if (shape.hidden) return null;
  const editor = form.editors?.[shape.editor ?? ""];
  if (editor) return editor(props);
  if (isScalar(shape)) return <Scalar {...props} />;
  if (shape.nullable && value == null) {
    return (
      <div class="full">
        <AddButton label={label} onClick={() => onChange(blankOf(shape, form.root))} />
        <ErrorMessage message={messageAt(form.error, props.path)} />
      </div>
    );
  }
  if (shape.kind === "union") return <Union {...props} />;
  return <Group {...props} onRemove={shape.nullable ? () => onChange(null) : undefined} />;
}

export function Members(props: FieldProps) {
  const Body = { checks: Checks, list: List, dictionary: Dictionary }[props.shape.kind as string] ?? Fixed;
  return <Body {...props} />;
}

function inner(
  props: FieldProps,
  key: string | number,
  label: string,
): Omit<FieldProps, "value" | "onChange"> {
  const shape = memberOf(props.shape, key, props.form.root);
  const named = props.shape.kind === "record" || props.shape.kind === "tuple";
  return { form: props.form, shape, path: [...props.path, key], label: (named && shape.title) || label };
}

/** A field that holds others, folded into one line. */
function Group({ onRemove, startsOpen, ...props }: FieldProps & { onRemove?(): void; startsOpen?: boolean }) {
  const { form, path, shape, label, value } = props;
  const summary = hintAt(form, path)?.text ?? summaryOf(shape.kind, value);
  return (
    <Fold
      label={label}
      summary={summary === label ? "" : summary}
      error={isWithin(form.error, path) ? form.error : null}
      onRemove={onRemove}
      startsOpen={startsOpen}
    >
      {shape.description && <p class="note full">{shape.description}</p>}
      <Tasks form={form} path={path} />
      <Contents {...props} />
    </Fold>
  );
}

function Contents(props: FieldProps) {
  const { form, path, shape } = props;
  const editor = form.editors?.[shape.editor ?? ""];
  return (
    <>
      <ErrorMessage message={messageAt(form.error, path)} stays={form.error?.isLive} />
      {editor ? editor(props) : <Members {...props} />}
    </>
  );
}

/** A record or a tuple. Plain fields come first, so that the grid has no holes between groups. */
function Fixed(props: FieldProps) {
  const { shape, value, onChange } = props;
  // A field that is being emptied stays until the form is next opened.
  const [everSet] = useState(() => new Set<string>());
  if (shape.kind === "tuple") {
    const items: unknown[] = Array.isArray(value) ? value : [];
    return shape.prefixItems?.map((_, index) => (
      <Field
        key={index}
        {...inner(props, index, `${props.label} ${index + 1}`)}
        value={items[index]}
        onChange={(next) => onChange(Object.assign([...items], { [index]: next }))}
      />
    ));
  }
  const values = isFormValues(value) ? value : {};
  for (const key of Object.keys(values)) if (!isEmpty(values[key])) everSet.add(key);
  const members = Object.keys(shape.properties ?? {})
    .map((key) => ({ key, member: inner(props, key, key.length > 2 ? titled(key) : key.toUpperCase()) }))
    .filter(({ member }) => !member.shape.hidden)
    .filter(({ member }) => member.shape.enum?.length !== 1 || member.shape.nullable)
    .filter(({ key, member }) => !member.shape.only_if_set || everSet.has(key))
    .filter(({ member }) => applies(member.shape, shape, values) || isWithin(props.form.error, member.path));
  const rank = ({ shape }: { shape: FieldShape }) => (isScalar(shape) ? Number(shape.kind === "toggle") : 2);
  members.sort((a, b) => rank(a.member) - rank(b.member));
  const fields = new Map<string, FieldProps>(
    members.map(({ key, member }) => [
      key,
      {
        ...member,
        value: key in values ? values[key] : member.shape.default,
        onChange: (next) => onChange({ ...values, [key]: next }),
      },
    ]),
  );
  const field = (member: FieldProps) => <Field key={member.path.at(-1)} {...member} />;
  if (!shape.layout) return [...fields.values()].map(field);
  return (
    <Sections
      form={props.form}
      layout={shape.layout}
      members={fields}
      field={field}
      contents={(member) => <Contents key={member.path.at(-1)} {...member} />}
      fillIn={(preset) => onChange({ ...values, ...preset })}
    />
  );
}

function Checks({ shape, value, onChange, form }: FieldProps) {
  const item = memberOf(shape, 0, form.root);
  const ticked: unknown[] = Array.isArray(value) ? value : [];
  return item.enum?.map((choice) => (
    <label key={String(choice)} class="check">
      <input
        type="checkbox"
        checked={ticked.includes(choice)}
        onChange={(event) =>
          onChange(
            event.currentTarget.checked ? [...ticked, choice] : ticked.filter((each) => each !== choice),
          )
        }
      />
      {choiceName(item, choice)}
    </label>
  ));
}

/** One member of a list or dictionary, which can be removed. */
function Entry({ onRemove, isNew, ...props }: FieldProps & { onRemove(): void; isNew: boolean }) {
  if (isScalar(props.shape) || props.shape.kind === "union") {
    const isKeyed = props.shape.kind === "text" && typeof props.path.at(-1) === "string";
    return (
      <div class={props.shape.kind === "number" || isKeyed ? "entry" : "entry full"}>
        <div class="fields single">
          <Field {...props} />
        </div>
        <IconButton icon={Trash} label={`Remove ${props.label}`} onClick={onRemove} />
      </div>
    );
  }
  return <Group {...props} onRemove={onRemove} startsOpen={isNew} />;
}

function List(props: FieldProps) {
  const { shape, value, onChange, form, label } = props;
  const items: unknown[] = Array.isArray(value) ? value : [];
  const [added, setAdded] = useState(-1);
  const entries = form.catalogue[shape.catalogue ?? ""] ?? [];
  const addBlank = () => {
    setAdded(items.length);
    onChange([...items, blankOf(memberOf(shape, 0, form.root), form.root)]);
  };
  return (
    <>
      {items.map((item, index) => (
        <Entry
          key={index}
          {...inner(props, index, (isFormValues(item) && nameOf(item)) || `${label} ${index + 1}`)}
          value={item}
          isNew={index === added}
          onChange={(next) => onChange(items.map((each, place) => (place === index ? next : each)))}
          onRemove={() => onChange(items.filter((_, place) => place !== index))}
        />
      ))}
      {items.length < (shape.maxItems ?? Infinity) && (
        <div class="row adding full">
          {entries.length > 0 && (
            <Picker
              label="Add from the catalogue"
              names={entries.map(nameOf)}
              onPick={(index) => onChange([...items, entries[index]])}
            />
          )}
          <AddButton label={entries.length ? "your own" : (shape.noun ?? `to ${label}`)} onClick={addBlank} />
        </div>
      )}
    </>
  );
}

function Dictionary(props: FieldProps) {
  const { shape, value, onChange, form } = props;
  const values = isFormValues(value) ? value : {};
  const [added, setAdded] = useState("");
  const add = (key: string) => {
    setAdded(key);
    onChange({ ...values, [key]: blankOf(memberOf(shape, key, form.root), form.root) });
  };
  return (
    <>
      {Object.entries(values).map(([key, held]) => (
        <Entry
          key={key}
          {...inner(props, key, titled(key))}
          value={held}
          isNew={key === added}
          onChange={(next) => onChange({ ...values, [key]: next })}
          onRemove={() =>
            onChange(Object.fromEntries(Object.entries(values).filter(([other]) => other !== key)))
          }
        />
      ))}
      <NewKey {...props} taken={Object.keys(values)} add={add} />
    </>
  );
}

function Union(props: FieldProps) {
  const { shape, value, onChange, form, label } = props;
  const branches = (shape.anyOf ?? []).map((branch) => shapeOf(branch, form.root));
  const index = branchOf(shape, value, form.root);
  const branch = branches[index];
  if (!branch) return null;
  const { description, nullable } = shape;
  // One text field serves a union of numbers and text, such as a number or dice.
  if (branches.every(({ kind }) => kind === "number" || kind === "text")) {
    const read = (text: unknown) => (/^-?\d+$/.test(String(text)) ? Number(text) : text);
    const asText = { ...shape, kind: "text" as const };
    return <Scalar {...props} shape={asText} onChange={(text) => onChange(read(text))} />;
  }
  const labels = Object.fromEntries(
    branches.map((each, place) => [place, each.typeName ?? titled(each.kind)]),
  );
  return (
    <>
      <Scalar
        {...props}
        form={{ ...form, error: null }}
        label={`${label}: kind`}
        shape={{ kind: "choice", nullable: false, enum: [...branches.keys()], labels }}
        value={index}
        onChange={(place) => onChange(blankOf(branches[Number(place)] ?? branch, form.root))}
      />
      <Field {...props} shape={{ ...branch, description, nullable }} />
    </>
  );
}
