import { lineBetween } from "../board/hexes";
import type { Pointing } from "../board/renderer";
import type { Hex } from "../net/generated";
import { Pointer } from "../state/pointer";
import type { Signs } from "./annotations";

/** While a sign's tool is in hand, the map is its. Otherwise pointing plays the game. */
export class SigningPointer extends Pointer {
  private isSigning = false;

  constructor(
    private readonly signs: Signs,
    ...rest: ConstructorParameters<typeof Pointer>
  ) {
    super(...rest);
  }

  override hover(at: Pointing | null): void {
    super.hover(at);
    this.signs.ruler.stretch(at?.hex ?? null);
  }

  override tap(at: Pointing): void {
    const { signs } = this;
    const tool = signs.tool.value;
    if (at.alt || tool === "ping") {
      signs.ping(at.hex);
      if (tool === "ping") signs.take(null);
    } else if (tool === "ruler") signs.ruler.click(at.hex);
    else if (tool === "pen") signs.corner(at.hex);
    else if (tool === "eraser") signs.eraseAt(at.hex);
    else super.tap(at);
  }

  /** A long press pings, unless it has a waypoint to set or a unit to add to the selection. */
  override hold(at: Pointing): void {
    const aim = this.aiming.offer.value?.aim;
    const setsWaypoint = !at.unit && (aim === "path" || aim === "pattern");
    const isTaken = this.aiming.isChosen.value || setsWaypoint || (this.table.isGm && at.unit !== null);
    if (isTaken || this.signs.tool.value || !this.signs.canMake) super.hold(at);
    else this.signs.ping(at.hex);
  }

  override dragStart(at: Pointing): boolean {
    const { signs } = this;
    const tool = signs.tool.value;
    this.isSigning = tool !== null && tool !== "ping";
    if (!this.isSigning) return tool === null && super.dragStart(at);
    this.at.value = at;
    if (tool === "ruler") signs.ruler.grab(at.hex);
    else signs.finishLine();
    return true;
  }

  override drag(at: Pointing): void {
    if (!this.isSigning) {
      super.drag(at);
      return;
    }
    const passed = lineBetween(this.at.value?.hex ?? at.hex, at.hex);
    this.at.value = at;
    this.signs.ruler.stretch(at.hex);
    for (const hex of this.signs.tool.value === "eraser" ? passed : []) this.signs.eraseAt(hex);
  }

  trace(point: Hex): void {
    if (this.isSigning && this.signs.tool.value === "pen") this.signs.trace(point);
  }

  override dragEnd(at: Pointing | null): void {
    if (!this.isSigning) {
      super.dragEnd(at);
      return;
    }
    this.isSigning = false;
    if (!at || at.touch) this.at.value = null;
    // A second finger has landed, to pan or zoom.
    if (!at) this.signs.line.value = [];
    this.signs.ruler.release();
    this.signs.finishLine();
  }

  override stepBack(): boolean {
    const { signs } = this;
    if (!signs.tool.value) return super.stepBack();
    if (signs.line.value.length) signs.line.value = signs.line.value.slice(0, -1);
    else if (!signs.ruler.back()) signs.take(null);
    return true;
  }
}
