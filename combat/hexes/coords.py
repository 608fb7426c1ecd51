"""Axial coordinates. Flat-top and pointy-top maps differ only in drawing."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from combat.work import checkpoint

Direction = Annotated[int, Meta(ge=0, le=5)]
Orientation = Literal["flat", "pointy"]
_Coordinate = Annotated[int, Meta(ge=-10_000, le=10_000)]

_STEPS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


class Hex(NamedTuple):
    q: _Coordinate
    r: _Coordinate

    def __str__(self) -> str:
        return f"[{self.q}, {self.r}]"

    def step(self, direction: int, count: int = 1) -> "Hex":
        q, r = _STEPS[direction % 6]
        return Hex(self.q + q * count, self.r + r * count)

    def neighbours(self) -> list["Hex"]:
        return [Hex(self.q + q, self.r + r) for q, r in _STEPS]

    def distance(self, other: "Hex") -> int:
        q, r = self.q - other.q, self.r - other.r
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def within(self, radius: int) -> Iterator["Hex"]:
        for r in range(-radius, radius + 1):
            checkpoint()
            for q in range(max(-radius, -r - radius), min(radius, radius - r) + 1):
                yield Hex(self.q + q, self.r + r)

    def bearing(self, other: "Hex") -> float:
        """The angle towards `other`, counted in directions: from 0 up to 6, and 0.5 is along a corner."""
        q, r = other.q - self.q, other.r - self.r
        return round(math.atan2(-r * math.sqrt(3), 2 * q + r) * 3 / math.pi, 9) % 6

    def directions_to(self, other: "Hex") -> tuple[int, ...]:
        """The hex side that faces `other`, or both sides when it lies exactly past a corner."""
        bearing = self.bearing(other)
        if bearing % 1 == 0.5:
            return int(bearing), (int(bearing) + 1) % 6
        return (round(bearing) % 6,)


ORIGIN = Hex(0, 0)


def gap(first: Iterable[Hex], second: Iterable[Hex]) -> int:
    """The least distance between two groups of hexes."""
    others = tuple(second)
    return min(one.distance(other) for one in first for other in others)


def grown(hexes: Iterable[Hex], radius: int) -> frozenset[Hex]:
    """The hexes themselves, and all within `radius` of one."""
    return frozenset(distances_from(hexes, radius))


def distances_from(hexes: Iterable[Hex], radius: int) -> dict[Hex, int]:
    """How far each hex within `radius` is from the nearest of them. The work grows with the area alone."""
    distances = dict.fromkeys(hexes, 0)
    rim = list(distances)
    for distance in range(1, radius + 1):
        inner, rim = rim, []
        for at in inner:
            checkpoint()
            for near in at.neighbours():
                if near not in distances:
                    distances[near] = distance
                    rim.append(near)
    return distances


def from_offset(column: int, row: int, orientation: Orientation) -> Hex:
    """Columns and rows of a rectangle. Odd columns (flat) or rows (pointy) sit half a hex further on."""
    if orientation == "flat":
        return Hex(column, row - column // 2)
    return Hex(column - row // 2, row)
