import { effect } from "@preact/signals";
import { LocateFixed, Maximize, ZoomIn, ZoomOut } from "lucide";
import type { RefObject } from "preact";
import { showPings } from "../annotations/highlights";
import { createRenderer } from "../board";
import { contentsOf } from "../board/contents";
import { cellsOf, hexKey, sameHex } from "../board/hexes";
import { watchInsets } from "../board/insets";
import { describePiece, pieceIn, piecesAt } from "../board/scenery";
import { countersOf } from "../board/tokens";
import type { Hex, View } from "../net/generated";
import { zoneName } from "../state/zones";
import { highlightsOf, overlaysOf } from "../table/highlights";
import { Keys } from "../table/keys";
import { SeatCamera } from "../table/seat-camera";
import { type SeatState, useSeatState } from "../table/seat-state";
import { BoardCanvas } from "../ui/board-canvas";
import { attachEffects } from "../ui/effects";
import { percent, titled } from "../ui/format";
import { IconButton, SvgIcon } from "../ui/icon";
import { Legend, lastingOverlays } from "../ui/legend";
import { lightTheme } from "../ui/preferences";
import { sceneryWords } from "../ui/scenery-words";
import { forecastSummary } from "./forecast";

/** `uncovered` is the element that marks the part of the map that no panel covers. */
export function MapCanvas({ uncovered }: { uncovered: RefObject<HTMLElement | null> }) {
  return <BoardCanvas owner={useSeatState()} uncovered={uncovered} mount={mount} />;
}

function mount(state: SeatState, canvas: HTMLCanvasElement, uncovered: HTMLElement): () => void {
  const { table, aiming, selection, ending, pointer, toolbox } = state;
  const renderer = createRenderer(canvas, pointer);
  state.renderer.value = renderer;
  const camera = new SeatCamera(state, renderer, canvas);
  table.onCues = (cues) => {
    renderer.play(cues);
    camera.follow(cues);
  };

  const observer = watchInsets(canvas, uncovered, (insets, { width }) => camera.resize(width, insets));

  const keys = new Keys(state, canvas);
  const onKey = (event: KeyboardEvent) => keys.press(event);
  addEventListener("keydown", onKey);

  const stops = [
    effect(() => {
      if (table.view.value) renderer.show(contentsOf(table.view.value));
    }),
    effect(() => renderer.highlight(highlightsOf(state))),
    attachEffects(renderer, table.view),
    showPings(state.annotations.received, renderer),
    lightTheme.subscribe(() => queueMicrotask(() => renderer.restyle())),
    camera.start(),
  ];

  // A canvas has no elements to find, so browser tests read from here where to click.
  Object.assign(canvas, {
    hexfront: {
      pointOf: (at: Hex) => renderer.pointOf(at),
      view: () => table.view.value,
      highlights: () => highlightsOf(state),
      settled: () =>
        camera.hasFramed &&
        table.connection.status.value === "open" &&
        table.connection.unsent.value === 0 &&
        aiming.settled.value &&
        selection.inspection.fresh.value &&
        toolbox.suggestion.fresh.value &&
        toolbox.sheet.fresh.value &&
        state.hand.tools.fresh.value &&
        !ending.busy.value,
    },
  });

  return () => {
    for (const stop of stops) stop();
    removeEventListener("keydown", onKey);
    observer.disconnect();
    renderer.destroy();
  };
}

export function ZoomButtons() {
  const { renderer } = useSeatState();
  return (
    <div class="zoom panel">
      <IconButton icon={ZoomIn} label="Zoom in" onClick={() => renderer.value?.zoomBy(1.25)} />
      <IconButton icon={ZoomOut} label="Zoom out" onClick={() => renderer.value?.zoomBy(0.8)} />
      <IconButton icon={Maximize} label="Show the whole map" onClick={() => renderer.value?.fit()} />
    </div>
  );
}

/** Gives the camera back, once the user has taken it. */
export function FollowButton() {
  const { layout, annotations } = useSeatState();
  if (layout.following.value || annotations.isPreparing) return null;
  const follow = () => {
    layout.following.value = true;
    document.querySelector<HTMLElement>("canvas.map")?.focus();
  };
  return (
    <button type="button" class="panel follow" title="C" onClick={follow}>
      <SvgIcon icon={LocateFixed} />
      {layout.phone.value ? "Follow" : "Follow the action"}
    </button>
  );
}

export function MapLegend({ view }: { view: View }) {
  const state = useSeatState();
  return (
    <Legend overlays={[...overlaysOf(state), ...lastingOverlays(view)]} folded={state.layout.phone.value} />
  );
}

/** What is under the pointer or the cursor, in words. A screen reader hears the plan there too. */
export function HexReadout() {
  const { table, pointer, aiming } = useSeatState();
  const [at, board] = [pointer.at.value, table.view.value?.board];
  const cell = at && board && cellsOf(board).get(hexKey(at.hex));
  const handling = at && pointer.handlingAt(at)?.offer;
  const unit = table.unit(at?.unit);
  const ground = cell && [
    unit?.name,
    ...(unit ? countersOf(unit) : []).map(({ label, value }) => `${label} ${value}`),
    titled(cell.hazard || (cell.terrain ?? "clear")),
    !pieceIn(board, at.hex) && cell.material,
    ...new Set(piecesAt(board, at.hex, at.side).map(describePiece)),
    cell.elevation && `level ${cell.elevation}`,
    cell.terrain === "building" && `${cell.height ?? 2} high`,
    ...(table.view.value?.zones ?? [])
      .filter((zone) => zone.hexes.some((hex) => sameHex(hex, at.hex)))
      .map((zone) => zoneName(zone)),
    ...(table.view.value?.areas ?? [])
      .filter((area) => area.hexes.some((hex) => hexKey(hex) === hexKey(at.hex)))
      .map((area) => area.label),
    ...(table.view.value?.items ?? [])
      .filter((item) => hexKey(item.at) === hexKey(at.hex))
      .map((item) => item.name),
    ...sceneryWords(board, at.hex, at.part === "side" ? at.side : null),
    handling && `Click: ${handling.label}`,
  ];
  const plan = aiming.plan.fresh.value ? aiming.plan.reply.value : null;
  const spoken = plan && [
    plan.refused,
    plan.cost !== null && `takes ${plan.cost} movement`,
    aiming.forecast.reply.value && forecastSummary(aiming.forecast.reply.value),
    plan.provokes.length > 0 && "provokes",
    ...plan.attacks.map(({ chance }) => chance !== null && `${percent(chance)} to hit`),
  ];
  return (
    <p class={ground ? "readout" : "visually-hidden"} aria-live="polite" aria-atomic="true">
      {ground?.filter(Boolean).join(" · ")}
      <span class="visually-hidden">{spoken?.filter(Boolean).join(", ")}</span>
    </p>
  );
}
