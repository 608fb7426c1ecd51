import { STATE_LOOKS } from "../board/looks";
import { sideColour } from "../board/sides";
import type { Losses, Recap, Score } from "../net/generated";
import { titled } from "../ui/format";
import { MissionSummary } from "../ui/mission";
import { Portrait, sideStyle } from "../ui/readouts";

const CHART = { width: 420, height: 170, left: 34, right: 14, top: 10, bottom: 22 };
const MOST_LABELS = 10;
const DASHES = ["none", "8 3", "2 3", "10 3 2 3"];

export function RecapView({ recap: { scores, losses, mission } }: { recap: Recap }) {
  const most = Math.max(1, ...scores.flatMap((score) => [score.dealt, score.taken]));
  return (
    <>
      {mission && <MissionSummary mission={mission} />}
      <div class="overview">
        <LossChart losses={losses} />
        <Superlatives scores={scores} />
      </div>
      <table class="scores">
        <thead>
          <tr>
            <th scope="col">Unit</th>
            <th scope="col">Hits</th>
            <th scope="col">Dealt</th>
            <th scope="col">Taken</th>
            <th scope="col">Luck</th>
          </tr>
        </thead>
        <tbody>
          {scores.map((score) => (
            <Row key={score.unit} score={score} most={most} />
          ))}
        </tbody>
      </table>
      <p class="note">
        Luck is a unit's hits less those that the odds promised. Undone actions do not count, nor does what
        this audience did not see.
      </p>
    </>
  );
}

function luckOf(luck: number): string {
  return `${luck < 0 ? "−" : luck > 0 ? "+" : ""}${Math.abs(luck).toFixed(1)}`;
}

function Row({ score, most }: { score: Score; most: number }) {
  const { luck, look } = score;
  const tone = luck === null || Math.abs(luck) < 0.5 ? "neutral" : luck > 0 ? "good" : "danger";
  return (
    <tr style={sideStyle(score.side)}>
      <th scope="row">
        {look && <Portrait unit={{ ...score, look }} />} <b class="name">{score.name}</b>{" "}
        {score.defeated && look?.state && (
          <span class="badge tone-danger">{STATE_LOOKS[look.state].label}</span>
        )}
      </th>
      <td>
        {score.attacks ? `${score.hits} of ${score.attacks}` : "–"}
        {score.criticals > 0 && <span class="note"> {score.criticals} critical</span>}
      </td>
      {[score.dealt, score.taken].map((amount, column) => (
        <td key={column}>
          <span class={column ? "amount taken" : "amount"}>
            <span>{amount}</span>
            <span style={{ width: `${(amount / most) * 100}%` }} />
          </span>
        </td>
      ))}
      <td class={`toned tone-${tone}`}>{luck === null ? "–" : luckOf(luck)}</td>
    </tr>
  );
}

function Superlatives({ scores }: { scores: Score[] }) {
  const superlatives: [string, (score: Score) => number, (score: Score) => string][] = [
    ["Hardest hitter", (score) => score.dealt, (score) => `${score.dealt} damage`],
    ["Took the most", (score) => score.taken, (score) => `${score.taken} damage`],
    ["Luckiest", (score) => score.luck ?? 0, (score) => `${luckOf(score.luck ?? 0)} hits`],
    ["Unluckiest", (score) => -(score.luck ?? 0), (score) => `${luckOf(score.luck ?? 0)} hits`],
  ];
  return (
    <dl class="superlatives">
      {superlatives.map(([title, measure, words]) => {
        const best = [...scores].sort((a, b) => measure(b) - measure(a))[0];
        return (
          best &&
          measure(best) > 0 && (
            <div key={title} style={sideStyle(best.side)}>
              <dt class="note">{title}</dt>
              <dd>
                <b class="name">{best.name}</b> <span class="faint">{words(best)}</span>
              </dd>
            </div>
          )
        );
      })}
    </dl>
  );
}

function LossChart({ losses }: { losses: Losses[] }) {
  const { width, height, left, right, top, bottom } = CHART;
  const rounds = losses[0]?.by_round.length ?? 1;
  const totalOf = ({ by_round }: Losses) => by_round.at(-1) ?? 0;
  const most = 2 * Math.ceil(Math.max(1, ...losses.map(totalOf)) / 2);
  const x = (round: number) => left + (round / rounds) * (width - left - right);
  const y = (amount: number) => height - bottom - (amount / most) * (height - top - bottom);
  const labelled = Array.from({ length: rounds }, (_, index) => index + 1).filter(
    (round) => round % Math.ceil(rounds / MOST_LABELS) === 0,
  );
  // Colour is never the only signal.
  const dashes = (index: number) => DASHES[index % DASHES.length];
  const words = losses.map((each) => `${titled(each.side)}: ${each.by_round.join(", ")}`).join(". ");
  return (
    <figure class="chart">
      <figcaption>
        <h3>Damage taken, by round</h3>
      </figcaption>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label={`Damage taken so far, by round. ${words}`}
      >
        {[0, most / 2, most].map((amount) => (
          <g key={amount}>
            <line x1={left} x2={width - right} y1={y(amount)} y2={y(amount)} />
            <text x={left - 6} y={y(amount) + 4} text-anchor="end">
              {amount}
            </text>
          </g>
        ))}
        {labelled.map((round) => (
          <text key={round} x={x(round)} y={height - 5} text-anchor="middle">
            {round}
          </text>
        ))}
        {losses.map(({ side, by_round }, index) => (
          <polyline
            key={side}
            points={[0, ...by_round].map((amount, round) => `${x(round)},${y(amount)}`).join(" ")}
            stroke={sideColour(side)}
            stroke-dasharray={dashes(index)}
          />
        ))}
      </svg>
      <ul class="row">
        {losses.map((each, index) => (
          <li key={each.side}>
            <svg viewBox="0 0 28 6" aria-hidden="true">
              <polyline points="0,3 28,3" stroke={sideColour(each.side)} stroke-dasharray={dashes(index)} />
            </svg>
            {titled(each.side)} <b>{totalOf(each)}</b>
          </li>
        ))}
      </ul>
    </figure>
  );
}
