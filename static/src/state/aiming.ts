import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Piece } from "../board/scenery";
import type { Hex, OfferView, Pick, Plan, PlannedMove } from "../net/generated";
import { LiveQuery } from "./live-query";
import type { Selection } from "./selection";
import type { Command, Table } from "./table";

export interface AimPoint {
  hex: Hex | null;
  /** The id of a unit, or of the `piece` of scenery that is aimed at in place of one. */
  unit: string | null;
  piece?: Piece;
}

/**
 * What to do when the pinned point's plan arrives: show it, send it unless it needs confirming, or send it.
 */
export type Intent = "look" | "act" | "confirm";

/** The option that bends an attack to take no action. */
export const AT_NO_COST = "bend.free";

const MOST_WAYPOINTS = 12;

/** One action, from choosing an offer to sending the command that the server planned for it. */
export class Aiming {
  readonly hovered = signal<AimPoint | null>(null);
  /** The point that was clicked. The plan stays on it while the pointer moves to the confirm card. */
  readonly pinned = signal<AimPoint | null>(null);
  readonly via = signal<Hex[]>([]);
  readonly options = signal<Record<string, unknown>>({});
  /** The move that the chosen attack is aimed from. The two are sent together. */
  readonly after = signal<{ move: PlannedMove; plan: Plan } | null>(null);
  /** Whether a click on a hex lays the move out, where it would otherwise make it. */
  readonly laysOut = signal(false);
  /** The plan that is on its way to the server. */
  readonly sending = signal<{ unit: string; plan: Plan } | null>(null);
  /** Which of the best placements is pinned. */
  readonly suggestion = signal<{ index: number; pick: Pick } | null>(null);
  /** Grade the reachable hexes by how exposed they are. */
  readonly showsDanger = signal(false);
  /** Whether another tool is selected, so that pointing at the map does not aim. */
  readonly suspended = signal(false);
  /** Deselects that other tool. It is called when an offer is chosen. */
  resume: () => void = () => {};
  /** The commands to send after the plan's own. */
  followUp: () => Command[] = () => [];
  /** The refused offer that was last clicked. */
  readonly refusedOffer = signal<{ offer: OfferView; options: Record<string, unknown> } | null>(null);
  /** The offer that was last carried out. */
  readonly lastDone = signal<OfferView | null>(null);

  private readonly chosenId = signal<string | null>(null);
  private isByClick = false;
  /** The last legal move that was pointed at. Its forecast is asked for after its path, so it never delays a click. */
  private readonly weighed = signal<PlannedMove | null>(null);
  /** The options that hold only for the pinned target. */
  private perTarget = new Set<string>();
  private readonly rotation = signal(0);
  private readonly intent = signal<Intent>("look");

  readonly offers = computed(() => this.selection.offers.reply.value?.offers ?? []);
  readonly isChosen = computed(() => this.chosenId.value !== null);
  /** The chosen offer, or by default the first way to move. */
  readonly offer = computed(() => {
    if (this.suspended.value) return null;
    const id = this.chosenId.value;
    const usable = this.offers.value.filter((offer) => this.isUsable(offer, this.options.value));
    return usable.find((offer) => (id === null ? offer.aim === "path" : offer.id === id)) ?? null;
  });
  readonly aimPoint = computed(() => this.pinned.value ?? this.hovered.value);
  /** Whether the pinned point waits to be confirmed, rather than being sent as soon as its plan arrives. */
  readonly awaitsConfirm = computed(
    () => this.pinned.value !== null && (this.intent.value !== "act" || this.offer.value?.confirm === true),
  );
  /** A click is waiting for its plan, and has not yet become a command. */
  readonly pending = computed(() => this.intent.value !== "look");
  readonly aim: LiveQuery<"aim">;
  readonly plan: LiveQuery<"plan">;
  readonly forecast: LiveQuery<"forecast">;
  readonly settled = computed(
    () =>
      this.selection.offers.fresh.value &&
      this.aim.fresh.value &&
      this.plan.fresh.value &&
      this.forecast.fresh.value &&
      !this.pending.value &&
      !this.sending.value,
  );

  constructor(
    private readonly table: Table,
    private readonly selection: Selection,
  ) {
    const about = () => {
      const [unit, offer] = [selection.id.value, this.offer.value];
      if (unit === null || !offer) return null;
      const [override, after] = [selection.override.value, this.after.value?.move ?? null];
      return { unit, offer: offer.id, options: this.options.value, override, after };
    };
    this.aim = new LiveQuery(table, "aim", () => {
      const subject = about();
      const aim = this.offer.value?.aim;
      if (!subject || aim === "none") return null;
      return { ask: "aim", ...subject, danger: aim === "path" && this.showsDanger.value };
    });
    this.plan = new LiveQuery(table, "plan", () => {
      const [subject, pick] = [about(), this.pick()];
      return subject && pick && !this.sending.value ? { ask: "plan", ...subject, pick } : null;
    });
    this.forecast = new LiveQuery(table, "forecast", () => {
      const [unit, move] = [selection.id.value, this.weighed.value];
      if (unit === null || !move || move.offer !== this.offer.value?.id) return null;
      return { ask: "forecast", unit, move, override: selection.override.value };
    });
    effect(() => {
      const asked = this.plan.question.value;
      if (asked?.ask !== "plan" || this.offer.value?.aim !== "path") this.weighed.value = null;
      else if (this.plan.fresh.value) {
        const { offer, pick, options } = asked;
        const isWanted =
          this.plan.reply.value?.command && (this.intent.value === "look" || this.weighed.peek());
        this.weighed.value = isWanted && pick ? { offer, pick, options } : null;
      }
    });
    const turn = computed(() => {
      const active = table.view.value?.turn.active;
      return JSON.stringify([selection.id.value, this.suspended.value, active === selection.id.value]);
    });
    effect(() => {
      if (turn.value) untracked(() => this.reset());
    });
    effect(() => {
      if (!selection.offers.fresh.value) return;
      if (!this.offer.value) {
        if (this.pinned.value || this.isChosen.value) untracked(() => this.dropOffer());
      } else if (this.intent.value !== "look" && this.plan.fresh.value && !this.sending.value) {
        untracked(() => this.carryOut());
      }
    });
  }

  /**
   * Choose an offer, with `options` already set on its card. Choosing it again deselects it.
   * An attack that is chosen while a move is laid out is aimed from the end of that move.
   */
  choose(offer: OfferView, options: Record<string, unknown> = {}): void {
    if (this.isAttack(offer) && this.chooseAfterMove(offer, options)) return;
    if (!this.isUsable(offer, options)) {
      this.refusedOffer.value = { offer, options };
      this.table.refuse(offer.refused);
      return;
    }
    if (this.suspended.value) this.resume();
    batch(() => {
      const again = this.chosenId.value === offer.id;
      this.table.refuse(null);
      this.selection.stopInspecting();
      this.reset();
      if (again) return;
      this.options.value = options;
      this.chosenId.value = offer.id;
      if (offer.aim === "none") this.pin({ hex: null, unit: null }, "act");
    });
  }

  /** Add the best attack on a unit to the move that is laid out. Returns whether there is one. */
  attackAfterMove(target: string): boolean {
    const shot = this.forecast.reply.value?.enemies.find(({ unit }) => unit === target)?.shots[0];
    const offer = this.offers.value.find(({ id }) => id === shot?.offer);
    if (!shot || !offer) return false;
    return batch(() => {
      if (!this.chooseAfterMove(offer, {})) return false;
      this.pin({ hex: shot.pick.hex ?? this.table.unit(target)?.at ?? null, unit: shot.pick.unit }, "look");
      return true;
    });
  }

  /** The move that is laid out, if this offer would be aimed from its end. */
  moveBefore(offer: OfferView): PlannedMove | null {
    return (this.isAttack(offer) && this.laidOut?.move) || null;
  }

  /** Choose an offer from a list, where picking it twice does not deselect it, and aim it if there is an `aimPoint`. */
  chooseListed(offer: OfferView, aimPoint: AimPoint | null = null): void {
    batch(() => {
      if (this.moveBefore(offer)) {
        if (this.chosenId.value !== offer.id) this.chooseAfterMove(offer, {});
        if (aimPoint) this.pin(aimPoint, "look");
        return;
      }
      this.reset();
      if (aimPoint) this.performByClick(offer, aimPoint, "look");
      else this.choose(offer);
    });
  }

  /** Lay out the move under the pointer, or else have the next click lay one out. */
  toggleLayingOut(): void {
    const [hovered, isOn] = [this.hovered.value, !this.laysOut.value];
    if (this.offer.value?.aim !== "path") return;
    batch(() => {
      this.laysOut.value = isOn;
      if (!isOn) this.unpin();
      else if (hovered && this.weighed.value) this.pin({ ...hovered, unit: null }, "look");
    });
  }

  /** Choose an offer and aim it in one go. */
  perform(offer: OfferView, aimPoint: AimPoint): void {
    batch(() => {
      this.reset();
      this.choose(offer);
      if (offer.refused === null) this.pin(aimPoint, "act");
    });
  }

  /** As `perform`, for an offer that a click on the map stands for. Going back from it leaves nothing chosen. */
  performByClick(offer: OfferView, aimPoint: AimPoint, intent: Intent): void {
    batch(() => {
      this.choose(offer);
      if (offer.refused !== null) return;
      this.pin(aimPoint, intent);
      this.isByClick = true;
    });
  }

  /** Handle a click or tap. On the point that is already pinned, it confirms. */
  point(aimPoint: AimPoint, intent: Intent): void {
    const pinned = this.pinned.value;
    const byUnit = this.offer.value?.aim === "unit";
    if (pinned && (byUnit ? pinned.unit === aimPoint.unit : String(pinned.hex) === String(aimPoint.hex)))
      this.confirm();
    else this.pin(aimPoint, intent);
  }

  pin(aimPoint: AimPoint, intent: Intent): void {
    // The second half of a double click must not spend a second action.
    if (this.sending.value) return;
    batch(() => {
      if (this.pinned.value && this.pinned.value.unit !== aimPoint.unit) this.forgetTarget();
      this.pinned.value = aimPoint;
      this.intent.value = intent;
      this.suggestion.value = null;
    });
  }

  confirm(): void {
    if (this.pinned.value) this.intent.value = "confirm";
  }

  /** A path passes through the waypoint. A line or cone starts from it. */
  addWaypoint(hex: Hex): void {
    batch(() => {
      if (this.offer.value?.aim === "pattern") this.via.value = [hex];
      else if (this.via.value.length < MOST_WAYPOINTS) this.via.value = [...this.via.value, hex];
      this.unpin();
    });
  }

  rotate(steps: number): void {
    this.rotation.value += steps;
  }

  suggestNext(): void {
    const picks = this.aim.reply.value?.suggestions ?? [];
    const index = ((this.suggestion.value?.index ?? -1) + 1) % picks.length;
    const pick = picks[index];
    if (!pick) return;
    batch(() => {
      this.pin({ hex: pick.hex, unit: pick.unit }, "look");
      this.rotation.value = 0;
      this.via.value = [];
      this.suggestion.value = { index, pick };
    });
  }

  setOption(field: string, value: unknown): void {
    const input = this.plan.reply.value?.inputs.find((each) => each.field === field);
    if (input?.input === "choice" && input.per_target) this.perTarget.add(field);
    this.options.value = { ...this.options.value, [field]: value };
  }

  /** Go back one step. Returns whether there was one. */
  back(): boolean {
    if (this.isByClick) this.reset();
    else if (this.pinned.value && this.offer.value?.aim !== "none") this.unpin();
    else if (this.via.value.length) this.via.value = this.via.value.slice(0, -1);
    else if (this.after.value) this.backToMove(this.after.value.move);
    else if (this.isChosen.value || this.laysOut.value) this.reset();
    else return false;
    return true;
  }

  reset(): void {
    this.isByClick = false;
    batch(() => {
      this.unpin();
      this.chosenId.value = null;
      this.after.value = null;
      this.laysOut.value = false;
      this.via.value = [];
      this.rotation.value = 0;
      this.options.value = {};
    });
  }

  /** Send the plan's command, or one of its alternatives. Resolves to whether it was accepted. */
  async send(command: Command): Promise<boolean> {
    const [unit, offer, plan] = [this.selection.id.value, this.offer.value, this.plan.reply.value];
    if (unit === null || !plan || this.sending.value) return false;
    const later = this.followUp();
    batch(() => {
      this.sending.value = { unit, plan };
      this.hovered.value = null;
      this.selection.stopInspecting();
      this.reset();
    });
    const accepted = await this.table.send(command);
    for (const each of accepted ? later : []) if (!(await this.table.send(each))) break;
    batch(() => {
      this.sending.value = null;
      // Spending an action need not change the view, so the offers are asked for again.
      this.table.revision.value++;
      if (accepted) this.lastDone.value = offer;
    });
    return accepted;
  }

  private isUsable(offer: OfferView, options: Record<string, unknown>): boolean {
    // What is refused here may be possible there, and the plan will say if it is not.
    if (this.after.value && offer.id === this.chosenId.value) return true;
    return offer.refused === null || (offer.free_by_hand && AT_NO_COST in options);
  }

  private isAttack(offer: OfferView): boolean {
    const shots = this.forecast.reply.value?.enemies.flatMap((enemy) => enemy.shots) ?? [];
    return offer.group === "attack" || shots.some((shot) => shot.offer === offer.id);
  }

  private get laidOut(): { move: PlannedMove; plan: Plan } | null {
    const [move, plan] = [this.weighed.value, this.plan.reply.value];
    const isLaidOut = this.awaitsConfirm.value && this.plan.fresh.value && !this.pending.value;
    return this.after.value ?? (isLaidOut && move && plan ? { move, plan } : null);
  }

  /** Returns whether a move is laid out. */
  private chooseAfterMove(offer: OfferView, options: Record<string, unknown>): boolean {
    const after = this.laidOut;
    if (!after) return false;
    batch(() => {
      this.table.refuse(null);
      this.selection.stopInspecting();
      if (this.chosenId.value === offer.id) return this.backToMove(after.move);
      this.reset();
      this.after.value = after;
      this.options.value = options;
      this.chosenId.value = offer.id;
      if (offer.aim === "none") this.pin({ hex: null, unit: null }, "look");
    });
    return true;
  }

  private backToMove({ offer, pick, options }: PlannedMove): void {
    batch(() => {
      this.reset();
      this.chosenId.value = offer;
      this.options.value = options ?? {};
      this.via.value = pick.via;
      this.laysOut.value = true;
      this.pin({ hex: pick.hex, unit: null }, "look");
    });
  }

  private forgetTarget(): void {
    if (!this.perTarget.size) return;
    const kept = Object.entries(this.options.value).filter(([field]) => !this.perTarget.has(field));
    this.options.value = Object.fromEntries(kept);
    this.perTarget.clear();
  }

  private pick(): Pick | null {
    const [aimPoint, aim] = [this.aimPoint.value, this.offer.value?.aim];
    if (aim === "none") return { unit: null, hex: null, via: [], turn: 0 };
    const suggested = this.suggestion.value?.pick;
    if (suggested) return { ...suggested, turn: suggested.turn + this.rotation.value };
    if (!aimPoint || (aim === "unit" && aimPoint.unit === null)) return null;
    // With nothing chosen, a click on a standing unit, or the GM's on any, selects it: there is no move to preview.
    const under = this.isChosen.value ? null : this.table.unit(aimPoint.unit);
    if (under && (!under.defeated || (this.table.isGm && !this.pinned.value))) return null;
    const hex = aim === "unit" ? null : aimPoint.hex;
    const unit = aim === "unit" || aim === "pattern" ? aimPoint.unit : null;
    return { unit, hex, via: this.via.value, turn: this.rotation.value };
  }

  private unpin(): void {
    batch(() => {
      this.forgetTarget();
      this.pinned.value = null;
      this.intent.value = "look";
      this.suggestion.value = null;
    });
  }

  /** Called when the chosen offer is no longer usable, or when the unit has no way to move. */
  private dropOffer(): void {
    const id = this.chosenId.value;
    const offer = this.offers.value.find((each) => (id === null ? each.aim === "path" : each.id === id));
    if (this.intent.value !== "look" && offer) this.table.refuse(offer.refused);
    this.reset();
  }

  private carryOut(): void {
    const [offer, plan, intent] = [this.offer.value, this.plan.reply.value, this.intent.value];
    this.intent.value = "look";
    if (plan?.command) {
      const warns = offer?.aim === "path" && plan.notes.length > 0;
      const needsLook =
        offer?.confirm ||
        this.after.value ||
        warns ||
        plan.provokes.length > 0 ||
        plan.alternatives.length > 0;
      if (intent === "confirm" || !needsLook) void this.send(plan.command);
    } else if (
      !plan ||
      !(offer?.confirm || this.after.value || plan.inputs.length || plan.alternatives.length)
    ) {
      this.table.refuse(plan?.refused ?? this.plan.refused.value);
      this.back();
    }
  }
}
