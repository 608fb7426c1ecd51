import { signal } from "@preact/signals";
import type { Annotations } from "../annotations/annotations";
import { AnnotationPointer } from "../annotations/pointer";
import type { PointerTarget } from "../board/renderer";
import type { Aiming } from "../state/aiming";
import type { Layout } from "../state/layout";
import type { Selection } from "../state/selection";
import type { Table } from "../state/table";
import type { GmToolbox } from "../state/toolbox";
import type { UnitClipboard } from "../state/unit-clipboard";

interface Parts {
  annotations: Annotations;
  table: Table;
  selection: Selection;
  aiming: Aiming;
  toolbox: GmToolbox;
  layout: Layout;
  clipboard: UnitClipboard;
}

/** Opens the menu of a token or a hex, and takes the click that says where copied units go. */
export class MenuPointer extends AnnotationPointer {
  /** What the menu is about, while it is the open popup. */
  readonly menuAt = signal<Pick<PointerTarget, "hex" | "unit"> | null>(null);

  constructor(private readonly state: Parts) {
    super(state.annotations, state.table, state.selection, state.aiming, state.toolbox, state.layout);
  }

  openMenu({ hex, unit }: Pick<PointerTarget, "hex" | "unit">): void {
    if (unit === null && !this.state.annotations.canAnnotate) return;
    this.menuAt.value = { hex, unit };
    this.state.layout.popup.value = "map";
  }

  override tap(at: PointerTarget): void {
    const { clipboard, layout } = this.state;
    if (layout.popup.value === "map") layout.popup.value = null;
    else if (clipboard.notice.value === "placing") void clipboard.paste(at.hex);
    else super.tap(at);
  }

  /** A right click goes back a step while something is being aimed or drawn. Otherwise it opens the menu. */
  cancel(at: PointerTarget): void {
    if ((this.isBusy || at.unit === null) && this.stepBack()) return;
    this.openMenu(at);
  }

  /** On open ground a long press pings or sets a waypoint, unless there is something to paste. */
  override hold(at: PointerTarget): void {
    if (!this.isBusy && (at.unit !== null || this.state.clipboard.copied)) this.openMenu(at);
    else super.hold(at);
  }

  override dragStart(at: PointerTarget): boolean {
    if (this.state.layout.popup.value === "map") this.state.layout.popup.value = null;
    return super.dragStart(at);
  }

  override stepBack(): boolean {
    const { notice } = this.state.clipboard;
    const wasPlacing = notice.value === "placing";
    notice.value = null;
    return wasPlacing || super.stepBack();
  }

  private get isBusy(): boolean {
    const { aiming, annotations, clipboard } = this.state;
    const isAiming = aiming.isChosen.value || aiming.pinned.value !== null || aiming.via.value.length > 0;
    return isAiming || annotations.tool.value !== null || clipboard.notice.value === "placing";
  }
}
