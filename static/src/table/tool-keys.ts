// The keys of the search box, the token menu, the clipboard and the template tool.
import type { SeatState } from "./seat-state";

/** For a key with Ctrl or Command. A keyboard with no Latin letters goes by the key's place. */
export function letterOf({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  return /^[ -~]$/.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
}

export function openSearch({ layout, search }: SeatState): void {
  search.value = "";
  layout.popup.value = "search";
}

export function focusChat({ layout }: SeatState): void {
  layout.open("log");
  // The panel may have to be drawn first.
  setTimeout(() => document.getElementById("chat")?.focus());
}

/** Returns whether the key was taken. While `typing`, only Ctrl+K is. */
export function pressToolKey(state: SeatState, event: KeyboardEvent, typing: boolean): boolean {
  const { layout, search, annotations } = state;
  const [key, withCtrl] = [event.key.toLowerCase(), (event.ctrlKey && !event.altKey) || event.metaKey];
  if (withCtrl && letterOf(event) === "k") openSearch(state);
  else if (typing || key === "escape") return false;
  else if (layout.popup.value === "search" && !withCtrl) {
    // The box is still being fetched. What is typed meanwhile is for it, and must not end a turn.
    if (key.length === 1) search.value += event.key;
    else if (key === "backspace") search.value = search.value.slice(0, -1);
  } else if (key === "contextmenu" || (key === "f10" && event.shiftKey)) openMenu(state);
  else if (withCtrl) return !event.shiftKey && clipboardKey(state, letterOf(event), event.repeat);
  else if (annotations.tool.value === "template" && templateKey(state, event)) return true;
  else if (key === "/") openSearch(state);
  else return false;
  return true;
}

function openMenu({ pointer, selection, renderer }: SeatState): void {
  const unit = selection.shown.value ?? selection.units.value[0];
  const at = pointer.at.value ?? (unit && { hex: unit.at, unit: unit.id });
  if (!at) return;
  renderer.value?.reveal(at.hex);
  pointer.openMenu(at);
}

function clipboardKey(
  { table, selection, pointer, clipboard }: SeatState,
  key: string,
  repeats: boolean,
): boolean {
  if (!table.isGm) return false;
  if (key === "v") {
    if (!repeats) void clipboard.paste(pointer.at.value?.hex ?? null);
    return true;
  }
  // Text that is selected, in the log for one, is the browser's to copy.
  if (key !== "c" || getSelection()?.toString()) return false;
  const pointed = table.unit(pointer.at.value?.unit);
  const units = selection.units.value.length || !pointed ? selection.units.value : [pointed];
  if (units.length) clipboard.copy(units);
  else table.refuse("Select the units to copy first.");
  return true;
}

function templateKey({ annotations: { templates } }: SeatState, event: KeyboardEvent): boolean {
  const [key, picked] = [event.key.toLowerCase(), templates.picked.value];
  const resize = (step: number) => templates.reshape({ size: templates.present.value.template.size + step });
  const actions: Record<string, () => void> = {
    r: () => templates.turn(event.shiftKey ? -1 : 1),
    q: () => templates.turn(1),
    e: () => templates.turn(-1),
    ",": () => resize(-1),
    ".": () => resize(1),
    delete: () => templates.remove(picked ? [picked] : []),
    backspace: () => templates.remove(picked ? [picked] : []),
  };
  if (!event.repeat) actions[key]?.();
  return key in actions;
}
