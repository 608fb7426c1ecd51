import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props<Owner> {
  owner: Owner;
  /** The element that the panels leave uncovered. */
  clearing: RefObject<HTMLElement | null>;
  /** Sets the board up on the canvas, and returns what takes it down. */
  mount(owner: Owner, canvas: HTMLCanvasElement, clearing: HTMLElement): () => void;
}

export function BoardCanvas<Owner>({ owner, clearing, mount }: Props<Owner>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (canvas.current && clearing.current) return mount(owner, canvas.current, clearing.current);
  }, [owner, clearing, mount]);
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
