// The fields of an ability. Each list offers only the parts that make sense where it is.
import { ArrowUp, Plus, Trash } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { isWithin, messageAt } from "../forms/field-error";
import type { FieldProps } from "../forms/field-props";
import { Picker } from "../forms/picker";
import { ErrorMessage, Scalar } from "../forms/scalars";
import { applies, type FieldShape, type FormValues, isFormValues, memberOf } from "../forms/schema";
import type { Offered } from "../net/generated";
import { IconButton, SvgIcon } from "../ui/icon";
import { SegmentedControl } from "../ui/segmented-control";
import { blankPart, branchesOf, isSet, kindOf, moved, nameOf, useOf, withChoice } from "./draft";

/** Where a field stands. `use` is a key of `offered`, and an ability that `isGiven` comes from a lasting effect. */
export interface Place {
  offered: Record<string, Offered>;
  counters: string[];
  use: string;
  isGiven: boolean;
}

interface PartProps extends Omit<FieldProps, "onChange"> {
  place: Place;
  /** `needs` is a kind of choice that the ability has to make from now on. */
  onChange(value: unknown, needs?: string): void;
}

export function AbilityFields(props: PartProps) {
  const ability = isFormValues(props.value) ? props.value : {};
  return (
    <PartFields
      {...props}
      place={{ ...props.place, use: useOf(ability) }}
      onChange={(next, needs) => props.onChange(withChoice(next as FormValues, needs ?? ""))}
    />
  );
}

function PartFields({ form, shape, path, value, place, onChange }: PartProps) {
  const values = isFormValues(value) ? value : {};
  const members = Object.keys(shape.properties ?? {})
    .map((key) => ({ key, member: memberOf(shape, key, form.root) }))
    .map((each) => ({
      ...each,
      isInUse: isSet(each.member, values[each.key]) || isWithin(form.error, [...path, each.key]),
    }))
    .filter(({ key, member, isInUse }) => {
      const isOfUse = applies(member, shape, values) && !(member.needs_use && place.use === "passive");
      return key !== "kind" && !member.hidden && (isOfUse || isInUse);
    });
  const field = ({ key, member }: (typeof members)[number]) => (
    <PartField
      key={key}
      form={form}
      shape={narrowed(member, values, place)}
      path={[...path, key]}
      label={member.title ?? key}
      value={key in values ? values[key] : member.default}
      place={{ ...place, use: member.use ?? place.use }}
      onChange={(next, needs) => onChange({ ...values, [key]: next }, needs)}
    />
  );
  const seldom = members.filter(({ member }) => member.seldom);
  const isWanted = seldom.some(({ isInUse }) => isInUse);
  const [isOpen, setOpen] = useState(isWanted);
  useEffect(() => setOpen(isOpen || isWanted), [isWanted]);
  return (
    <div class="fields">
      <ErrorMessage
        message={
          messageAt(form.error, [...path, "kind"]) ?? (path.length ? messageAt(form.error, path) : null)
        }
        stays
      />
      {members.filter(({ member }) => !member.seldom).map(field)}
      {seldom.length > 0 && (
        <details class="fold more full" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>More options</summary>
          {isOpen && <div class="fields">{seldom.map(field)}</div>}
        </details>
      )}
    </div>
  );
}

/** A field with only the words that make sense here. */
function narrowed(shape: FieldShape, beside: FormValues, place: Place): FieldShape {
  const allowed = place.offered[place.use]?.words[shape.words ?? ""];
  const isAllowed = (word: unknown) =>
    allowed?.includes(String(word)) && (place.isGiven || word !== "source");
  return {
    ...shape,
    enum: allowed ? shape.enum?.filter(isAllowed) : shape.enum,
    labels: (beside.whose ?? "me") === "me" ? shape.labels : (shape.labels_for_others ?? shape.labels),
    examples: shape.takes_counters
      ? [...new Set([...place.counters, ...(shape.examples ?? [])])]
      : shape.examples,
  };
}

function PartField(props: PartProps) {
  const { form, shape, label, value, place, onChange } = props;
  switch (shape.kind) {
    case "list":
      return <PartList {...props} />;
    case "union":
      return <Use {...props} />;
    case "record":
      return (
        <div class="optional full">
          <label class="check">
            <input
              type="checkbox"
              checked={value != null}
              onChange={({ currentTarget: box }) =>
                onChange(box.checked ? blankPart(shape, form.root, place.offered[place.use]) : null)
              }
            />
            {label}
          </label>
          {value != null && <PartFields {...props} />}
        </div>
      );
    default:
      return <Scalar {...props} />;
  }
}

function Use(props: PartProps) {
  const { form, shape, label, value, onChange } = props;
  const branches = branchesOf(shape, form.root);
  const branch = branches.get(kindOf(value));
  const choose = (kind: string) => {
    const chosen = branches.get(kind);
    if (chosen && chosen !== branch) onChange(blankPart(chosen, form.root, undefined));
  };
  return (
    <div class="use full">
      <SegmentedControl
        label={label}
        choices={Object.entries(shape.labels ?? {})}
        value={kindOf(value)}
        onChange={choose}
      />
      {branch && <PartFields key={kindOf(value)} {...props} shape={branch} />}
    </div>
  );
}

function PartList(props: PartProps) {
  const { form, shape, path, label, value, place, onChange } = props;
  const items: unknown[] = Array.isArray(value) ? value : [];
  const [item, offered] = [memberOf(shape, 0, form.root), place.offered[place.use]];
  const branches = branchesOf(item, form.root);
  const fitting = { effect: Object.keys(offered?.effects ?? {}), test: offered?.tests }[shape.noun ?? ""];
  const kinds = [...branches].filter(([kind]) => fitting?.includes(kind) ?? true);
  const list = useRef<HTMLFieldSetElement>(null);
  const [added, setAdded] = useState(0);
  useEffect(() => {
    const newest = [...(list.current?.querySelectorAll(":scope > .part") ?? [])].at(-1);
    if (added) newest?.scrollIntoView({ block: "nearest" });
  }, [added]);
  const add = (part: FieldShape, needs?: string) => {
    onChange([...items, part.kind === "record" ? blankPart(part, form.root, offered) : ""], needs);
    setAdded(added + 1);
  };
  const adding = `Add ${/^[aeiou]/.test(shape.noun ?? "") ? "an" : "a"} ${shape.noun}`;
  return (
    <fieldset ref={list} class={items.length ? "parts full" : "parts full none"}>
      <legend>{label}</legend>
      {items.length > 0 && shape.description && <p class="note">{shape.description}</p>}
      <ErrorMessage message={messageAt(form.error, path)} stays />
      {items.map((each, index) => {
        const title =
          item.labels?.[kindOf(each)] ??
          (isFormValues(each) && nameOf(each) ? nameOf(each) : `${label} ${index + 1}`);
        const inner: PartProps = {
          form,
          place,
          shape: branches.get(kindOf(each)) ?? item,
          path: [...path, index],
          label: title,
          value: each,
          onChange: (next, needs) =>
            onChange(
              items.map((old, at) => (at === index ? next : old)),
              needs,
            ),
        };
        const remove = (
          <IconButton
            icon={Trash}
            label={`Remove: ${title}`}
            onClick={() => onChange(items.filter((_, at) => at !== index))}
          />
        );
        if (item.kind === "text") {
          return (
            <div key={index} class="entry">
              <div class="fields single">
                <Scalar {...inner} />
              </div>
              {remove}
            </div>
          );
        }
        return (
          <div key={`${index} ${kindOf(each)}`} class="part">
            <div class="part-head">
              <b class="grow">{title}</b>
              {index > 0 && shape.noun === "effect" && (
                <IconButton
                  icon={ArrowUp}
                  label={`Move up: ${title}`}
                  onClick={() => onChange(moved(items, index, index - 1))}
                />
              )}
              {remove}
            </div>
            {shape.noun === "ability" ? (
              <AbilityFields {...inner} place={{ ...place, isGiven: true }} />
            ) : (
              <PartFields {...inner} />
            )}
          </div>
        );
      })}
      {items.length < (shape.maxItems ?? Infinity) &&
        (branches.size ? (
          <Picker
            label={adding}
            names={kinds.map(([kind]) => item.labels?.[kind] ?? kind)}
            onPick={(index) => {
              const [kind, part] = kinds[index] ?? [];
              if (kind && part) add(part, shape.noun === "effect" ? offered?.effects[kind] : "");
            }}
          />
        ) : (
          <button type="button" onClick={() => add(item)}>
            <SvgIcon icon={Plus} />
            {adding}
          </button>
        ))}
    </fieldset>
  );
}
