import { computed, effect, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Annotations } from "../annotations/annotations";
import type { Renderer } from "../board/renderer";
import { Aiming } from "../state/aiming";
import { Answering } from "../state/answering";
import { Favourites } from "../state/favourites";
import { HandTools } from "../state/hand-tools";
import { Layout } from "../state/layout";
import { Selection } from "../state/selection";
import type { Table } from "../state/table";
import { GmToolbox } from "../state/toolbox";
import { TurnEnding } from "../state/turn-ending";
import { UnitClipboard } from "../state/unit-clipboard";
import { MenuPointer } from "./menu-pointer";

/** All the state of one seat's page, with the effects that connect its parts. */
export class SeatState {
  readonly selection: Selection;
  readonly aiming: Aiming;
  readonly answering: Answering;
  readonly hand: HandTools;
  readonly favourites: Favourites;
  readonly toolbox: GmToolbox;
  readonly annotations: Annotations;
  readonly clipboard: UnitClipboard;
  readonly pointer: MenuPointer;
  readonly ending: TurnEnding;
  readonly layout = new Layout();
  /** What is typed in the message box, and in the search box. */
  readonly message = signal("");
  readonly search = signal("");
  readonly renderer = signal<Renderer | null>(null);

  constructor(readonly table: Table) {
    this.selection = new Selection(table);
    this.aiming = new Aiming(table, this.selection);
    this.answering = new Answering(table);
    this.hand = new HandTools(table, this.selection, this.aiming);
    this.favourites = new Favourites(this.selection);
    this.toolbox = new GmToolbox(table);
    this.annotations = new Annotations(table, this.aiming);
    this.clipboard = new UnitClipboard(table, this.selection);
    this.pointer = new MenuPointer(this);
    this.ending = new TurnEnding(table, this.selection, this.aiming);
    effect(() => {
      const annotating = (this.annotations.tool.value ?? "ping") !== "ping";
      this.aiming.suspended.value =
        annotating || this.toolbox.onMap.value || this.toolbox.tool.value === "autopilot";
    });
    this.aiming.resume = () => {
      this.toolbox.select("play");
      this.annotations.select(null);
    };
    this.toolbox.tool.subscribe(() => this.annotations.select(null));
    effect(() => {
      if (this.aiming.isChosen.value || this.aiming.pinned.value || table.awaited.value === "prompt") {
        this.layout.clear();
      }
    });
    effect(() => (this.toolbox.tool.value === "place" ? this.selection.hold() : undefined));
    this.pointer.pick = (at) => {
      const unit = table.unit(at.unit);
      if (!this.hand.draft.value || this.aiming.offer.value?.aim !== "none") return this.answering.point(at);
      if (unit) this.hand.toggleTarget(unit);
      return true;
    };
    const inspected = computed(() => this.selection.inspected.value?.id);
    inspected.subscribe((id) => id !== undefined && this.layout.open("unit"));
  }
}

export const SeatStateContext = createContext<SeatState | null>(null);

export function useSeatState(): SeatState {
  const state = useContext(SeatStateContext);
  if (!state) throw new Error("A panel was drawn outside the table.");
  return state;
}
