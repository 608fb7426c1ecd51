import { computed, effect, untracked } from "@preact/signals";
import { chime } from "../ui/preferences";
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
    if (waiting.value && untracked(() => chime.value)) playChime();
  });
}

let audio: AudioContext | undefined;

export function playChime(): void {
  // A browser keeps a page silent until it has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [index, pitch] of [660, 880].entries()) {
    const start = audio.currentTime + index * 0.13;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}
