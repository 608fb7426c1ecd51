import type { ReadonlySignal } from "@preact/signals";
import type { Renderer } from "../board/renderer";
import type { View } from "../net/generated";
import { animations } from "./preferences";
import { soundCue, soundTurns } from "./sound/fight-sounds";
import { hush } from "./sound/speaker";

const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

/** Gives a board its sounds and the viewer's settings, and lets any key or click skip. Returns a function that stops it. */
export function attachEffects(renderer: Renderer, view: ReadonlySignal<View | null>): () => void {
  const lifetime = new AbortController();
  const options = { capture: true, passive: true, signal: lifetime.signal };
  const skip = () => {
    renderer.skipAnimations();
    hush();
  };
  const onKey = ({ key, target }: KeyboardEvent) => {
    // Someone who is typing a message is still watching.
    const isTyping = target instanceof Element && target.matches("textarea, input:not([type]), [type=text]");
    if (key === "Escape" || !(isTyping || MODIFIERS.includes(key))) skip();
  };
  addEventListener("pointerdown", skip, options);
  addEventListener("keydown", onKey, options);
  renderer.onCueStart = soundCue;
  const stops = [animations.subscribe((isOn) => renderer.setAnimated(isOn)), soundTurns(view)];
  return () => {
    lifetime.abort();
    for (const stop of stops) stop();
  };
}
