"""The opposed roll, how its margin becomes hits (M9), and the odds of each result."""

from functools import lru_cache
from typing import Literal, NamedTuple

from combat.dice.odds import average, chances
from combat.engine.checks import Modifier, Odds, Share
from combat.engine.scene import Scene
from combat.rulesets.mecha.attack.modifiers import attack_modifiers, defence_modifiers
from combat.rulesets.mecha.attack.targeting import AimedAttack
from combat.rulesets.mecha.checks import DIE, roll_text, total_of
from combat.rulesets.mecha.conditions import immobilized_by
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, counted

# Past this many rows, the chances of the higher numbers of hits are shown as one.
_MAX_ROWS = 10


class Scoring(NamedTuple):
    """How a margin becomes hits. With `counts_tie`, the first hit needs no point of margin."""

    burst: int
    ties_hit: bool
    counts_tie: bool
    force: Literal["hit", "miss"] | None

    def hits(self, margin: int) -> int:
        missed = margin < 0 or (margin == 0 and not self.ties_hit)
        scored = 0 if missed else min(self.burst, margin + self.counts_tie)
        return scored if self.force is None else max(1, scored) if self.force == "hit" else 0


class OpposedRoll(NamedTuple):
    """What each side adds to its die, for one weapon and one target. The preview and the roll both use it."""

    aimed: AimedAttack
    attack: tuple[Modifier, ...]
    defence: tuple[Modifier, ...]
    defender_rolls: bool
    scoring: Scoring

    def odds(self) -> Odds:
        aimed, defence = self.aimed, total_of(self.defence)
        spread = _hit_chances(self.scoring, total_of(self.attack) - defence, self.defender_rolls)
        damage = aimed.weapon.damage_text + (" a hit" if aimed.burst > 1 else "")
        return Odds(
            attacker=aimed.attacker.id,
            target=aimed.target.id,
            weapon=aimed.weapon.name,
            modifiers=self.attack,
            chance=min(1.0, round(sum(spread[1:]), 9)),
            roll=roll_text(total_of(self.attack)),
            against=roll_text(defence) if self.defender_rolls else f"a flat {defence}",
            damage=damage,
            spread=_shares(spread) if aimed.burst > 1 else (),
            harm=_share_of_health(aimed, sum(hits * chance for hits, chance in enumerate(spread))),
            origin=None if aimed.attacker.at in aimed.origin.hexes else aimed.origin.hexes[0],
        )


def opposed_roll(
    scene: Scene[Sheet], aimed: AimedAttack, by_hand: Modifier | None, force: Literal["hit", "miss"] | None
) -> OpposedRoll:
    rules = scene.rules(HouseRules)
    counts_tie = aimed.weapon.fire == "single" or rules.bursts_hit_on_a_tie
    return OpposedRoll(
        aimed,
        attack=(*attack_modifiers(scene, aimed), *([by_hand] if by_hand else [])),
        defence=tuple(defence_modifiers(aimed.target.sheet)),
        defender_rolls=rules.immobilized_roll_defence or immobilized_by(aimed.target) is None,
        scoring=Scoring(aimed.burst, rules.ties_hit, counts_tie, force),
    )


@lru_cache(maxsize=1024)
def _hit_chances(scoring: Scoring, net_bonus: int, defender_rolls: bool) -> tuple[float, ...]:
    """The chance of each number of hits, starting with none."""
    spread = [0.0] * (scoring.burst + 1)
    for margin, chance in chances(f"{DIE} - {DIE}" if defender_rolls else DIE).items():
        spread[scoring.hits(margin + net_bonus)] += chance
    return tuple(spread)


def _shares(spread: tuple[float, ...]) -> tuple[Share, ...]:
    shares = [Share(counted(hits, "hit") if hits else "Miss", chance) for hits, chance in enumerate(spread)]
    if len(shares) > _MAX_ROWS + 1:
        shares[_MAX_ROWS:] = [Share(f"{_MAX_ROWS}+ hits", sum(spread[_MAX_ROWS:]))]
    return tuple(shares)


def _share_of_health(aimed: AimedAttack, hits: float) -> float:
    """Estimate the share of the target's health taken. A hit not called on the torso counts for a third."""
    sheet, damage = aimed.target.sheet, aimed.weapon.damage
    each = average(damage) * (1 if isinstance(damage, str) else HITS_IN_A_KILL)
    if not sheet.is_person:
        # Dice seldom come to twice their average, so less than half a Kill is taken for none.
        each = each / HITS_IN_A_KILL if 2 * each >= HITS_IN_A_KILL else 0
    torso = sheet.locations["torso"]
    # Wearing armour down is worth something even when nothing gets through.
    through = max(each - torso.armor / (2 if aimed.weapon.ap else 1), min(each, 1) / 2)
    on_torso = aimed.called is not None and aimed.called.kind == "torso"
    return min(1.0, hits * through / max(1, torso.kills) / (1 if on_torso else 3))
