import { signal } from "@preact/signals";
import { cellsOf, distance, hexKey } from "../board/hexes";
import type { Hex, NewUnit, UnitView, View } from "../net/generated";
import { readStored, writeStored } from "../net/storage";
import { freeGroupName, randomId } from "./new-units";
import { shifted } from "./pointer";
import type { Selection } from "./selection";
import type { Table } from "./table";

interface Copied {
  units: NewUnit[];
  whole_groups: string[];
}

/** The units that the GM has copied. The browser keeps them for each game, so another encounter can paste them. */
export class UnitClipboard {
  /** What the page says of it: that units were copied just now, or that a click will paste them. */
  readonly notice = signal<"copied" | "placing" | null>(null);

  /** For a browser that will not store them. */
  private unstored: Copied | null = null;
  private copying: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly table: Table,
    private readonly selection: Selection,
  ) {}

  get copied(): Copied | null {
    if (!this.table.isGm) return null;
    const stored = readStored("localStorage", this.storageKey) as Copied | null;
    return this.unstored ?? (Array.isArray(stored?.units) && stored.whole_groups ? stored : null);
  }

  /** Such as "Raider" or "3 units". Pilots who are aboard are not counted. */
  get description(): string {
    const units = this.copied?.units.filter((unit) => !unit.aboard) ?? [];
    return units.length === 1 ? (units[0]?.name ?? "") : `${units.length} units`;
  }

  copy(units: readonly UnitView[]): void {
    this.copying = this.copiesOf(units).then((copied) => {
      if (!copied) return;
      writeStored("localStorage", this.storageKey, copied);
      const isStored = JSON.stringify(readStored("localStorage", this.storageKey)) === JSON.stringify(copied);
      this.unstored = isStored ? null : copied;
      this.notice.value = "copied";
    });
  }

  /** With no hex, the next click on the map gives one. */
  async paste(at: Hex | null): Promise<void> {
    await this.copying;
    const { copied } = this;
    this.notice.value = copied && !at ? "placing" : null;
    if (!copied)
      this.table.refuse("No units of this game have been copied. Select some and copy them first.");
    else if (at) await this.add(copied, at);
  }

  /** Add copies beside the units, and leave the clipboard as it is. */
  async duplicate(units: readonly UnitView[]): Promise<void> {
    const copied = await this.copiesOf(units);
    if (copied) await this.add(copied, middleOf(copied.units));
  }

  private get storageKey(): string {
    return `copied.${this.table.view.peek()?.game}`;
  }

  private async copiesOf(units: readonly UnitView[]): Promise<Copied | null> {
    const reply = await this.table.connection.ask({ ask: "copies", units: units.map(({ id }) => id) });
    if (reply?.reply === "copies")
      return { units: reply.units as unknown as NewUnit[], whole_groups: reply.whole_groups };
    this.table.refuse(
      reply?.reply === "refused" ? reply.refused : "The server is not answering, so nothing was copied.",
    );
    return null;
  }

  private async add(copied: Copied, at: Hex): Promise<void> {
    const view = this.table.view.value;
    if (!view) return;
    const seats = this.table.people.value.map(({ seat }) => seat);
    const units = pasted(view, copied, at, seats);
    if (await this.table.send({ do: "add_units", units }))
      this.selection.set(units.flatMap(({ id, aboard }) => (id && !aboard ? id : [])));
  }
}

/**
 * The copies in their formation round a hex, under new ids. The server numbers their names and steps round
 * whatever is in the way. A whole group becomes a new group, and a part of one joins the rest.
 */
export function pasted(view: View, { units, whole_groups }: Copied, at: Hex, seats: string[]): NewUnit[] {
  const ids = new Map(units.map(({ id }) => [id, randomId()]));
  const groups = new Map<string, string>();
  for (const group of whole_groups) {
    groups.set(
      group,
      freeGroupName(view, group, [...groups.values(), ...whole_groups.filter((each) => each !== group)]),
    );
  }
  const [middle, cells] = [middleOf(units), cellsOf(view.board)];
  const nearestOnMap = (hex: Hex): Hex => {
    if (cells.has(hexKey(hex))) return hex;
    return nearest(
      [...cells.keys()].map((key) => key.split(",").map(Number) as Hex),
      hex,
    );
  };
  return units.map((unit) => ({
    ...unit,
    id: ids.get(unit.id) ?? null,
    at: nearestOnMap(shifted(unit.at, middle, at)),
    aboard: unit.aboard ? (ids.get(unit.aboard) ?? null) : null,
    group: groups.get(unit.group ?? "") ?? unit.group ?? "",
    controller: seats.find((seat) => seat === unit.controller) ?? null,
  }));
}

/** The hex of the unit that stands nearest to the middle of them all. */
function middleOf(units: readonly NewUnit[]): Hex {
  const hexes = units.map(({ at }) => at);
  const mean = (axis: 0 | 1) => hexes.reduce((sum, hex) => sum + hex[axis], 0) / hexes.length;
  return nearest(hexes, [mean(0), mean(1)]);
}

function nearest(hexes: readonly Hex[], to: Hex): Hex {
  return hexes.reduce((best, hex) => (distance(hex, to) < distance(best, to) ? hex : best), hexes[0] ?? to);
}
