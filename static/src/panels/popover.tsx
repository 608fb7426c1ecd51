import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useSeatState } from "../table/seat-state";

/** Takes the focus when it opens, and closes on a click anywhere else. */
export function Popover({
  classes,
  label,
  children,
}: {
  classes: string;
  label: string;
  children: ComponentChildren;
}) {
  const { layout } = useSeatState();
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    element.current?.focus();
    const dismiss = ({ target }: PointerEvent) => {
      // The map closes it on a tap of its own, so that the same tap does not also move a unit.
      if (target instanceof Element && !target.closest(".popover, [aria-expanded=true], canvas")) {
        layout.popup.value = null;
      }
    };
    addEventListener("pointerdown", dismiss);
    return () => removeEventListener("pointerdown", dismiss);
  }, [layout]);
  return (
    <section ref={element} class={`popover panel ${classes}`} aria-label={label} tabIndex={-1}>
      {children}
    </section>
  );
}
