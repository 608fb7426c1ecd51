import type { Insets } from "./renderer";

/** Reports how much of the canvas the panels cover, whenever the element that they leave `uncovered` is resized. */
export function watchInsets(
  canvas: HTMLCanvasElement,
  uncovered: HTMLElement,
  onChange: (insets: Insets, size: DOMRect) => void,
): ResizeObserver {
  const observer = new ResizeObserver(() => {
    const [whole, open] = [canvas.getBoundingClientRect(), uncovered.getBoundingClientRect()];
    const insets = {
      top: open.top - whole.top,
      right: whole.right - open.right,
      bottom: whole.bottom - open.bottom,
      left: open.left - whole.left,
    };
    onChange(insets, whole);
  });
  observer.observe(uncovered);
  return observer;
}
