import { X } from "lucide";
import { useId } from "preact/hooks";
import type { Input, LogLine } from "../net/generated";
import { percent, signed } from "../ui/format";
import { IconButton } from "../ui/icon";
import { Sentence } from "../ui/log-line";
import { Stepper } from "../ui/stepper";
import type { Rolling } from "./rolling";

/** Stays at the foot of the sheet: the last roll's result, and what to add to the next one. */
export function RollBar({ rolling, inputs }: { rolling: Rolling; inputs: Input[] }) {
  const [lines, refused] = [rolling.result.value, rolling.refused.value];
  return (
    <section class="roll-bar" aria-label="Rolls">
      <div class="roll-outcome">
        <div class="grow" role="status">
          {refused !== null ? (
            <p class="error">{refused}</p>
          ) : (
            lines.map((line) => <Result key={line.id} line={line} />)
          )}
        </div>
        {refused !== null || lines.length > 0 ? (
          <IconButton icon={X} label="Put the result away" onClick={() => rolling.dismiss()} />
        ) : (
          <p class="note roll-hint">Click anything that shows a die to roll it.</p>
        )}
      </div>
      <RollPrompt rolling={rolling} />
      {inputs.length > 0 && (
        <div class="roll-options">
          <h3>Next roll</h3>
          {inputs.map((input) => (
            <RollOption key={input.field} rolling={rolling} input={input} />
          ))}
        </div>
      )}
    </section>
  );
}

function Result({ line }: { line: LogLine }) {
  const working = [
    ...line.modifiers.map(({ label, value }) => `${label} ${signed(value)}`),
    ...line.details.map(({ label, value }) => `${label}: ${value}`),
  ];
  return (
    <div class={`roll-result tone-${line.tone}`}>
      <Sentence line={line} />
      <p class="dice">
        {line.rolls.flatMap(({ sides, faces }, roll) =>
          faces.map((face, index) => (
            <b key={`${roll} ${index}`} class="die" title={`d${sides}`}>
              {face}
            </b>
          )),
        )}
        <span class="note">{working.join(" · ")}</span>
      </p>
    </div>
  );
}

/** An ability may offer to roll again, and no other roll can be made until that is answered. */
function RollPrompt({ rolling }: { rolling: Rolling }) {
  const { table } = rolling;
  const prompt = table.view.value?.prompt;
  if (!prompt) return null;
  const unit = table.unit(prompt.unit);
  const token = table.commands(unit) ? prompt.token : null;
  if (!token) return <p class="note">{prompt.token ? `Waiting for ${unit?.name}.` : prompt.text}</p>;
  const choices = prompt.choices.filter((choice) => choice.label);
  return (
    <div class="row" role="alert">
      <b class="roll-question">{prompt.text}</b>
      {choices.map((choice) => (
        <button
          key={choice.id}
          type="button"
          title={choice.hint}
          onClick={() => void rolling.answer(choice, token)}
        >
          {choice.label}
          {choice.chance !== null && ` (${percent(choice.chance)})`}
        </button>
      ))}
    </div>
  );
}

function RollOption({ rolling: { options }, input }: { rolling: Rolling; input: Input }) {
  const id = useId();
  const value = options.value[input.field] ?? input.value;
  const set = (next: unknown) => (options.value = { ...options.value, [input.field]: next });
  return (
    <div class={value === input.value ? "field" : "field is-set"} title={input.hint}>
      <label for={id}>{input.label}</label>
      {input.input === "number" && <Stepper id={id} input={input} value={Number(value)} set={set} />}
      {input.input === "choice" && (
        <select id={id} value={String(value)} onChange={(event) => set(event.currentTarget.value)}>
          {input.choices.map((choice) => (
            <option key={choice.id} value={choice.id}>
              {choice.label}
            </option>
          ))}
        </select>
      )}
      {input.input === "toggle" && (
        <input
          id={id}
          type="checkbox"
          checked={value === true}
          onChange={(event) => set(event.currentTarget.checked)}
        />
      )}
      {input.input === "text" && (
        <input
          id={id}
          type="text"
          value={String(value)}
          onInput={(event) => set(event.currentTarget.value)}
        />
      )}
    </div>
  );
}
