import { effect, type ReadonlySignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { createSurface } from "../board";
import { stageOf } from "../board/contents";
import type { Gestures, Surface } from "../board/renderer";
import type { Cue, Hex, View } from "../net/generated";
import { lightTheme } from "../ui/preferences";
import { Director } from "./spectator-camera";

/** A fight to draw, live or recorded. It calls `onCues` before its view changes. */
export interface Feed {
  readonly view: ReadonlySignal<View | null>;
  onCues(cues: Cue[], pace?: number): void;
}

interface ScreenProps {
  feed: Feed;
  /** The element that the panels leave uncovered. */
  clearing: RefObject<HTMLElement | null>;
  closeUps?: boolean;
  gestures?: Gestures;
  /** If it returns a function, that is called when the board goes. */
  onSurface?(surface: Surface): unknown;
}

/** The table's own board, for watching. */
export function Screen({ feed, clearing, closeUps = false, gestures = {}, onSurface }: ScreenProps) {
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const [canvas, open] = [element.current, clearing.current];
    if (!canvas || !open) return;
    const surface = createSurface(canvas, gestures);
    const director = new Director(surface, closeUps);
    feed.onCues = (cues, pace) => {
      surface.play(cues, pace);
      director.notice(cues);
      // A miss may leave the view as it was.
      queueMicrotask(() => feed.view.value && director.show(feed.view.value));
    };
    const observer = new ResizeObserver(() => {
      const [whole, part] = [canvas.getBoundingClientRect(), open.getBoundingClientRect()];
      director.resize(whole.width, whole.height, {
        top: part.top - whole.top,
        right: whole.right - part.right,
        bottom: whole.bottom - part.bottom,
        left: part.left - whole.left,
      });
    });
    observer.observe(open);
    const stops = [
      effect(() => {
        const view = feed.view.value;
        if (!view) return;
        surface.show(stageOf(view));
        director.show(view);
      }),
      lightTheme.subscribe(() => queueMicrotask(() => surface.restyle())),
    ];
    const leave = onSurface?.(surface);
    // As on the table page, for browser tests.
    const pointOf = (at: Hex) => surface.pointOf(at);
    Object.assign(canvas, {
      hexfront: { pointOf, view: () => feed.view.value, settled: () => director.opened },
    });
    return () => {
      for (const stop of stops) stop();
      if (typeof leave === "function") leave();
      observer.disconnect();
      surface.destroy();
    };
  }, [feed]);
  return <canvas ref={element} class="map" role="img" aria-label="Map" />;
}
