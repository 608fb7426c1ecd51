import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { UnitView } from "../net/generated";
import { LiveQuery } from "./live-query";
import type { Table } from "./table";

/** Which unit this seat is commanding, and which it is only looking at. */
export class Selection {
  /** Whether the GM is acting out of turn and at no cost. */
  readonly override = signal(false);

  private holds = 0;
  private readonly ids = signal<readonly string[]>([]);
  private readonly inspectedId = signal<string | null>(null);

  /** Only the GM selects more than one. */
  readonly units = computed(() =>
    this.ids.value.flatMap((id) => this.table.unit(id) ?? []).filter((unit) => this.table.commands(unit)),
  );
  /** The unit that the action bar commands. */
  readonly unit = computed(() => (this.units.value.length === 1 ? (this.units.value[0] ?? null) : null));
  readonly id = computed(() => this.unit.value?.id ?? null);
  readonly inspected = computed(() => this.table.unit(this.inspectedId.value));
  /** The unit whose card is shown. */
  readonly shown = computed(
    () => this.inspected.value ?? this.unit.value ?? (this.table.isGm ? null : this.table.active.value),
  );
  readonly offers: LiveQuery<"offers">;
  readonly inspection: LiveQuery<"offers">;

  constructor(private readonly table: Table) {
    this.offers = new LiveQuery(table, "offers", () =>
      this.id.value === null ? null : { ask: "offers", unit: this.id.value, override: this.override.value },
    );
    this.inspection = new LiveQuery(table, "offers", () =>
      this.inspected.value ? { ask: "offers", unit: this.inspected.value.id } : null,
    );
    const moment = computed(() => {
      const turn = table.view.value?.turn;
      const eligible = table.eligible.value.map((unit) => unit.id);
      return (
        turn &&
        JSON.stringify([
          turn.phase,
          turn.round,
          turn.active,
          turn.choosing,
          eligible,
          table.isAutopilotTurn.value,
        ])
      );
    });
    effect(() => {
      if (moment.value) untracked(() => this.followTurn());
    });
    // A player whose selected unit boards a machine goes on with the machine.
    let onFoot: string | null = null;
    effect(() => {
      const [unit, before] = [this.unit.value, onFoot];
      onFoot = unit && !unit.aboard ? unit.id : null;
      if (unit?.aboard && unit.id === before && !table.isGm) this.ids.value = [unit.aboard];
    });
  }

  /** Command a unit if this seat may, and otherwise look at it. */
  choose(unit: UnitView): void {
    batch(() => {
      if (this.table.commands(unit)) this.set([unit.id]);
      else this.inspectedId.value = this.inspectedId.value === unit.id ? null : unit.id;
    });
  }

  toggle(unit: UnitView): void {
    const ids = this.units.value.map((each) => each.id);
    this.set(ids.includes(unit.id) ? ids.filter((id) => id !== unit.id) : [...ids, unit.id]);
  }

  set(ids: readonly string[]): void {
    batch(() => {
      this.ids.value = ids;
      this.inspectedId.value = null;
    });
  }

  /** Keep a new turn from changing the selection, until the returned function is called. */
  hold(): () => void {
    this.holds++;
    return () => void this.holds--;
  }

  stopInspecting(): void {
    this.inspectedId.value = null;
  }

  /** Step through every unit on the map. */
  cycle(step: number): UnitView | null {
    const units = this.table.units.value;
    const index = units.findIndex((unit) => unit.id === this.shown.value?.id);
    const next = units.at((index + step) % units.length) ?? null;
    if (next) this.choose(next);
    return next;
  }

  private followTurn(): void {
    const { table } = this;
    if (this.holds > 0 || table.isAutopilotTurn.value || this.units.value.length > 1) return;
    const eligible = table.eligible.value;
    const next = table.commands(table.active.value)
      ? table.active.value
      : (eligible.find((unit) => unit.id === this.id.value) ?? eligible[0]);
    if (next) this.set([next.id]);
    else if (!this.unit.value && !table.isGm) {
      const able = table.units.value.filter((unit) => table.commands(unit) && !unit.defeated);
      const own = able.find((unit) => unit.controller !== null) ?? able[0];
      if (own) this.ids.value = [own.id];
    }
  }
}
