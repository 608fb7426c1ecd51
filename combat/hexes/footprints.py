"""The hexes that a unit covers."""

from functools import cache

from combat.hexes.coords import ORIGIN, Hex, grown


def footprint(at: Hex, size: float, facing: int = 0) -> tuple[Hex, ...]:
    """1, 3, 7 or 12 hexes for sizes up to 1, 2, 3 and 4, with `at` first. Even sizes flip with `facing`."""
    if size <= 1:
        return (at,)
    return tuple(Hex(at.q + q, at.r + r) for q, r in _shape(int(size), facing % 6))


@cache
def _shape(size: int, facing: int) -> tuple[Hex, ...]:
    core = [ORIGIN] if size % 2 else [ORIGIN, ORIGIN.step(facing), ORIGIN.step(facing + 1)]
    return tuple(sorted(grown(core, (size - 1) // 2), key=lambda at: (at.distance(ORIGIN), at)))
