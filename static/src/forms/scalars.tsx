// The fields that hold one value.
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { titled } from "../ui/format";
import { HintText, Tasks } from "./advice";
import { messageAt } from "./field-error";
import type { FieldProps } from "./field-props";
import { nameOf } from "./fold";
import type { FieldShape } from "./schema";

export function choiceName(shape: FieldShape, choice: unknown): string {
  return shape.labels?.[String(choice)] ?? (titled(String(choice)) || "None");
}

/** The message scrolls itself into view, because the field may be far from the Save button, unless it `stays`. */
export function ErrorMessage({
  id,
  message,
  stays,
}: {
  id?: string;
  message: string | null;
  stays?: boolean;
}) {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (message && !stays) element.current?.scrollIntoView({ block: "center" });
  }, [message, stays]);
  if (!message) return null;
  return (
    <p ref={element} id={id} class="error" role="alert">
      {message}
    </p>
  );
}

export function Scalar(props: FieldProps) {
  const { form, path, label, value, onChange } = props;
  const shape = withChoices(props);
  const id = useId();
  const message = messageAt(form.error, path);
  const common = { id, "aria-invalid": message !== null, "aria-describedby": `${id}-about` };
  const about = (
    <div id={`${id}-about`} class="about">
      <HintText form={form} path={path} />
      <Tasks form={form} path={path} only="buttons" />
      <ErrorMessage message={message} stays={form.error?.isLive} />
      {shape.description && <p class="note">{shape.description}</p>}
    </div>
  );
  // A sheet shows a description only while its field has the focus.
  const description = form.draft ? "" : (shape.description ?? "");
  if (shape.kind === "toggle") {
    return (
      <div class={description || message ? "field toggle full" : "field toggle"}>
        <div class="check">
          <input
            {...common}
            type="checkbox"
            checked={value === true}
            onChange={(event) => onChange(event.currentTarget.checked)}
          />
          <label for={id}>{label}</label>
        </div>
        {about}
      </div>
    );
  }
  const width = shape.kind === "number" ? "" : shape.choices_from ? "words naming" : "words";
  const needsRoom = message && !form.error?.isLive;
  const full = shape.wide || shape.multiline || shape.kind === "json" || needsRoom || description.length > 70;
  return (
    <div class={`field ${full ? "full" : width}`}>
      <label for={id}>{label}</label>
      <Control {...props} shape={shape} common={common} />
      {about}
    </div>
  );
}

function withChoices({ shape, form }: FieldProps): FieldShape {
  const held = shape.choices_from && form.values?.[shape.choices_from];
  if (!held) return shape;
  return { ...shape, kind: "choice", enum: Array.isArray(held) ? held.map(nameOf) : Object.keys(held) };
}

function Control({ shape, value, onChange, common }: FieldProps & { common: { id: string } }) {
  // The text as typed, so that "1.0" or half a JSON list is not rewritten under the cursor.
  const [typed, setTyped] = useState<{ text: string; value: unknown } | null>(null);
  const shown = (text: string) => (typed && typed.value === value ? typed.text : text);
  const type = (text: string, read: (text: string) => unknown) => {
    const next = text === "" && shape.nullable ? null : read(text);
    setTyped({ text, value: next });
    onChange(next);
  };
  const text = shown(String(value ?? ""));
  switch (shape.kind) {
    case "choice": {
      const choices = [...(shape.nullable ? [null] : []), ...(shape.enum ?? [])];
      if (value !== undefined && !choices.includes(value)) choices.push(value);
      return (
        <select
          {...common}
          value={choices.indexOf(value ?? null)}
          onChange={(event) => onChange(choices[Number(event.currentTarget.value)])}
        >
          {choices.map((choice, index) => (
            <option key={index} value={index}>
              {choiceName(shape, choice ?? "")}
            </option>
          ))}
        </select>
      );
    }
    case "number":
      return (
        <input
          {...common}
          type="number"
          min={shape.minimum}
          max={shape.maximum}
          step={shape.type === "integer" ? 1 : "any"}
          placeholder={shape.nullable && !shape.description ? "None" : undefined}
          value={text}
          // An emptied field goes to the server as it is, to be refused, rather than turning into 0.
          onInput={(event) => type(event.currentTarget.value, (text) => (text === "" ? text : Number(text)))}
        />
      );
    case "json":
      return (
        <textarea
          {...common}
          value={shown(JSON.stringify(value) ?? "")}
          onInput={(event) => type(event.currentTarget.value, parsedOrText)}
        />
      );
    default: {
      const onInput = (event: { currentTarget: { value: string } }) =>
        type(event.currentTarget.value, String);
      if (shape.multiline) return <textarea {...common} rows={3} value={text} onInput={onInput} />;
      return (
        <>
          <input
            {...common}
            type="text"
            autocomplete="off"
            list={`${common.id}-list`}
            value={text}
            onInput={onInput}
          />
          <Suggestions id={`${common.id}-list`} values={shape.examples ?? []} />
        </>
      );
    }
  }
}

export function Suggestions({ id, values }: { id: string; values: readonly unknown[] }) {
  return (
    <datalist id={id}>
      {values.map((value) => (
        <option key={String(value)} value={String(value)} />
      ))}
    </datalist>
  );
}

function parsedOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
