import { effect } from "@preact/signals";
import type { Marks, Surface } from "../board/renderer";
import type { AimView, Hex, Tone } from "../net/generated";
import type { Table } from "../state/table";
import { percent } from "../ui/format";
import type { Sightings } from "./received";
import { lengthOf, lengthText } from "./ruler";

type Layers = Pick<Required<Marks>, "lines" | "overlays" | "tags">;

function toneOf({ by_gm }: { by_gm: boolean }): Tone {
  return by_gm ? "warn" : "info";
}

/** Returns the way to stop. */
export function showPings(seen: Sightings, surface: Surface): () => void {
  return seen.ping.subscribe((ping) => ping && surface.ping(ping.at, toneOf(ping), ping.name));
}

/** For a board that has no marks of its own. Returns the way to stop. */
export function showSightings(table: Table, seen: Sightings, surface: Surface): () => void {
  const stopPings = showPings(seen, surface);
  const stopMarks = effect(() => {
    const drawings = seen.drawings.value.map((stroke) => ({
      ...stroke,
      dashed: stroke.secret,
      faint: false,
    }));
    const layers: Layers = { lines: [], overlays: [], tags: [] };
    markHeld(layers, table, seen);
    surface.mark({ ...layers, drawings });
  });
  return () => {
    stopPings();
    stopMarks();
  };
}

export function markHeld(marks: Layers, table: Table, seen: Sightings): void {
  for (const sign of seen.held.value.values()) {
    if (sign.shown === "ruler") markRuler(marks, table, sign.hexes, toneOf(sign), `${sign.name}: `);
    else if (sign.aim) markAim(marks, table, sign.aim);
  }
}

/** Each waypoint wears the count so far. */
export function markRuler(marks: Layers, table: Table, hexes: Hex[], tone: Tone, whose: string): void {
  const scale = table.view.value?.board.metres_per_hex ?? 1;
  hexes.forEach((hex, index) => {
    const isEnd = index === hexes.length - 1;
    if (index === 0 && !isEnd) return;
    const length = lengthOf(hexes.slice(0, index + 1));
    const label = isEnd ? whose + lengthText(length, scale) : String(length);
    marks.lines.push({ hexes: [hexes[index - 1] ?? hex, hex], tone, label });
  });
}

function markAim(marks: Layers, table: Table, aim: AimView): void {
  const unit = table.unit(aim.unit);
  if (!unit) return;
  const look = { tone: "info", dashed: true, arrow: true } as const;
  if (aim.path.length > 1) marks.lines.push({ hexes: aim.path, ...look });
  if (aim.hexes.length)
    marks.overlays.push({ hexes: aim.hexes, tone: "info", style: "hatch", label: "", mark: "" });
  if (aim.label && (aim.hexes.length || aim.targets.length))
    marks.tags.push({ unit: unit.id, text: aim.label, tone: "info" });
  for (const { unit: id, chance, origin } of aim.targets) {
    const target = table.unit(id);
    if (!target) continue;
    if (chance !== null) marks.tags.push({ unit: id, text: percent(chance), tone: "info" });
    if (!aim.hexes.length)
      marks.lines.push({ hexes: [origin ?? aim.path.at(-1) ?? unit.at, target.at], ...look });
  }
}
