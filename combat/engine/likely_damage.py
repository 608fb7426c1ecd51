"""What an attack that is being aimed would probably do to each target."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from combat.dice.notation import Expression
from combat.dice.odds import average, chances
from combat.engine.checks import Share
from combat.engine.state import Unit

# The chance of each amount.
Spread = Mapping[int, float]
# Whether the asker may read a unit's sheet.
Reads = Callable[[Unit[Any]], bool]

# Dice with more faces than this between them are taken at their average.
_MOST_FACES = 100


class LikelyDamage(Struct, frozen=True):
    """`amount` is the average when the attack hits, counted in `measure`. It leaves out reactions.

    For whoever may read the target's sheet it is what gets through, `share` is how much of the whole health bar
    that is, `down` is the chance that the attack takes the target down, and `other` is that of a lesser milestone.
    For anyone else it is what the attacker's dice deal, and the rest is null.
    """

    target: str
    amount: float | None
    measure: str = "damage"
    share: float | None = None
    down: float | None = None
    other: Share | None = None


def totals(dice: Expression) -> Spread:
    faces = sum(term.number * term.sides * (10 if term.explodes else 1) for term in dice.terms)
    return chances(dice) if faces <= _MOST_FACES else {round(average(dice)): 1.0}


def mapped(spread: Spread, change: Callable[[int], int]) -> Spread:
    return mixed(*((chance, {change(amount): 1.0}) for amount, chance in spread.items()))


def mixed(*cases: tuple[float, Spread]) -> Spread:
    """One of several spreads, each with its chance."""
    whole: dict[int, float] = {}
    for weight, spread in cases:
        for amount, chance in spread.items() if weight > 0 else ():
            whole[amount] = whole.get(amount, 0) + weight * chance
    return whole


def added(first: Spread, second: Spread) -> Spread:
    return mixed(
        *(
            (chance, {amount + more: each for more, each in second.items()})
            for amount, chance in first.items()
        )
    )


def mean(spread: Spread) -> float:
    return sum(amount * chance for amount, chance in spread.items())


def chance_of(spread: Spread, least: int) -> float:
    """That it comes to at least so much."""
    return min(1.0, sum((chance for amount, chance in spread.items() if amount >= least), 0.0))
