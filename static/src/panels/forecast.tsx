// What a move would lead to: under the pointer, and on the confirm card once the move is laid out.
import { Eye, EyeOff, Shield, ShieldHalf, ShieldOff } from "lucide";
import type { EnemyForecast, Forecast, Shot } from "../net/generated";
import { chanceText, chanceTone, coverTone, sightText } from "../table/forecast";
import { useSeatState } from "../table/seat-state";
import { SvgIcon } from "../ui/icon";
import { Portrait } from "../ui/readouts";

const MOST_ROWS_UNDER_POINTER = 5;
const SHIELDS = [ShieldOff, ShieldHalf, Shield];

/** It lets clicks through, so that it never gets in the way of a move. */
export function HoverForecast() {
  const { aiming } = useSeatState();
  const forecast = aiming.forecast.reply.value;
  if (!forecast?.enemies.length || aiming.pinned.value) return null;
  // Those that can be attacked must not be the ones that are cut off.
  const enemies = [...forecast.enemies].sort((a, b) => Number(!a.shots.length) - Number(!b.shots.length));
  const more = enemies.length - MOST_ROWS_UNDER_POINTER;
  return (
    <section class="panel forecast hovering" aria-label="From there">
      <Summary forecast={forecast} />
      <ul>
        {enemies.slice(0, MOST_ROWS_UNDER_POINTER).map((enemy) => (
          <li key={enemy.unit} class="forecast-row">
            <Enemy enemy={enemy} />
            {enemy.shots[0] && <ShotWords shot={enemy.shots[0]} />}
          </li>
        ))}
      </ul>
      <p class="note">
        {more > 0 && `And ${more} more. `}
        {enemies[0]?.shots.length
          ? aiming.laysOut.value
            ? "Click to lay this move out."
            : "Ctrl-click to add an attack."
          : ""}
      </p>
    </section>
  );
}

/** Each attack is a button that adds it to the move. */
export function PinnedForecast({ forecast }: { forecast: Forecast }) {
  const { aiming, table } = useSeatState();
  return (
    <div class="forecast">
      <Summary forecast={forecast} />
      <ul>
        {forecast.enemies.map((enemy) => (
          <li key={enemy.unit} class="forecast-row">
            <Enemy enemy={enemy} />
            {enemy.shots[0] && (
              <button
                type="button"
                class="shot"
                title={`Move, then attack ${table.unit(enemy.unit)?.name}`}
                onClick={() => aiming.attackAfterMove(enemy.unit)}
              >
                <span class="visually-hidden">Move, then attack {table.unit(enemy.unit)?.name}:</span>
                <ShotWords shot={enemy.shots[0]} />
              </button>
            )}
          </li>
        ))}
      </ul>
      {forecast.enemies.some(({ shots }) => shots.length) && (
        <p class="note">Pick a target or a weapon to attack after the move, or confirm the move alone.</p>
      )}
    </div>
  );
}

export function forecastSummary({ enemies, cannot_attack, left_out }: Forecast): string {
  const count = (wanted: (enemy: EnemyForecast) => unknown) => enemies.filter(wanted).length;
  const [targets, seen, maybe] = [
    count(({ shots }) => shots.length),
    count(({ sight }) => sight === "yes"),
    count(({ sight }) => sight === "maybe"),
  ];
  return [
    targets
      ? `${targets} ${targets === 1 ? "target" : "targets"}`
      : cannot_attack
        ? "No attack left"
        : "No target",
    seen > 0 && `seen by ${seen}`,
    maybe > 0 && `perhaps ${seen ? `${maybe} more` : `seen by ${maybe}`}`,
    !seen && !maybe && "out of sight",
    left_out > 0 && `${left_out} further off not counted`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function Summary({ forecast }: { forecast: Forecast }) {
  return (
    <>
      <h3>From there</h3>
      <p class="note forecast-summary" title={forecast.cannot_attack ?? undefined}>
        {forecastSummary(forecast)}
      </p>
    </>
  );
}

function Enemy({ enemy }: { enemy: EnemyForecast }) {
  const unit = useSeatState().table.unit(enemy.unit);
  const icon = enemy.sight === "maybe" ? Eye : enemy.cover ? SHIELDS[enemy.cover.level] : EyeOff;
  return (
    <>
      {unit && <Portrait unit={unit} />}
      <span class="grow">
        <b>{unit?.name}</b>
        <span class={`exposure toned tone-${coverTone(enemy)}`}>
          <SvgIcon icon={icon ?? Shield} />
          {sightText(enemy)}
        </span>
      </span>
    </>
  );
}

function ShotWords({ shot }: { shot: Shot }) {
  return (
    <span class="shot-words">
      <b class={`toned tone-${chanceTone(shot.chance)}`}>{chanceText(shot.chance)}</b>
      <span class="note">{shot.catches_ally ? "Hits an ally too" : shot.label}</span>
    </span>
  );
}
