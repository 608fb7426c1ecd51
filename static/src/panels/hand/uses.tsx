import type { HandTools, UnitView } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { Steps } from "./fields";

/** A unit's counters and the uses left of its limited abilities. */
export function Uses({ unit, tools }: { unit: UnitView; tools: HandTools }) {
  const { table } = useSeatState();
  const units = [unit.id];
  const setTo = (counter: string, field: HTMLInputElement) => {
    if (field.value && field.reportValidity())
      void table.send({ do: "set_counter", units, counter, amount: field.valueAsNumber, set: true });
  };
  return (
    <div>
      {unit.card.meters
        .filter((meter) => meter.counter)
        .map(({ label, value, maximum }) => (
          <div key={label} class="option">
            <span class="grow">{label}</span>
            <Steps
              name={label}
              canLower={value > 0}
              canRaise={value < maximum}
              onStep={(amount) => void table.send({ do: "set_counter", units, counter: label, amount })}
            >
              <input
                key={value}
                type="number"
                aria-label={label}
                min={0}
                max={maximum}
                defaultValue={value}
                onChange={(event) => setTo(label, event.currentTarget)}
              />
            </Steps>
          </div>
        ))}
      {tools.abilities.uses.map(({ ability, name, left, can_spend, can_give_back }) => (
        <div key={ability} class="option">
          <span class="grow">{name}</span>
          <Steps
            name={`uses of ${name}`}
            canLower={can_spend}
            canRaise={can_give_back}
            onStep={(step) => void table.send({ do: "set_uses", units, ability, spend: step < 0 })}
          >
            {left}
          </Steps>
        </div>
      ))}
    </div>
  );
}
