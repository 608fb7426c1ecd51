import { Hourglass } from "lucide";
import { useState } from "preact/hooks";
import type { PromptView } from "../net/generated";
import { useSeatState } from "../table/seat-state";
import { percent } from "../ui/format";
import { SvgIcon } from "../ui/icon";
import { Portrait } from "../ui/readouts";

export function Prompt({ prompt }: { prompt: PromptView }) {
  const { table } = useSeatState();
  const [answered, setAnswered] = useState(false);
  const unit = table.unit(prompt.unit);
  if (!prompt.token || !table.commands(unit)) {
    return (
      <p class="panel waiting" role="status">
        <SvgIcon icon={Hourglass} />
        {prompt.token ? `Waiting for ${unit?.name}.` : prompt.text}
      </p>
    );
  }
  const mine = table.awaited.value === "prompt";
  const players = unit ? table.playersOf(unit).map((person) => person.name) : [];
  const answer = async (choice: string) => {
    setAnswered(true);
    if (!(await table.send({ do: "answer", choice, token: prompt.token }))) setAnswered(false);
  };
  return (
    <section class={mine ? "panel prompt mine" : "panel prompt"} aria-label="Prompt">
      <div class="panel-head" role="alert">
        {unit && <Portrait unit={unit} />}
        <div class="grow">
          <p class="note">
            {mine ? unit?.name : `Waiting for ${players.join(" or ")}. You can answer for them.`}
          </p>
          <h2>{prompt.text}</h2>
        </div>
      </div>
      <div class="answers">
        {prompt.choices.map(({ id, label, hint, chance }, index) => (
          <button
            key={id}
            type="button"
            class={mine && id === "yes" ? "primary" : undefined}
            data-choice={id}
            disabled={answered}
            onClick={() => void answer(id)}
          >
            {mine && index < 9 && (
              <span class="key" aria-hidden="true">
                {index + 1}
              </span>
            )}
            <span class="grow">
              {label}
              {hint && <small>{hint}</small>}
            </span>
            {chance !== null && <b>{percent(chance)}</b>}
          </button>
        ))}
      </div>
    </section>
  );
}
