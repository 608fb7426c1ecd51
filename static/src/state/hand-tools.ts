import { computed, effect, signal, untracked } from "@preact/signals";
import type { FollowUp, OfferView, UnitView } from "../net/generated";
import type { Aiming } from "./aiming";
import { LiveQuery } from "./live-query";
import type { Selection } from "./selection";
import type { Command, Table } from "./table";

/** The changes that are to follow an ability which is only text. `turns` is 0 for a condition with no end. */
export type Draft = Omit<FollowUp, "on_self"> & { targets: string[]; turns: number };

export type HandSection = "Health" | "Status" | "Uses";

/** The hand tools for the unit on the card, and for the confirm card of an ability that is only text. */
export class HandTools {
  readonly tools: LiveQuery<"hand_tools">;
  /** The part of them that is open on the card. */
  readonly section = signal<HandSection | null>(null);
  private readonly edits = signal<Partial<Draft>>({});

  /** The server's guess from the ability's text, with whatever the player has changed. */
  readonly draft = computed<Draft | null>(() => {
    const [plan, own] = [this.aiming.plan.reply.value, this.selection.id.value];
    if (!plan?.follow_up || own === null || !this.aiming.pinned.value) return null;
    const { on_self, ...guess } = plan.follow_up;
    const aimedAt = this.aiming.pinned.value.unit;
    const caught = this.table.units.value.filter(
      (unit) =>
        !unit.defeated &&
        !unit.secrets?.hidden &&
        unit.hexes.some((hex) => plan.hexes.some((each) => String(each) === String(hex))),
    );
    const targets = caught.length
      ? caught.map((unit) => unit.id)
      : aimedAt
        ? [aimedAt]
        : on_self
          ? [own]
          : [];
    return { ...guess, targets, turns: 1, ...this.edits.value };
  });

  constructor(
    private readonly table: Table,
    private readonly selection: Selection,
    private readonly aiming: Aiming,
  ) {
    this.tools = new LiveQuery(table, "hand_tools", () => {
      const unit = selection.shown.value ?? selection.units.value[0];
      return unit && table.view.value?.hand_tools ? { ask: "hand_tools", unit: unit.id } : null;
    });
    const subject = computed(() => JSON.stringify([selection.id.value, aiming.offer.value?.id]));
    effect(() => {
      if (subject.value) untracked(() => (this.edits.value = {}));
    });
    aiming.followUp = () => {
      const [draft, own] = [this.draft.value, selection.id.value];
      return draft && own !== null ? commandsFor(draft, own, (id) => table.commands(table.unit(id))) : [];
    };
  }

  edit(changes: Partial<Draft>): void {
    this.edits.value = { ...this.edits.value, ...changes };
  }

  /** The first unit that is picked replaces the guess. */
  toggleTarget(unit: UnitView): void {
    const now = this.draft.value?.targets ?? [];
    const kept = this.edits.value.targets ?? [];
    this.edit({ targets: now.includes(unit.id) ? now.filter((id) => id !== unit.id) : [...kept, unit.id] });
  }

  /** Use the ability, and go on to an attack that is bent as its text says. */
  async useAndAttack(weapon: OfferView): Promise<void> {
    const [command, bend] = [this.aiming.plan.reply.value?.command, this.draft.value?.bend];
    if (!command || !(await this.aiming.send(command))) return;
    const stop = effect(() => {
      if (!this.selection.offers.fresh.value) return;
      queueMicrotask(() => {
        stop();
        const offer = this.aiming.offers.value.find((each) => each.id === weapon.id);
        if (offer && !this.table.view.value?.prompt) this.aiming.choose(offer, bend);
      });
    });
  }
}

/** One's own units are changed apart from the rest, so that only the rest wait for the GM. */
export function commandsFor(draft: Draft, own: string, isOwn: (unit: string) => boolean): Command[] {
  const { amount, kind, heal, condition, turns, counters, targets } = draft;
  const groups = [targets.filter((id) => !isOwn(id)), targets.filter(isOwn)].filter((units) => units.length);
  const commands: Command[] = [];
  for (const units of groups) {
    if (condition) commands.push({ do: "set_condition", units, condition, turns: turns || null });
    if (amount.trim()) commands.push({ do: "damage", units, amount, kind, heal });
  }
  for (const [counter, change] of Object.entries(counters)) {
    if (change) commands.push({ do: "set_counter", units: [own], counter, amount: change });
  }
  return commands;
}
