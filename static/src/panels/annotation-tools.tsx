import type { Signal } from "@preact/signals";
import { Eraser, Eye, EyeOff, Pencil, Radio, Ruler, Trash2, X } from "lucide";
import { useState } from "preact/hooks";
import type { SignTool } from "../annotations/annotations";
import { lengthOf, lengthText } from "../annotations/ruler";
import { cellsOf, hexKey, sameHex } from "../board/hexes";
import type { Tone } from "../net/generated";
import { useControls } from "../table/seat-state";
import { Glyph, IconButton } from "../ui/icon";

const INKS: [Tone, string][] = [
  ["warn", "Yellow"],
  ["danger", "Red"],
  ["good", "Green"],
  ["info", "Blue"],
];

export function SignButtons() {
  const { signs } = useControls();
  const tool = signs.tool.value;
  const draws = tool === "pen" || tool === "eraser";
  const take = (next: SignTool | null) => {
    signs.take(next);
    // Enter and the arrows now belong to the tool, not to this button.
    document.querySelector<HTMLElement>("canvas.map")?.focus();
  };
  return (
    <>
      <PingReadout />
      {signs.canMake && (
        <div class="sign-buttons panel">
          <IconButton icon={Radio} label="Ping" pressed={tool === "ping"} onClick={() => take("ping")} />
          <IconButton icon={Ruler} label="Measure" pressed={tool === "ruler"} onClick={() => take("ruler")} />
          <IconButton icon={Pencil} label="Draw" pressed={draws} onClick={() => take(draws ? null : "pen")} />
        </div>
      )}
    </>
  );
}

/** What the tool in hand does, and its settings. */
export function SignStrip() {
  const { signs, table } = useControls();
  const tool = signs.tool.value;
  if (!tool) return null;
  return (
    <section class="sign-strip panel" aria-label="Pointing">
      <p class="grow" aria-live="polite">
        <Guidance tool={tool} />
      </p>
      {(tool === "pen" || tool === "eraser") && <Inks />}
      {table.isGm && !signs.isPreparing && tool !== "eraser" && <Openly openly={signs.openly[tool]} />}
      <IconButton icon={X} label="Put the tool down" onClick={() => signs.take(null)} />
    </section>
  );
}

function Guidance({ tool }: { tool: SignTool }) {
  const { signs, table, layout } = useControls();
  const click = layout.touch ? "tap" : "click";
  const hexes = signs.ruler.hexes.value;
  if (hexes.length > 1)
    return <b>{lengthText(lengthOf(hexes), table.view.value?.board.metres_per_hex ?? 1)}</b>;
  const words = {
    ping: `To ping, ${click} the map.`,
    ruler: `Drag, or ${click} each waypoint.`,
    pen: signs.line.value.length
      ? `To finish, ${click} the last corner again.`
      : `Drag, or ${click} corners.`,
    eraser: table.isGm ? "Rub over any drawing." : "Rub over a drawing of yours.",
  };
  return <>{words[tool]}</>;
}

function Inks() {
  const { signs, table } = useControls();
  const [isAsking, setAsking] = useState(false);
  const erases = signs.tool.value === "eraser";
  const choose = (tone: Tone) => {
    signs.tone.value = tone;
    if (erases) signs.take("pen");
  };
  const eraseAll = () => {
    if (isAsking) signs.eraseAll();
    setAsking(!isAsking);
  };
  return (
    <div class="inks">
      {INKS.map(([tone, name]) => (
        <button
          key={tone}
          type="button"
          class="quiet icon"
          title={name}
          aria-label={name}
          aria-pressed={!erases && signs.tone.value === tone}
          onClick={() => choose(tone)}
        >
          <span class={`swatch tone-${tone}`} />
        </button>
      ))}
      <IconButton
        icon={Eraser}
        label="Eraser"
        pressed={erases}
        onClick={() => signs.take(erases ? "pen" : "eraser")}
      />
      {erases && (
        <button
          type="button"
          class="small danger"
          disabled={!signs.erasable.value.length}
          onClick={eraseAll}
          onBlur={() => setAsking(false)}
        >
          <Glyph icon={Trash2} />
          {isAsking ? "Sure?" : table.isGm ? "Erase all" : "Erase mine"}
        </button>
      )}
    </div>
  );
}

function Openly({ openly }: { openly: Signal<boolean> }) {
  return (
    <button type="button" class="small" title="Who sees it" onClick={() => (openly.value = !openly.value)}>
      <Glyph icon={openly.value ? Eye : EyeOff} />
      {openly.value ? "Everyone" : "GM only"}
    </button>
  );
}

function PingReadout() {
  const { signs, table } = useControls();
  const ping = signs.seen.ping.value;
  const view = table.view.peek();
  const unit = Object.values(view?.units ?? {}).find(({ hexes }) =>
    hexes.some((hex) => sameHex(hex, ping?.at)),
  );
  const terrain = ping && view && cellsOf(view.board).get(hexKey(ping.at))?.terrain;
  return (
    <p class="unseen" aria-live="polite">
      {ping && `${ping.name} pings ${unit?.name ?? `${terrain ?? "the map"} at ${ping.at.join(", ")}`}.`}
    </p>
  );
}
