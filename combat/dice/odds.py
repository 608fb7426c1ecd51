"""Exact chances, from icepool. Nothing else imports it."""

from collections.abc import Mapping
from functools import lru_cache

import icepool

from combat.dice.notation import Expression, Term, parse

# An exploding d10 goes deeper than this once in ten thousand million rolls.
_EXPLOSIONS = 9


def chances(notation: str | Expression) -> Mapping[int, float]:
    """The chance of each total. For the few dice of a check; `average` copes with any damage roll."""
    expression = parse(notation)
    return {total + expression.bonus: chance for total, chance in _chances(expression.terms).items()}


def at_least(notation: str | Expression, needed: int) -> float:
    return min(1.0, sum((chance for total, chance in chances(notation).items() if total >= needed), 0.0))


def average(notation: str | int | Expression) -> float:
    """The mean total, taking dice that are kept from a larger roll as ordinary ones."""
    expression = parse(notation)
    return expression.bonus + sum(
        term.sign
        * abs(term.keep or term.number)
        * (term.sides + 1)
        / 2
        * (term.sides / (term.sides - 1) if term.explodes else 1)
        for term in expression.terms
    )


@lru_cache(maxsize=512)
def _chances(terms: tuple[Term, ...]) -> Mapping[int, float]:
    total: icepool.Die[int] = icepool.Die([0])
    for term in terms:
        total = total + _die(term) * term.sign
    return {outcome: weight / total.denominator() for outcome, weight in total.items()}


def _die(term: Term) -> "icepool.Die[int]":
    die: icepool.Die[int] = icepool.d(term.sides)
    if term.explodes:
        die = die.explode(depth=_EXPLOSIONS)
    if term.keep is None:
        return term.number @ die
    return die.highest(term.number, term.keep) if term.keep > 0 else die.lowest(term.number, -term.keep)
