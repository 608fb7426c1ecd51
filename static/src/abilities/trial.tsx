import { Check, TriangleAlert } from "lucide";
import type { Comparison, LogLine, Odds, TrialView } from "../net/generated";
import { percent, signed } from "../ui/format";
import { SvgIcon } from "../ui/icon";
import { LogEntry } from "../ui/log-line";

/** What came of trying an ability against a dummy. */
export function TrialResult({ trial }: { trial: TrialView }) {
  return (
    <>
      <p class={`warning tone-${trial.went_off ? "good" : "warn"}`} role="status">
        <SvgIcon icon={trial.went_off ? Check : TriangleAlert} />
        <span>
          <b>{trial.verdict}</b> {trial.setting}
        </span>
      </p>
      <Log lines={trial.log} />
      {trial.went_off && (
        <details class="fold">
          <summary>The same dice without it</summary>
          <Log lines={trial.log_without} />
        </details>
      )}
      {trial.odds.map((each) => (
        <OddsCompared key={each.title} comparison={each} />
      ))}
    </>
  );
}

function Log({ lines }: { lines: LogLine[] }) {
  return (
    <div>
      {lines
        .filter(({ kind }) => kind !== "round")
        .map((line) => (
          <LogEntry key={line.id} line={line} reachable />
        ))}
    </div>
  );
}

function reasonsOf(odds: Odds | null): string[] {
  return odds?.modifiers.map(({ label, value }) => (value ? `${label} ${signed(value)}` : label)) ?? [];
}

function OddsCompared({ comparison: { title, without, with_it, afterwards } }: { comparison: Comparison }) {
  const common = reasonsOf(without).filter((each) => reasonsOf(with_it).includes(each));
  const rows: Record<string, (odds: Odds) => string> = {
    "To hit": ({ chance }) => (chance === null ? "" : percent(chance)),
    Damage: ({ damage }) => damage,
    Reasons: (odds) =>
      reasonsOf(odds)
        .filter((each) => !common.includes(each))
        .join(", "),
  };
  return (
    <table class="compared">
      <caption>{title}</caption>
      <thead>
        <tr>
          <td />
          <th scope="col">Without it</th>
          <th scope="col">{afterwards ? "After it" : "With it"}</th>
        </tr>
      </thead>
      <tbody>
        {Object.entries(rows).map(([label, read]) => {
          const [before, after] = [without, with_it].map((odds) => (odds ? read(odds) : ""));
          return (
            (before || after) && (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>{before || "–"}</td>
                <td class={before === after ? undefined : "changed"}>{after || "–"}</td>
              </tr>
            )
          );
        })}
      </tbody>
    </table>
  );
}
