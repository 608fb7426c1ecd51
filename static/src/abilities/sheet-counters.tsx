import { Plus, Trash } from "lucide";
import { messageAt } from "../forms/field-error";
import type { FieldProps } from "../forms/field-props";
import { Members } from "../forms/fields";
import { ErrorMessage } from "../forms/scalars";
import { blankOf, memberOf } from "../forms/schema";
import { IconButton, SvgIcon } from "../ui/icon";
import { nameOf } from "./draft";

/** A sheet has few counters and their numbers change often, so none is folded away. */
export function SheetCounters({ form, shape, path, label, value, onChange }: FieldProps) {
  const items: unknown[] = Array.isArray(value) ? value : [];
  const item = memberOf(shape, 0, form.root);
  return (
    <fieldset class="sheet-abilities full">
      <legend>{label}</legend>
      <ErrorMessage message={messageAt(form.error, path)} />
      {items.map((each, index) => (
        <div key={index} class="listed-ability counter">
          <div class="fields grow">
            <ErrorMessage message={messageAt(form.error, [...path, index])} />
            <Members
              form={form}
              shape={item}
              path={[...path, index]}
              label={nameOf(each)}
              value={each}
              onChange={(next) => onChange(Object.assign([...items], { [index]: next }))}
            />
          </div>
          <IconButton
            icon={Trash}
            label={`Remove ${nameOf(each) || "this counter"}`}
            onClick={() => onChange(items.filter((_, at) => at !== index))}
          />
        </div>
      ))}
      <div class="row">
        <button
          type="button"
          class="small"
          disabled={items.length >= (shape.maxItems ?? Infinity)}
          onClick={() => onChange([...items, blankOf(item, form.root)])}
        >
          <SvgIcon icon={Plus} />
          Add a counter
        </button>
      </div>
    </fieldset>
  );
}
