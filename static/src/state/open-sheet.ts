import { signal } from "@preact/signals";

/** The unit whose whole sheet is open. An address that ends in `#sheet=UNIT` opens it once, as after an edit. */
export const openSheet = signal<string | null>(new URLSearchParams(location.hash.slice(1)).get("sheet"));

if (openSheet.peek() !== null) history.replaceState(history.state, "", location.pathname + location.search);
