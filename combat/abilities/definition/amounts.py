"""An amount is dice, numbers and named figures, added together or taken away: `1d6 + grit - 1`."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from combat.dice.notation import MAX_NUMBER, Expression, parse

_TERM = re.compile(r"([+-]*)([^+-]+)|[+-]+$")
_DICE = re.compile(r"\d|d[\d%]")


class Parsed(NamedTuple):
    """Each figure comes with its sign."""

    dice: Expression
    figures: tuple[tuple[int, str], ...]


def normalised(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


@lru_cache(maxsize=2048)
def parse_amount(text: str) -> Parsed:
    """Raises `BadNotation`. A term that does not start like dice or a number is a figure's name."""
    dice, figures = "", []
    for term in _TERM.finditer(re.sub(r"\s*([+-])\s*", r"\1", re.sub("[−–]", "-", text)).strip()):
        if term[2] is None or _DICE.match(term[2].lower()):
            dice += term[0]
        else:
            figures.append((-1 if term[1].count("-") % 2 else 1, normalised(term[2])))
    return Parsed(parse(dice) if dice or not figures else Expression(), tuple(figures))


def with_figures(text: str, figure: Callable[[str], int]) -> Expression:
    dice, figures = parse_amount(text)
    bonus = dice.bonus + sum(sign * figure(name) for sign, name in figures)
    return dice._replace(bonus=max(-MAX_NUMBER, min(MAX_NUMBER, bonus)))
