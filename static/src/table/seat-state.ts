import { computed, effect, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Signs } from "../annotations/annotations";
import { SigningPointer } from "../annotations/pointer";
import type { Surface } from "../board/renderer";
import { Aiming } from "../state/aiming";
import { Layout } from "../state/layout";
import type { Pointer } from "../state/pointer";
import { Selection } from "../state/selection";
import type { Table } from "../state/table";
import { Toolbox } from "../state/toolbox";
import { TurnEnding } from "../state/turn-ending";

/** Everything that one seat's page holds, wired together. */
export class Controls {
  readonly selection: Selection;
  readonly aiming: Aiming;
  readonly toolbox: Toolbox;
  readonly signs: Signs;
  readonly pointer: Pointer;
  readonly ending: TurnEnding;
  readonly layout = new Layout();
  readonly surface = signal<Surface | null>(null);

  constructor(readonly table: Table) {
    this.selection = new Selection(table);
    this.aiming = new Aiming(table, this.selection);
    this.toolbox = new Toolbox(table);
    this.signs = new Signs(table, this.aiming);
    this.pointer = new SigningPointer(
      this.signs,
      table,
      this.selection,
      this.aiming,
      this.toolbox,
      this.layout,
    );
    this.ending = new TurnEnding(table, this.selection, this.aiming);
    effect(() => {
      const signing = (this.signs.tool.value ?? "ping") !== "ping";
      this.aiming.suspended.value =
        signing || this.toolbox.onMap.value || this.toolbox.tool.value === "autopilot";
    });
    this.aiming.resume = () => {
      this.toolbox.take("play");
      this.signs.take(null);
    };
    this.toolbox.tool.subscribe(() => this.signs.take(null));
    effect(() => {
      if (this.aiming.isChosen.value || this.aiming.pinned.value || table.awaited.value === "prompt") {
        this.layout.clear();
      }
    });
    effect(() => (this.toolbox.tool.value === "place" ? this.selection.hold() : undefined));
    this.pointer.onTap = () => this.surface.peek()?.skipAnimations();
    const inspected = computed(() => this.selection.inspected.value?.id);
    inspected.subscribe((id) => id !== undefined && this.layout.open("unit"));
  }
}

export const ControlsContext = createContext<Controls | null>(null);

export function useControls(): Controls {
  const controls = useContext(ControlsContext);
  if (!controls) throw new Error("A panel was drawn outside the table.");
  return controls;
}
