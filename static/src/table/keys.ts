import { cellsOf, hexKey, type Orientation, sameHex } from "../board/hexes";
import type { Hex } from "../net/generated";
import { arranged } from "../state/offers";
import type { SeatState } from "./seat-state";
import { focusChat, letterOf, pressToolKey } from "./tool-keys";

const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Steps one hex along a screen row or column, zigzagging where the grid has no straight line that way. */
export function stepped([q, r]: Hex, [x, y]: readonly [number, number], orientation: Orientation): Hex {
  if (orientation === "pointy") return [q + x + (r >> 1) - ((r + y) >> 1), r + y];
  return [q + x, r + y + (q >> 1) - ((q + x) >> 1)];
}

type Keystroke = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey">;

/** Many keyboards type signs such as [ and ] with AltGr, which reads as Ctrl with Alt, or with a Mac's Option. */
export function isTypedWithAlt({ key, metaKey }: Pick<Keystroke, "key" | "metaKey">): boolean {
  return !metaKey && /^[[\]?/+=]$/.test(key);
}

/** For a key with Ctrl or Command. */
export function undoDirection({ key, code, ctrlKey, shiftKey }: Keystroke): "undo" | "redo" | null {
  const letter = letterOf({ key, code });
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" && ctrlKey && !shiftKey ? "redo" : null;
}

/** Handles the keyboard. Its hex cursor acts as the pointer, so keys can aim at whatever a mouse can. */
export class Keys {
  constructor(
    private readonly state: SeatState,
    private readonly canvas: HTMLCanvasElement,
  ) {}

  press(event: KeyboardEvent): void {
    if (!event.defaultPrevented && this.handle(event)) event.preventDefault();
  }

  private handle(event: KeyboardEvent): boolean {
    const { key } = event;
    const dialog = event.target instanceof Element ? event.target.closest("dialog") : null;
    if (dialog?.open) return false;
    // A dialog that has just closed keeps the focus until the next frame.
    const target = dialog ? document.body : event.target;
    const typing =
      target instanceof Element &&
      target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
    if (event.altKey && !isTypedWithAlt(event)) return false;
    if (pressToolKey(this.state, event, typing)) return true;
    if (key === "Escape") return this.escape(typing);
    if (typing) return false;
    if ((event.ctrlKey && !event.altKey) || event.metaKey) return this.undoKey(event);
    const onMap = target === this.canvas || target === document.body;
    return (onMap && this.cursorKey(event)) || (!event.repeat && this.shortcut(event));
  }

  /** With a drawing tool in hand, these keys are about the drawing and never the fight. */
  private undoKey(event: KeyboardEvent): boolean {
    const { table, annotations } = this.state;
    const direction = undoDirection(event);
    if (direction && !event.repeat) (annotations.isDrawing ? annotations : table)[direction]();
    return direction !== null;
  }

  private escape(typing: boolean): boolean {
    const { layout, ending, pointer, table } = this.state;
    table.refuse(null);
    if (layout.popup.value) layout.popup.value = null;
    else if (ending.asking.value) ending.keepPlaying();
    else if (!typing) pointer.stepBack();
    this.canvas.focus();
    return true;
  }

  private cursorKey(event: KeyboardEvent): boolean {
    const { table, selection, aiming, pointer } = this.state;
    const board = table.view.value?.board;
    if (!board) return false;
    const arrow = ARROWS[event.key];
    if (arrow) {
      const start = selection.shown.value ?? table.units.value[0];
      const next = stepped(pointer.at.value?.hex ?? start?.at ?? [0, 0], arrow, board.orientation);
      if (cellsOf(board).has(hexKey(next))) this.pointAt(next);
      else if (start && !cellsOf(board).has(hexKey(pointer.at.value?.hex ?? next))) this.pointAt(start.at);
    } else if (event.key === "Enter" || event.key === " ") {
      const at = pointer.at.value;
      if (event.repeat) return true;
      if (aiming.pinned.value) aiming.confirm();
      else if (at) pointer.tap({ ...at, touch: false, shift: event.shiftKey });
    } else return event.key === "Tab" && this.nextTarget(event.shiftKey ? -1 : 1);
    return true;
  }

  private shortcut({ key, shiftKey }: KeyboardEvent): boolean {
    const { aiming, pointer, layout, ending, renderer, selection, annotations, table } = this.state;
    if (/^[1-9]$/.test(key)) return this.number(Number(key) - 1);
    const cycle = (step: number) => {
      const unit = selection.cycle(step);
      if (unit) this.pointAt(unit.at);
    };
    const actions: Record<string, () => void> = {
      "?": () => layout.togglePopup("help"),
      y: () => focusChat(this.state),
      a: () => annotations.select("template"),
      "[": () => cycle(-1),
      "]": () => cycle(1),
      "+": () => renderer.value?.zoomBy(1.25),
      "=": () => renderer.value?.zoomBy(1.25),
      "-": () => renderer.value?.zoomBy(0.8),
      g: () => annotations.selectGathering(),
      c: () => {
        layout.following.value = true;
      },
      f: () => renderer.value?.fit(),
      m: () => layout.togglePopup("more"),
      q: () => pointer.turnBy(1),
      e: () => pointer.turnBy(-1),
      r: () => aiming.rotate(shiftKey ? -1 : 1),
      d: () => {
        aiming.showsDanger.value = !aiming.showsDanger.value;
      },
      v: () => aiming.toggleLayingOut(),
      b: () => aiming.suggestNext(),
      p: () => (pointer.at.value ? annotations.ping(pointer.at.value.hex) : annotations.select("ping")),
      l: () => annotations.select("ruler"),
      s: () => annotations.select(shiftKey ? "eraser" : "pen"),
      x: () => void ending.end(),
      t: () => {
        const unit = selection.unit.value;
        if (unit && table.eligible.value.includes(unit)) void table.send({ do: "activate", unit: unit.id });
      },
      w: () => {
        const at = pointer.at.value;
        if (at) pointer.at.value = { ...at, side: (at.side + 1) % 6 };
      },
    };
    const action = key.length === 1 ? actions[key.toLowerCase()] : undefined;
    action?.();
    return action !== undefined;
  }

  private number(index: number): boolean {
    const { table, aiming, answering, favourites } = this.state;
    const prompt = table.view.value?.prompt;
    const choice = answering.buttons.value[index];
    const offer = arranged(aiming.offers.value, favourites.ids.value).bar[index];
    // The GM may answer for a player, but not by a key that was meant for the action bar.
    if (choice && table.awaited.value === "prompt") void answering.answer(choice);
    else if (offer && !prompt) aiming.choose(offer);
    else return false;
    this.canvas.focus();
    return true;
  }

  /** Tab moves the focus off the map as usual, unless an offer with targets is chosen. */
  private nextTarget(step: number): boolean {
    const { aiming, pointer, table } = this.state;
    if (!aiming.isChosen.value || aiming.pinned.value) return false;
    const targets = (aiming.aim.reply.value?.targets ?? []).filter((target) => target.refused === null);
    const index = targets.findIndex((target) => target.unit === pointer.at.value?.unit);
    const next = table.unit(targets.at((index < 0 && step < 0 ? -1 : index + step) % targets.length)?.unit);
    if (next) this.pointAt(next.at, next.id);
    return next !== null;
  }

  private pointAt(hex: Hex, unit?: string): void {
    const { table, aiming, pointer, renderer } = this.state;
    const here = table.units.value.filter((each) => each.hexes.some((own) => sameHex(own, hex)));
    const id = unit ?? (here.find((each) => !each.defeated) ?? here[0])?.id ?? null;
    if (aiming.pinned.value?.hex) aiming.back();
    const side = pointer.at.value?.side ?? 0;
    pointer.hover({ hex, side, unit: id, notch: false, touch: false, shift: false, ctrl: false });
    renderer.value?.reveal(hex);
    this.canvas.focus();
  }
}
