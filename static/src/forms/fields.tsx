// The fields that hold other fields.
import { Plus, Trash } from "lucide";
import { type ComponentChildren, Fragment } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { titled } from "../ui/format";
import { IconButton, SvgIcon } from "../ui/icon";
import { isWithin, messageAt } from "./field-error";
import type { FieldProps } from "./field-props";
import { Picker } from "./picker";
import { choiceName, ErrorMessage, Scalar, Suggestions } from "./scalars";
import {
  applies,
  blankOf,
  branchOf,
  type FieldKind,
  type FieldShape,
  isEmpty,
  isFormValues,
  memberOf,
  shapeOf,
} from "./schema";

const SCALARS: readonly FieldKind[] = ["toggle", "number", "text", "choice", "json"];

export function Field(props: FieldProps) {
  const { shape, value, onChange, form, label } = props;
  if (shape.hidden) return null;
  const editor = form.editors?.[shape.editor ?? ""];
  if (editor) return editor(props);
  if (SCALARS.includes(shape.kind)) return <Scalar {...props} />;
  if (shape.nullable && value == null) {
    return (
      <div class="full">
        <AddButton label={label} onClick={() => onChange(blankOf(shape, form.root))} />
        <ErrorMessage message={messageAt(form.error, props.path)} />
      </div>
    );
  }
  if (shape.kind === "union") return <Union {...props} />;
  return (
    <Fold {...props} onRemove={shape.nullable ? () => onChange(null) : undefined}>
      <Members {...props} />
    </Fold>
  );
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

interface FoldProps extends FieldProps {
  onRemove?(): void;
  startsOpen?: boolean;
  children: ComponentChildren;
}

function Fold({ form, path, shape, label, value, onRemove, startsOpen, children }: FoldProps) {
  const [open, setOpen] = useState(startsOpen ?? false);
  useEffect(() => {
    if (isWithin(form.error, path)) setOpen(true);
  }, [form.error?.message, String(form.error?.path)]);
  return (
    <div class="group full">
      <details class="fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <span>{label}</span>
          <span class="note grow">{summaryOf(shape.kind, value)}</span>
        </summary>
        {open && (
          <div class="fields">
            {shape.description && <p class="note full">{shape.description}</p>}
            <ErrorMessage message={messageAt(form.error, path)} />
            {children}
          </div>
        )}
      </details>
      {onRemove && <IconButton icon={Trash} label={`Remove ${label}`} onClick={onRemove} />}
    </div>
  );
}

/** What a folded group holds, in a few words. */
function summaryOf(kind: FieldKind, value: unknown): string {
  if (Array.isArray(value)) return value.map(nameOf).filter(Boolean).join(", ") || String(value.length || "");
  return kind === "dictionary" && isFormValues(value) ? Object.keys(value).map(titled).join(", ") : "";
}

function nameOf(value: unknown): string {
  if (typeof value !== "object") return String(value);
  return isFormValues(value) && typeof value.name === "string" ? value.name : "";
}

/** A record or a tuple. Plain fields come first, by section, so that the grid has no holes between groups. */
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
    .filter(({ member }) => member.shape.enum?.length !== 1 || member.shape.nullable)
    .filter(({ key, member }) => !member.shape.only_if_set || everSet.has(key))
    .filter(({ member }) => applies(member.shape, shape, values) || isWithin(props.form.error, member.path));
  const sections = [...new Set([undefined, ...members.map(({ member }) => member.shape.section)])];
  const rank = ({ kind, section }: FieldShape) =>
    SCALARS.includes(kind) ? 2 * sections.indexOf(section) + Number(kind === "toggle") : 2 * sections.length;
  members.sort((a, b) => rank(a.member.shape) - rank(b.member.shape));
  return members.map(({ key, member }, index) => {
    const { section } = member.shape;
    return (
      <Fragment key={key}>
        {section && section !== members[index - 1]?.member.shape.section && (
          <p class="section full">{section}</p>
        )}
        <Field
          {...member}
          value={key in values ? values[key] : member.shape.default}
          onChange={(next) => onChange({ ...values, [key]: next })}
        />
      </Fragment>
    );
  });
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
  if (SCALARS.includes(props.shape.kind) || props.shape.kind === "union") {
    return (
      <div class={props.shape.kind === "number" ? "entry" : "entry full"}>
        <div class="fields single">
          <Field {...props} />
        </div>
        <IconButton icon={Trash} label={`Remove ${props.label}`} onClick={onRemove} />
      </div>
    );
  }
  return (
    <Fold {...props} onRemove={onRemove} startsOpen={isNew}>
      <Members {...props} />
    </Fold>
  );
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
          <AddButton label={entries.length ? "your own" : `to ${label}`} onClick={addBlank} />
        </div>
      )}
    </>
  );
}

function Dictionary(props: FieldProps) {
  const { shape, value, onChange, form, label } = props;
  const values = isFormValues(value) ? value : {};
  const [name, setName] = useState("");
  const [added, setAdded] = useState("");
  const id = useId();
  const keys = shapeOf(shape.propertyNames ?? {}, form.root);
  const free = (keys.enum ?? keys.examples ?? shape.examples ?? [])
    .map(String)
    .filter((key) => !(key in values));
  const add = (key: string) => {
    if (!key || Object.hasOwn(values, key)) return;
    setName("");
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
      <div class="row adding full">
        {keys.enum ? (
          <Picker
            label={`Add to ${label}`}
            names={free.map(titled)}
            onPick={(index) => add(free[index] ?? "")}
          />
        ) : (
          <>
            <input
              type="text"
              aria-label={`New entry in ${label}`}
              placeholder="Name"
              list={id}
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
              onKeyDown={(event) => {
                if (event.key !== "Enter") return;
                event.preventDefault();
                add(name.trim());
              }}
            />
            <Suggestions id={id} values={free} />
            <AddButton label={`to ${label}`} onClick={() => add(name.trim())} />
          </>
        )}
      </div>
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

function AddButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" class="small" onClick={onClick}>
      <SvgIcon icon={Plus} />
      Add {label}
    </button>
  );
}
