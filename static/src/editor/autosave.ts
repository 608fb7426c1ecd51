// Keeps the server's copy up to date, and takes in what another GM saves. Only a true clash is asked about.
import { batch, computed, signal } from "@preact/signals";
import type { History } from "./history";
import { type Draft, same } from "./map-draft";
import { merged } from "./merge";
import { Failure, type Server, type Version } from "./server";

// In milliseconds.
const SAVE_AFTER = 700;
const LOOK_EVERY = 4000;

export class Autosave {
  /** What the server is known to hold. */
  private readonly base;
  /** Another GM's version, while it waits for a choice. */
  private readonly rival = signal<Version | null>(null);
  readonly failure = signal<Failure | null>(null);
  /** Whether another GM's work has been taken in, until the GM waves the notice away. */
  readonly shared = signal(false);
  readonly unsaved = computed(() => this.history.draft.value !== this.base.value.draft);
  readonly clashes = computed(() => {
    const rival = this.rival.value;
    return rival && merged(this.base.value.draft, this.history.draft.value, rival.draft).clashes;
  });
  /** Saves that got no answer, and so may have been stored. */
  private doubtful: Draft[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private working: Promise<void> | null = null;

  constructor(
    private readonly history: History,
    private readonly server: Pick<Server, "save" | "newerThan">,
    version: Version,
    private readonly isDrawing = () => false,
  ) {
    this.base = signal(version);
  }

  start(): void {
    this.history.draft.subscribe(() => this.wait(SAVE_AFTER));
  }

  /** One exchange with the server. There is never more than one under way. */
  sync(): Promise<void> {
    this.working ??= this.exchange().finally(() => {
      this.working = null;
      this.wait(this.unsaved.value && !this.failure.value ? SAVE_AFTER : LOOK_EVERY);
    });
    return this.working;
  }

  /** Settle a clash. Giving way is a step like any other, so it can be undone. */
  settle(keep: "mine" | "theirs"): void {
    const [base, mine, rival] = [this.base.value.draft, this.history.draft.value, this.rival.value];
    if (!rival) return;
    batch(() => {
      this.rival.value = null;
      this.base.value = rival;
      this.history.draft.value = merged(base, mine, rival.draft).draft;
      if (keep === "theirs") this.history.edit("take theirs", () => merged(base, rival.draft, mine).draft);
    });
  }

  private wait(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.unsaved.value || !globalThis.document?.hidden) void this.sync();
      else this.wait(LOOK_EVERY);
    }, delay);
  }

  private async exchange(): Promise<void> {
    if (this.rival.value) return;
    const [{ revision }, draft] = [this.base.value, this.history.draft.value];
    const saving = this.unsaved.value;
    try {
      const answer = await (saving ? this.server.save({ revision, draft }) : this.server.newerThan(revision));
      if (answer && "draft" in answer) this.takeIn(answer);
      else if (answer) this.base.value = { revision: answer.revision, draft };
      if (this.base.value.revision !== revision) this.doubtful = [];
      this.failure.value = null;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (saving && error.passing && !this.doubtful.includes(draft)) this.doubtful.push(draft);
      this.failure.value = error;
    }
  }

  private takeIn(theirs: Version): void {
    // Under a stroke it would be painted over unseen. It comes again with the next exchange.
    if (this.isDrawing()) return;
    const [base, mine] = [this.base.value.draft, this.history.draft.value];
    const known = [base, ...this.doubtful].find((draft) => same(draft, theirs.draft));
    if (known) {
      this.base.value = { revision: theirs.revision, draft: known };
      return;
    }
    const { draft, clashes } = merged(base, mine, theirs.draft);
    batch(() => {
      if (clashes.length) this.rival.value = theirs;
      else [this.base.value, this.history.draft.value, this.shared.value] = [theirs, draft, true];
    });
  }
}
