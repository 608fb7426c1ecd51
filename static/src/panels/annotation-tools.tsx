import { Cone, Eraser, Focus, Pencil, Radio, Ruler, Trash2, X } from "lucide";
import { useState } from "preact/hooks";
import type { AnnotationTool } from "../annotations/annotations";
import { lengthText, rulerLength } from "../annotations/ruler";
import { cellsOf, hexKey, sameHex } from "../board/hexes";
import type { Tone } from "../net/generated";
import { useSeatState } from "../table/seat-state";
import { IconButton, SvgIcon } from "../ui/icon";
import { onDemand } from "../ui/on-demand";
import { Swatches, VisibilityToggle } from "./annotation-controls";

const TemplateBar = onDemand(async () => (await import("./template-bar")).TemplateBar);

export function AnnotationButtons() {
  const { annotations, table } = useSeatState();
  const [tool, gathers] = [annotations.tool.value, annotations.gathers.value];
  const gather = () => {
    annotations.selectGathering();
    document.querySelector<HTMLElement>("canvas.map")?.focus();
  };
  const draws = tool === "pen" || tool === "eraser";
  const select = (next: AnnotationTool | null) => {
    annotations.select(next);
    // Enter and the arrows now belong to the tool, not to this button.
    document.querySelector<HTMLElement>("canvas.map")?.focus();
  };
  return (
    <>
      <PingReadout />
      {annotations.canAnnotate && (
        <div class="annotation-buttons panel">
          <IconButton
            icon={Radio}
            label="Ping"
            pressed={tool === "ping" && !gathers}
            onClick={() => select("ping")}
          />
          {table.isGm && !annotations.isPreparing && (
            <IconButton icon={Focus} label="Bring everyone here" pressed={gathers} onClick={gather} />
          )}
          <IconButton
            icon={Ruler}
            label="Measure"
            pressed={tool === "ruler"}
            onClick={() => select("ruler")}
          />
          <IconButton
            icon={Cone}
            label="Lay a template"
            pressed={tool === "template"}
            onClick={() => select("template")}
          />
          <IconButton
            icon={Pencil}
            label="Draw"
            pressed={draws}
            onClick={() => select(draws ? null : "pen")}
          />
        </div>
      )}
    </>
  );
}

/** Shows what the selected annotation tool does, and its settings. */
export function AnnotationBar() {
  const { annotations, table } = useSeatState();
  const tool = annotations.tool.value;
  if (!tool) return null;
  if (tool === "template") return <TemplateBar />;
  const openly = annotations.openly[tool === "eraser" ? "pen" : tool];
  return (
    <section class="annotation-bar panel" aria-label="Pointing">
      <p class="grow" aria-live="polite">
        <Guidance tool={tool} />
      </p>
      {(tool === "pen" || tool === "eraser") && <PenColours />}
      {table.isGm && !annotations.isPreparing && tool !== "eraser" && !annotations.gathers.value && (
        <VisibilityToggle isOpen={openly.value} toggle={() => (openly.value = !openly.value)} />
      )}
      <IconButton icon={X} label="Put the tool down" onClick={() => annotations.select(null)} />
    </section>
  );
}

function Guidance({ tool }: { tool: Exclude<AnnotationTool, "template"> }) {
  const { annotations, table, layout } = useSeatState();
  const click = layout.touch ? "tap" : "click";
  const hexes = annotations.ruler.hexes.value;
  if (hexes.length > 1)
    return <b>{lengthText(rulerLength(hexes), table.view.value?.board.metres_per_hex ?? 1)}</b>;
  const words = {
    ping: `To ${annotations.gathers.value ? "bring everyone's view to a place" : "ping"}, ${click} the map.`,
    ruler: `Drag, or ${click} each waypoint.`,
    pen: annotations.line.value.length
      ? `To finish, ${click} the last corner again.`
      : `Drag, or ${click} corners.`,
    eraser: table.isGm ? "Rub over any drawing." : "Rub over a drawing of yours.",
  };
  return <>{words[tool]}</>;
}

function PenColours() {
  const { annotations, table } = useSeatState();
  const [isAsking, setAsking] = useState(false);
  const erases = annotations.tool.value === "eraser";
  const choose = (tone: Tone) => {
    annotations.tone.value = tone;
    if (erases) annotations.select("pen");
  };
  const eraseAll = () => {
    if (isAsking) annotations.eraseAll();
    setAsking(!isAsking);
  };
  return (
    <div class="pen-colours">
      <Swatches tone={erases ? null : annotations.tone.value} choose={choose} />
      <IconButton
        icon={Eraser}
        label="Eraser"
        pressed={erases}
        onClick={() => annotations.select(erases ? "pen" : "eraser")}
      />
      {erases && (
        <button
          type="button"
          class="small danger"
          disabled={!annotations.erasable.value.length}
          onClick={eraseAll}
          onBlur={() => setAsking(false)}
        >
          <SvgIcon icon={Trash2} />
          {isAsking ? "Sure?" : table.isGm ? "Erase all" : "Erase mine"}
        </button>
      )}
    </div>
  );
}

function PingReadout() {
  const { annotations, table } = useSeatState();
  const ping = annotations.received.ping.value;
  const view = table.view.peek();
  const unit = Object.values(view?.units ?? {}).find(({ hexes }) =>
    hexes.some((hex) => sameHex(hex, ping?.at)),
  );
  const terrain = ping && view && cellsOf(view.board).get(hexKey(ping.at))?.terrain;
  return (
    <p class="visually-hidden" aria-live="polite">
      {ping &&
        `${ping.name} ${ping.gathers ? "brings everyone to" : "pings"} ${unit?.name ?? `${terrain ?? "the map"} at ${ping.at.join(", ")}`}.`}
    </p>
  );
}
