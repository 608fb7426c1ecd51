import { computed, effect } from "@preact/signals";
import { playSound } from "../ui/sound/speaker";
import type { Table } from "./table";

const TITLES = { prompt: "Your call", turn: "Your turn", choice: "Your turn" };

/** Say in the tab's title, and with a chime if wanted, when the table is waiting for this seat. */
export function alertWhenAwaited(table: Table): void {
  effect(() => {
    const awaited = table.awaited.value;
    const name = `${table.view.value?.name ?? "Table"} · Hexfront`;
    document.title = awaited ? `▶ ${TITLES[awaited]} · ${name}` : name;
  });
  const waiting = computed(() => table.awaited.value !== null);
  effect(() => {
    if (waiting.value) playSound("awaited");
  });
}
