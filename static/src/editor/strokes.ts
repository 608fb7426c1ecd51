// Turns gestures on the map into strokes. A stroke is shown as it is drawn, and is undone as one step.
import { batch, signal } from "@preact/signals";
import { hexKey, sameHex } from "../board/hexes";
import type { Gestures, PointerTarget } from "../board/renderer";
import type { Hex } from "../net/generated";
import { extentOf, extentRound, hexesIn } from "./extent";
import type { History } from "./history";
import { cellAt, type HexSide, type MapDraft, sideKey, withEdges } from "./map-draft";
import { borderOf, flooded, sidesOf, thickLine, wallBetween } from "./shapes";
import type { EditorToolbox } from "./toolbox";

interface Stroke {
  before: MapDraft;
  after: MapDraft;
  from: HexSide;
  to: HexSide;
  /** Going over a hex again in one stroke does not raise it again. */
  covered: Set<string>;
}

const sideAt = ({ hex, side }: PointerTarget): HexSide => ({ at: hex, direction: side });

export class Strokes implements Gestures {
  readonly stroke = signal<Stroke | null>(null);
  /** The position of the pointer or of the keyboard's cursor. */
  readonly cursor = signal<HexSide | null>(null);
  /** While the space bar is down, a drag pans. */
  panning = false;

  constructor(
    private readonly history: History,
    private readonly toolbox: EditorToolbox,
  ) {}

  /** Whether the selected tool draws from one place to another. */
  get spans(): boolean {
    const { tool, shape, edge } = this.toolbox;
    if (tool.value === "walls") return edge.value === "wall" || edge.value === null;
    return this.toolbox.paints && shape.value !== "fill";
  }

  hover(at: PointerTarget | null): void {
    if (!this.stroke.value) this.cursor.value = at && sideAt(at);
  }

  tap(at: PointerTarget): void {
    this.cursor.value = at.touch ? null : sideAt(at);
    this.applyAt(sideAt(at));
  }

  cancel({ hex }: PointerTarget): void {
    this.sample(hex);
  }

  dragStart(at: PointerTarget): boolean {
    if (this.panning || !this.spans) return false;
    this.begin(sideAt(at));
    return true;
  }

  drag(at: PointerTarget): void {
    this.cursor.value = at.touch ? null : sideAt(at);
    this.extend(sideAt(at));
  }

  dragEnd(at: PointerTarget | null): void {
    if (at) this.finish();
    else this.stroke.value = null;
  }

  sample(hex: Hex): void {
    const cell = cellAt(this.history.draft.value.board, hex);
    if (cell) this.toolbox.sample(cell);
  }

  /** Use the tool in one place. */
  applyAt(place: HexSide): void {
    const { toolbox } = this;
    if (toolbox.onClick) {
      toolbox.folded.value = false;
      toolbox.onClick(place);
    } else if (toolbox.tool.value === "labels") {
      toolbox.folded.value = false;
      toolbox.labelling.value = cellAt(this.history.draft.value.board, place.at) ? place.at : null;
    } else if (toolbox.paints || toolbox.tool.value === "walls") {
      this.begin(place);
      this.finish();
    }
  }

  begin(place: HexSide): void {
    const draft = this.history.draft.value;
    this.stroke.value = { before: draft, after: draft, from: place, to: place, covered: new Set() };
    this.extend(place);
  }

  extend(to: HexSide): void {
    const stroke = this.stroke.value;
    if (!stroke) return;
    const after = this.toolbox.tool.value === "walls" ? this.walled(stroke, to) : this.painted(stroke, to.at);
    this.stroke.value = { ...stroke, after, to };
  }

  finish(): void {
    const stroke = this.stroke.value;
    batch(() => {
      this.stroke.value = null;
      if (stroke)
        this.history.record({ label: this.toolbox.tool.value, before: stroke.before, after: stroke.after });
    });
  }

  private painted({ before, after, from, to: last, covered }: Stroke, to: Hex): MapDraft {
    const { toolbox } = this;
    const radius = toolbox.radius.value;
    switch (toolbox.shape.value) {
      case "brush": {
        const fresh = thickLine(last.at, to, radius).filter((hex) => !covered.has(hexKey(hex)));
        for (const hex of fresh) covered.add(hexKey(hex));
        return toolbox.apply(after, fresh);
      }
      case "line":
        return toolbox.apply(before, thickLine(from.at, to, radius));
      case "box":
        return toolbox.apply(before, boxOn(before, from.at, to));
      case "fill":
        return toolbox.apply(
          before,
          flooded(before.board, to, (cell) => toolbox.fillKeyOf(cell)),
        );
    }
  }

  private walled({ before, after, from, to: last }: Stroke, to: HexSide): MapDraft {
    const { edge, edgeDetails, room } = this.toolbox;
    if (room.value && this.spans) {
      const floor = boxOn(before, from.at, to.at);
      if (!edge.value) return withEdges(before, sidesOf(floor), null);
      // A room built against another keeps the doors between them.
      const taken = new Set(before.board.edges.map(sideKey));
      const bare = borderOf(floor).filter((side) => !taken.has(sideKey(side)));
      return withEdges(before, bare, "wall", edgeDetails.value);
    }
    if (edge.value)
      return withEdges(
        before,
        wallBetween(from, to, before.board.orientation),
        edge.value,
        edgeDetails.value,
      );
    return withEdges(after, sameHex(last.at, to.at) ? [to] : sidesOf(thickLine(last.at, to.at, 0)), null);
  }
}

/** The rectangle between two hexes, as far as the map goes. */
function boxOn({ board }: MapDraft, from: Hex, to: Hex): Hex[] {
  const [box, map] = [extentRound([from, to], board.orientation), extentOf(board)];
  const [left, top] = [Math.max(box.left, map.left), Math.max(box.top, map.top)];
  const [right, bottom] = [Math.min(box.right, map.right), Math.min(box.bottom, map.bottom)];
  return hexesIn({ left, top, right, bottom }, board.orientation);
}
