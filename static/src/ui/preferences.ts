import { effect, type Signal, signal } from "@preact/signals";
import { readStored, writeStored } from "../net/storage";

type Setting = boolean | number | string;

/** A setting that this browser remembers. */
export function preference(key: string, initial: boolean): Signal<boolean>;
export function preference(key: string, initial: number): Signal<number>;
export function preference(key: string, initial: string): Signal<string>;
export function preference(key: string, initial: Setting): Signal<Setting> {
  const stored = readStored("localStorage", key);
  const value = signal(typeof stored === typeof initial ? (stored as Setting) : initial);
  effect(() => writeStored("localStorage", key, value.value));
  return value;
}

export const lightTheme = preference("light", false);
/** "none", "turn" or "all". A browser that remembers the switch for a chime keeps its chime. */
export const sounds = preference("sounds", readStored("localStorage", "chime") === true ? "turn" : "none");
export const volume = preference("volume", 70);
export const animations = preference("animations", true);

/** Keep the page in the chosen theme. */
export function followTheme(): void {
  effect(() => {
    document.documentElement.dataset.theme = lightTheme.value ? "light" : "dark";
  });
}
