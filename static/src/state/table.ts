import { batch, computed, signal } from "@preact/signals";
import { Connection, type TableMessage } from "../net/connection";
import type {
  AnnotationView,
  Boot,
  Cue,
  FrameMessage,
  Person,
  Plan,
  SharedCommand,
  UndoView,
  UnitView,
  View,
} from "../net/generated";
import { Outbox } from "../net/outbox";
import { patched } from "../net/patch";
import { soundRolls } from "../ui/sound/fight-sounds";
import { Log } from "./log";

export type Command = SharedCommand | NonNullable<Plan["command"]>;

const SHORT_LOG = 50;
const REFUSAL_MS = 7000;

/** Holds what the server has sent to this seat, and sends the seat's commands. */
export class Table {
  readonly view = signal<View | null>(null);
  /** Goes up whenever earlier replies may have gone stale. */
  readonly revision = signal(0);
  readonly log = new Log();
  readonly people = signal<readonly Person[]>([]);
  readonly watching = signal<number | null>(null);
  /** Changes when the party or the handouts do. */
  readonly notices = signal<number | null>(null);
  readonly refusal = signal<string | null>(null);
  readonly connection: Connection;
  /** Called with each frame's cues before the view changes. */
  onCues: (cues: Cue[]) => void = () => {};
  /** Called with each ping, ruler, aim or drawing that arrives. */
  onShown: (shown: AnnotationView) => void = () => {};

  readonly units = computed(() => Object.values(this.view.value?.units ?? {}));
  /** Those who are aboard a machine, and so not among the `units` on the map. */
  readonly pilots = computed(() => Object.values(this.view.value?.pilots ?? {}));
  readonly active = computed(() => this.unit(this.view.value?.turn.active));
  /** The units that this seat could give the turn to now. */
  readonly eligible = computed(() => {
    const slots = this.view.value?.turn.slots ?? [];
    const ids = new Set(slots.filter((slot) => slot.eligible).map((slot) => slot.unit));
    return [...ids].flatMap((id) => this.unit(id) ?? []).filter((unit) => this.commands(unit));
  });
  /** What this seat could undo. A player's change by hand is theirs alone. */
  readonly undoable = computed(() => this.ownOf(this.view.value?.undo));
  readonly redoable = computed(() => this.ownOf(this.view.value?.redo));
  /** Whether the autopilot has the present turn. Only the GM is told. */
  readonly isAutopilotTurn = computed(() => {
    const view = this.view.value;
    const side = this.active.value?.side ?? view?.turn.choosing ?? "";
    if (!view?.gm) return false;
    const { piloting, groups } = view.gm;
    const picks = view.turn.slots.filter((slot) => slot.eligible && !slot.done).map((slot) => slot.unit);
    const deciding = view.turn.active === null ? picks : [view.turn.active];
    return (
      piloting.one_turn ||
      piloting.sides.includes(side) ||
      deciding.some((id) => groups.autopiloted.includes(id))
    );
  });
  /** Why the table is waiting for this seat, if it is. */
  readonly awaited = computed<"prompt" | "turn" | "choice" | null>(() => {
    const view = this.view.value;
    if (view?.prompt) return view.prompt.token && this.plays(this.unit(view.prompt.unit)) ? "prompt" : null;
    if (view?.turn.phase !== "running" || view.turn.paused || view.turn.free || this.isAutopilotTurn.value)
      return null;
    if (this.active.value) return this.plays(this.active.value) ? "turn" : null;
    return this.eligible.value.some((unit) => this.plays(unit)) ? "choice" : null;
  });

  private refusalTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly boot: Boot,
    url: string,
  ) {
    this.connection = new Connection(url, new Outbox(`outbox.${boot.seat}.${boot.socket}`), {
      onMessage: (message) => this.onMessage(message),
      refused: (reason) => this.refuse(reason),
    });
  }

  get isGm(): boolean {
    return this.boot.role === "gm";
  }

  unit(id: string | null | undefined): UnitView | null {
    const view = this.view.value;
    if (!view || id == null) return null;
    return [view.units, view.pilots].find((units) => Object.hasOwn(units, id))?.[id] ?? null;
  }

  commands(unit: UnitView | null): boolean {
    return unit !== null && seatCommands(this.boot, unit);
  }

  /** The connected players who command a unit. */
  playersOf(unit: UnitView): Person[] {
    return this.people.value.filter(
      (one) => one.connected && one.role === "player" && seatCommands(one, unit),
    );
  }

  /**
   * Whether this seat is expected to act for a unit. The GM may command any, but plays those nobody else
   * does.
   */
  plays(unit: UnitView | null): boolean {
    if (!unit || !this.isGm) return this.commands(unit);
    const gm = this.view.value?.gm;
    const isAutopiloted = gm?.piloting.sides.includes(unit.side) || gm?.groups.autopiloted.includes(unit.id);
    return !this.playersOf(unit).length && !isAutopiloted;
  }

  /** Send a command and show its refusal, if any. Resolves to whether it was accepted. */
  async send(command: Command): Promise<boolean> {
    this.refuse(null);
    const refused = await this.connection.command(command);
    if (refused !== null) this.refuse(refused);
    return refused === null;
  }

  refuse(reason: string | null): void {
    clearTimeout(this.refusalTimer);
    this.refusal.value = reason;
    if (reason !== null) this.refusalTimer = setTimeout(() => this.refuse(null), REFUSAL_MS);
  }

  undo(): void {
    const undo = this.undoable.value;
    if (undo) void this.send({ do: "undo", token: undo.token });
  }

  redo(): void {
    const redo = this.redoable.value;
    if (redo) void this.send({ do: "redo", token: redo.token });
  }

  pageBack(): void {
    const first = this.log.lines.value[0];
    if (first) this.connection.send({ type: "older", before: first.id });
  }

  private ownOf(change: UndoView | null = null): UndoView | null {
    if (change?.unit != null && !this.commands(this.unit(change.unit))) return null;
    return change?.seat == null || change.seat === this.boot.seat ? change : null;
  }

  private onMessage(message: TableMessage): void {
    batch(() => {
      switch (message.type) {
        case "frame":
          return this.frame(message);
        case "private_log":
          return this.log.append(message.log);
        case "history":
          return this.log.prepend(message.log);
        case "shown":
          return this.onShown(message.shown);
        case "presence":
          this.people.value = message.people;
          this.watching.value = message.watching;
          this.notices.value = message.notices;
      }
    });
  }

  private frame({ view, patch, log }: FrameMessage): void {
    if (view) {
      this.view.value = view;
      this.log.restart(log);
      // A short log is probably complete. Asking for more confirms that, and hides the "Show earlier" button.
      if (log.length < SHORT_LOG && !this.log.reachesStart.value) this.pageBack();
    } else {
      const cues = log.flatMap((line) => line.cues);
      if (cues.length) this.onCues(cues);
      soundRolls(log);
      if (patch && this.view.value) this.view.value = patched(this.view.value, patch);
      this.log.append(log);
    }
    // A spent action need not show in the view, so a frame counts even without a patch.
    if (view || patch || log.some((line) => line.speaker === null)) this.revision.value++;
  }
}

function seatCommands(seat: Pick<Boot, "role" | "seat" | "side">, unit: UnitView): boolean {
  if (seat.role !== "player") return seat.role === "gm";
  return unit.side === seat.side && (unit.controller === null || unit.controller === seat.seat);
}
