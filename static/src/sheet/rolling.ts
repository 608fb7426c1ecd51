import { computed, signal } from "@preact/signals";
import type { Choice, LogLine, SheetRoll } from "../net/generated";
import type { Table } from "../state/table";

/** Makes one unit's rolls from its sheet, and finds their results in the log. */
export class Rolling {
  /** Values for the sheet's `roll_inputs`. They last for one roll. */
  readonly options = signal<Record<string, unknown>>({});
  readonly refused = signal<string | null>(null);
  /** The log's last line when the roll was made: "" for an empty log, and null before any roll. */
  private readonly since = signal<string | null>(null);
  private isBusy = false;

  /** The lines of the first command since the roll that names the unit. */
  readonly result = computed(() => {
    const [since, lines] = [this.since.value, this.table.log.lines.value];
    const index = lines.findIndex((line) => line.id === since);
    if (since === null || (since !== "" && index < 0)) return [];
    const [later, name] = [lines.slice(index + 1), this.table.unit(this.unit)?.name];
    const first = later.find(
      (line) => line.kind !== "gm" && line.spans.some((span) => span.side && span.text === name),
    );
    return later.filter((line) => first && commandOf(line) === commandOf(first));
  });
  /** Whether a roll has been made that has no result yet, as while an ability asks to roll it again. */
  readonly isUnsettled = computed(() => this.since.value !== null && !this.result.value.length);

  constructor(
    readonly table: Table,
    private readonly unit: string,
  ) {}

  roll({ offer, options }: SheetRoll): Promise<void> {
    return this.once(async () => {
      const question = { unit: this.unit, offer, options: { ...this.options.value, ...options } };
      const plan = await this.table.connection.ask({ ask: "plan", ...question });
      if (plan?.reply !== "plan" && plan?.reply !== "refused")
        return "The server is not answering. Try again.";
      if (plan.reply === "refused" || !plan.command) return plan.refused;
      // A roll from the sheet must not begin the unit's turn.
      const refused = await this.send({ ...plan.command, activate: false });
      if (refused === null) this.options.value = {};
      return refused;
    });
  }

  answer({ id }: Choice, token: string): Promise<void> {
    return this.once(() => this.send({ do: "answer", choice: id, token }));
  }

  dismiss(): void {
    this.since.value = this.refused.value = null;
  }

  private send(command: object): Promise<string | null> {
    this.since.value = this.table.log.lines.value.at(-1)?.id ?? "";
    return this.table.connection.command(command);
  }

  private async once(work: () => Promise<string | null>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.refused.value = await work();
    if (this.refused.value !== null) this.since.value = null;
    this.isBusy = false;
  }
}

function commandOf(line: LogLine): string | undefined {
  return line.id.split(".")[0];
}
