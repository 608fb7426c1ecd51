// The draft, and undo and redo. Undoing takes back one's own step and leaves what another GM has done since.
import { batch, signal } from "@preact/signals";
import type { MapDraft } from "./map-draft";
import { merged } from "./merge";

const MOST_STEPS = 300;

export interface HistoryStep {
  label: string;
  before: MapDraft;
  after: MapDraft;
  /** Steps in a row with the same `run`, such as the letters of a name, are undone together. */
  run?: string;
}

export class History {
  readonly draft;
  readonly done = signal<HistoryStep[]>([]);
  readonly undone = signal<HistoryStep[]>([]);

  constructor(draft: MapDraft) {
    this.draft = signal(draft);
  }

  edit(label: string, change: (draft: MapDraft) => MapDraft, run?: string): void {
    const before = this.draft.value;
    this.record({ label, before, after: change(before), run });
  }

  /** `before` may be out of date, when another GM's work arrived during a stroke. */
  record(step: HistoryStep): void {
    if (step.after === step.before) return;
    const before = this.draft.value;
    const after = merged(step.before, step.after, before).draft;
    const last = this.done.value.at(-1);
    const joined = step.run && last?.run === step.run && last.after === before ? last : null;
    const earlier = this.done.value.slice(1 - MOST_STEPS, joined ? -1 : undefined);
    batch(() => {
      this.draft.value = after;
      this.done.value = [...earlier, { ...step, before: joined?.before ?? before, after }];
      this.undone.value = [];
    });
  }

  undo(): void {
    this.moveStep(this.done, this.undone);
  }

  redo(): void {
    this.moveStep(this.undone, this.done);
  }

  private moveStep(from: History["done"], to: History["done"]): void {
    const step = from.value.at(-1);
    if (!step) return;
    const before = this.draft.value;
    const after = merged(step.after, before, step.before).draft;
    batch(() => {
      this.draft.value = after;
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, { label: step.label, before, after }];
    });
  }
}
