import { useEffect, useRef, useState } from "preact/hooks";
import { titled } from "../ui/format";
import { Diagram } from "../ui/readouts";
import { HintText, Tasks } from "./advice";
import { isWithin, messageAt } from "./field-error";
import type { FieldProps } from "./field-props";
import { Members } from "./fields";
import { ErrorMessage } from "./scalars";
import { isFormValues, memberOf } from "./schema";

/** A dictionary of parts, which are picked on the server's diagram and edited one at a time. */
export function DiagramEditor(props: FieldProps) {
  const { form, shape, path, value, onChange } = props;
  const parts = isFormValues(value) ? value : {};
  const keys = Object.keys(parts);
  const [picked, pick] = useState("");
  const known = useRef(keys);
  useEffect(() => {
    const added = keys.filter((key) => !known.current.includes(key));
    known.current = keys;
    if (added.length === 1) pick(added[0] ?? "");
  }, [keys.join()]);
  const faulty = isWithin(form.error, path) ? form.error.path[path.length] : undefined;
  useEffect(() => {
    if (faulty !== undefined) pick(String(faulty));
  }, [faulty, form.error?.isLive]);

  // A sheet that opens with a wrong value has no diagram until that is corrected.
  const diagram = form.draft?.diagram ?? [];
  const captions = new Map(keys.map((key) => [key, ""]));
  const own = [...path, picked];
  return (
    <div class="diagram-editor full">
      <Tasks form={form} path={path} />
      <div class="picking">
        <Diagram parts={diagram} picking={{ captions, picked, pick }} />
        {!diagram.length &&
          keys.map((key) => (
            <button
              key={key}
              type="button"
              class="small"
              aria-pressed={key === picked}
              onClick={() => pick(key)}
            >
              {titled(key)}
            </button>
          ))}
      </div>
      {Object.hasOwn(parts, picked) ? (
        <fieldset key={picked} class="picked">
          <legend>{titled(picked)}</legend>
          <HintText form={form} path={own} />
          <div class="fields">
            <ErrorMessage message={messageAt(form.error, own)} stays={form.error?.isLive} />
            <Members
              form={form}
              shape={memberOf(shape, picked, form.root)}
              path={own}
              label={titled(picked)}
              value={parts[picked]}
              onChange={(next) => onChange({ ...parts, [picked]: next })}
            />
            <Tasks form={form} path={own} />
          </div>
        </fieldset>
      ) : (
        <p class="note">Pick a part to change it, or to mount a weapon on it.</p>
      )}
    </div>
  );
}
