"""An amount is dice, numbers and named figures, added together or taken away: `1d6 + grit - 1`.

A figure can be another unit's, and multiplied or divided, which rounds up: `2*grit`, `target heat/2`.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from combat.dice.notation import MAX_NUMBER, Expression, parse

_TERM = re.compile(r"([+-]*)([^+-]+)|[+-]+$")
_DICE = re.compile(r"\d|d[\d%]")
_SCALED = re.compile(r"(?:(\d{1,3})\s*[*×]\s*)?([^\d*×/][^*×/]*?)\s*(?:/\s*([1-9]\d{0,2}))?")
_OTHERS = ("target", "attacker", "source")


class Parsed(NamedTuple):
    """Each figure comes with what it is multiplied by."""

    dice: Expression
    figures: tuple[tuple[Fraction, str], ...]


def normalised(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


@lru_cache(maxsize=2048)
def parse_amount(text: str) -> Parsed:
    """Raises `BadNotation`. A term that does not start like dice or a number is a figure's name."""
    dice, figures = "", []
    for term in _TERM.finditer(re.sub(r"\s*([+-])\s*", r"\1", re.sub("[−–]", "-", text)).strip()):
        scaled = _SCALED.fullmatch(term[2] or "")
        if term[2] is None or _DICE.match((scaled[2] if scaled else term[2]).lower()):
            dice += term[0]
        else:
            times, name, over = scaled.groups() if scaled else (1, term[2], 1)
            sign = -1 if term[1].count("-") % 2 else 1
            figures.append((Fraction(sign * int(times or 1), int(over or 1)), normalised(name)))
    return Parsed(parse(dice) if dice or not figures else Expression(), tuple(figures))


def owner_and_figure(name: str) -> tuple[str, str]:
    """The role is blank for a figure that names none."""
    role, _, rest = name.partition(" ")
    return (role, rest) if role in _OTHERS and rest else ("", name)


def with_figures(text: str, figure: Callable[[str], int]) -> Expression:
    dice, figures = parse_amount(text)
    bonus = dice.bonus + sum((-1 if by < 0 else 1) * ceil(abs(by) * figure(name)) for by, name in figures)
    return dice._replace(bonus=max(-MAX_NUMBER, min(MAX_NUMBER, bonus)))
