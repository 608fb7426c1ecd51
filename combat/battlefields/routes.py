"""Routes across a map that is being built: winding ones, a way into every corner, and room for each side to start."""

import heapq
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from combat.battlefields.builder import MapBuilder, side_between
from combat.hexes.coords import Hex

_START_HEXES = 12


def route(builder: MapBuilder, start: Hex, end: Hex, extra_cost: Callable[[Hex], float]) -> list[Hex]:
    """The cheapest chain of hexes, ends included, when each costs 1 and its extra_cost."""
    came_from = {start: start}
    queue = [(0.0, 0.0, start)]
    while end not in came_from:
        _, spent, here = heapq.heappop(queue)
        for there in builder.beside(here):
            if there not in came_from:
                came_from[there] = here
                cost = spent + 1 + extra_cost(there)
                heapq.heappush(queue, (cost + there.distance(end), cost, there))
    chain = [end]
    while chain[-1] != start:
        chain.append(came_from[chain[-1]])
    return chain[::-1]


def join_up(builder: MapBuilder) -> None:
    """Reach every pocket of ground by the fewest changes: a door in a wall, or a passage through a building."""
    start = builder.start_centres[0]
    came_from: dict[Hex, Hex] = {}
    joined = {start}
    queue = [(0, 0, start, start)]
    builder.paint(builder.only([start], "building"), "clear")
    while queue:
        changes, steps, here, before = heapq.heappop(queue)
        if here in came_from:
            continue
        came_from[here] = before
        if builder.cells[here].terrain != "building":
            back = here
            while back not in joined:
                joined.add(back)
                _open(builder, back, came_from[back])
                back = came_from[back]
            changes = 0
        for there in builder.beside(here):
            if there not in came_from:
                obstacles = _is_walled(builder, here, there) + 2 * (
                    builder.cells[there].terrain == "building"
                )
                heapq.heappush(queue, (changes + obstacles, steps + 1, there, here))


def starts_near(builder: MapBuilder, centre: Hex, taken: Collection[Hex]) -> tuple[Hex, ...]:
    """The open hexes that are the shortest walk from the centre."""
    is_open = (
        at
        for at in _walk(builder, centre)
        if builder.cells[at].terrain in ("clear", "road") and at not in taken
    )
    return tuple(islice(is_open, min(_START_HEXES, len(builder.cells) // 20)))


def _walk(builder: MapBuilder, start: Hex) -> Iterator[Hex]:
    """Nearest first. A door counts as far, so that a side starts together."""
    seen = set()
    queue = [(0, start)]
    while queue:
        steps, here = heapq.heappop(queue)
        if here in seen:
            continue
        seen.add(here)
        yield here
        for there in builder.beside(here):
            if builder.cells[there].terrain != "building" and not _is_walled(builder, here, there):
                heapq.heappush(
                    queue, (steps + (4 if side_between(here, there) in builder.edges else 1), there)
                )


def _is_walled(builder: MapBuilder, here: Hex, there: Hex) -> bool:
    return builder.edges.get(side_between(here, there)) in ("wall", "locked_door")


def _open(builder: MapBuilder, here: Hex, there: Hex) -> None:
    if builder.cells[here].terrain == "building":
        builder.paint([here], "clear")
    if _is_walled(builder, here, there):
        builder.edges[side_between(here, there)] = "door"
