"""The shapes of area effects. Whoever places one drops the hexes that are off the map."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.hexes.coords import ORIGIN, Hex, grown
from combat.hexes.lines import rays


class Pattern(Struct, frozen=True, forbid_unknown_fields=True):
    shape: Literal["line", "cone", "blast", "burst"]
    size: Annotated[int, Meta(ge=0, le=50)]

    def __str__(self) -> str:
        return f"{self.shape.title()} {self.size}"


def blast(centre: Hex, size: int) -> tuple[Hex, ...]:
    return tuple(centre.within(size))


def burst(footprint: Iterable[Hex], size: int) -> tuple[Hex, ...]:
    return tuple(sorted(grown(footprint, size)))


def most_hexes(pattern: Pattern) -> int:
    """How many hexes it covers from a unit of one hex, taking a cone as the wider, symmetric one."""
    if pattern.shape == "line":
        return pattern.size
    return len(
        symmetric_cone(ORIGIN, 0, pattern.size) if pattern.shape == "cone" else blast(ORIGIN, pattern.size)
    )


def line(first: Hex, towards: Hex, size: int) -> tuple[Hex, ...]:
    """`size` hexes, one at each step from `first`."""
    return rays(first, towards, size)[0][:size]


def cone_direction(bearing: float, is_symmetric: bool) -> int:
    """The direction of the cone that holds a bearing."""
    return (round(bearing) if is_symmetric else int(bearing)) % 6


def cone(origin: Hex, direction: int, size: int) -> tuple[Hex, ...]:
    """The triangle between `direction` and the next one: 1 wide at `origin`, `size` long and as wide."""
    return tuple(
        origin.step(direction, depth - across).step(direction + 1, across)
        for depth in range(size)
        for across in range(depth + 1)
    )


def symmetric_cone(origin: Hex, direction: int, size: int) -> tuple[Hex, ...]:
    """A cone centred on the hex row along `direction`, with rows 1, 3, 3, 5, 5 and so on wide."""
    return tuple(
        origin.step(direction, depth).step(direction + (2 if across > 0 else -2), abs(across))
        for depth in range(size)
        for across in range(-((depth + 1) // 2), (depth + 1) // 2 + 1)
    )
