"""Who sees what. Sight runs from eye to eye, is mutual, and is never blocked by a unit."""

from collections.abc import Iterator
from typing import NamedTuple

from combat.hexes.board import Board
from combat.hexes.coords import Hex
from combat.hexes.lines import Line, lines_between, offsets
from combat.hexes.region import Region
from combat.hexes.shadows import lit_from

# Under sight fog, this many hexes of woods or smoke hide what lies beyond.
_THICKET = 3


class Post(NamedTuple):
    """Where someone looks from, or is looked at: the hexes covered, the level stood on, the height above it."""

    hexes: tuple[Hex, ...]
    level: int
    height: int = 1

    @property
    def eye(self) -> int:
        return self.level + self.height


def post_at(board: Board, at: Hex) -> Post:
    """A person's place on a hex. An area's origin looks out from the same."""
    return Post((at,), board.cells[at].surface)


def clear_lines(board: Board, first: Post, second: Post) -> Iterator[Line]:
    """Every unblocked line from a hex of `first` to a hex of `second`, ends included."""
    for start in first.hexes:
        for end in second.hexes:
            for line in lines_between(start, end):
                if _veils(board, 0, 0, line, first.eye, second.eye) is not None:
                    yield line


def in_sight(board: Board, first: Post, second: Post) -> bool:
    return next(clear_lines(board, first, second), None) is not None


def spots(board: Board, watcher: Post, other: Post, reach: int) -> bool:
    """Sight under fog, which also ends at `reach` and in thick woods or smoke."""
    return any(
        start.distance(end) <= reach and _spots(board, start, watcher.eye, end, other.eye)
        for start in watcher.hexes
        for end in other.hexes
    )


def field_of_view(board: Board, watcher: Post, reach: int) -> Region:
    """The hexes on which `watcher` would spot a person."""

    def look(start: Hex) -> Region:
        def trace(end: Hex) -> bool:
            return _spots(board, start, watcher.eye, end, board.cells[end].surface + 1)

        return lit_from(board, start, watcher.eye, reach, trace)

    return board.remember(
        ("field of view", watcher, reach), lambda: Region().union(*map(look, watcher.hexes))
    )


def _spots(board: Board, start: Hex, start_eye: int, end: Hex, end_eye: int) -> bool:
    for line in offsets(end.q - start.q, end.r - start.r, start.distance(end)):
        veils = _veils(board, start.q, start.r, line, start_eye, end_eye)
        if veils is not None and veils < _THICKET:
            return True
    return False


def _veils(board: Board, q: int, r: int, line: Line, start_eye: int, end_eye: int) -> int | None:
    """How many hexes of woods or smoke `line`, shifted by `q, r`, crosses; None when it is blocked.

    This is called very often, hence the bare tuples.
    """
    skyline, closed = board.skyline, board.closed
    steps = len(line) - 1
    # Heights are multiplied by `steps`, which keeps the comparison exact.
    height, rise = start_eye * steps, end_eye - start_eye
    here = (q + line[0][0], r + line[0][1])
    veils = 0
    for step in range(1, steps + 1):
        offset = line[step]
        there = (q + offset[0], r + offset[1])
        if closed and (here, there) in closed:
            return None
        height += rise
        if step < steps and (crossed := skyline.get(there)):
            if crossed[0] * steps >= height:
                return None
            veils += crossed[1]
        here = there
    return veils
