import { batch, signal } from "@preact/signals";
import { centreOf, neighbour, sameHex, sideTowards, wrapped } from "../board/hexes";
import type { Gestures, PointerTarget } from "../board/renderer";
import { piecesAt } from "../board/scenery";
import type { Hex, OfferView, UnitView } from "../net/generated";
import type { Aiming, AimPoint } from "./aiming";
import { type Handling, handlingAt } from "./handling";
import type { Layout } from "./layout";
import type { Selection } from "./selection";
import type { Table } from "./table";
import type { GmToolbox } from "./toolbox";

/**
 * `walk` and `turn` go through the rules. `reposition` and `rotate` set a unit's place or facing directly.
 */
export type Drag =
  | { kind: "walk" | "turn" | "reposition" | "rotate"; unit: UnitView; from: Hex; to: Hex }
  | { kind: "box"; from: Hex; to: Hex }
  | { kind: "brush" | "walls"; from: Hex; to: Hex };

/** Turns gestures on the map into selecting, aiming or using a GM tool. The keyboard's cursor uses it too. */
export class Pointer implements Gestures {
  readonly at = signal<PointerTarget | null>(null);
  readonly dragging = signal<Drag | null>(null);
  /** Offers a tap to a prompt or a card that waits for one. Returns whether it was taken. */
  pick: (at: PointerTarget) => boolean = () => false;

  constructor(
    protected readonly table: Table,
    private readonly selection: Selection,
    protected readonly aiming: Aiming,
    private readonly toolbox: GmToolbox,
    private readonly layout: Layout,
  ) {}

  hover(at: PointerTarget | null): void {
    if (this.dragging.value) return;
    batch(() => {
      this.at.value = at;
      this.aiming.hovered.value = at && !this.handlingAt(at) ? this.aimPointAt(at) : null;
    });
  }

  tap(at: PointerTarget): void {
    batch(() => {
      if (this.layout.popup.value) this.layout.popup.value = null;
      else if (this.toolbox.scenery.change.value) this.toolbox.changeScenery(at.hex, at.side);
      else if (this.toolbox.onMap.value) this.useTool(at);
      else if (this.pick(at)) return;
      else if (this.addAttack(at)) return;
      else if (this.aiming.isChosen.value) this.aimAt(at);
      else if (!this.handle(at)) this.tapFreely(at);
    });
  }

  /** A long press is a finger's shift-click. */
  hold(at: PointerTarget): void {
    this.tap({ ...at, shift: true });
  }

  wheel(steps: number): boolean {
    if (!this.aiming.aim.reply.value?.can_turn) return false;
    this.aiming.rotate(steps);
    return true;
  }

  dragStart(at: PointerTarget): boolean {
    const drag = this.dragFrom(at);
    batch(() => {
      this.dragging.value = drag;
      if (drag?.kind === "brush") this.toolbox.extendStroke(at.hex);
      if (drag?.kind === "walls") this.toolbox.extendWalls(at);
      if (!drag || !("unit" in drag)) return;
      if (drag.kind === "walk" || !this.selection.units.value.includes(drag.unit)) {
        this.selection.set([drag.unit.id]);
      }
      const turning = this.turningOffer();
      if (drag.kind === "turn" && turning && this.aiming.offer.value !== turning) this.aiming.choose(turning);
      this.aiming.pinned.value = null;
    });
    return drag !== null;
  }

  drag(at: PointerTarget): void {
    const drag = this.dragging.value;
    if (!drag) return;
    batch(() => {
      this.at.value = at;
      this.dragging.value = { ...drag, to: at.hex };
      if (drag.kind === "brush") this.toolbox.extendStroke(at.hex);
      if (drag.kind === "walls") this.toolbox.extendWalls(at);
      if (drag.kind === "turn") this.aiming.hovered.value = { hex: at.hex, unit: null };
      if (drag.kind === "walk") {
        this.aiming.hovered.value = { hex: shifted(drag.unit.at, drag.from, at.hex), unit: null };
      }
    });
  }

  dragEnd(at: PointerTarget | null): void {
    if (at) this.drag(at);
    const [drag, aimPoint] = [this.dragging.value, this.aiming.hovered.value];
    batch(() => {
      this.dragging.value = null;
      this.at.value = null;
      this.aiming.hovered.value = null;
      if (!drag) return;
      if (!at || (drag.kind === "walk" && sameHex(drag.from, drag.to))) {
        this.toolbox.dropStroke();
        this.aiming.reset();
      } else if (drag.kind === "brush") this.toolbox.finishStroke();
      else if (drag.kind === "walls") this.toolbox.finishWalls();
      else if (drag.kind === "box") this.selection.set(this.boxed(drag.from, drag.to));
      else if (drag.kind === "rotate") this.place(drag.unit, this.facingTowards(drag.unit, drag.to));
      else if (drag.kind === "reposition") this.reposition(drag.from, drag.to);
      else if (aimPoint) this.aiming.pin(aimPoint, "act");
    });
  }

  /** Undo the latest choice on this page: a pin, a waypoint, an offer, an inspection or a tool. */
  stepBack(): boolean {
    if (this.aiming.back()) return true;
    if (this.selection.inspected.value) this.selection.stopInspecting();
    else if (this.toolbox.onMap.value) this.toolbox.select("play");
    else if (this.selection.units.value.length > 1) this.selection.set([]);
    else return false;
    return true;
  }

  /** Turn the selected unit by one hex side; positive is anticlockwise. */
  turnBy(steps: number): void {
    const [unit, offer] = [this.selection.unit.value, this.turningOffer()];
    if (unit?.facing == null) return;
    if (this.places(unit)) this.place(unit, wrapped(unit.facing + steps));
    else if (offer) this.aiming.perform(offer, { hex: neighbour(unit.at, unit.facing + steps), unit: null });
  }

  facingTowards(unit: UnitView, hex: Hex): number {
    if (sameHex(unit.at, hex)) return unit.facing ?? 0;
    return sideTowards(unit.at, centreOf(hex, "pointy"), "pointy");
  }

  /** The units whose hexes lie in the screen rectangle between two hexes. */
  boxed(from: Hex, to: Hex): string[] {
    const orientation = this.table.view.value?.board.orientation ?? "pointy";
    const [a, b] = [centreOf(from, orientation), centreOf(to, orientation)];
    const between = (value: number, one: number, other: number) =>
      value > Math.min(one, other) - 0.9 && value < Math.max(one, other) + 0.9;
    const inside = (hex: Hex) => {
      const { x, y } = centreOf(hex, orientation);
      return between(x, a.x, b.x) && between(y, a.y, b.y);
    };
    return this.table.units.value.filter((unit) => unit.hexes.some(inside)).map((unit) => unit.id);
  }

  /** What a click there would do with a door or a prop, while no offer or tool is chosen. */
  handlingAt(at: PointerTarget): Handling | null {
    const [view, unit] = [this.table.view.value, this.selection.unit.value];
    if (!view || !unit || at.shift || this.aiming.isChosen.value || this.aiming.suspended.value) return null;
    return this.places(unit) ? null : handlingAt(view, unit, this.aiming.offers.value, at);
  }

  /** Open a pin, or use a door or a prop. Returns whether there was one. */
  private handle(at: PointerTarget): boolean {
    const { aiming, table, toolbox } = this;
    const isOnPin = at.part === "pin" && at.unit === null;
    if (isOnPin && table.view.value?.board.pins.some((pin) => sameHex(pin.at, at.hex))) {
      toolbox.select("props");
      toolbox.props.choose(at.hex);
      return true;
    }
    const found = this.handlingAt(at);
    if (!found) return false;
    // Only a door that is clicked by its own player acts at once. Anything else spends more, so it is shown first.
    const isSure = found.beyond && !at.touch && table.plays(this.selection.unit.value);
    aiming.performByClick(found.offer, { hex: found.beyond, unit: null }, isSure ? "act" : "look");
    return true;
  }

  /** Add an attack on the unit there to a move that is laid out. After a GM's stray click, the unit is selected. */
  private addAttack(at: PointerTarget): boolean {
    const isMeant = this.aiming.laysOut.value || this.table.plays(this.selection.unit.value);
    return at.unit !== null && isMeant && this.aiming.attackAfterMove(at.unit);
  }

  private tapFreely(at: PointerTarget): void {
    const [unit, selected] = [this.table.unit(at.unit), this.selection.unit.value];
    const moving = this.aiming.offer.value !== null;
    // A defeated unit may be stood on, so a player's click on one is a move. The GM picks Move first for that.
    if (unit && !(unit.defeated && moving && !at.shift && !this.table.isGm)) {
      this.aiming.reset();
      if (this.table.isGm && (at.shift || at.ctrl)) this.selection.toggle(unit);
      else this.selection.choose(unit);
    } else if (moving) this.aimAt(at);
    else if (selected && !this.table.isGm && this.places(selected)) this.reposition(selected.at, at.hex);
    else {
      this.selection.stopInspecting();
      this.layout.clear();
    }
  }

  /** With nobody there to aim at, an offer that takes a unit is aimed at the scenery. */
  private aimPointAt(at: PointerTarget): AimPoint {
    const [board, offer, unit] = [
      this.table.view.value?.board,
      this.aiming.offer.value,
      this.table.unit(at.unit),
    ];
    const isFree = !unit || (offer?.group === "attack" && unit.id === this.selection.id.value);
    const [piece] = board && offer?.aim === "unit" && isFree ? piecesAt(board, at.hex, at.side) : [];
    return piece ? { hex: at.hex, unit: piece.id, piece } : { hex: at.hex, unit: at.unit };
  }

  private aimAt(at: PointerTarget): void {
    const [aim, aimed] = [this.aiming.offer.value?.aim, this.aimPointAt(at)];
    if (aim === "none") this.aiming.reset();
    else if (aim === "unit" && aimed.unit === null) this.aiming.back();
    else if (at.shift && (aim === "path" || aim === "pattern")) this.aiming.addWaypoint(at.hex);
    else {
      const unit = aim === "unit" || aim === "pattern" ? aimed.unit : null;
      // A GM's stray click must not spend a player's move.
      const stray = !this.aiming.isChosen.value && !this.table.plays(this.selection.unit.value);
      if (at.ctrl && aim === "path") this.aiming.laysOut.value = true;
      this.aiming.point({ ...aimed, unit }, at.touch || stray || this.aiming.laysOut.value ? "look" : "act");
    }
  }

  private useTool(at: PointerTarget): void {
    const { toolbox, selection } = this;
    const [unit, leader] = [this.table.unit(at.unit), selection.units.value[0]];
    if (toolbox.isBrush.value) {
      toolbox.extendStroke(at.hex);
      toolbox.finishStroke();
    } else if (toolbox.tool.value === "walls") toolbox.setEdge(at.hex, at.side);
    else if (toolbox.tool.value === "light") toolbox.setLamp(at.hex);
    else if (toolbox.tool.value === "props") toolbox.props.click(at.hex, at.unit, at.part === "pin");
    else if (toolbox.tool.value === "add") toolbox.addUnits(at.hex);
    else if (unit && (at.shift || at.ctrl)) selection.toggle(unit);
    else if (unit) selection.set([unit.id]);
    else if (leader) this.reposition(leader.at, at.hex);
  }

  private dragFrom(at: PointerTarget): Drag | null {
    const span = { from: at.hex, to: at.hex };
    if (this.toolbox.scenery.change.value) return null;
    if (this.toolbox.isBrush.value) return { kind: "brush", ...span };
    if (this.toolbox.dragsWalls) return { kind: "walls", ...span };
    const selected = this.selection.unit.value;
    if (at.notch && selected) {
      if (this.places(selected)) return { kind: "rotate", unit: selected, ...span };
      if (this.turningOffer()?.refused === null) return { kind: "turn", unit: selected, ...span };
    }
    const unit = this.table.unit(at.unit);
    if (!unit) return this.table.isGm && at.shift ? { kind: "box", ...span } : null;
    const isSelected = this.selection.units.value.includes(unit);
    // A finger that starts a drag on an unselected token is taken to be panning.
    if (!this.table.commands(unit) || (at.touch && !isSelected)) return null;
    if (this.places(unit) || (isSelected && !selected)) return { kind: "reposition", unit, ...span };
    const aimsOtherwise = this.aiming.isChosen.value && this.aiming.offer.value?.aim !== "path";
    return aimsOtherwise ? null : { kind: "walk", unit, ...span };
  }

  /** Whether this unit is put down rather than walked: before the fight, or by the GM out of its turn. */
  private places(unit: UnitView): boolean {
    const turn = this.table.view.value?.turn;
    if (turn?.phase === "setup" || this.toolbox.onMap.value) return true;
    if (!this.table.isGm || this.selection.override.value || turn?.phase !== "running" || turn.free)
      return false;
    return turn.active !== unit.id && !this.table.eligible.value.includes(unit);
  }

  private turningOffer(): OfferView | undefined {
    return this.aiming.offers.value.find((offer) => offer.aim === "direction");
  }

  private place(unit: UnitView, facing: number): void {
    void this.table.send({ do: "place", unit: unit.id, at: unit.at, facing });
  }

  private reposition(from: Hex, to: Hex): void {
    const ids = this.selection.units.value.map((unit) => unit.id);
    if (!sameHex(from, to)) void this.toolbox.shift(ids, from, to);
  }
}

export function shifted(hex: Hex, from: Hex, to: Hex): Hex {
  return [hex[0] + to[0] - from[0], hex[1] + to[1] - from[1]];
}
