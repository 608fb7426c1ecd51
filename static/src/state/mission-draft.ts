import { batch, computed, signal } from "@preact/signals";
import type { Mission, MissionForms } from "../net/generated";
import { readStored, writeStored } from "../net/storage";
import type { Command, Table } from "./table";
import type { ZoneEditor } from "./zones";

export type Objective = NonNullable<Mission["objectives"]>[number];

const PAUSE_MS = 3000;

/**
 * The mission that the GM is writing. An edit is stored as soon as it is made. Edits that the server refuses
 * stay here, across a reload too, until they are mended or discarded.
 */
export class MissionDraft {
  readonly forms = signal<MissionForms | null>(null);
  readonly refusal = signal<string | null>(null);
  private readonly edits = signal<Mission | null>(null);
  readonly mission = computed<Mission | null>(() => {
    const [stored, edits] = [this.table.view.value?.gm?.mission?.definition, this.edits.value];
    return stored || edits ? { ...stored, ...edits } : null;
  });
  /** Whether the mission is a sitrep just as it was laid out, so that replacing it loses nothing. */
  isUntouched = false;

  private readonly key: string;
  private pause: ReturnType<typeof setTimeout> | undefined;
  private sent: { edits: Mission; answered: Promise<void> } | null = null;

  constructor(
    private readonly table: Table,
    private readonly zones: ZoneEditor,
  ) {
    this.key = `mission.${table.boot.encounter?.page}`;
    this.edits.value = readStored("sessionStorage", this.key) as Mission | null;
  }

  /** Keep what is being typed. It is stored by `save`, or when the typing pauses. */
  type(fields: Mission): void {
    this.isUntouched = false;
    this.keep({ ...this.edits.value, ...fields });
    clearTimeout(this.pause);
    this.pause = setTimeout(() => void this.save(), PAUSE_MS);
  }

  change(fields: Mission): void {
    this.type(fields);
    void this.save();
  }

  /** Resolves once the server has stored or refused the edits. */
  async save(): Promise<void> {
    clearTimeout(this.pause);
    const edits = this.edits.value;
    if (!edits) return;
    if (edits !== this.sent?.edits) this.sent = { edits, answered: this.send(edits) };
    await this.sent.answered;
  }

  discard(): void {
    batch(() => {
      this.refusal.value = null;
      this.keep(null);
    });
  }

  /** Lay out a sitrep in its place, or remove it. */
  async replace(command: Command): Promise<boolean> {
    if (!(await this.table.send(command))) return false;
    this.discard();
    this.isUntouched = true;
    return true;
  }

  private async send(edits: Mission): Promise<void> {
    const refused = await this.table.connection.command({
      do: "set_mission",
      mission: this.mission.value,
      ...this.zones.newIds(),
    });
    if (this.sent?.edits === edits) this.sent = null;
    if (this.edits.value !== edits) return;
    batch(() => {
      this.refusal.value = refused;
      if (refused === null) this.keep(null);
    });
  }

  private keep(edits: Mission | null): void {
    this.edits.value = edits;
    writeStored("sessionStorage", this.key, edits);
  }
}
