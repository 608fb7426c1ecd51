import "./sheet-form.css";
import { createPortal } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Forms } from "../net/generated";
import { DiagramEditor } from "./diagram-editor";
import { type EditingSeat, useDraft } from "./draft";
import type { Editors } from "./field-props";
import type { FormValues } from "./schema";
import { SchemaForm } from "./schema-form";
import { SilhouetteField, type TokenFacts } from "./silhouette-field";

interface SheetFormProps {
  seat: EditingSeat;
  forms: Forms;
  value: FormValues;
  onChange(value: FormValues): void;
  /** Why saving was refused. It is shown until the next edit. */
  refusal: string | null;
  editors: Editors;
  token: TokenFacts;
  /** Where the silhouette is chosen, if not above the other fields. */
  tokenSlot?: Element | null;
}

/** The fields of a sheet, which the server checks and adds to as they are typed. The caller supplies the `<form>`. */
export function SheetForm({
  seat,
  forms,
  value,
  onChange,
  refusal,
  editors,
  token,
  tokenSlot,
}: SheetFormProps) {
  const [isEdited, setEdited] = useState(false);
  useLayoutEffect(() => setEdited(false), [refusal]);
  const draft = useDraft(seat, value, (next) => {
    setEdited(true);
    onChange(next);
  });
  const isLive = isEdited || !refusal;
  const silhouette = "silhouette" in forms.blank_sheet && (
    <SilhouetteField
      {...token}
      value={String(value.silhouette ?? "")}
      onChange={(name) => draft.edit({ ...value, silhouette: name })}
    />
  );
  return (
    <div class="sheet-form" ref={useSavingAfter(draft.isPending)} aria-busy={draft.isPending}>
      {draft.isUnanswered && (
        <p class="warning tone-warn" role="alert">
          The server is not answering, so figures that follow from others are not being worked out.
        </p>
      )}
      {tokenSlot ? createPortal(silhouette, tokenSlot) : silhouette}
      <SchemaForm
        name="sheet"
        schema={forms.sheet}
        catalogue={forms.catalogue}
        presets={forms.presets}
        editors={{ ...editors, diagram: (props) => <DiagramEditor {...props} />, silhouette: () => null }}
        value={value}
        onChange={draft.edit}
        refusal={isLive ? draft.refusal : refusal}
        isLive={isLive}
        draft={draft}
      />
    </div>
  );
}

/** Holds back the form around an element while it `isPending`, so that what follows from an edit is saved with it. */
function useSavingAfter(isPending: boolean) {
  const element = useRef<HTMLDivElement>(null);
  const isHeld = useRef(false);
  useLayoutEffect(() => {
    const form = element.current?.closest("form");
    if (!isPending) return;
    const hold = (event: Event) => {
      if (event.target !== form) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      isHeld.current = true;
    };
    addEventListener("submit", hold, { capture: true });
    return () => removeEventListener("submit", hold, { capture: true });
  }, [isPending]);
  useEffect(() => {
    if (isPending || !isHeld.current) return;
    isHeld.current = false;
    element.current?.closest("form")?.requestSubmit();
  }, [isPending]);
  return element;
}
