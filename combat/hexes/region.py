"""Sets of hexes, kept as runs along rows so that they store, compare and travel cheaply."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from combat.hexes.coords import Hex

T = TypeVar("T")


def runs_of(values: Mapping[Hex, T]) -> Iterator[tuple[int, int, int, T]]:
    """Yield `(r, first q, count, value)` for each run of equal neighbours along a row."""
    ordered = sorted(values, key=lambda at: (at.r, at.q))
    start = 0
    for index, at in enumerate(ordered):
        following = Hex(at.q + 1, at.r)
        if following not in values or values[following] != values[at]:
            yield at.r, ordered[start].q, index + 1 - start, values[at]
            start = index + 1


class Region(Struct, frozen=True, dict=True):
    """`rows` maps each r to its runs of `[first q, count]`."""

    rows: dict[str, tuple[tuple[int, int], ...]] = {}

    @staticmethod
    def of(hexes: Iterable[Hex]) -> "Region":
        rows: dict[str, tuple[tuple[int, int], ...]] = {}
        for r, q, count, _ in runs_of(dict.fromkeys(hexes)):
            rows[str(r)] = (*rows.get(str(r), ()), (q, count))
        return Region(rows)

    @cached_property
    def hexes(self) -> frozenset[Hex]:
        return frozenset(
            Hex(q + offset, int(r))
            for r, runs in self.rows.items()
            for q, count in runs
            for offset in range(count)
        )
