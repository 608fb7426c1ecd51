"""Straight lines, in exact integer arithmetic so that a line is the same from either end."""

from functools import lru_cache

from combat.hexes.coords import ORIGIN, Hex
from combat.work import checkpoint

Line = tuple[Hex, ...]


def lines_between(start: Hex, end: Hex) -> list[Line]:
    """The hexes from `start` to `end`, both included: one line, or two where it runs along an edge."""
    return rays(start, end, start.distance(end))


def rays(start: Hex, towards: Hex, steps: int) -> list[Line]:
    """As `lines_between`, but ending `steps` hexes from `start`, short of `towards` or beyond it."""
    checkpoint()
    return [
        tuple(Hex(start.q + q, start.r + r) for q, r in ray)
        for ray in offsets(towards.q - start.q, towards.r - start.r, steps)
    ]


@lru_cache(maxsize=12_000)
def offsets(q: int, r: int, steps: int) -> tuple[Line, ...]:
    """The rays from `[0, 0]` through `[q, r]`."""
    length = ORIGIN.distance(Hex(q, r))
    if length == 0:
        return ((ORIGIN,),)
    # One cube axis advances by exactly one a step. A second is rounded, and a half may go either way.
    cube = (q, r, -q - r)
    major = max(range(3), key=lambda axis: abs(cube[axis]))
    minor = (major + 1) % 3

    def at(step: int, halves_up: bool) -> Hex:
        exact = cube[major] * step // length
        rounded = (2 * cube[minor] * step + length - (0 if halves_up else 1)) // (2 * length)
        axes = {major: exact, minor: rounded, (major + 2) % 3: -exact - rounded}
        return _shared(axes[0], axes[1])

    return tuple(dict.fromkeys(tuple(at(step, up) for step in range(steps + 1)) for up in (True, False)))


# The cached lines cross the same few thousand hexes again and again.
_shared = lru_cache(maxsize=20_000)(Hex)
