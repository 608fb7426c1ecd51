import { Hourglass } from "lucide";
import type { PromptView } from "../net/generated";
import { useSeatState } from "../table/seat-state";
import { percent, waitingFor } from "../ui/format";
import { SvgIcon } from "../ui/icon";
import { Portrait } from "../ui/readouts";

const FEW = 3;

export function Prompt({ prompt }: { prompt: PromptView }) {
  const { table, answering, layout } = useSeatState();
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
  const [buttons, pointed, busy] = [answering.buttons.value, answering.pointed.value, answering.busy.value];
  return (
    <section class={mine ? "panel prompt mine" : "panel prompt"} aria-label="Prompt">
      <div class="panel-head" role="alert">
        {unit && <Portrait unit={unit} />}
        <div class="grow">
          <p class="note">{mine ? unit?.name : waitingFor(players)}</p>
          <h2>{prompt.text}</h2>
        </div>
      </div>
      {answering.hexes.value.length > 0 && (
        <p class="note">
          {layout.touch ? "Tap" : "Click"} {pointed ? "it again to choose it" : "a marked hex on the map"}.
        </p>
      )}
      <div class={buttons.length > FEW ? "answers many" : "answers"} hidden={!buttons.length}>
        {buttons.map((choice, index) => (
          <button
            key={choice.id}
            type="button"
            class={mine && choice.id === "yes" ? "primary" : undefined}
            data-choice={choice.id}
            disabled={busy}
            onClick={() => void answering.answer(choice)}
          >
            {mine && index < 9 && (
              <span class="key" aria-hidden="true">
                {index + 1}
              </span>
            )}
            <span class="grow">
              {choice.label}
              {choice.hint && <small>{choice.hint}</small>}
            </span>
            {choice.chance !== null && <b>{percent(choice.chance)}</b>}
          </button>
        ))}
      </div>
      {prompt.can_remember && (
        <label class="check">
          <input
            type="checkbox"
            checked={answering.remember.value}
            onChange={(event) => (answering.remember.value = event.currentTarget.checked)}
          />
          Always answer this way
        </label>
      )}
    </section>
  );
}
