import { effect, signal } from "@preact/signals";
import type { Measuring, Pinged, Shown, TakingAim } from "../net/generated";
import type { Table } from "../state/table";
import { LEASE_MS } from "./repeater";
import { fromWire, type Stroke } from "./strokes";

/** What the server has shown this seat of the table's pings, rulers, aims and drawings. */
export class Sightings {
  /** The latest. */
  readonly ping = signal<Pinged | null>(null);
  /** By kind and hand. */
  readonly held = signal<ReadonlyMap<string, Measuring | TakingAim>>(new Map());
  readonly drawings = signal<readonly Stroke[]>([]);

  private readonly leases = new Map<string, ReturnType<typeof setTimeout>>();

  constructor(table: Table) {
    table.onShown = (shown) => this.hear(shown);
    effect(() => {
      if (table.connection.status.value === "open") this.drawings.value = [];
    });
  }

  private hear(shown: Shown): void {
    if (shown.shown === "ping") this.ping.value = shown;
    else if (shown.shown === "drawings") {
      const kept = this.drawings.value.filter(({ key }) => !shown.erased.includes(key));
      this.drawings.value = [...kept, ...shown.added.map(fromWire)];
    } else {
      const isHeld = shown.shown === "aim" ? shown.aim !== null : shown.hexes.length > 0;
      this.keep(`${shown.shown} ${shown.hand}`, isHeld ? shown : null);
    }
  }

  private keep(key: string, sign: Measuring | TakingAim | null): void {
    clearTimeout(this.leases.get(key));
    this.leases.delete(key);
    const lapse = () => this.keep(key, null);
    if (sign) this.leases.set(key, setTimeout(lapse, LEASE_MS));
    // A mere repeat must not make the board draw.
    if (JSON.stringify(sign) === JSON.stringify(this.held.value.get(key) ?? null)) return;
    const held = new Map(this.held.value);
    if (sign) held.set(key, sign);
    else held.delete(key);
    this.held.value = held;
  }
}
