import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Question, Reply } from "../net/generated";
import type { Table } from "./table";

interface Answered {
  key: string;
  subject: string;
  reply: Reply | null;
}

/**
 * Keeps the reply to a changing question up to date: it is asked again when it or the table changes.
 * One is in flight at a time, and the latest wins, so a fast pointer never builds a queue.
 */
export class LiveQuery<Kind extends Reply["reply"]> {
  readonly question: ReadonlySignal<Question | null>;
  /** The newest reply about the same unit and offer. It may be a moment behind, which spares a flicker. */
  readonly reply: ReadonlySignal<Extract<Reply, { reply: Kind }> | null>;
  /** Why the server would not answer. */
  readonly refused: ReadonlySignal<string | null>;
  /** Whether there is nothing left to ask: `reply` is for the present question and the present table. */
  readonly fresh: ReadonlySignal<boolean>;

  private readonly answered = signal<Answered | null>(null);
  private readonly inFlight = signal(false);

  constructor(table: Table, kind: Kind, wanted: () => Question | null) {
    const question = computed(wanted);
    this.question = question;
    const key = computed(() => question.value && JSON.stringify([question.value, table.revision.value]));
    const latest = computed(() => {
      const answered = this.answered.value;
      return question.value && answered?.subject === subjectOf(question.value) ? answered.reply : null;
    });
    const isWanted = (reply: Reply | null): reply is Extract<Reply, { reply: Kind }> => reply?.reply === kind;
    this.reply = computed(() => (isWanted(latest.value) ? latest.value : null));
    this.refused = computed(() => (latest.value?.reply === "refused" ? latest.value.refused : null));
    this.fresh = computed(() => key.value === null || key.value === this.answered.value?.key);

    effect(() => {
      if (key.value === null) this.answered.value = null;
    });
    effect(() => {
      const [asking, asked] = [question.value, key.value];
      if (!asking || !asked || this.fresh.value || this.inFlight.value) return;
      if (table.connection.status.value !== "open") return;
      this.inFlight.value = true;
      void untracked(() => table.connection.ask(asking)).then((reply) => {
        if (reply && key.value !== null)
          this.answered.value = { key: asked, subject: subjectOf(asking), reply };
        this.inFlight.value = false;
      });
    });
  }
}

function subjectOf(question: Question): string {
  return JSON.stringify(["unit" in question && question.unit, "offer" in question && question.offer]);
}
