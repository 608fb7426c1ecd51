import { batch, signal } from "@preact/signals";
import type { LogLine } from "../net/generated";
import type { ShownLine } from "../ui/log-line";

// A table can stay open for days. What is trimmed can be paged back in.
const KEPT = 600;

/**
 * Marks the lines that stand undone. An undo always comes after its lines, so any stretch of the log that ends
 * at the present says which they are. A line that does not change stays the same object.
 */
export function withUndoneMarked(lines: readonly ShownLine[]): ShownLine[] {
  const undone = new Set<string>();
  for (const { reversal } of lines) {
    for (const key of reversal?.struck ?? []) undone.add(key);
    for (const key of reversal?.restored ?? []) undone.delete(key);
  }
  return lines.map((line) => {
    const isUndone = undone.has(line.id.slice(0, line.id.indexOf(".")));
    return isUndone === (line.isUndone ?? false) ? line : { ...line, isUndone };
  });
}

/** The part of the table's log that this page holds: always one unbroken stretch up to the present. */
export class Log {
  readonly lines = signal<readonly ShownLine[]>([]);
  readonly reachesStart = signal(false);
  /** Counts chat lines that arrived live, for the unread mark. */
  readonly chats = signal(0);

  /** Take a new connection's recent lines. Earlier ones stay only if nothing is missing in between. */
  restart(recent: LogLine[]): void {
    const overlap = this.lines.value.findIndex((line) => line.id === recent[0]?.id);
    batch(() => {
      if (overlap < 0) this.reachesStart.value = recent.length === 0;
      this.lines.value = withUndoneMarked([...this.lines.value.slice(0, Math.max(overlap, 0)), ...recent]);
    });
  }

  append(lines: LogLine[]): void {
    const unknown = this.unknown(lines);
    if (!unknown.length) return;
    const all = [...this.lines.value, ...unknown];
    const kept = Math.max(KEPT, this.lines.value.length);
    batch(() => {
      if (all.length > kept) this.reachesStart.value = false;
      this.lines.value = withUndoneMarked(all.slice(-kept));
      this.chats.value += unknown.filter((line) => line.speaker !== null).length;
    });
  }

  prepend(older: LogLine[]): void {
    if (older.length) this.lines.value = withUndoneMarked([...this.unknown(older), ...this.lines.value]);
    else this.reachesStart.value = true;
  }

  private unknown(lines: LogLine[]): LogLine[] {
    const known = new Set(this.lines.value.map((line) => line.id));
    return lines.filter((line) => !known.has(line.id));
  }
}
