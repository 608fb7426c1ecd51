import { centreOf } from "./hexes";
import type { Gestures, Stage, Surface } from "./surface";

/** Draws nothing yet. */
export function createSurface(_canvas: HTMLCanvasElement, _gestures: Gestures): Surface {
  let stage: Stage | null = null;
  const idle = () => {};
  return {
    show(next) {
      stage = next;
    },
    pointOf: (at) => centreOf(at, stage?.board.orientation ?? "pointy"),
    mark: idle,
    play: idle,
    skipAnimations: idle,
    ping: idle,
    setInsets: idle,
    fit: idle,
    reveal: idle,
    zoomBy: idle,
    restyle: idle,
    destroy: idle,
  };
}
