"""Fitting a sitrep's zones onto a map of any size and shape, on ground that can all be reached on foot."""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from combat.hexes.board import Board
from combat.hexes.coords import Hex
from combat.missions.sitreps import Plan, Spot
from combat.work import checkpoint

Area = tuple[Hex, ...]

_NOT_GROUND = ("building", "impassable")
_HIGHEST_STEP = 3
# On a small map the zones shrink, until together they cover no more than this share of it.
_MOST_COVERED = 0.6
_COVER_SPACING = 3


class Layout(NamedTuple):
    """Each area has its middle first. `cover` is where a fortified zone lacks it."""

    zones: tuple[Area, ...]
    players: tuple[Area, ...]
    enemies: tuple[Area, ...]
    entries: tuple[Area, ...]
    prize: Hex | None
    cover: Area


def laid_out(board: Board, plan: Plan) -> Layout | None:
    """None if the map has too little open ground."""
    ground = _largest_ground(board)
    if len(ground) < len(plan.zones) + len(plan.players) + len(plan.enemies) + bool(plan.prize):
        return None
    wanted = (*plan.zones, *plan.players, *plan.enemies, *plan.entries, *[plan.prize] * bool(plan.prize))
    field = _Field(board, ground, plan.radius, sum(spot.length * spot.width for spot in wanted if spot))
    zones, players, enemies = (
        tuple(map(field.take, spots)) for spots in (plan.zones, plan.players, plan.enemies)
    )
    prize = field.take(plan.prize)[0] if plan.prize else None
    entries = tuple(map(field.take, plan.entries))
    cover = field.cover_around(zones[0]) if plan.fortified else ()
    return Layout(zones, players or zones, enemies or zones, entries, prize, cover)


def outwards(board: Board, starts: Iterable[Hex]) -> Iterator[tuple[Hex, int]]:
    """These hexes, then all that can be walked to from them, nearest first, each with its number of steps."""
    steps = dict.fromkeys((at for at in starts if at in board.cells), 0)
    queue = deque(steps)
    while queue:
        checkpoint()
        at = queue.popleft()
        yield at, steps[at]
        for near in at.neighbours():
            if near not in steps and _is_walkable(board, at, near):
                steps[near] = steps[at] + 1
                queue.append(near)


def middle_of(hexes: Iterable[Hex]) -> Hex:
    """The one of them that is nearest to their centre."""
    every = sorted(hexes)
    centre = Hex(round(sum(at.q for at in every) / len(every)), round(sum(at.r for at in every) / len(every)))
    return min(every, key=centre.distance)


def _is_walkable(board: Board, start: Hex, end: Hex) -> bool:
    cell = board.cells.get(end)
    if cell is None or cell.terrain in _NOT_GROUND:
        return False
    edge = board.edge_between(start, end) if board.edges else None
    is_open = edge is None or edge.kind in ("door", "open_door")
    return is_open and abs(cell.surface - board.cells[start].surface) <= _HIGHEST_STEP


def _largest_ground(board: Board) -> list[Hex]:
    seen: set[Hex] = set()
    largest: list[Hex] = []
    for start, cell in board.cells.items():
        if start not in seen and cell.terrain not in _NOT_GROUND:
            part = [at for at, _ in outwards(board, [start])]
            seen.update(part)
            largest = max(largest, part, key=len)
    return largest


class _Field:
    """The ground that the sitrep is played on, by column and row, from which zones are taken one by one."""

    def __init__(self, board: Board, ground: list[Hex], radius: int, wanted: int) -> None:
        self._board = board
        hexes: list[Hex] = []
        for at, steps in outwards(board, [middle_of(ground)]):
            # Narrow passages hold little, so there the field goes further.
            if steps > radius and (len(hexes) > wanted or steps > 3 * radius // 2):
                break
            hexes.append(at)
        safe = [at for at in hexes if board.cells[at].terrain != "hazard"]
        hexes = safe if 2 * len(safe) > len(hexes) else hexes
        flat = board.orientation == "flat"
        places = {at: (at.q, at.r + at.q // 2) if flat else (at.q + at.r // 2, at.r) for at in sorted(hexes)}
        spans = [(min(axis), max(axis)) for axis in zip(*places.values(), strict=True)]
        if spans[1][1] - spans[1][0] > 1.25 * (spans[0][1] - spans[0][0]):
            places, spans = {at: (y, x) for at, (x, y) in places.items()}, spans[::-1]
        self._places, self._spans = places, spans
        self._free = dict(places)
        self._scale = min(1.0, _MOST_COVERED * len(places) / wanted)

    def take(self, spot: Spot) -> Area:
        """As near to the spot's rectangle as walls allow, in one piece. Zones overlap only once no ground is left."""
        free = self._free or dict(self._places)
        sides = spot.length * self._scale**0.5, spot.width * self._scale**0.5
        aim = [
            low + (side - 1) / 2 + (high - low - (side - 1)) * share
            if share in (0, 1)
            else low + (high - low) * share
            for (low, high), side, share in zip(self._spans, sides, spot[:2], strict=True)
        ]
        seed = min(free, key=lambda at: (free[at][0] - aim[0]) ** 2 + (free[at][1] - aim[1]) ** 2)
        # A side of even length has its middle between two hexes.
        centre = [
            place + (0 if round(side) % 2 else 0.5 if place < target else -0.5)
            for place, side, target in zip(free[seed], sides, aim, strict=True)
        ]

        def rank(at: Hex) -> tuple[float, float, Hex]:
            offsets = [abs(free[at][axis] - centre[axis]) / sides[axis] for axis in (0, 1)]
            return max(offsets), sum(offsets), at

        taken: list[Hex] = []
        rim, seen = [rank(seed)], {seed}
        while rim and len(taken) < max(1, int(spot.length * spot.width * self._scale)):
            at = heapq.heappop(rim)[2]
            taken.append(at)
            for near in at.neighbours():
                if near in free and near not in seen and _is_walkable(self._board, at, near):
                    seen.add(near)
                    heapq.heappush(rim, rank(near))
        for at in taken:
            del free[at]
        return tuple(taken)

    def cover_around(self, zone: Area) -> Area:
        """A painted map would not show it, and a passage must stay open."""
        cells = self._board.cells
        around = sorted({near for at in zone for near in at.neighbours() if near in cells}.difference(zone))
        standing = [at for at in around if cells[at].terrain in ("barricade", "building")]
        added: list[Hex] = []
        for at in () if self._board.picture else around:
            is_open = all(_is_walkable(self._board, at, near) for near in at.neighbours())
            is_apart = all(at.distance(other) >= _COVER_SPACING for other in (*standing, *added))
            if at in self._free and cells[at].terrain == "clear" and is_open and is_apart:
                added.append(at)
        return tuple(added)
