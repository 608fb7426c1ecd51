import { lineBetween, sameHex } from "../board/hexes";
import type { PointerTarget } from "../board/renderer";
import type { Hex } from "../net/generated";
import { Pointer } from "../state/pointer";
import type { Annotations } from "./annotations";

/** While an annotation tool is selected, it gets the map's gestures. Otherwise they play the game. */
export class AnnotationPointer extends Pointer {
  private isAnnotating = false;

  constructor(
    private readonly annotations: Annotations,
    ...rest: ConstructorParameters<typeof Pointer>
  ) {
    super(...rest);
  }

  override hover(at: PointerTarget | null): void {
    super.hover(at);
    this.annotations.ruler.stretch(at?.hex ?? null);
    if (!sameHex(at?.hex, this.annotations.templates.pointer.value))
      this.annotations.templates.pointer.value = at?.hex ?? null;
  }

  override tap(at: PointerTarget): void {
    const { annotations } = this;
    const tool = annotations.tool.value;
    if (at.alt || tool === "ping") {
      annotations.ping(at.hex);
      if (tool === "ping") annotations.select(null);
    } else if (tool === "ruler") annotations.ruler.click(at.hex);
    else if (tool === "template") annotations.templates.click(at.hex, at.shift);
    else if (tool === "pen") annotations.corner(at.hex);
    else if (tool === "eraser") annotations.eraseAt(at.hex);
    else super.tap(at);
  }

  get isDrawing(): boolean {
    const tool = this.annotations.tool.value;
    return tool === "pen" || tool === "eraser" || tool === "ruler";
  }

  /** A long press pings, unless it has a waypoint to set. */
  override hold(at: PointerTarget): void {
    const aim = this.aiming.offer.value?.aim;
    const setsWaypoint = !at.unit && (aim === "path" || aim === "pattern");
    const isTaken = this.aiming.isChosen.value || setsWaypoint;
    if (isTaken || this.annotations.tool.value || !this.annotations.canAnnotate) super.hold(at);
    else this.annotations.ping(at.hex);
  }

  override wheel(steps: number): boolean {
    const { templates } = this.annotations;
    return templates.isInHand.value ? templates.turn(steps) : super.wheel(steps);
  }

  override dragStart(at: PointerTarget): boolean {
    const { annotations } = this;
    const tool = annotations.tool.value;
    this.isAnnotating = tool !== null && tool !== "ping";
    if (!this.isAnnotating) return tool === null && super.dragStart(at);
    this.at.value = at;
    if (tool === "ruler") annotations.ruler.grab(at.hex);
    else if (tool === "template") annotations.templates.grab(at.hex);
    else annotations.finishLine();
    return true;
  }

  override drag(at: PointerTarget): void {
    if (!this.isAnnotating) {
      super.drag(at);
      return;
    }
    const passed = lineBetween(this.at.value?.hex ?? at.hex, at.hex);
    this.at.value = at;
    this.annotations.ruler.stretch(at.hex);
    this.annotations.templates.drag(at.hex);
    for (const hex of this.annotations.tool.value === "eraser" ? passed : []) this.annotations.eraseAt(hex);
  }

  trace(point: Hex): void {
    if (this.isAnnotating && this.annotations.tool.value === "pen") this.annotations.trace(point);
  }

  override dragEnd(at: PointerTarget | null): void {
    if (!this.isAnnotating) {
      super.dragEnd(at);
      return;
    }
    this.isAnnotating = false;
    if (!at || at.touch) this.at.value = null;
    // A second finger has landed, to pan or zoom.
    if (!at) this.annotations.line.value = [];
    this.annotations.ruler.release();
    this.annotations.templates.release(at !== null);
    this.annotations.finishLine();
  }

  override stepBack(): boolean {
    const { annotations } = this;
    if (!annotations.tool.value) return super.stepBack();
    if (annotations.line.value.length) annotations.line.value = annotations.line.value.slice(0, -1);
    else if (annotations.templates.picked.value) annotations.templates.pick(null);
    else if (!annotations.ruler.back()) annotations.select(null);
    return true;
  }
}
