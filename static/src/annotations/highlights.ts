import { effect } from "@preact/signals";
import type { Highlights, Renderer } from "../board/renderer";
import type { AimView, Hex, Tone } from "../net/generated";
import type { Table } from "../state/table";
import { percent } from "../ui/format";
import type { ReceivedAnnotations } from "./received";
import { lengthText, rulerLength } from "./ruler";

type Layers = Pick<Required<Highlights>, "lines" | "overlays" | "tags">;

function toneOf({ by_gm }: { by_gm: boolean }): Tone {
  return by_gm ? "warn" : "info";
}

/** Returns a function that unsubscribes. */
export function showPings(received: ReceivedAnnotations, renderer: Renderer): () => void {
  return received.ping.subscribe((ping) => ping && renderer.ping(ping.at, toneOf(ping), ping.name));
}

/** Shows annotations on a board that has no other highlights. Returns a function that unsubscribes. */
export function showAnnotations(table: Table, received: ReceivedAnnotations, renderer: Renderer): () => void {
  const stopPings = showPings(received, renderer);
  const stopMarks = effect(() => {
    const drawings = received.drawings.value.map((stroke) => ({
      ...stroke,
      dashed: stroke.secret,
      faint: false,
    }));
    const layers: Layers = { lines: [], overlays: [], tags: [] };
    highlightLive(layers, table, received);
    renderer.highlight({ ...layers, drawings });
  });
  return () => {
    stopPings();
    stopMarks();
  };
}

export function highlightLive(highlights: Layers, table: Table, received: ReceivedAnnotations): void {
  for (const annotation of received.live.value.values()) {
    if (annotation.shown === "ruler")
      highlightRuler(highlights, table, annotation.hexes, toneOf(annotation), `${annotation.name}: `);
    else if (annotation.aim) highlightSharedAim(highlights, table, annotation.aim);
  }
}

/** Each waypoint is labelled with the distance so far. */
export function highlightRuler(
  highlights: Layers,
  table: Table,
  hexes: Hex[],
  tone: Tone,
  whose: string,
): void {
  const scale = table.view.value?.board.metres_per_hex ?? 1;
  hexes.forEach((hex, index) => {
    const isEnd = index === hexes.length - 1;
    if (index === 0 && !isEnd) return;
    const length = rulerLength(hexes.slice(0, index + 1));
    const label = isEnd ? whose + lengthText(length, scale) : String(length);
    highlights.lines.push({ hexes: [hexes[index - 1] ?? hex, hex], tone, label });
  });
}

function highlightSharedAim(highlights: Layers, table: Table, aim: AimView): void {
  const unit = table.unit(aim.unit);
  if (!unit) return;
  const look = { tone: "info", dashed: true, arrow: true } as const;
  if (aim.path.length > 1) highlights.lines.push({ hexes: aim.path, ...look });
  if (aim.hexes.length)
    highlights.overlays.push({ hexes: aim.hexes, tone: "info", style: "hatch", label: "", mark: "" });
  if (aim.label && (aim.hexes.length || aim.targets.length))
    highlights.tags.push({ unit: unit.id, text: aim.label, tone: "info" });
  for (const { unit: id, chance, origin } of aim.targets) {
    const target = table.unit(id);
    if (!target) continue;
    if (chance !== null) highlights.tags.push({ unit: id, text: percent(chance), tone: "info" });
    if (!aim.hexes.length)
      highlights.lines.push({ hexes: [origin ?? aim.path.at(-1) ?? unit.at, target.at], ...look });
  }
}
