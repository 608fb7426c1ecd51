// The server's vocabulary of inputs, on the confirm card.
import { useId, useState } from "preact/hooks";
import type { Choice, ChoiceInput, Input } from "../net/generated";
import { useSeatState } from "../table/seat-state";
import { percent } from "../ui/format";
import { Diagram } from "../ui/readouts";
import { Stepper } from "../ui/stepper";

export function InputField({ input }: { input: Input }) {
  const { aiming } = useSeatState();
  const id = useId();
  // What was typed wins over the server's echo of it, which is a moment behind.
  const typed = aiming.options.value[input.field];
  const set = (value: unknown) => aiming.setOption(input.field, value);
  const label = (
    <>
      <label for={id}>{input.label}</label>
      {input.hint && <p class="note">{input.hint}</p>}
    </>
  );
  switch (input.input) {
    case "toggle":
      return (
        <div class="option">
          {label}
          <input
            id={id}
            type="checkbox"
            checked={typeof typed === "boolean" ? typed : input.value}
            onChange={(event) => set(event.currentTarget.checked)}
          />
        </div>
      );
    case "number":
      return (
        <div class="option">
          {label}
          <Stepper id={id} input={input} value={typeof typed === "number" ? typed : input.value} set={set} />
        </div>
      );
    case "text":
      return (
        <div class="option">
          {label}
          <input
            id={id}
            type="text"
            autocomplete="off"
            value={typeof typed === "string" ? typed : input.value}
            onInput={(event) => set(event.currentTarget.value)}
          />
        </div>
      );
    case "choice": {
      const value = typed === undefined ? input.value : String(typed);
      return (
        <>
          <div class="option">
            {label}
            <select id={id} value={value} onChange={(event) => set(event.currentTarget.value)}>
              {input.choices.map((choice) => (
                <option key={choice.id} value={choice.id}>
                  {choiceName(choice)}
                </option>
              ))}
            </select>
          </div>
          <ChoiceExtras input={input} value={value} set={set} />
        </>
      );
    }
  }
}

interface InputGroupProps {
  title: string;
  inputs: Input[];
  /** Whether one of them may be what lifts a refusal. */
  isWanted: boolean;
}

/** It unfolds by itself when it is wanted or one of its inputs is set, and then stays as the user leaves it. */
export function InputGroup({ title, inputs, isWanted }: InputGroupProps) {
  const { aiming } = useSeatState();
  const [unfolded, setUnfolded] = useState<boolean | null>(null);
  const open = unfolded ?? (isWanted || inputs.some(({ field }) => field in aiming.options.value));
  return (
    <details class="fold" open={open} onToggle={(event) => setUnfolded(event.currentTarget.open)}>
      <summary>{title}</summary>
      <div class="options">
        {inputs.map((input) => (
          <InputField key={input.field} input={input} />
        ))}
      </div>
    </details>
  );
}

function choiceName({ label, chance }: Choice): string {
  return chance === null ? label : `${label} (${percent(chance)})`;
}

function ChoiceExtras({ input, value, set }: { input: ChoiceInput; value: string; set(id: string): void }) {
  const hint = input.choices.find((choice) => choice.id === value)?.hint;
  const captions = new Map(
    input.choices.map(({ id, chance }) => [id, chance === null ? "" : percent(chance)]),
  );
  const pick = (id: string) => set(id === value && captions.has("") ? "" : id);
  return (
    <>
      {hint && <p class="note">{hint}</p>}
      <Diagram parts={input.diagram} picking={{ captions, picked: value, pick }} />
    </>
  );
}
