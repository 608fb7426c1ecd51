const SOONEST_MS = 125;
const REPEAT_MS = 2000;
/** How long others show a sign that is not repeated. */
export const EXPIRY_MS = 7000;

/** Keeps the table told of something that is held: soon after it changes, now and then, and when it is let go. */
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
