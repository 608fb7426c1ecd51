"""Who sees what. Sight runs from eye to eye, is mutual, and is never blocked by a unit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from combat.hexes.board import Board
from combat.hexes.coords import Hex
from combat.hexes.lines import Line, lines_between, offsets
from combat.hexes.region import Region
from combat.hexes.shadows import Field, lit_from, region_of, relit
from combat.work import checkpoint

# Under sight fog, this many hexes of woods or smoke hide what lies beyond.
_THICKET = 3
# How many lines from each watcher are traced to things of one height, before its whole field is worked out.
_LINES_BEFORE_A_FIELD = 64


class Post(NamedTuple):
    """Where someone looks from, or is looked at: the hexes covered, the level stood on, the height above it."""

    hexes: tuple[Hex, ...]
    level: int
    height: int = 1

    @property
    def eye(self) -> int:
        return self.level + self.height


class Watcher(NamedTuple):
    """Someone who looks out under fog, and sees no further than `reach`."""

    post: Post
    reach: int


def post_at(board: Board, at: Hex) -> Post:
    """A person's place on a hex. An area's origin looks out from the same."""
    return Post((at,), board.cells[at].surface)


def clear_lines(board: Board, first: Post, second: Post) -> Iterator[Line]:
    """Every unblocked line from a hex of `first` to a hex of `second`, ends included."""
    for start in first.hexes:
        for end in second.hexes:
            for way, line in enumerate(offsets(end.q - start.q, end.r - start.r, start.distance(end))):
                if _veils(board, start.q, start.r, line, first.eye, second.eye) is not None:
                    yield lines_between(start, end)[way]


def in_sight(board: Board, first: Post, second: Post) -> bool:
    return any(
        _veils(board, start.q, start.r, line, first.eye, second.eye) is not None
        for start in first.hexes
        for end in second.hexes
        for line in offsets(end.q - start.q, end.r - start.r, start.distance(end))
    )


def spots(board: Board, watcher: Post, other: Post, reach: int) -> bool:
    """Sight under fog, which also ends at `reach` and in thick woods or smoke."""
    return any(
        start.distance(end) <= reach and _spots(board, start, watcher.eye, end, other.eye)
        for start in watcher.hexes
        for end in other.hexes
    )


def spotted(board: Board, watchers: Sequence[Watcher], posts: Iterable[Post]) -> Iterator[bool]:
    """For each post, whether any watcher `spots` it.

    A few are settled by tracing lines. For a crowd that would take a line for every pair, so it is looked up in the
    watchers' fields of view.
    """
    traced: Counter[int] = Counter()
    fields: dict[int, Region] = {}

    def is_spotted(at: Hex, eye: int) -> bool:
        height = eye - board.cells[at].surface if at in board.cells else None
        if height is not None and traced[height] > _LINES_BEFORE_A_FIELD * len(watchers):
            if height not in fields:
                fields[height] = field_of_view(board, watchers, height)
            return at in fields[height]
        checkpoint()
        spot = Post((at,), eye, 0)
        found = next(
            (n for n, each in enumerate(watchers) if spots(board, each.post, spot, each.reach)), None
        )
        traced[height or 0] += len(watchers) if found is None else found + 1
        return found is not None

    return (any(is_spotted(at, post.eye) for at in post.hexes) for post in posts)


def field_of_view(board: Board, watchers: Sequence[Watcher], height: int = 1) -> Region:
    """The hexes on which any of them would spot something of this height, which is a person's unless given."""
    return board.remember(
        ("field of view", tuple(watchers), height),
        lambda: region_of(
            _field(board, start, post.eye, reach, height) for post, reach in watchers for start in post.hexes
        ),
    )


def _field(board: Board, start: Hex, eye: int, reach: int, height: int) -> Field:
    def trace(end: Hex) -> bool:
        return end in board.cells and _spots(board, start, eye, end, board.cells[end].surface + height)

    key = ("field", start, eye, reach, height)
    if earlier := board.terrain_memo.get(key):
        field: Field = relit(earlier[0], earlier[1] ^ board.changed_sides, trace)
    else:
        field = lit_from(board, start, eye, reach, height, trace)
    board.terrain_memo.put(key, (field, board.changed_sides))
    return field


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
    checkpoint()
    skyline, opaque = board.skyline, board.opaque
    steps = len(line) - 1
    # Heights are multiplied by `steps`, which keeps the comparison exact.
    height, rise = start_eye * steps, end_eye - start_eye
    here = (q + line[0][0], r + line[0][1])
    veils = 0
    for step in range(1, steps + 1):
        offset = line[step]
        there = (q + offset[0], r + offset[1])
        if opaque and (here, there) in opaque:
            return None
        height += rise
        if step < steps and (crossed := skyline.get(there)):
            if crossed[0] * steps >= height:
                return None
            veils += crossed[1]
        elif (
            step < steps
            and there not in board.cells
            and _is_cut_on_map(board, q, r, line, start_eye, end_eye)
        ):
            return None
        here = there
    return veils


def _is_cut_on_map(board: Board, q: int, r: int, line: Line, start_eye: int, end_eye: int) -> bool:
    """Whether the line's other side stays on the map and is blocked. The side off the map is no way round a wall."""
    return any(
        all((q + at.q, r + at.r) in board.cells for at in other[1:-1])
        and _veils(board, q, r, other, start_eye, end_eye) is None
        for other in offsets(*line[-1], len(line) - 1)
    )
