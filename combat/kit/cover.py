"""What a shot crosses. Geometry gives the facts; each game turns them into numbers."""

from collections.abc import Callable
from typing import NamedTuple

from combat.engine.scene import Scene
from combat.engine.state import S
from combat.hexes.board import Cell
from combat.hexes.coords import Hex, gap
from combat.hexes.lines import lines_between
from combat.hexes.sight import Post, clear_lines
from combat.work import checkpoint


class Crossing(NamedTuple):
    """One hex on the line of fire. A wreck shows as a barricade."""

    at: Hex
    cell: Cell
    under_target: bool
    beside_target: bool
    beside_attacker: bool

    @property
    def is_attackers_barricade(self) -> bool:
        """A barricade that the attacker shoots over, rather than one that the target hides behind."""
        near_target = self.under_target or self.beside_target
        return self.cell.terrain == "barricade" and self.beside_attacker and not near_target


class Cover(NamedTuple):
    level: int
    source: Crossing


def cover_from(scene: Scene[S], origin: Post, target: Post, rate: Callable[[Crossing], int]) -> Cover | None:
    """The best cover along the least covered clear line; `rate` gives 0 for none, and more for better.

    For a shot that needs no sight and has none, every line counts.
    """
    lines = list(clear_lines(scene.board, origin, target)) or [
        line for start in origin.hexes for end in target.hexes for line in lines_between(start, end)
    ]
    rated: dict[Hex, Cover | None] = {}
    for at in {at for line in lines for at in line if at not in origin.hexes or at in target.hexes}:
        checkpoint()
        if (cell := scene.cell(at)) is not None:
            to_target = gap([at], target.hexes)
            crossing = Crossing(at, cell, to_target == 0, to_target == 1, gap([at], origin.hexes) == 1)
            rated[at] = Cover(level, crossing) if (level := rate(crossing)) > 0 else None

    def level_of(cover: Cover | None) -> int:
        return cover.level if cover else 0

    return min((max((rated.get(at) for at in reversed(line)), key=level_of) for line in lines), key=level_of)
