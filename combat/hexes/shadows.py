"""Fields of view, a whole ring of lines at a time.

Every offset from the watcher is one bit of a large integer. Each hex and hex side has a shadow: the offsets whose
lines cross it. Most of a field is then settled by a few unions, and only the lines over something between the two
eyes' heights are traced one by one. The result is exactly what tracing every line would give.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from combat.hexes.board import Board
from combat.hexes.coords import ORIGIN, Hex
from combat.hexes.lines import offsets
from combat.hexes.region import Region

# A table is worked out once for each of these radii, when it is first needed.
_RADII = (12, 30, 60)


class _Shadows:
    """`of_hex` and `of_side` have one table for each of the two ways that a line along an edge can go."""

    def __init__(self, radius: int) -> None:
        self.radius = radius
        # A spare bit at the end of each row keeps a run from joining the next row's.
        self.width = 2 * radius + 2
        self.of_hex: list[dict[int, int]] = [defaultdict(int), defaultdict(int)]
        self.of_side: list[dict[tuple[int, int], int]] = [defaultdict(int), defaultdict(int)]
        for end in ORIGIN.within(radius):
            lines = offsets(end.q, end.r, ORIGIN.distance(end))
            bit = 1 << self.index(*end)
            for way, line in enumerate((lines[0], lines[-1])):
                indexes = [self.index(*at) for at in line]
                for step in range(1, len(line)):
                    self.of_side[way][indexes[step - 1], indexes[step]] |= bit
                for index in indexes[1:-1]:
                    self.of_hex[way][index] |= bit

    def index(self, q: int, r: int) -> int:
        return (r + self.radius) * self.width + q + self.radius

    def runs(self, bits: int) -> Iterator[tuple[int, int, int]]:
        """`(r, first q, count)` for each run of set bits, in order."""
        index = 0
        while bits:
            skipped = (bits & -bits).bit_length() - 1
            bits >>= skipped
            count = (~bits & (bits + 1)).bit_length() - 1
            row, column = divmod(index + skipped, self.width)
            yield row - self.radius, column - self.radius, count
            bits >>= count
            index += skipped + count


_shadows = cache(_Shadows)


def lit_from(board: Board, start: Hex, eye: int, reach: int, trace: Callable[[Hex], bool]) -> Region:
    """The hexes where a person is in view, short of a third hex of woods or smoke. `trace` settles a doubt."""
    table = _shadows(next(radius for radius in _RADII if radius >= reach))
    ground, tops, veils = _terrain_in_reach(board, start, reach, table)
    lowest_eye = min(eye, min(ground, default=eye) + 1)
    shut = [_walled(board, start, reach, table, way) | _veiled(veils, table.of_hex[way]) for way in (0, 1)]
    shade = {
        top: [_union(table.of_hex[way], runs) for way in (0, 1)]
        for top, runs in tops.items()
        if top >= lowest_eye
    }
    lit = doubtful = 0
    for level, targets in ground.items():
        low, high = sorted((eye, level + 1))
        clear = possible = 0
        for way in (0, 1):
            blocked = risky = shut[way]
            for top, shadows in shade.items():
                blocked |= shadows[way] if top >= high else 0
                risky |= shadows[way] if top >= low else 0
            clear |= targets & ~risky
            possible |= targets & ~blocked
        lit |= clear
        doubtful |= possible & ~clear
    for r, first, count in table.runs(doubtful):
        for q in range(first, first + count):
            if trace(Hex(start.q + q, start.r + r)):
                lit |= 1 << table.index(q, r)
    return Region.of_runs((start.r + r, start.q + q, count) for r, q, count in table.runs(lit))


def _terrain_in_reach(
    board: Board, start: Hex, reach: int, table: _Shadows
) -> tuple[dict[int, int], dict[int, list[range]], list[range]]:
    """Within reach: the bits of the hexes at each level, their indexes, and the indexes of woods and smoke."""
    ground: dict[int, int] = defaultdict(int)
    tops: dict[int, list[range]] = defaultdict(list)
    veils = []
    for r in range(-reach, reach + 1):
        left, right = max(-reach, -r - reach), min(reach, reach - r) + 1
        for first, count, cell in board.rows.get(str(start.r + r), ()):
            first, end = max(left, first - start.q), min(right, first - start.q + count)
            if first < end:
                index, surface = table.index(first, r), cell.surface
                ground[surface] |= ((1 << end - first) - 1) << index
                if cell.terrain != "unexplored":
                    tops[surface].append(range(index, index + end - first))
                if cell.veils:
                    veils.append(range(index, index + end - first))
    return ground, tops, veils


def _union(shadows: dict[int, int], runs: list[range]) -> int:
    bits = 0
    for run in runs:
        for index in run:
            bits |= shadows.get(index, 0)
    return bits


def _veiled(veils: list[range], shadows: dict[int, int]) -> int:
    once = twice = thrice = 0
    for run in veils:
        for index in run:
            shadow = shadows.get(index, 0)
            thrice |= twice & shadow
            twice |= once & shadow
            once |= shadow
    return thrice


def _walled(board: Board, start: Hex, reach: int, table: _Shadows, way: int) -> int:
    bits = 0
    for (q, r), (next_q, next_r) in board.closed:
        if abs(q - start.q) < reach and abs(r - start.r) < reach:
            side = table.index(q - start.q, r - start.r), table.index(next_q - start.q, next_r - start.r)
            bits |= table.of_side[way].get(side, 0)
    return bits
