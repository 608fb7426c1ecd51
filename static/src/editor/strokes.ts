// Turns gestures on the map into strokes. A stroke is shown as it is drawn, and is undone as one step.

import { batch, signal } from "@preact/signals";
import { doorDetails } from "../board/doors";
import { hexKey, type Point } from "../board/hexes";
import type { Gestures, PointerTarget } from "../board/renderer";
import { type HexSide, isDragged, middleOfSide, WallStroke } from "../board/wall-stroke";
import type { Hex } from "../net/generated";
import { extentOf, extentRound, hexesIn } from "./extent";
import type { History } from "./history";
import { cellAt, type MapDraft, withEdges } from "./map-draft";
import { flooded, thickLine } from "./shapes";
import type { EditorToolbox } from "./toolbox";

interface Stroke {
  before: MapDraft;
  after: MapDraft;
  from: HexSide;
  to: HexSide;
  /** Going over a hex again in one stroke does not raise it again. */
  covered: Set<string>;
  walls: WallStroke | null;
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
    if (this.toolbox.onClick) return false;
    if (tool.value === "walls") return isDragged(edge.value);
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
    this.begin(sideAt(at), at.point);
    return true;
  }

  drag(at: PointerTarget): void {
    this.cursor.value = at.touch ? null : sideAt(at);
    this.extend(sideAt(at), at.point);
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

  begin(place: HexSide, point?: Point): void {
    const [draft, { tool, edge, room }] = [this.history.draft.value, this.toolbox];
    const walls =
      tool.value === "walls" ? new WallStroke(draft.board, edge.value, room.value, place, point) : null;
    const stroke = { before: draft, after: draft, from: place, to: place, covered: new Set<string>(), walls };
    this.show(stroke, place);
  }

  extend(to: HexSide, point?: Point): void {
    const stroke = this.stroke.value;
    if (!stroke) return;
    stroke.walls?.extend(point ?? middleOfSide(to, stroke.before.board.orientation));
    this.show(stroke, to);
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

  private show(stroke: Stroke, to: HexSide): void {
    const { edge, edgeDetails } = this.toolbox;
    const after = stroke.walls
      ? withEdges(stroke.before, stroke.walls.sides, edge.value, {
          ...edgeDetails.value,
          ...doorDetails(edge.value, this.toolbox.door.value),
        })
      : this.painted(stroke, to.at);
    this.stroke.value = { ...stroke, after, to };
  }
}

/** The rectangle between two hexes, as far as the map goes. */
function boxOn({ board }: MapDraft, from: Hex, to: Hex): Hex[] {
  const [box, map] = [extentRound([from, to], board.orientation), extentOf(board)];
  const [left, top] = [Math.max(box.left, map.left), Math.max(box.top, map.top)];
  const [right, bottom] = [Math.min(box.right, map.right), Math.min(box.bottom, map.bottom)];
  return hexesIn({ left, top, right, bottom }, board.orientation);
}
