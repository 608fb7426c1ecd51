import { batch, effect, signal, untracked } from "@preact/signals";

export type Panel = "unit" | "log" | "mission" | "tools";
export type Popup = "more" | "menu" | "people" | "help" | "handouts" | "search" | "map";

// This must match the media query in styles/phone.css.
export const PHONE = "(max-width: 760px), (max-height: 480px)";
// The window widths from which a panel starts open.
const ROOM_NEEDED: [Panel, number][] = [
  ["tools", 0],
  ["unit", 900],
  ["log", 1100],
  ["mission", 1100],
];

/** Which panels are open. On a phone they are bottom sheets, and only one is open at a time. */
export class Layout {
  readonly phone = signal(false);
  /** Whether the main pointer is a finger, which taps where a mouse clicks. */
  readonly touch = matchMedia("(pointer: coarse)").matches;
  /** Whether the camera follows the action. It stops when the user pans or zooms. */
  readonly following = signal(true);
  readonly width = signal(innerWidth);
  readonly popup = signal<Popup | null>(null);
  private readonly panels = signal<readonly Panel[]>([]);

  constructor() {
    const query = matchMedia(PHONE);
    this.phone.value = query.matches;
    query.addEventListener("change", () => {
      this.phone.value = query.matches;
    });
    addEventListener("resize", () => {
      this.width.value = innerWidth;
    });
    effect(() => {
      const fitting = ROOM_NEEDED.filter(([, width]) => innerWidth >= width).map(([panel]) => panel);
      this.panels.value = this.phone.value ? [] : fitting;
    });
  }

  /** Whether a bottom sheet is open on a phone. */
  get hasBottomSheet(): boolean {
    return this.phone.value && (this.panels.value.length > 0 || this.popup.value === "more");
  }

  isOpen(panel: Panel): boolean {
    return this.panels.value.includes(panel);
  }

  open(panel: Panel): void {
    if (!this.isOpen(panel)) this.panels.value = this.phone.value ? [panel] : [...this.panels.value, panel];
  }

  toggle(panel: Panel): void {
    if (this.isOpen(panel)) this.panels.value = this.panels.value.filter((each) => each !== panel);
    else this.open(panel);
  }

  togglePopup(popup: Popup): void {
    this.popup.value = this.popup.value === popup ? null : popup;
  }

  /** Close the popup, and on a phone the bottom sheet, so that the map can be seen. */
  clear(): void {
    untracked(() =>
      batch(() => {
        this.popup.value = null;
        if (this.phone.value) this.panels.value = [];
      }),
    );
  }
}
