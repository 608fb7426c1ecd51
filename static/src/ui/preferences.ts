import { effect, type Signal, signal } from "@preact/signals";
import { readStored, writeStored } from "../net/storage";

/** A switch that this browser remembers. */
export function preference(key: string, initial: boolean): Signal<boolean> {
  const stored = readStored("localStorage", key);
  const value = signal(typeof stored === "boolean" ? stored : initial);
  effect(() => writeStored("localStorage", key, value.value));
  return value;
}

export const lightTheme = preference("light", false);
export const chime = preference("chime", false);

/** Keep the page in the chosen theme. */
export function followTheme(): void {
  effect(() => {
    document.documentElement.dataset.theme = lightTheme.value ? "light" : "dark";
  });
}
