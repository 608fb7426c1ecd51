import { effect } from "@preact/signals";
import type { Highlights, Renderer } from "../board/renderer";
import type { AimView, Hex, Tone } from "../net/generated";
import type { Table } from "../state/table";
import { percent } from "../ui/format";
import type { LaidTemplate, ReceivedAnnotations } from "./received";
import { lengthText, rulerLength } from "./ruler";
import { handleOf, nameOf } from "./template-shapes";
import { onMap } from "./templates";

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
    highlightTemplates(layers, table, received.templates.value);
    highlightLive(layers, table, received);
    renderer.highlight({ ...layers, drawings });
  });
  return () => {
    stopPings();
    stopMarks();
  };
}

/** One that only the GM sees is hatched. The `picked` one has a second dot, by which it is sized and turned. */
export function highlightTemplates(
  highlights: Layers,
  table: Table,
  templates: readonly LaidTemplate[],
  picked: LaidTemplate | null = null,
): void {
  for (const laid of templates) {
    const { template, tone, secret, seat } = laid;
    const hexes = onMap(table, laid.hexes);
    if (hexes.length)
      highlights.overlays.push({
        hexes,
        tone,
        style: secret ? "hatch" : "fill",
        label: "",
        mark: "",
        bold: true,
      });
    const owner = seat === table.boot.seat ? null : table.people.value.find((each) => each.seat === seat);
    const label = owner ? `${owner.name}: ${nameOf(template)}` : nameOf(template);
    const ends = laid === picked ? [template.origin, handleOf(template)] : [template.origin];
    highlights.lines.push({ hexes: ends, tone, dashed: true, label });
  }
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
    const text = chance === null ? "" : percent(chance);
    if (text && !highlights.tags.some((tag) => tag.unit === id && tag.text === text))
      highlights.tags.push({ unit: id, text, tone: "info" });
    if (!aim.hexes.length)
      highlights.lines.push({ hexes: [origin ?? aim.path.at(-1) ?? unit.at, target.at], ...look });
  }
}
