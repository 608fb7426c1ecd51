// Chances, cover and likely damage in words and tones, and how a move's forecast shows on the board.
import type { Highlights } from "../board/renderer";
import type { EnemyForecast, Forecast, LikelyDamage, Tone } from "../net/generated";
import type { Table } from "../state/table";
import { percent } from "../ui/format";

const MOST_LINES = 6;
const COVER_TONES: Tone[] = ["danger", "warn", "good"];

export function chanceTone(chance: number | null): Tone {
  if (chance === null) return "neutral";
  return chance >= 0.6 ? "good" : chance >= 0.3 ? "warn" : "danger";
}

/** Where defences are secret a target is still marked, though without its odds. */
export function chanceText(chance: number | null): string {
  return chance === null ? "?" : percent(chance);
}

export function coverTone({ cover }: EnemyForecast): Tone {
  return (cover && COVER_TONES[cover.level]) ?? "good";
}

export function sightText({ sight, cover }: EnemyForecast): string {
  if (!cover) return "Would not see you";
  return `${sight === "maybe" ? "May see you" : "Sees you"} · ${cover.label.toLowerCase()}`;
}

export function amountText(amount: number): string {
  return String(amount < 1 ? Math.round(amount * 10) / 10 : Math.round(amount));
}

/** Short enough for a token: "≈7 dmg · 40% down". */
export function damageTag({ amount, down }: LikelyDamage): string {
  const parts = [amount !== null && `≈${amountText(amount)} dmg`, down && `${percent(down)} down`];
  return parts.filter(Boolean).join(" · ");
}

/** The best chance on each target, and a line from each enemy that would see the unit, in the tone of its cover. */
export function highlightForecast(highlights: Required<Highlights>, table: Table, forecast: Forecast): void {
  let lines = 0;
  for (const enemy of forecast.enemies) {
    const [unit, shot] = [table.unit(enemy.unit), enemy.shots[0]];
    if (shot)
      highlights.tags.push({
        unit: enemy.unit,
        text: chanceText(shot.chance),
        tone: chanceTone(shot.chance),
      });
    if (!unit || !enemy.cover || lines++ >= MOST_LINES) continue;
    highlights.sightLines.push({
      from: unit.at,
      to: forecast.at,
      tone: coverTone(enemy),
      cover: enemy.cover.level,
      isSure: enemy.sight === "yes",
    });
  }
}
