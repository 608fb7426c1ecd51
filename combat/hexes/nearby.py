"""The hexes around one, in the order in which someone could walk to them."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import groupby
from operator import itemgetter

from combat.hexes.board import Board
from combat.hexes.coords import Hex
from combat.work import checkpoint

# How far from a start that is off the map it looks for the map.
_OFF_THE_MAP = 9


def nearest_first(board: Board, start: Hex) -> Iterator[Hex]:
    return (at for _, at in _walked(board, start))


def rings(board: Board, start: Hex) -> Iterator[list[Hex]]:
    """As `nearest_first`, with those that are equally near together."""
    return ([at for _, at in ring] for _, ring in groupby(_walked(board, start), key=itemgetter(0)))


def _walked(board: Board, start: Hex) -> Iterator[tuple[tuple[int, int], Hex]]:
    """Never through a wall, a window or a locked door, nor over impassable ground, unless it starts on that.

    What lies beyond a shut door, or up or down more than a level, comes after all that does not.
    """
    queue, reached = [(0, 0, start.r, start.q)], set()
    while queue:
        obstacles, steps, r, q = heappop(queue)
        if (at := Hex(q, r)) in reached:
            continue
        checkpoint()
        reached.add(at)
        yield (obstacles, steps), at
        here = board.cells.get(at)
        for near in at.neighbours():
            there = board.cells.get(near)
            if near in reached or (there is None and (here is not None or steps >= _OFF_THE_MAP)):
                continue
            edge = board.edge_between(at, near) if (at, near) in board.closed else None
            if edge is not None and edge.kind != "door":
                continue
            if here and there and there.terrain == "impassable" != here.terrain:
                continue
            is_steep = bool(here and there and abs(here.surface - there.surface) > 1)
            heappush(queue, (obstacles + (edge is not None or is_steep), steps + 1, near.r, near.q))


def same_room(board: Board, start: Hex, steps: int) -> set[Hex]:
    """The hexes within so many steps that cross no wall and no doorway."""
    room = ring = {start}
    for _ in range(steps):
        checkpoint()
        ring = {
            near
            for at in ring
            for near in at.neighbours()
            if near not in room
            and near in board.cells
            and board.cells[near].terrain != "impassable"
            and abs(board.cells[near].surface - board.cells[start].surface) <= 1
            and board.edge_between(at, near) is None
        }
        room = room | ring
    return room
