// A record whose schema has a layout.
import type { ComponentChildren } from "preact";
import { Tasks } from "./advice";
import { isWithin } from "./field-error";
import type { FieldProps, FormFacts } from "./field-props";
import { Fold, summaryOf } from "./fold";
import { Presets } from "./presets";
import { type FormSection, type FormValues, isScalar } from "./schema";

interface SectionsProps {
  form: FormFacts;
  layout: FormSection[];
  /** The record's fields that apply, in the schema's order. */
  members: Map<string, FieldProps>;
  field(member: FieldProps): ComponentChildren;
  /** What a field holds, without a heading of its own. */
  contents(member: FieldProps): ComponentChildren;
  fillIn(values: FormValues): void;
}

export function Sections({ form, layout, members, field, contents, fillIn }: SectionsProps) {
  const named = new Set(layout.flatMap(({ fields }) => fields));
  const unnamed = [...members.keys()].filter((key) => !named.has(key));
  return layout.map(({ title, fields, folded, presets }, index) => {
    const keys = index === layout.length - 1 ? [...fields, ...unnamed] : fields;
    const own = keys.flatMap((key) => members.get(key) ?? []);
    const [first] = own;
    if (!first) return null;
    const leads = first === members.get(fields[0] ?? "");
    const isBody = leads && !isScalar(first.shape) && !first.shape.nullable;
    const body = [
      ...own.map((member) => (isBody && member === first ? contents(member) : field(member))),
      ...own.map(
        ({ shape, path }) =>
          isScalar(shape) && <Tasks key={`tasks ${path}`} form={form} path={path} only="asking" />,
      ),
      <Presets key="presets" form={form} groups={presets} fillIn={fillIn} />,
    ];
    if (!title) return body;
    if (folded) {
      const error = own.some(({ path }) => isWithin(form.error, path)) ? form.error : null;
      const summary = isBody || own.length === 1 ? summaryOf(first.shape.kind, first.value) : "";
      return (
        <Fold key={title} label={title} summary={summary} error={error}>
          {body}
        </Fold>
      );
    }
    return (
      <fieldset key={title} class="form-section full">
        <legend>{title}</legend>
        <div class="fields">{body}</div>
      </fieldset>
    );
  });
}
