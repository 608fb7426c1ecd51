import { useSignal } from "@preact/signals";
import { Minus, Plus } from "lucide";
import { useRef } from "preact/hooks";
import { IconButton } from "../ui/icon";
import { useLeaving } from "./changes";

// Quick clicks are sent as one change, so that the sheet's history has one line for them.
const PAUSE_MS = 500;

export function grouped(count: number): string {
  return count.toLocaleString("en");
}

/** What typing this adds to `now`: "+250" and "-40" are changes, and "1,200" is the new count. */
export function typedChange(text: string, now: number): number | null {
  const [, sign, digits] = text.trim().match(/^([+−-]?)\s*(\d{1,3}(?:[, ]\d{3}){1,3}|\d{1,12})$/) ?? [];
  if (digits === undefined) return null;
  const amount = Number(digits.replace(/\D/g, ""));
  return sign === "+" ? amount : sign ? -amount : amount - now;
}

interface CountProps {
  name: string;
  value: number;
  most?: number | null;
  add(by: number): Promise<unknown>;
  complain(text: string): void;
}

export function Count({ name, value, most, add, complain }: CountProps) {
  /** What the count will be once the server has caught up. */
  const expected = useSignal<number | null>(null);
  const typed = useSignal<string | null>(null);
  const work = useRef({ unsent: 0, sending: 0, timer: 0, width: 2 }).current;
  const shown = expected.value ?? value;

  const send = async () => {
    clearTimeout(work.timer);
    const by = work.unsent;
    work.unsent = 0;
    work.sending++;
    if (by) await add(by);
    if (!--work.sending && !work.unsent) expected.value = null;
  };
  const step = (by: number) => {
    expected.value = (expected.value ?? value) + by;
    work.unsent += by;
    clearTimeout(work.timer);
    work.timer = window.setTimeout(send, PAUSE_MS);
  };
  const settle = () => {
    if (typed.value === null) return;
    const by = typed.value.trim() ? typedChange(typed.value, shown) : 0;
    if (by === null) return complain(`${name}: type a whole number, or a change such as +250 or -40.`);
    typed.value = null;
    step(by);
    void send();
  };
  useLeaving(() => void send());
  const text = typed.value ?? grouped(shown);
  // It never narrows, which would move the button from under the pointer between two clicks.
  work.width = Math.max(work.width, text.length);
  return (
    <span class="count" data-repeats>
      <IconButton icon={Minus} label={`Less: ${name}`} disabled={shown <= 0} onClick={() => step(-1)} />
      <input
        type="text"
        autocomplete="off"
        enterKeyHint="done"
        aria-label={name}
        title="A number, or a change such as +250 or -40"
        style={{ width: `calc(${work.width}ch + 14px)` }}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => (typed.value = event.currentTarget.value)}
        onBlur={settle}
        onKeyDown={(event) => event.key === "Enter" && settle()}
      />
      {most != null && <span class="faint">/{most}</span>}
      <IconButton
        icon={Plus}
        label={`More: ${name}`}
        disabled={shown >= (most ?? Infinity)}
        onClick={() => step(1)}
      />
    </span>
  );
}
