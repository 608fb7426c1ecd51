import { BoxSelect, RotateCcw, RotateCw, Trash2, X } from "lucide";
import { LARGEST } from "../annotations/template-shapes";
import { useSeatState } from "../table/seat-state";
import { counted, titled } from "../ui/format";
import { IconButton, SvgIcon } from "../ui/icon";
import { Stepper } from "../ui/stepper";
import { Swatches, VisibilityToggle } from "./annotation-controls";

const SHAPES = ["blast", "cone", "line"] as const;
const SIZE = { label: "Size", minimum: 1, maximum: LARGEST };

/** The settings of the template that is picked, or else of the next one. */
export function TemplateBar() {
  const { annotations, table, layout, selection } = useSeatState();
  const { templates } = annotations;
  const { template, tone, secret } = templates.present.value;
  const [picked, covered, all] = [templates.picked.value, templates.covered.value, templates.editable.value];
  const select = () => {
    annotations.select(null);
    selection.set(covered.map(({ id }) => id));
  };
  const guidance = picked
    ? `It covers ${counted(covered.length, "unit")}. ${layout.phone.value ? "" : "Drag it, or its far dot."}`
    : `${layout.touch ? "Tap" : "Click"} to lay one, or drag it out.`;
  return (
    <section class="annotation-bar template-bar panel" aria-label="Template">
      <div class="template-row">
        <p class="grow" aria-live="polite">
          {picked?.secret && !templates.isSecret.value && !annotations.isPreparing
            ? "Only you see this one. A template that starts on an unseen unit is never shown to the players."
            : guidance}
        </p>
        {table.isGm && covered.length > 0 && (
          <button type="button" class="small" onClick={select}>
            <SvgIcon icon={BoxSelect} />
            Select them
          </button>
        )}
        {picked ? (
          <IconButton icon={Trash2} label="Remove the template" onClick={() => templates.remove([picked])} />
        ) : (
          all.length > 0 && (
            <button type="button" class="small" onClick={() => templates.remove(all)}>
              <SvgIcon icon={Trash2} />
              {table.isGm ? "Remove all" : "Remove mine"}
            </button>
          )
        )}
        <IconButton icon={X} label="Put the tool down" onClick={() => annotations.select(null)} />
      </div>
      <div class="template-row settings">
        <div class="segments">
          {SHAPES.map((shape) => (
            <button
              key={shape}
              type="button"
              aria-pressed={shape === template.shape}
              onClick={() => templates.reshape({ shape })}
            >
              {titled(shape)}
            </button>
          ))}
        </div>
        <label class="visually-hidden" for="template-size">
          Size
        </label>
        <Stepper
          id="template-size"
          input={SIZE}
          value={template.size}
          set={(size) => size !== template.size && templates.reshape({ size })}
        />
        <span class="pen-colours">
          <IconButton
            icon={RotateCcw}
            label="Turn left"
            disabled={template.shape === "blast"}
            onClick={() => templates.turn(1)}
          />
          <IconButton
            icon={RotateCw}
            label="Turn right"
            disabled={template.shape === "blast"}
            onClick={() => templates.turn(-1)}
          />
          <Swatches tone={tone} choose={(chosen) => templates.restyle({ tone: chosen })} />
        </span>
        {table.isGm && !annotations.isPreparing && (
          <VisibilityToggle isOpen={!secret} toggle={() => templates.restyle({ secret: !secret })} />
        )}
      </div>
    </section>
  );
}
