// Everything that the editor's panels share.
import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import type { Renderer } from "../board/renderer";
import type { HexSide } from "../board/wall-stroke";
import { Autosave } from "./autosave";
import { History } from "./history";
import { type EditorBoot, Server } from "./server";
import { Strokes } from "./strokes";
import { EditorToolbox } from "./toolbox";

export class EditorState {
  readonly server;
  readonly history;
  readonly autosave;
  readonly strokes: Strokes;
  readonly toolbox;
  readonly renderer = signal<Renderer | null>(null);
  /** A picture covers the terrain that has been painted, so the GM can hide it to check. */
  readonly pictureHidden = signal(false);
  readonly helpOpen = signal(false);
  /** The address of the picture that the grid is being lined up on. */
  readonly aligning = signal<string | null>(null);
  /** The draft with the stroke that is under way. */
  readonly shown = computed(() => this.strokes.stroke.value?.after ?? this.history.draft.value);

  readonly theme = computed(() => this.history.draft.value.board.theme);

  constructor(readonly boot: EditorBoot) {
    this.toolbox = new EditorToolbox(boot.hazards.ready_made);
    this.server = new Server(boot);
    this.history = new History(boot.version.draft);
    this.autosave = new Autosave(
      this.history,
      this.server,
      boot.version,
      () => this.strokes.stroke.value !== null,
    );
    this.strokes = new Strokes(this.history, this.toolbox);
  }
}

export const EditorStateContext = createContext<EditorState | null>(null);

export function useEditorState(): EditorState {
  const editor = useContext(EditorStateContext);
  if (!editor) throw new Error("The editor's panels need a DeskContext.");
  return editor;
}

/** While the calling panel is open, a click on the map, or Enter at the cursor, comes here. */
export function useMapClick(onClick: (place: HexSide) => void): void {
  const { toolbox } = useEditorState();
  useLayoutEffect(() => {
    toolbox.onClick = onClick;
    return () => {
      if (toolbox.onClick === onClick) toolbox.onClick = null;
    };
  });
}
