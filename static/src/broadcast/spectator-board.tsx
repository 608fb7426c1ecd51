import { effect, type ReadonlySignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { createRenderer } from "../board";
import { contentsOf } from "../board/contents";
import { watchInsets } from "../board/insets";
import type { Gestures, Renderer } from "../board/renderer";
import type { Cue, Hex, Pinged, View } from "../net/generated";
import { attachEffects } from "../ui/effects";
import { lightTheme } from "../ui/preferences";
import { SpectatorCamera } from "./spectator-camera";

/** A fight to draw, live or recorded. It calls `onCues` before its view changes. */
export interface ViewSource {
  readonly view: ReadonlySignal<View | null>;
  onCues(cues: Cue[], pace?: number): void;
}

interface SpectatorBoardProps {
  source: ViewSource;
  /** The element that the panels leave uncovered. */
  uncovered: RefObject<HTMLElement | null>;
  closeUps?: boolean;
  /** The camera goes to a ping with which the GM gathers everyone. */
  pings?: ReadonlySignal<Pinged | null>;
  gestures?: Gestures;
  /** If this returns a function, that function is called when the board is unmounted. */
  onRenderer?(renderer: Renderer): unknown;
}

/** The same board as at the table, for a viewer who only watches. */
export function SpectatorBoard({
  source,
  uncovered,
  closeUps = false,
  pings,
  gestures = {},
  onRenderer,
}: SpectatorBoardProps) {
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const [canvas, open] = [element.current, uncovered.current];
    if (!canvas || !open) return;
    const renderer = createRenderer(canvas, gestures);
    const camera = new SpectatorCamera(renderer, closeUps);
    source.onCues = (cues, pace) => {
      renderer.play(cues, pace);
      camera.noteCues(cues);
      // A miss may leave the view as it was.
      queueMicrotask(() => source.view.value && camera.show(source.view.value));
    };
    const observer = watchInsets(canvas, open, (insets, { width, height }) =>
      camera.resize(width, height, insets),
    );
    const stops = [
      effect(() => {
        const view = source.view.value;
        if (!view) return;
        renderer.show(contentsOf(view));
        camera.show(view);
      }),
      attachEffects(renderer, source.view),
      pings?.subscribe((ping) => ping?.gathers && camera.gather(ping.at)),
      lightTheme.subscribe(() => queueMicrotask(() => renderer.restyle())),
    ];
    const leave = onRenderer?.(renderer);
    // Browser tests read from here where to click, as they do on the table page.
    const pointOf = (at: Hex) => renderer.pointOf(at);
    Object.assign(canvas, {
      hexfront: { pointOf, view: () => source.view.value, settled: () => camera.hasFramed },
    });
    return () => {
      for (const stop of stops) stop?.();
      if (typeof leave === "function") leave();
      observer.disconnect();
      renderer.destroy();
    };
  }, [source]);
  return <canvas ref={element} class="map" role="img" aria-label="Map" />;
}
