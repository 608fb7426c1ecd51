"""Fields of view, a whole ring of lines at a time.

Every offset from the watcher is one bit of a large integer. Each hex and hex side has a shadow: the offsets whose
lines cross it. Most of a field is then settled by a few unions, and only the lines over something between the two
eyes' heights are traced one by one. The result is exactly what tracing every line would give.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from combat.hexes.board import Board, Sides
from combat.hexes.coords import ORIGIN, Hex
from combat.hexes.lines import offsets
from combat.hexes.region import Region
from combat.work import checkpoint

# A table is worked out once for each of these radii, when it is first needed.
_RADII = (12, 30, 60)
# Looking up the sides within a reach takes as long as going through this many for each of reach squared.
_SIDES_FOR_A_HEX = 100


class _Shadows:
    """`of_hex` and `of_side` have one table for each of the two ways that a line along an edge can go."""

    def __init__(self, radius: int) -> None:
        self.radius = radius
        self.width = 2 * radius + 1
        self.of_hex: list[dict[int, int]] = [defaultdict(int), defaultdict(int)]
        self.of_side: list[dict[tuple[int, int], int]] = [defaultdict(int), defaultdict(int)]
        for end in ORIGIN.within(radius):
            checkpoint()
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

    def hexes(self, start: Hex, bits: int) -> Iterator[tuple[int, Hex]]:
        """Each set bit, with the hex that it stands for when seen from `start`."""
        for first, count in _runs(bits):
            for index in range(first, first + count):
                row, column = divmod(index, self.width)
                yield 1 << index, Hex(start.q + column - self.radius, start.r + row - self.radius)


_shadows = cache(_Shadows)


class Field(NamedTuple):
    """The hexes in view from `start`, as the bits of the table for its `reach`."""

    start: Hex
    reach: int
    bits: int


def lit_from(
    board: Board, start: Hex, eye: int, reach: int, height: int, trace: Callable[[Hex], bool]
) -> Field:
    """Where something of this `height` is in view, short of a third hex of woods or smoke. `trace` settles a doubt."""
    table = _table(reach)
    ground, tops, veils = _terrain_in_reach(board, start, reach, table)
    lowest_eye = min(eye, min(ground, default=eye) + height)
    shut = [_behind(board.opaque, start, reach, way) | _veiled(veils, table.of_hex[way]) for way in (0, 1)]
    shade = {
        top: [_union(table.of_hex[way], runs) for way in (0, 1)]
        for top, runs in tops.items()
        if top >= lowest_eye
    }
    lit = doubtful = 0
    rim = None
    for level, targets in ground.items():
        checkpoint()
        low, high = sorted((eye, level + height))
        clear = possible = clear_both_ways = 0
        for way in (0, 1):
            blocked = risky = shut[way]
            for top, shadows in shade.items():
                blocked |= shadows[way] if top >= high else 0
                risky |= shadows[way] if top >= low else 0
            clear_both_ways = clear & ~risky
            clear |= targets & ~risky
            possible |= targets & ~blocked
        if clear != clear_both_ways:
            # The one clear side of a line may be off the map.
            rim = _over_the_rim(sum(ground.values()), table) if rim is None else rim
            clear &= clear_both_ways | ~rim
        lit |= clear
        doubtful |= possible & ~clear
    return Field(start, reach, lit | sum(bit for bit, at in table.hexes(start, doubtful) if trace(at)))


def relit(field: Field, changed: Sides, trace: Callable[[Hex], bool]) -> Field:
    """The field once some sides have opened or shut. Only the lines that cross them are traced again."""
    start, reach, bits = field
    doubtful = _behind(changed, start, reach, 0) | _behind(changed, start, reach, 1)
    lit = sum(
        bit for bit, at in _table(reach).hexes(start, doubtful) if start.distance(at) <= reach and trace(at)
    )
    return Field(start, reach, bits & ~doubtful | lit)


def region_of(fields: Iterable[Field]) -> Region:
    """All that any of them holds."""
    rows: dict[int, int] = defaultdict(int)
    ordered = sorted(fields)
    left = ordered[0].start.q - _RADII[-1] if ordered else 0
    for start, reach, bits in ordered:
        checkpoint()
        table = _table(reach)
        one_row, indent = (1 << table.width) - 1, start.q - table.radius - left
        for r in range(start.r - table.radius, start.r + table.radius + 1):
            rows[r] |= (bits & one_row) << indent
            bits >>= table.width
    return Region.of_runs((r, left + q, count) for r, bits in rows.items() for q, count in _runs(bits))


def _table(reach: int) -> _Shadows:
    return _shadows(next(radius for radius in _RADII if radius >= reach))


def _runs(bits: int) -> Iterator[tuple[int, int]]:
    """The first index and the count of each run of set bits, in order."""
    index = 0
    while bits:
        skipped = (bits & -bits).bit_length() - 1
        bits >>= skipped
        count = (~bits & (bits + 1)).bit_length() - 1
        yield index + skipped, count
        bits >>= count
        index += skipped + count


def _terrain_in_reach(
    board: Board, start: Hex, reach: int, table: _Shadows
) -> tuple[dict[int, int], dict[int, list[range]], list[range]]:
    """Within reach: the bits of the hexes at each level, their indexes, and the indexes of woods and smoke."""
    ground: dict[int, int] = defaultdict(int)
    tops: dict[int, list[range]] = defaultdict(list)
    veils = []
    for r in range(-reach, reach + 1):
        checkpoint()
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


def _over_the_rim(on_map: int, table: _Shadows) -> int:
    """The offsets whose lines cross a hex that is just off the map."""
    beside = 0
    for shift in (1, table.width - 1, table.width):
        beside |= on_map << shift | on_map >> shift
    runs = [range(first, first + count) for first, count in _runs(beside & ~on_map)]
    return _union(table.of_hex[0], runs) | _union(table.of_hex[1], runs)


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


def _sides_near(sides: Sides, start: Hex, reach: int) -> Iterable[tuple[tuple[int, int], tuple[int, int]]]:
    """At least those within reach. A lamp in a large town looks at its own few hexes, and not at every wall."""
    if len(sides) < _SIDES_FOR_A_HEX * reach**2:
        return sides
    near = start.within(reach - 1) if reach else ()
    return [(at, beyond) for at in near for beyond in at.neighbours() if (at, beyond) in sides]


def _behind(sides: Sides, start: Hex, reach: int, way: int) -> int:
    table, bits = _table(reach), 0
    for (q, r), (next_q, next_r) in _sides_near(sides, start, reach):
        if abs(q - start.q) < reach and abs(r - start.r) < reach:
            side = table.index(q - start.q, r - start.r), table.index(next_q - start.q, next_r - start.r)
            bits |= table.of_side[way].get(side, 0)
    return bits
