const SOONEST_MS = 125;
const REPEAT_MS = 2000;
/** A ruler or an aim that is not sent again within this time disappears from other pages. */
export const EXPIRY_MS = 7000;

/**
 * Sends a value soon after it changes, again at intervals while it is set, and once more when it is cleared.
 */
export class Repeater<T> {
  private value: T | null = null;
  private sentAt = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (value: T | null) => void) {}

  set(next: T | null): void {
    if (JSON.stringify(next) === JSON.stringify(this.value)) return;
    this.value = next;
    this.after(this.sentAt + SOONEST_MS - performance.now());
  }

  private after(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => {
        this.sentAt = performance.now();
        this.send(this.value);
        if (this.value !== null) this.after(REPEAT_MS);
      },
      Math.max(0, ms),
    );
  }
}
