"""What abilities have made of the ground, for one unit."""

from typing import NamedTuple

from combat.hexes.coords import Hex


class Ground(NamedTuple):
    """`barriers` are named by hex. Nothing crosses the edge of an area that is `sealed`."""

    difficult: set[Hex]
    barriers: dict[Hex, str]
    no_stopping: set[Hex]
    sealed: list[tuple[str, frozenset[Hex]]]

    def obstacle(self, before: tuple[Hex, ...], after: tuple[Hex, ...]) -> str | None:
        """The name of what bars the way from one footprint to another."""
        for name, area in self.sealed:
            if any(side(before) and not side(after) for side in (area.issuperset, area.isdisjoint)):
                return name
        return next((self.barriers[at] for at in after if at in self.barriers and at not in before), None)


OPEN_GROUND = Ground(set(), {}, set(), [])
