// The board, showing the draft and what the tool in hand would touch.
import { computed, effect } from "@preact/signals";
import type { RefObject } from "preact";
import { createSurface } from "../board";
import { within } from "../board/hexes";
import type { Marks } from "../board/renderer";
import type { Hex, Overlay, Zone } from "../net/generated";
import { BoardCanvas } from "../ui/board-canvas";
import { lightTheme } from "../ui/preferences";
import { type Desk, useDesk } from "./editor-state";
import { watchKeys } from "./keys";
import { hexesOf, withBoard } from "./map-draft";

/** `clearing` is the element that the panels leave uncovered. */
export function EditorCanvas({ clearing }: { clearing: RefObject<HTMLElement | null> }) {
  return <BoardCanvas owner={useDesk()} clearing={clearing} mount={mount} />;
}

function marksOf({ strokes, toolbox }: Desk, clashing: Hex[], ofMaterial: Hex[]): Marks {
  const [cursor, tool] = [strokes.cursor.value, toolbox.tool.value];
  const overlay = (hexes: Hex[], tone: Overlay["tone"], style: Overlay["style"]): Overlay[] =>
    hexes.length ? [{ hexes, tone, style, label: "", mark: "" }] : [];
  const isWide =
    toolbox.paints && ["brush", "line"].includes(toolbox.shape.value) && toolbox.radius.value > 0;
  const isOnSides = tool === "walls" && !(toolbox.room.value && strokes.spans);
  return {
    cursor: cursor?.at,
    edge: isOnSides ? cursor : null,
    overlays: [
      ...overlay(ofMaterial, "info", "hatch"),
      ...overlay(clashing, "danger", "hatch"),
      ...overlay(cursor && isWide ? within(cursor.at, toolbox.radius.value) : [], "accent", "outline"),
      ...overlay(toolbox.labelling.value ? [toolbox.labelling.value] : [], "accent", "fill"),
    ],
  };
}

function mount(desk: Desk, canvas: HTMLCanvasElement, clearing: HTMLElement): () => void {
  const surface = createSurface(canvas, desk.strokes);
  const life = new AbortController();
  desk.surface.value = surface;
  watchKeys(desk, canvas, life.signal);

  const observer = new ResizeObserver(() => {
    const [whole, open] = [canvas.getBoundingClientRect(), clearing.getBoundingClientRect()];
    surface.setInsets({
      top: open.top - whole.top,
      right: whole.right - open.right,
      bottom: whole.bottom - open.bottom,
      left: open.left - whole.left,
    });
  });
  observer.observe(clearing);

  const clashing = computed(
    () => desk.autosave.clashes.value?.filter((clash) => typeof clash !== "string") ?? [],
  );
  // The board names a material only from close up.
  const ofMaterial = computed(() => {
    if (desk.toolbox.tool.value !== "material") return [];
    const wanted = desk.toolbox.material.value.trim();
    return hexesOf(desk.shown.value.board, ({ material }) =>
      wanted ? material === wanted : Boolean(material),
    );
  });
  const stops = [
    effect(() => {
      const { shown, pictureLifted } = desk;
      const { board, starts } = pictureLifted.value ? withBoard(shown.value, { picture: null }) : shown.value;
      const zones: Zone[] = [
        { kind: "deployment", hexes: starts[0], side: "players", label: "Players" },
        { kind: "deployment", hexes: starts[1], side: "enemies", label: "Opponents" },
      ];
      const empty = { visible: null, units: [], ghosts: [], items: [], active: null };
      surface.show({ ...empty, board, zones: zones.filter(({ hexes }) => hexes.length) });
    }),
    effect(() => surface.mark(marksOf(desk, clashing.value, ofMaterial.value))),
    lightTheme.subscribe(() => queueMicrotask(() => surface.restyle())),
  ];

  // A canvas has no elements to find, so browser tests read from here where to click.
  Object.assign(canvas, {
    hexfront: { pointOf: (at: Hex) => surface.pointOf(at), draft: () => desk.shown.value },
  });

  return () => {
    for (const stop of stops) stop();
    life.abort();
    observer.disconnect();
    surface.destroy();
  };
}
