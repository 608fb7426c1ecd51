const SOONEST_MS = 125;
const REPEAT_MS = 2000;
/** How long others show a sign that is not repeated. */
export const LEASE_MS = 7000;

/** Keeps the table told of something that is held: soon after it changes, now and then, and when it is let go. */
export class Beacon<T> {
  private held: T | null = null;
  private sentAt = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (held: T | null) => void) {}

  hold(next: T | null): void {
    if (JSON.stringify(next) === JSON.stringify(this.held)) return;
    this.held = next;
    this.after(this.sentAt + SOONEST_MS - performance.now());
  }

  private after(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => {
        this.sentAt = performance.now();
        this.send(this.held);
        if (this.held !== null) this.after(REPEAT_MS);
      },
      Math.max(0, ms),
    );
  }
}
