import type { LikelyDamage, UnitView } from "../net/generated";
import { amountText } from "../table/forecast";
import { percent } from "../ui/format";
import { healthTone } from "../ui/readouts";

/** The target's health bar, with the part that a hit would take marked on it where the reader may know that. */
export function DamageBar({ target, damage }: { target: UnitView; damage: LikelyDamage }) {
  const { amount, measure, share, down, other } = damage;
  const lost = Math.min(target.health, share ?? 0);
  const blow = measure.endsWith(" a hit") ? "" : " on a hit";
  return (
    <span class="likely-damage">
      <span class={`bar ${healthTone(target.health)}`}>
        <span style={{ width: `${(target.health - lost) * 100}%` }} />
        <span class="lost" style={{ width: `${lost * 100}%` }} />
      </span>
      {amount !== null && (
        <span class="note">
          About <b>{`${amountText(amount)} ${measure}`}</b>
          {blow}
          {share === null && ", before armour"}.
        </span>
      )}
      {down !== null && (
        <span class="note">
          <b class={down > 0 ? "toned tone-danger" : undefined}>{percent(down)}</b> to take it down
          {other && other.chance > 0 && `; ${percent(other.chance)} ${other.label}`}.
        </span>
      )}
      {share === null && <span class="note">You do not know how much it can take.</span>}
    </span>
  );
}
