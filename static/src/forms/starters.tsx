import type { ReadyMade } from "../net/generated";

interface StartersProps {
  starters: ReadyMade[];
  picked: ReadyMade | null;
  pick(starter: ReadyMade): void;
}

/** The first step of making a character. */
export function Starters({ starters, picked, pick }: StartersProps) {
  return (
    <fieldset class="box starters">
      <legend class="visually-hidden">Start from</legend>
      <p>Choose one to start from, give it a name, and save. You can change anything, now or later.</p>
      <div>
        {starters.map((each) => (
          <button key={each.name} type="button" aria-pressed={each === picked} onClick={() => pick(each)}>
            <b>{each.name}</b>
            <span class="note">{each.summary}</span>
          </button>
        ))}
      </div>
    </fieldset>
  );
}
