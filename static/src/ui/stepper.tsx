import { Minus, Plus } from "lucide";
import type { NumberInput } from "../net/generated";
import { IconButton } from "./icon";

interface StepperProps {
  id: string;
  input: Pick<NumberInput, "label" | "minimum" | "maximum">;
  value: number;
  set(value: number): void;
}

export function Stepper({ id, input: { label, minimum, maximum }, value, set }: StepperProps) {
  const settle = (field: HTMLInputElement) => {
    const number = Math.max(minimum, Math.min(maximum, Math.round(field.valueAsNumber || 0)));
    field.value = String(number);
    set(number);
  };
  return (
    <span class="stepper" data-repeats>
      <IconButton
        icon={Minus}
        label={`Less: ${label}`}
        disabled={value <= minimum}
        onClick={() => set(value - 1)}
      />
      <input
        id={id}
        type="number"
        min={minimum}
        max={maximum}
        value={value}
        onFocus={(event) => event.currentTarget.select()}
        // On a phone, tapping a button need not end the typing.
        onInput={({ currentTarget: field }) =>
          field.value && field.validity.valid && set(field.valueAsNumber)
        }
        onChange={(event) => settle(event.currentTarget)}
      />
      <IconButton
        icon={Plus}
        label={`More: ${label}`}
        disabled={value >= maximum}
        onClick={() => set(value + 1)}
      />
    </span>
  );
}
