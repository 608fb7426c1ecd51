"""One damage roll for every target of an attack, with one shared set of extra dice for its critical hits."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from combat.dice.notation import Expression, Term, parse
from combat.engine.fight import Fight
from combat.rulesets.lancer.damage.calculation import PHYSICAL, Amounts, halved
from combat.rulesets.lancer.sheet.fields import DamageType
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.weapons import Profile


class _Source(NamedTuple):
    """One type of the weapon's damage, or one bonus. `pools` holds the dice rolled for each term."""

    kind: DamageType
    expression: Expression
    bonus: tuple[str, ...]
    pools: list[list[int]]

    def total(self, critical: bool) -> int:
        total = self.expression.bonus
        for term, pool in zip(self.expression.terms, self.pools, strict=True):
            total += sum((sorted(pool, reverse=True) if critical else pool)[: abs(term.keep or term.number)])
        return total if self.bonus else max(0, total)


def main_type(profile: Profile) -> DamageType:
    """The first type that is not burn or heat, if there is one."""
    return min(profile.damage, key=lambda kind: (kind not in PHYSICAL, kind == "heat"), default="kinetic")


def bonus_type(profile: Profile) -> DamageType:
    """Bonus damage is never burn or heat."""
    return kind if (kind := main_type(profile)) in PHYSICAL else "energy"


class DamageRoll:
    """`bonuses` are those of each target that was hit, with their labels. One that several share is rolled once.

    `rerolls` counts the 1s that Overkill rolled again.
    """

    def __init__(self, profile: Profile, bonuses: Mapping[str, Sequence[tuple[str, str]]]) -> None:
        self.rerolls = 0
        self._profile = profile
        self._bonuses = bonuses
        shared = dict.fromkeys(bonus for some in bonuses.values() for bonus in some)
        parts = [(kind, parse(dice), ()) for kind, dice in profile.damage.items()]
        self._sources = [
            _Source(kind, dice, bonus, [[] for _ in dice.terms])
            for kind, dice, bonus in (
                *parts,
                *((bonus_type(profile), parse(each[1]), each) for each in shared),
            )
        ]

    @property
    def has_dice(self) -> bool:
        return any(source.pools for source in self._sources)

    def roll(self, fight: Fight[Sheet]) -> None:
        """Roll one set of dice: once for a hit, and again if any hit is critical."""
        for source in self._sources:
            purpose = "bonus_damage" if source.bonus else "damage"
            for term, pool in zip(source.expression.terms, source.pools, strict=True):
                for value in fight.roll(Expression((term,)), purpose).dice:
                    while value == 1 and self._profile.tags.overkill and term.sides > 1:
                        self.rerolls += 1
                        value = fight.roll(Expression((Term(1, term.sides),)), purpose).total
                    pool.append(value)

    def dealt(self, target: str, critical: bool, halve_bonus: bool) -> Amounts:
        amounts = {source.kind: source.total(critical) for source in self._sources if not source.bonus}
        if bonus := sum(
            source.total(critical) for source in self._sources if source.bonus in self._bonuses[target]
        ):
            kind = bonus_type(self._profile)
            amounts[kind] = max(0, amounts.get(kind, 0) + (halved(bonus) if halve_bonus else bonus))
        main = main_type(self._profile)
        counted = sum(amount for kind, amount in amounts.items() if kind != "heat" or kind == main)
        if (short := self._profile.tags.reliable - counted) > 0:
            amounts[main] = amounts.get(main, 0) + short
        return amounts
