import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props<Owner> {
  owner: Owner;
  /** The element that the panels leave uncovered. */
  uncovered: RefObject<HTMLElement | null>;
  /** Sets up the renderer on the canvas, and returns a function that destroys it. */
  mount(owner: Owner, canvas: HTMLCanvasElement, uncovered: HTMLElement): () => void;
}

export function BoardCanvas<Owner>({ owner, uncovered, mount }: Props<Owner>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (canvas.current && uncovered.current) return mount(owner, canvas.current, uncovered.current);
  }, [owner, uncovered, mount]);
  return (
    // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: screen readers must pass it the arrow keys.
    <canvas
      ref={canvas}
      class="map"
      tabIndex={0}
      role="application"
      aria-label="Map. Press ? for the keys."
    />
  );
}
