import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Question, Reply } from "../net/generated";
import type { Table } from "./table";

interface Answered {
  key: string;
  subject: string;
  reply: Reply | null;
}

const PATIENCE_MS = 200;

let topics = 0;

/**
 * Keeps the reply to a changing question up to date: it is asked again when it or the table changes.
 * One is in flight at a time, and the latest wins, so a fast pointer never builds a queue. A slow one is replaced
 * once the question has changed, but not when only the table has, or a busy table would never get its reply.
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
  private readonly inFlight = signal<{ question: string; isSlow: boolean } | null>(null);
  private readonly topic = `live${++topics}`;
  private asked = 0;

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
      if (!asking || !asked || this.fresh.value || table.connection.status.value !== "open") return;
      const waiting = this.inFlight.value;
      if (!waiting || (waiting.isSlow && waiting.question !== JSON.stringify(asking)))
        void untracked(() => this.ask(table, asking, asked));
    });
  }

  private async ask(table: Table, question: Question, key: string): Promise<void> {
    const [number, text] = [++this.asked, JSON.stringify(question)];
    this.inFlight.value = { question: text, isSlow: false };
    const timer = setTimeout(() => (this.inFlight.value = { question: text, isSlow: true }), PATIENCE_MS);
    const reply = await table.connection.ask(question, this.topic);
    clearTimeout(timer);
    if (number !== this.asked) return;
    batch(() => {
      if (reply && this.question.value) this.answered.value = { key, subject: subjectOf(question), reply };
      this.inFlight.value = null;
    });
  }
}

function subjectOf(question: Question): string {
  return JSON.stringify(["unit" in question && question.unit, "offer" in question && question.offer]);
}
