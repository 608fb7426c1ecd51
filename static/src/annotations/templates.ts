import { batch, computed, signal } from "@preact/signals";
import { cellsOf, hexKey, sameHex } from "../board/hexes";
import type { Annotation, Hex, Template, Tone, UnitView } from "../net/generated";
import { LiveQuery } from "../state/live-query";
import { randomId } from "../state/new-units";
import { shifted } from "../state/pointer";
import type { Table } from "../state/table";
import type { LaidTemplate, ReceivedAnnotations } from "./received";
import { handleOf, LARGEST, movedTo, stretchedTo, turned } from "./template-shapes";

/** How some templates were, and which did not exist. */
type Snapshot = [key: string, was: LaidTemplate | undefined][];

// A change that the server has not sent back within this time was refused or lost.
const ECHO_MS = 2000;
const MOST_UNDONE = 50;
// This must match the limit in vtt/live/limits.py.
const MOST_ERASED = 100;
const ORIGIN: Hex = [0, 0];

/** Off a map that is wholly known, a template has no hexes, just as a weapon's pattern has none. */
export function onMap(table: Table, hexes: Hex[]): Hex[] {
  const view = table.view.value;
  if (!view || (!table.isGm && view.fog.mode !== "off")) return hexes;
  const cells = cellsOf(view.board);
  const isOnMap = (hex: Hex) => cells.has(hexKey(hex));
  return hexes.every(isOnMap) ? hexes : hexes.filter(isOnMap);
}

/** Laying loose blasts, cones and lines, and changing the one that is picked. */
export class Templates {
  /** What the next one will be like, with its origin at [0, 0]. */
  readonly next = signal<Template>({ shape: "blast", size: 2, origin: ORIGIN, towards: [1, 0] });
  readonly isInHand = signal(false);
  /** Whether the GM has chosen to keep templates from the players. */
  readonly isSecret = signal(false);
  readonly pointer = signal<Hex | null>(null);

  private readonly tone = signal<Tone>("danger");
  private readonly pickedKey = signal<string | null>(null);
  /** The picked one while it is dragged, and until the server has sent it back. */
  private readonly changed = signal<LaidTemplate | null>(null);
  private readonly outline: LiveQuery<"template">;
  private dragging: { from: Hex; before: LaidTemplate; stretches: boolean } | null = null;
  private echo: ReturnType<typeof setTimeout> | undefined;
  private earlier: Snapshot[] = [];
  private undone: Snapshot[] = [];

  /** The hexes of the one that is being changed, or else of the next, from [0, 0]. So a move asks nothing. */
  private readonly offsets = computed(() => this.outline.reply.value?.hexes ?? []);

  readonly all = computed<readonly LaidTemplate[]>(() => {
    const [stored, changed] = [this.received.templates.value, this.changed.value];
    if (!changed) return stored;
    const hexes = this.offsets.value.map((hex) => shifted(hex, ORIGIN, changed.template.origin));
    return [...stored.filter(({ key }) => key !== changed.key), { ...changed, hexes }];
  });
  readonly editable = computed(() =>
    this.all.value.filter(({ seat }) => this.table.isGm || seat === this.table.boot.seat),
  );
  readonly picked = computed(
    () => this.editable.value.find(({ key }) => key === this.pickedKey.value) ?? null,
  );
  /** The settings that the bar shows: those of the picked one, or else of the next. */
  readonly present = computed(
    () =>
      this.picked.value ?? { template: this.next.value, tone: this.tone.value, secret: this.isSecret.value },
  );
  /** Where a click would lay one. */
  readonly preview = computed(() => {
    const at = this.pointer.value;
    if (!at || !this.isInHand.value || this.picked.value || this.under(at)) return [];
    return onMap(
      this.table,
      this.offsets.value.map((hex) => shifted(hex, ORIGIN, at)),
    );
  });
  readonly covered = computed<UnitView[]>(() => {
    const hexes = new Set(this.picked.value?.hexes.map(hexKey));
    return this.table.units.value.filter((unit) => unit.hexes.some((hex) => hexes.has(hexKey(hex))));
  });

  constructor(
    private readonly table: Table,
    private readonly received: ReceivedAnnotations,
    private readonly send: (annotation: Annotation) => boolean,
  ) {
    this.isSecret.value = table.boot.encounter?.status === "draft";
    this.outline = new LiveQuery(table, "template", () => {
      const template = this.changed.value?.template ?? this.next.value;
      return this.isInHand.value ? { ask: "template", template: movedTo(template, ORIGIN) } : null;
    });
    received.templates.subscribe((stored) => {
      const changed = this.changed.peek();
      const echoed = stored.find(({ key }) => key === changed?.key);
      if (!this.dragging && echoed && isAlike(echoed, changed)) this.changed.value = null;
    });
  }

  /** The topmost one there that this seat may change. */
  under(at: Hex): LaidTemplate | undefined {
    const there = this.editable.value.filter(({ hexes }) => hexes.some((hex) => sameHex(hex, at)));
    return there.find(({ key }) => key === this.pickedKey.value) ?? there.at(-1);
  }

  pick(key: string | null): void {
    batch(() => {
      this.pickedKey.value = key;
      this.changed.value = null;
    });
  }

  /** A click picks the template there, or lays one. With `moves`, the picked one goes there instead. */
  click(at: Hex, moves: boolean): void {
    const [picked, there] = [this.picked.value, this.under(at)];
    if (moves && picked) this.store({ ...picked, template: movedTo(picked.template, at) });
    else if (there) this.pick(there.key);
    else this.layAt(at);
  }

  layAt(at: Hex): void {
    this.store(this.fresh(at));
  }

  /** A drag moves a template, stretches the picked one by its handle, or draws out a new one. */
  grab(at: Hex): void {
    const picked = this.picked.value;
    const byHandle = picked && sameHex(handleOf(picked.template), at) ? picked : null;
    const there = byHandle ?? this.under(at);
    this.dragging = { from: at, before: there ?? this.fresh(at), stretches: byHandle !== null || !there };
    clearTimeout(this.echo);
    this.show(this.dragging.before);
  }

  drag(to: Hex): void {
    if (!this.dragging) return;
    const { from, before, stretches } = this.dragging;
    const { template } = before;
    const next = stretches
      ? stretchedTo(template, to)
      : movedTo(template, shifted(template.origin, from, to));
    this.show({ ...before, template: next });
  }

  release(isKept: boolean): void {
    const changed = this.dragging && this.changed.value;
    this.dragging = null;
    if (changed && isKept) this.store(changed);
    else if (changed) this.changed.value = null;
  }

  /** Change the picked one, and with it what the next will be like. */
  reshape(changes: Partial<Template>): void {
    const picked = this.picked.value;
    const template = { ...this.present.value.template, ...changes };
    template.size = Math.max(1, Math.min(LARGEST, template.size));
    if (picked) this.store({ ...picked, template });
    else this.next.value = template;
  }

  restyle(changes: { tone?: Tone; secret?: boolean }): void {
    const picked = this.picked.value;
    this.tone.value = changes.tone ?? this.tone.value;
    this.isSecret.value = changes.secret ?? this.isSecret.value;
    if (picked) this.store({ ...picked, ...changes });
  }

  /** Returns whether it has a direction. */
  turn(steps: number): boolean {
    const { template } = this.present.value;
    if (template.shape !== "blast") this.reshape(turned(template, steps));
    return template.shape !== "blast";
  }

  remove(templates: readonly LaidTemplate[]): void {
    const keys = templates.map(({ key }) => key);
    if (!keys.length) return;
    this.remember(keys);
    this.erase(keys);
    this.pick(null);
  }

  /** Put back what this page's latest change replaced. */
  undo(): void {
    this.restore(this.earlier, this.undone);
  }

  redo(): void {
    this.restore(this.undone, this.earlier);
  }

  private restore(from: Snapshot[], to: Snapshot[]): void {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push(this.snapshotOf(snapshot.map(([key]) => key)));
    this.pick(null);
    this.erase(snapshot.flatMap(([key, was]) => (was ? [] : key)));
    for (const [, was] of snapshot) if (was) this.send(asAnnotation(was));
  }

  private erase(keys: string[]): void {
    for (let start = 0; start < keys.length; start += MOST_ERASED)
      this.send({ annotation: "erase", keys: keys.slice(start, start + MOST_ERASED) });
  }

  private fresh(at: Hex): LaidTemplate {
    const { seat } = this.table.boot;
    const [tone, secret, template] = [this.tone.value, this.isSecret.value, movedTo(this.next.value, at)];
    return { key: `${seat}:${randomId()}`, seat, tone, secret, template, hexes: [] };
  }

  private show(laid: LaidTemplate): void {
    batch(() => {
      this.pickedKey.value = laid.key;
      this.changed.value = laid;
    });
  }

  private snapshotOf(keys: string[]): Snapshot {
    const stored = this.received.templates.value;
    return keys.map((key) => [key, stored.find((each) => each.key === key)]);
  }

  private remember(keys: string[]): void {
    this.earlier = [...this.earlier, this.snapshotOf(keys)].slice(-MOST_UNDONE);
    this.undone = [];
  }

  private store(laid: LaidTemplate): void {
    clearTimeout(this.echo);
    if (!this.send(asAnnotation(laid))) {
      this.changed.value = null;
      return;
    }
    this.remember([laid.key]);
    batch(() => {
      this.next.value = movedTo(laid.template, ORIGIN);
      this.show(laid);
    });
    this.echo = setTimeout(() => (this.changed.value = null), ECHO_MS);
  }
}

function asAnnotation({ key, seat, tone, secret, template }: LaidTemplate): Annotation {
  return { annotation: "template", id: key.slice(seat.length + 1), seat, tone, template, openly: !secret };
}

/** Who sees it is left out, because the server may keep it from the players. */
function isAlike(one: LaidTemplate, other: LaidTemplate | null): boolean {
  const facts = ({ tone, template: { shape, size, origin, towards } }: LaidTemplate) =>
    String([tone, shape, size, origin, towards]);
  return other !== null && facts(one) === facts(other);
}
