// The editor's board, which shows the draft and the hexes that the selected tool would change.

import { computed, effect } from "@preact/signals";
import type { RefObject } from "preact";
import { createRenderer } from "../board";
import { withWallsShown } from "../board/contents";
import { within } from "../board/hexes";
import { watchInsets } from "../board/insets";
import type { Highlights } from "../board/renderer";
import type { Hex, Overlay, Zone } from "../net/generated";
import { BoardCanvas } from "../ui/board-canvas";
import { lightTheme } from "../ui/preferences";
import { type EditorState, useEditorState } from "./editor-state";
import { watchKeys } from "./keys";
import { boardHexes, withBoard } from "./map-draft";

/** `uncovered` is the element that marks the part of the map that no panel covers. */
export function EditorCanvas({ uncovered }: { uncovered: RefObject<HTMLElement | null> }) {
  return <BoardCanvas owner={useEditorState()} uncovered={uncovered} mount={mount} />;
}

function highlightsOf({ strokes, toolbox }: EditorState, conflicting: Hex[], ofMaterial: Hex[]): Highlights {
  const [cursor, tool] = [strokes.cursor.value, toolbox.tool.value];
  const overlay = (hexes: Hex[], tone: Overlay["tone"], style: Overlay["style"]): Overlay[] =>
    hexes.length ? [{ hexes, tone, style, label: "", mark: "" }] : [];
  const isWide =
    toolbox.paints && ["brush", "line"].includes(toolbox.shape.value) && toolbox.radius.value > 0;
  const isOnSides = tool === "walls" && !(toolbox.room.value && strokes.spans);
  return {
    cursor: cursor?.at,
    edges: isOnSides && cursor ? [cursor] : [],
    overlays: [
      ...overlay(ofMaterial, "info", "hatch"),
      ...overlay(conflicting, "danger", "hatch"),
      ...overlay(cursor && isWide ? within(cursor.at, toolbox.radius.value) : [], "accent", "outline"),
      ...overlay(toolbox.labelling.value ? [toolbox.labelling.value] : [], "accent", "fill"),
    ],
  };
}

function mount(editor: EditorState, canvas: HTMLCanvasElement, uncovered: HTMLElement): () => void {
  const renderer = createRenderer(canvas, editor.strokes);
  const lifetime = new AbortController();
  editor.renderer.value = renderer;
  watchKeys(editor, canvas, lifetime.signal);

  const observer = watchInsets(canvas, uncovered, (insets) => renderer.setInsets(insets));

  const conflicting = computed(
    () => editor.autosave.conflicts.value?.filter((conflict) => typeof conflict !== "string") ?? [],
  );
  // The board names a material only from close up.
  const ofMaterial = computed(() => {
    if (editor.toolbox.tool.value !== "material") return [];
    const wanted = editor.toolbox.material.value.trim();
    return boardHexes(editor.shown.value.board, ({ material }) =>
      wanted ? material === wanted : Boolean(material),
    );
  });
  const stops = [
    effect(() => {
      const { shown, pictureHidden } = editor;
      const { board, starts } = pictureHidden.value ? withBoard(shown.value, { picture: null }) : shown.value;
      const zones: Zone[] = [
        { kind: "deployment", hexes: starts[0], side: "players", id: "", label: "Players" },
        { kind: "deployment", hexes: starts[1], side: "enemies", id: "", label: "Opponents" },
      ];
      const empty = { visible: null, units: [], ghosts: [], items: [], active: null };
      const light = board.lighting === "lit" ? null : { lit: null, lamps: board.lights, carried: [] };
      renderer.show({
        ...empty,
        light,
        seesAll: true,
        board: withWallsShown(board),
        zones: zones.filter(({ hexes }) => hexes.length),
      });
    }),
    effect(() => renderer.highlight(highlightsOf(editor, conflicting.value, ofMaterial.value))),
    lightTheme.subscribe(() => queueMicrotask(() => renderer.restyle())),
  ];

  // A canvas has no elements to find, so browser tests read from here where to click.
  Object.assign(canvas, {
    hexfront: { pointOf: (at: Hex) => renderer.pointOf(at), draft: () => editor.shown.value },
  });

  return () => {
    for (const stop of stops) stop();
    lifetime.abort();
    observer.disconnect();
    renderer.destroy();
  };
}
