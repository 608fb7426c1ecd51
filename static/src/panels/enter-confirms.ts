import { useLayoutEffect, useState } from "preact/hooks";

const PRESSED = "button, a, summary, [role=button]";
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio])";

/**
 * While a card `waits`, Enter confirms it, wherever a click has left the focus. Only a button that was reached with Tab,
 * or a field outside the card, keeps Enter for itself. Returns whether Enter would confirm now, for the card to say.
 */
export function useEnterToConfirm(waits: boolean, confirm: () => void): boolean {
  const [isKept, setKept] = useState(false);
  useLayoutEffect(() => {
    if (!waits) return;
    let hasTabbed = false;
    const keeps = (target: unknown) =>
      target instanceof Element &&
      !target.matches(".confirm .primary") &&
      (target.closest("dialog[open], .popover") !== null ||
        (target.matches(TYPED_IN) ? !target.closest(".confirm") : hasTabbed && target.matches(PRESSED)));
    const look = () => setKept(keeps(document.activeElement));
    const press = (event: KeyboardEvent) => {
      hasTabbed ||= event.key === "Tab";
      const { target } = event;
      if (event.key !== "Enter" || event.isComposing || keeps(target)) return;
      event.preventDefault();
      event.stopPropagation();
      // A number that is still being typed is settled first.
      if (target instanceof HTMLInputElement && target.type === "number")
        target.dispatchEvent(new Event("change"));
      if (!event.repeat) confirm();
    };
    const point = () => {
      hasTabbed = false;
      look();
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("keydown", press, options);
    addEventListener("pointerdown", point, options);
    addEventListener("focusin", look, options);
    addEventListener("focusout", () => setKept(false), options);
    look();
    return () => listening.abort();
  }, [waits]);
  return !isKept;
}
