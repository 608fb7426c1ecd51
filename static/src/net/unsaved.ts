// Unsaved edits are kept in the browser, because iOS leaves a page, or drops its tab, without a warning.
import { readStored, writeStored } from "./storage";

const KEY = "unsaved";
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

type Kept = Record<string, { at: number; edits: unknown }>;

/** The edits that were left unsaved in this page's form of that name, or null. */
export function unsavedEdits<T>(form: string): T | null {
  return (recent()[placeOf(form)]?.edits as T | undefined) ?? null;
}

/** Null forgets them. */
export function keepUnsavedEdits(form: string, edits: unknown): void {
  const { [placeOf(form)]: _, ...others } = recent();
  const own = edits === null ? {} : { [placeOf(form)]: { at: Date.now(), edits } };
  writeStored("localStorage", KEY, { ...others, ...own });
}

function placeOf(form: string): string {
  return `${location.pathname}${location.search} ${form}`;
}

function recent(): Kept {
  const kept = Object.entries((readStored("localStorage", KEY) ?? {}) as Kept);
  return Object.fromEntries(kept.filter(([, each]) => Date.now() - each?.at < KEPT_MS));
}
