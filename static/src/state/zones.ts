import { batch, computed, signal } from "@preact/signals";
import { cellsOf, hexAt, hexKey, middleOf, sameHex } from "../board/hexes";
import type { Hex, Zone } from "../net/generated";
import { titled } from "../ui/format";
import { randomId } from "./new-units";
import type { Table } from "./table";

export type ZoneDetails = Omit<Zone, "hexes">;
export type ZoneMode = "mark" | "erase" | "move";

/** The Zones tool. A zone keeps its id through every change, because objectives and events name it by that. */
export class ZoneEditor {
  /** The zone in hand. A new one is not among `all` until a hex of it is marked. */
  readonly chosen = signal<ZoneDetails>(newZone());
  readonly mode = signal<ZoneMode>("mark");
  readonly all = computed(() => identified(this.table.view.value?.zones ?? []));
  readonly present = computed(() => this.all.value.find(({ id }) => id === this.chosen.value.id));

  constructor(private readonly table: Table) {}

  choose({ kind, label, side, id }: ZoneDetails = newZone(), mode: ZoneMode = "mark"): void {
    batch(() => {
      this.chosen.value = { kind, label, side, id };
      this.mode.value = mode;
    });
  }

  /** Store the chosen zone's name, kind and side. */
  saveDetails(): void {
    if (this.present.value) this.store(this.present.value.hexes);
  }

  /** `stroke` is what the brush has covered, or where the zone was moved to. */
  paint(stroke: readonly Hex[]): void {
    const { kind, label } = this.chosen.value;
    if (!this.present.value && kind === "objective" && !label) this.nameChosen();
    const swept = new Set(stroke.map(hexKey));
    const kept = this.present.value?.hexes.filter((hex) => !swept.has(hexKey(hex))) ?? [];
    this.store({ mark: [...kept, ...stroke], erase: kept, move: [...stroke] }[this.mode.value]);
  }

  /** The chosen zone's hexes after a drag between two hexes. A click brings the zone's middle there. */
  moved(from: Hex, to: Hex): Hex[] {
    const [board, hexes] = [this.table.view.value?.board, this.present.value?.hexes];
    if (!board || !hexes?.length) return [];
    const start = sameHex(from, to) ? hexAt(middleOf(hexes, board.orientation), board.orientation) : from;
    return hexes
      .map(([q, r]): Hex => [q + to[0] - start[0], r + to[1] - start[1]])
      .filter((hex) => cellsOf(board).has(hexKey(hex)));
  }

  remove(id: string): void {
    if (id === this.chosen.value.id) this.mode.value = "mark";
    void this.send(this.all.value.filter((zone) => zone.id !== id));
  }

  /** The zones to store with whatever may name them, if `all` has had to give any an id. */
  newIds(): { zones?: Zone[] } {
    return this.table.view.value?.zones.some((zone) => !zone.id) ? { zones: this.all.value } : {};
  }

  /** Menus list objective zones by name, so each new one gets a name that no other has. */
  private nameChosen(): void {
    let number = 1;
    while (this.all.value.some(({ label }) => label === `Zone ${number}`)) number++;
    this.chosen.value = { ...this.chosen.value, label: `Zone ${number}` };
  }

  private store(hexes: Hex[]): void {
    const [all, present] = [this.all.value, this.present.value];
    const zone = { ...this.chosen.value, hexes };
    const zones = present ? all.map((each) => (each === present ? zone : each)) : [...all, zone];
    if (!hexes.length) this.mode.value = "mark";
    void this.send(zones.filter((each) => each.hexes.length));
  }

  private send(zones: Zone[]): Promise<boolean> {
    return this.table.send({ do: "configure", zones });
  }
}

export function zoneName({ kind, label, side }: ZoneDetails): string {
  return label || (kind === "objective" ? "Objective" : `${titled(side)}: ${kind}`);
}

function newZone(): ZoneDetails {
  return { kind: "objective", label: "", side: "players", id: randomId() };
}

/** A zone from a map or an older fight has no id. */
export function identified(zones: readonly Zone[]): Zone[] {
  const taken = new Set(zones.map(({ id }) => id));
  let number = 0;
  return zones.map((zone) => {
    if (zone.id) return zone;
    do number++;
    while (taken.has(`zone-${number}`));
    return { ...zone, id: `zone-${number}` };
  });
}
