import { computed, signal } from "@preact/signals";
import type { Aiming } from "./aiming";
import type { Selection } from "./selection";
import type { Table } from "./table";

/** Ends the turn, asking for confirmation first if that would waste an action. */
export class TurnEnding {
  readonly busy = signal(false);
  private readonly askedAt = signal<number | null>(null);
  /**
   * Whether confirmation is being asked for. The question is withdrawn when anything happens at the table.
   */
  readonly asking = computed(() => this.askedAt.value === this.table.revision.value);

  /** A side shares its turn token, but a teammate's turn is not this seat's to end. */
  readonly token = computed(() => {
    const view = this.table.view.value;
    return view && !view.prompt && this.table.commands(this.table.active.value) ? view.turn.token : null;
  });

  constructor(
    private readonly table: Table,
    private readonly selection: Selection,
    private readonly aiming: Aiming,
  ) {}

  async end(): Promise<void> {
    const [token, unit] = [this.token.value, this.table.active.value];
    if (!token || !unit || this.busy.value) return;
    this.busy.value = true;
    if (this.aiming.pending.value && !(await this.pendingClickIsSent())) {
      this.keepPlaying();
    } else if (!this.asking.value && (await this.hasUnspentActions(unit.id))) {
      if (this.token.value === token) this.askedAt.value = this.table.revision.value;
    } else {
      this.keepPlaying();
      await this.table.send({ do: "end_turn", token });
    }
    this.busy.value = false;
  }

  keepPlaying(): void {
    this.askedAt.value = null;
  }

  /**
   * Waits for an earlier click's plan, so that ending the turn does not overtake it. Resolves to false if the
   * click is refused or needs confirming.
   */
  private async pendingClickIsSent(): Promise<boolean> {
    let stop = () => {};
    const isSent = await new Promise<boolean>((resolve) => {
      stop = this.aiming.pending.subscribe((pending) => {
        if (!pending) resolve(this.aiming.sending.peek() !== null);
      });
    });
    stop();
    return isSent;
  }

  private async hasUnspentActions(unit: string): Promise<boolean> {
    const reply = await this.table.connection.ask({ ask: "offers", unit });
    if (reply) return reply.reply === "offers" && reply.unspent;
    // With no connection, use the last offers that were received.
    const heard = this.selection.id.value === unit ? this.selection.offers.reply.value : null;
    return !this.aiming.sending.value && heard?.unspent !== false;
  }
}
