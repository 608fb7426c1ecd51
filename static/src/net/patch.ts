import type { Patch } from "./generated";

/** Apply a frame's patch. Whatever it does not touch keeps its identity, so it need not be drawn again. */
export function patched<T extends object>(value: T, patch: Patch): T {
  // This is a Map because the keys are users' text, and a unit's id may be "__proto__".
  const members = new Map<string, unknown>(Object.entries(value));
  for (const key of patch.drop ?? []) members.delete(key);
  for (const [key, member] of Object.entries(patch.put ?? {})) members.set(key, member);
  for (const [key, inner] of Object.entries(patch.within ?? {})) {
    const member = members.get(key);
    if (typeof member !== "object" || member === null) throw new Error(`There is no "${key}" to patch.`);
    members.set(key, patched(member, inner));
  }
  const keys = patch.order?.length ? patch.order : [...members.keys()];
  return Object.fromEntries(keys.map((key) => [key, members.get(key)])) as T;
}
