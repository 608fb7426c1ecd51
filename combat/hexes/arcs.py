"""Front, flank and rear of something that faces a hex side."""

from collections.abc import Sequence
from enum import StrEnum

from combat.hexes.coords import Hex, grown


class Arc(StrEnum):
    FRONT = "front"
    FLANK = "flank"
    REAR = "rear"


def arc_of(at: Hex, facing: int, other: Hex) -> Arc:
    """Three sides are front, two flank and one rear. A hex on a border counts as the more forward arc."""
    turns = min(min((side - facing) % 6, (facing - side) % 6) for side in at.directions_to(other))
    return Arc.FRONT if turns <= 1 else Arc.FLANK if turns == 2 else Arc.REAR


def arc_hexes(hexes: Sequence[Hex], facing: int, arc: Arc) -> tuple[Hex, ...]:
    """The hexes beside a footprint that lie in one of its arcs."""
    ring = grown(hexes, 1).difference(hexes)
    return tuple(sorted(near for near in ring if arc_of(hexes[0], facing, near) is arc))


def facing_towards(at: Hex, other: Hex, current: int) -> int:
    """The side that faces `other`; of two that do equally, the lesser turn from `current`."""
    if at == other:
        return current
    return min(at.directions_to(other), key=lambda side: min((side - current) % 6, (current - side) % 6))
