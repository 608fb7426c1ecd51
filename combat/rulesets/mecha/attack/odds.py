"""The opposed roll, and M9: how its margin becomes hits."""

from functools import lru_cache
from typing import Literal, NamedTuple

from combat.dice.odds import average, chances
from combat.engine.checks import Modifier, Odds, Share
from combat.engine.scene import Scene
from combat.rulesets.mecha.attack.modifiers import attack_modifiers, defence_modifiers
from combat.rulesets.mecha.attack.targeting import Shot
from combat.rulesets.mecha.checks import DIE, die_plus, total
from combat.rulesets.mecha.conditions import immobilized_by
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, counted

# Past this many rows, the chances of the higher numbers of hits are shown as one.
_MOST_ROWS = 10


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


class Contest(NamedTuple):
    """One shot's two sides before the dice. Preview and roll both come from it."""

    shot: Shot
    attack: tuple[Modifier, ...]
    defence: tuple[Modifier, ...]
    defender_rolls: bool
    scoring: Scoring

    def odds(self) -> Odds:
        shot, defence = self.shot, total(self.defence)
        spread = _spread(self.scoring, total(self.attack) - defence, self.defender_rolls)
        damage = shot.weapon.damage_text + (" a hit" if shot.burst > 1 else "")
        return Odds(
            attacker=shot.attacker.id,
            target=shot.target.id,
            weapon=shot.weapon.name,
            modifiers=self.attack,
            chance=min(1.0, round(sum(spread[1:]), 9)),
            roll=die_plus(total(self.attack)),
            against=die_plus(defence) if self.defender_rolls else f"a flat {defence}",
            damage=damage,
            spread=_shares(spread) if shot.burst > 1 else (),
            harm=_harm(shot, sum(hits * chance for hits, chance in enumerate(spread))),
            origin=None if shot.attacker.at in shot.origin.hexes else shot.origin.hexes[0],
        )


def contest_of(
    scene: Scene[Sheet], shot: Shot, by_hand: Modifier | None, force: Literal["hit", "miss"] | None
) -> Contest:
    rules = scene.rules(HouseRules)
    counts_tie = shot.weapon.fire == "single" or rules.bursts_hit_on_a_tie
    return Contest(
        shot,
        attack=(*attack_modifiers(scene, shot), *([by_hand] if by_hand else [])),
        defence=tuple(defence_modifiers(shot.target.sheet)),
        defender_rolls=rules.immobilized_roll_defence or immobilized_by(shot.target) is None,
        scoring=Scoring(shot.burst, rules.ties_hit, counts_tie, force),
    )


@lru_cache(maxsize=1024)
def _spread(scoring: Scoring, edge: int, defender_rolls: bool) -> tuple[float, ...]:
    """The chance of each number of hits, from none."""
    spread = [0.0] * (scoring.burst + 1)
    for margin, chance in chances(f"{DIE} - {DIE}" if defender_rolls else DIE).items():
        spread[scoring.hits(margin + edge)] += chance
    return tuple(spread)


def _shares(spread: tuple[float, ...]) -> tuple[Share, ...]:
    shares = [Share(counted(hits, "hit") if hits else "Miss", chance) for hits, chance in enumerate(spread)]
    if len(shares) > _MOST_ROWS + 1:
        shares[_MOST_ROWS:] = [Share(f"{_MOST_ROWS}+ hits", sum(spread[_MOST_ROWS:]))]
    return tuple(shares)


def _harm(shot: Shot, hits: float) -> float:
    """Roughly: a hit that is not called on the torso does about a third as much towards a kill."""
    sheet, damage = shot.target.sheet, shot.weapon.damage
    each = average(damage) * (1 if isinstance(damage, str) else HITS_IN_A_KILL)
    if not sheet.is_person:
        # Dice seldom come to twice their average, so less than half a Kill is taken for none.
        each = each / HITS_IN_A_KILL if 2 * each >= HITS_IN_A_KILL else 0
    torso = sheet.locations["torso"]
    # Wearing armour down is worth something even when nothing gets through.
    through = max(each - torso.armor / (2 if shot.weapon.ap else 1), min(each, 1) / 2)
    on_torso = shot.called is not None and shot.called.kind == "torso"
    return min(1.0, hits * through / max(1, torso.kills) / (1 if on_torso else 3))
