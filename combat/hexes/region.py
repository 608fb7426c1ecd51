"""Sets of hexes, kept as runs along rows so that they store, compare and travel cheaply."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from combat.hexes.coords import Hex
from combat.work import checkpoint

T = TypeVar("T")


def runs_of(values: Mapping[Hex, T]) -> Iterator[tuple[int, int, int, T]]:
    """Yield `(r, first q, count, value)` for each run of equal neighbours along a row."""
    ordered = sorted(values, key=lambda at: (at.r, at.q))
    start = 0
    for index, at in enumerate(ordered):
        checkpoint()
        following = Hex(at.q + 1, at.r)
        if following not in values or values[following] != values[at]:
            yield at.r, ordered[start].q, index + 1 - start, values[at]
            start = index + 1


def _overlaps(
    ours: Sequence[tuple[int, int]], theirs: Sequence[tuple[int, int]]
) -> Iterator[tuple[int, int]]:
    """The runs that two rows share. Both are in order."""
    one = other = 0
    while one < len(ours) and other < len(theirs):
        our_end, their_end = sum(ours[one]), sum(theirs[other])
        first, end = max(ours[one][0], theirs[other][0]), min(our_end, their_end)
        if first < end:
            yield first, end - first
        one, other = one + (our_end == end), other + (their_end == end)


class Region(Struct, frozen=True, dict=True):
    """`rows` maps each r to its runs of `[first q, count]`."""

    rows: dict[str, tuple[tuple[int, int], ...]] = {}

    @staticmethod
    def of(hexes: Iterable[Hex]) -> "Region":
        return Region.of_runs((at.r, at.q, 1) for at in hexes)

    @staticmethod
    def of_runs(runs: Iterable[tuple[int, int, int]]) -> "Region":
        """From `(r, first q, count)` in any order, overlapping or not."""
        rows: dict[int, list[tuple[int, int]]] = {}
        for r, q, count in sorted(runs):
            row = rows.setdefault(r, [])
            if row and q <= sum(row[-1]):
                first, length = row[-1]
                row[-1] = first, max(length, q + count - first)
            else:
                row.append((q, count))
        return Region({str(r): tuple(row) for r, row in rows.items()})

    def __contains__(self, at: tuple[int, int]) -> bool:
        return any(q <= at[0] < q + count for q, count in self.rows.get(str(at[1]), ()))

    def runs(self) -> Iterator[tuple[int, int, int]]:
        return ((int(r), q, count) for r, runs in self.rows.items() for q, count in runs)

    def union(self, *others: "Region") -> "Region":
        """This very region when the others add nothing to it."""
        touched = {r for other in others for r, runs in other.rows.items() if runs != self.rows.get(r)}
        merged = Region.of_runs(
            (int(r), q, count)
            for r in touched
            for each in (self, *others)
            for q, count in each.rows.get(r, ())
        )
        rows = self.rows | merged.rows
        return self if rows == self.rows else Region({r: rows[r] for r in sorted(rows, key=int)})

    def intersection(self, other: "Region") -> "Region":
        rows = {r: tuple(_overlaps(runs, other.rows.get(r, ()))) for r, runs in self.rows.items()}
        return Region({r: runs for r, runs in rows.items() if runs})

    @cached_property
    def hexes(self) -> frozenset[Hex]:
        return frozenset(Hex(q + offset, r) for r, q, count in self.runs() for offset in range(count))
