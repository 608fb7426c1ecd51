"""Limits that bound the work of one action, set above what people play. docs/rules/board.md states them.

They apply to actions and new edits alone. Reading a sheet never checks them, so whatever was stored still opens.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from combat.engine.refusals import Refusal
from combat.hexes.patterns import Pattern


class Limit(NamedTuple):
    """`rule` is the start of a sentence, with a place for the figure."""

    most: int
    rule: str

    def __str__(self) -> str:
        return self.rule.format(f"{self.most:,}")

    def refusal(self, amount: int, place: str = "") -> Refusal:
        text = f"{self}, and this is {amount:,}."
        return Refusal("past_limit", f"{place}: {text}" if place else text)

    def require(self, amount: int) -> None:
        if amount > self.most:
            raise self.refusal(amount)


SPEED = Limit(60, "The limit for one move is {} hexes")
AREA = Limit(20, "The limit for the size of a blast, burst or cone is {} hexes")
ONGOING_BURSTS = Limit(10, "The limit for one unit is {} ongoing bursts")
BOONS = Limit(40, "The limit for one roll is {} bonuses from features")
LINKED_WEAPONS = Limit(12, "The limit for one link is {} weapons")
POSSIBLE_HITS = Limit(
    2000, "The limit for one attack is {} possible hits (hexes × salvo, over all linked weapons)"
)
LOG_LINES = Limit(10_000, "The limit for one command is {} lines of log")


class Figure(NamedTuple):
    """Something on a sheet that a limit applies to. `place` names its field, as in `sheet.weapons[0].link`."""

    limit: Limit
    amount: int
    place: str


def require_pattern(pattern: Pattern) -> None:
    for figure in pattern_figures(pattern, ""):
        figure.limit.require(figure.amount)


def pattern_figures(value: object, place: str) -> Iterator[Figure]:
    """Those of every pattern in a sheet, wherever its game keeps them. A line is thin, so any length will do."""
    if isinstance(value, Pattern):
        yield from [] if value.shape == "line" else [Figure(AREA, value.size, f"{place}.size")]
    elif isinstance(value, tuple | list):
        for index, item in enumerate(value):
            yield from pattern_figures(item, f"{place}[{index}]")
    elif isinstance(value, Struct | dict):
        for name, item in (value if isinstance(value, dict) else asdict(value)).items():
            yield from pattern_figures(item, f"{place}.{name}")


def require_no_new_excess(new: Iterable[Figure], stored: Iterable[Figure]) -> None:
    """Refuse a figure past its limit, unless it stands for a `stored` one that was at least as far past.

    They are matched by size and not by place, since an edit may rename or reorder them.
    """
    past = sorted((figure for figure in new if figure.amount > figure.limit.most), reverse=True)
    before = sorted(stored, reverse=True) if past else []
    for limit in dict.fromkeys(figure.limit for figure in past):
        allowed = chain((figure.amount for figure in before if figure.limit == limit), repeat(0))
        for figure in past:
            if figure.limit == limit and figure.amount > next(allowed):
                raise limit.refusal(figure.amount, figure.place)
