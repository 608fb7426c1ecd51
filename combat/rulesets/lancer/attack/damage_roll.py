"""One damage roll for every target of an attack, with one shared set of extra dice for its critical hits."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from combat.abilities.queries.standing import Standing
from combat.dice.notation import Expression, Term, parse
from combat.engine.fight import Fight
from combat.rulesets.lancer.attack.changes import Addition, in_place_of, summed
from combat.rulesets.lancer.damage.calculation import PHYSICAL, Amounts, halved
from combat.rulesets.lancer.sheet.fields import DamageType
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.weapons import Profile, Tags


class Hit(NamedTuple):
    """What abilities have made of the hit on one target. `instead` replaces the weapon's own damage."""

    tags: Tags
    added: Sequence[Addition]
    is_highest: bool = False
    is_average: bool = False
    instead: int | None = None
    overkill_adds: bool = False


class _Source(NamedTuple):
    """One type of the weapon's damage, or one addition. `pools` holds the dice rolled for each term."""

    kind: DamageType
    expression: Expression
    addition: Addition | None
    pools: list[list[int]]

    @property
    def is_bonus(self) -> bool:
        return self.addition is not None and self.addition.is_bonus

    def total(self, hit: Hit, critical: bool) -> int:
        total = self.expression.bonus
        for term, pool in zip(self.expression.terms, self.pools, strict=True):
            kept = abs(term.keep or term.number)
            if hit.is_highest or hit.is_average:
                total += term.sign * (
                    kept * term.sides if hit.is_highest else halved(kept * (term.sides + 1))
                )
            else:
                total += sum((sorted(pool, reverse=True) if critical else pool)[:kept])
        return total if self.is_bonus else max(0, total)


def main_type(profile: Profile) -> DamageType:
    """The first type that is not burn or heat, if there is one."""
    return min(profile.damage, key=lambda kind: (kind not in PHYSICAL, kind == "heat"), default="kinetic")


def bonus_type(profile: Profile) -> DamageType:
    """Bonus damage is never burn or heat."""
    return kind if (kind := main_type(profile)) in PHYSICAL else "energy"


def with_own_damage(profile: Profile, standing: Standing) -> Profile:
    instead = in_place_of(standing, "own_damage")
    return profile if instead is None else replace(profile, damage={main_type(profile): str(instead)})


class DamageRoll:
    """`hits` are by target. An addition that several share is rolled once, and one to the weapon's own damage that
    all share joins its dice.

    `rerolls` counts the 1s that Overkill rolled again.
    """

    def __init__(self, profile: Profile, hits: Mapping[str, Hit]) -> None:
        self.rerolls = self._sets = 0
        # The bonus dice that Overkill has added.
        self._earned: list[int] = []
        self._profile, self._hits = profile, hits
        own = {kind: parse(dice) for kind, dice in profile.damage.items()}
        others = []
        for each in dict.fromkeys(addition for hit in hits.values() for addition in hit.added):
            is_shared = all(each in hit.added and hit.instead is None for hit in hits.values())
            if each.kind and not each.is_bonus and is_shared:
                own[each.kind] = summed(own.get(each.kind, 0), each.dice)
            else:
                others.append((each.kind or bonus_type(profile), parse(each.dice), each))
        self._sources = [
            _Source(kind, dice, addition, [[] for _ in dice.terms])
            for kind, dice, addition in (*((kind, dice, None) for kind, dice in own.items()), *others)
        ]

    @property
    def has_dice(self) -> bool:
        is_rolled = not all(hit.is_highest or hit.is_average for hit in self._hits.values())
        return is_rolled and any(source.pools for source in self._sources)

    def roll(self, fight: Fight[Sheet]) -> None:
        """Roll one set of dice: once for a hit, and again if any hit is critical."""
        self._sets += 1
        for source in self._sources if self.has_dice else ():
            purpose = "bonus_damage" if source.is_bonus else "damage"
            for term, pool in zip(source.expression.terms, source.pools, strict=True):
                pool += self._dice(fight, term, purpose)
        if any(hit.overkill_adds for hit in self._hits.values()):
            while len(self._earned) < self.rerolls * self._sets:
                self._earned += self._dice(fight, Term(1, 6), "bonus_damage")

    def _dice(self, fight: Fight[Sheet], term: Term, purpose: str) -> list[int]:
        overkill, values = any(hit.tags.overkill for hit in self._hits.values()), []
        for value in fight.roll(Expression((term,)), purpose).dice:
            while value == 1 and overkill and term.sides > 1:
                self.rerolls += 1
                value = fight.roll(Expression((Term(1, term.sides),)), purpose).total
            values.append(value)
        return values

    def dealt(self, target: str, critical: bool, halve_bonus: bool) -> Amounts:
        hit = self._hits[target]
        amounts: Amounts = {} if hit.instead is None else {main_type(self._profile): hit.instead}
        bonuses: Amounts = {}
        if hit.overkill_adds:
            earned = sorted(self._earned, reverse=True) if critical else self._earned
            bonuses[bonus_type(self._profile)] = sum(earned[: self.rerolls])
        for source in self._sources:
            if source.addition in hit.added if source.addition else hit.instead is None:
                sums = bonuses if source.is_bonus else amounts
                sums[source.kind] = sums.get(source.kind, 0) + source.total(hit, critical)
        for kind, bonus in bonuses.items():
            if bonus:
                amounts[kind] = max(0, amounts.get(kind, 0) + (halved(bonus) if halve_bonus else bonus))
        main = main_type(self._profile)
        counted = sum(amount for kind, amount in amounts.items() if kind != "heat" or kind == main)
        if (short := hit.tags.reliable - counted) > 0:
            amounts[main] = amounts.get(main, 0) + short
        return amounts
