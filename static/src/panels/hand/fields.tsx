// The fields that a unit's card and the confirm card of an ability share.
import { Minus, Plus } from "lucide";
import type { ComponentChildren } from "preact";
import { titled } from "../../ui/format";
import { IconButton } from "../../ui/icon";

export interface Harm {
  amount: string;
  kind: string | null;
}

interface HarmFieldsProps {
  kinds: string[];
  harm: Harm;
  onChange(changes: Partial<Harm>): void;
  focused: boolean;
  invalid?: boolean;
}

export function HarmFields({ kinds, harm, onChange, focused, invalid }: HarmFieldsProps) {
  return (
    <>
      <label class={kinds.length > 1 ? "field" : "field full"}>
        <span>Amount</span>
        <input
          type="text"
          placeholder="5, or 2d6+1"
          maxLength={80}
          ref={focused ? focusOnce : undefined}
          aria-invalid={invalid}
          value={harm.amount}
          onInput={(event) => onChange({ amount: event.currentTarget.value })}
        />
      </label>
      {kinds.length > 1 && (
        <label class="field">
          <span>Kind</span>
          <select
            value={harm.kind ?? kinds[0]}
            onChange={(event) => onChange({ kind: event.currentTarget.value })}
          >
            {kinds.map((each) => (
              <option key={each} value={each}>
                {titled(each)}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}

export function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
}

export function TurnsField({ turns, onChange }: { turns: number; onChange(turns: number): void }) {
  return (
    <label class="field">
      <span>Lasts</span>
      <select value={turns} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        <option value={0}>Until removed</option>
        {[1, 2, 3, 4, 5, 6, 8, 10].map((count) => (
          <option key={count} value={count}>
            {count} of its turns
          </option>
        ))}
      </select>
    </label>
  );
}

interface StepsProps {
  name: string;
  canLower: boolean;
  canRaise: boolean;
  onStep(step: 1 | -1): void;
  children: ComponentChildren;
}

/** A figure between a minus and a plus. */
export function Steps({ name, canLower, canRaise, onStep, children }: StepsProps) {
  return (
    <span class="steps-by-one" data-repeats>
      <IconButton icon={Minus} label={`Less: ${name}`} disabled={!canLower} onClick={() => onStep(-1)} />
      <span>{children}</span>
      <IconButton icon={Plus} label={`More: ${name}`} disabled={!canRaise} onClick={() => onStep(1)} />
    </span>
  );
}
