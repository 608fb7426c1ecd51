import { computed, signal } from "@preact/signals";
import type { OfferView } from "../net/generated";
import { readStored, writeStored } from "../net/storage";
import type { Selection } from "./selection";

/** The offers that are pinned to the bar. This browser keeps them by the unit's name, from fight to fight. */
export class Favourites {
  private readonly changed = signal<Record<string, string[]>>({});
  private readonly key = computed(() => `pinned.${this.selection.unit.value?.name}`);

  readonly ids = computed<readonly string[]>(() => {
    const ids = this.changed.value[this.key.value] ?? readStored("localStorage", this.key.value);
    return Array.isArray(ids) ? ids : [];
  });

  constructor(private readonly selection: Selection) {}

  toggle({ id }: OfferView): void {
    const now = this.ids.value;
    const ids = now.includes(id) ? now.filter((each) => each !== id) : [...now, id];
    writeStored("localStorage", this.key.value, ids);
    this.changed.value = { ...this.changed.value, [this.key.value]: ids };
  }
}
