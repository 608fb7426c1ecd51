// The page's one audio context. Nothing is made, and nothing sounds, until the user turns sound on.
import { effect } from "@preact/signals";
import { sounds, volume } from "../preferences";
import { limited, type SoundName, synthesise } from "./recipes";

/** In seconds. A sound that would come sooner than this after the same one is left out. */
const LEAST_GAP = 0.05;

let speaker: { audio: AudioContext; output: GainNode } | undefined;
/** The sounds that a skip silences all go through this. */
let skippable: GainNode | undefined;
const latest = new Map<SoundName, number>();

/** Safari starts a context only inside a gesture, and suspends it again after a reload, a call or a sleep. */
export async function wake(): Promise<void> {
  if (sounds.peek() === "none") return;
  if (!speaker) {
    const audio = new AudioContext();
    speaker = { audio, output: limited(audio) };
  }
  if (speaker.audio.state !== "running") await speaker.audio.resume().catch(() => {});
}

/** Call it once, as a page that has sounds starts. */
export function listenForGestures(): void {
  for (const gesture of ["click", "keydown", "pointerup", "touchend"])
    addEventListener(gesture, wake, { capture: true, passive: true });
  effect(() => {
    // Streaming software, and a site that the browser trusts, need no gesture.
    if (sounds.value === "none") hush();
    else void wake();
  });
}

/** `delay` is in seconds. A suspended context would save sounds up, so they are dropped. */
export function playSound(name: SoundName, delay = 0): void {
  const isAlert = name === "awaited";
  const isWanted = isAlert ? sounds.peek() !== "none" : sounds.peek() === "all" && !document.hidden;
  if (!isWanted || speaker?.audio.state !== "running") return;
  const { audio, output } = speaker;
  const at = audio.currentTime + delay;
  if (Math.abs(at - (latest.get(name) ?? -1)) < LEAST_GAP) return;
  latest.set(name, at);
  // Loudness is heard roughly as the root of the gain.
  output.gain.value = Math.min(1, volume.peek() / 100) ** 2;
  if (!skippable) {
    skippable = new GainNode(audio);
    skippable.connect(output);
  }
  synthesise(name, isAlert ? output : skippable, at);
}

/** Fades out what is sounding or scheduled. */
export function hush(): void {
  const fading = skippable;
  skippable = undefined;
  if (!fading) return;
  fading.gain.setTargetAtTime(0, fading.context.currentTime, 0.02);
  setTimeout(() => fading.disconnect(), 200);
}
