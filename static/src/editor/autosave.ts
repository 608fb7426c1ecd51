// Saves the map as it is edited, and merges in what another GM saves. It asks only about real conflicts.
import { batch, computed, signal } from "@preact/signals";
import type { History } from "./history";
import { type MapDraft, same } from "./map-draft";
import { merged } from "./merge";
import { RequestError, type Server, type Version } from "./server";

// These are in milliseconds.
const SAVE_AFTER = 700;
const POLL_EVERY = 4000;

export class Autosave {
  /** What the server is known to hold. */
  private readonly base;
  /** Another GM's version that conflicts with this one, kept until the GM chooses between them. */
  private readonly conflicting = signal<Version | null>(null);
  readonly failure = signal<RequestError | null>(null);
  /** Whether another GM's work has been merged in. It is cleared when the GM dismisses the notice. */
  readonly mergedOthersWork = signal(false);
  readonly unsaved = computed(() => this.history.draft.value !== this.base.value.draft);
  readonly conflicts = computed(() => {
    const conflicting = this.conflicting.value;
    return (
      conflicting && merged(this.base.value.draft, this.history.draft.value, conflicting.draft).conflicts
    );
  });
  /** Saves that got no answer, and so may have been stored. */
  private unconfirmed: MapDraft[] = [];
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
      this.wait(this.unsaved.value && !this.failure.value ? SAVE_AFTER : POLL_EVERY);
    });
    return this.working;
  }

  /** Resolve a conflict. Taking the other GM's version is an ordinary edit, so it can be undone. */
  resolveConflict(keep: "mine" | "theirs"): void {
    const [base, mine, conflicting] = [
      this.base.value.draft,
      this.history.draft.value,
      this.conflicting.value,
    ];
    if (!conflicting) return;
    batch(() => {
      this.conflicting.value = null;
      this.base.value = conflicting;
      this.history.draft.value = merged(base, mine, conflicting.draft).draft;
      if (keep === "theirs")
        this.history.edit("take theirs", () => merged(base, conflicting.draft, mine).draft);
    });
  }

  private wait(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.unsaved.value || !globalThis.document?.hidden) void this.sync();
      else this.wait(POLL_EVERY);
    }, delay);
  }

  private async exchange(): Promise<void> {
    if (this.conflicting.value) return;
    const [{ revision }, draft] = [this.base.value, this.history.draft.value];
    const saving = this.unsaved.value;
    try {
      const answer = await (saving ? this.server.save({ revision, draft }) : this.server.newerThan(revision));
      if (answer && "draft" in answer) this.mergeIn(answer);
      else if (answer) this.base.value = { revision: answer.revision, draft };
      if (this.base.value.revision !== revision) this.unconfirmed = [];
      this.failure.value = null;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (saving && error.temporary && !this.unconfirmed.includes(draft)) this.unconfirmed.push(draft);
      this.failure.value = error;
    }
  }

  private mergeIn(theirs: Version): void {
    // A stroke in progress would paint over their changes unseen. The next exchange fetches them again.
    if (this.isDrawing()) return;
    const [base, mine] = [this.base.value.draft, this.history.draft.value];
    const known = [base, ...this.unconfirmed].find((draft) => same(draft, theirs.draft));
    if (known) {
      this.base.value = { revision: theirs.revision, draft: known };
      return;
    }
    const { draft, conflicts } = merged(base, mine, theirs.draft);
    batch(() => {
      if (conflicts.length) this.conflicting.value = theirs;
      else [this.base.value, this.history.draft.value, this.mergedOthersWork.value] = [theirs, draft, true];
    });
  }
}
