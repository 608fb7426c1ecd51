import { Lock } from "lucide";
import { useMemo } from "preact/hooks";
import type { LogLine, Roll } from "../net/generated";
import { AttackDice } from "./attack-dice";
import { titled } from "./format";
import { SvgIcon } from "./icon";
import { Breakdown, Stats, sideStyle } from "./readouts";

export type ShownLine = LogLine & { isUndone?: boolean };

export function Sentence({ line }: { line: ShownLine }) {
  return (
    <span class={line.isUndone ? "sentence undone" : "sentence"}>
      {line.roll && <AttackDice roll={line.roll} />}
      <span>
        {line.isUndone && <span class="badge tone-neutral">Undone</span>}
        {line.private && (
          <span class="badge tone-info">
            <SvgIcon icon={Lock} />
            {line.recipient ? `To ${line.recipient}` : "Private"}
          </span>
        )}
        {line.speaker !== null && <b class="speaker">{line.speaker}</b>}
        {line.speaker !== null && " "}
        {line.spans.map(({ text, side }, index) =>
          side === null ? (
            text
          ) : (
            <b key={index} class="name" style={sideStyle(side)}>
              {text}
            </b>
          ),
        )}
      </span>
    </span>
  );
}

export function LogEntry({ line, reachable }: { line: LogLine; reachable: boolean }) {
  // This is memoised because a line never changes, and there are hundreds of them.
  return useMemo(() => {
    // A roll that someone typed is shown prominently. One that the rules made, such as initiative, is not.
    const typed = line.speaker !== null;
    const classes = `line ${line.kind === "roll" && !typed ? "routine" : line.kind} tone-${line.tone}`;
    if (!line.rolls.length && !line.modifiers.length && !line.details.length) {
      return (
        <p class={classes}>
          <Sentence line={line} />
        </p>
      );
    }
    return (
      <details
        class={classes}
        open={typed}
        onToggle={({ currentTarget: details }) => {
          if (details.open && details.contains(document.activeElement))
            details.scrollIntoView({ block: "nearest" });
        }}
      >
        <summary tabIndex={reachable ? 0 : -1}>
          <Sentence line={line} />
        </summary>
        {line.rolls.map((roll, index) => (
          <Dice key={index} roll={roll} />
        ))}
        <Breakdown modifiers={line.modifiers} />
        <Stats stats={line.details} classes="working" />
      </details>
    );
  }, [line, reachable]);
}

function Dice({ roll: { purpose, sides, faces } }: { roll: Roll }) {
  return (
    <p class="dice">
      <span class="grow">
        {titled(purpose)} {faces.length > 1 && faces.length}d{sides}
      </span>
      {faces.map((face, index) => (
        <b key={index} class="die">
          {face}
        </b>
      ))}
    </p>
  );
}
