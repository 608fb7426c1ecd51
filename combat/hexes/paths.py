"""Cheapest ways across the map."""

import heapq
from typing import Protocol

from combat.hexes.coords import Hex


class Mover(Protocol):
    """How one mover finds the map."""

    def cost(self, start: Hex, end: Hex) -> int | None:
        """The cost, at least 1, of a step between neighbours; None when it cannot be taken."""

    def halt(self, start: Hex, end: Hex) -> str | None:
        """Why this step ends the movement, if it does."""

    def provoked(self, leaving: Hex) -> frozenset[str]:
        """Who may strike at the mover for leaving this hex."""


def reach(going: Mover, start: Hex, budget: int) -> dict[Hex, int]:
    """The least cost of each hex within `budget`."""
    costs = {start: 0}
    dead_ends: dict[Hex, int] = {}
    queue = [(0, start)]
    while queue:
        spent, here = heapq.heappop(queue)
        if spent > costs[here] or spent >= budget:
            continue
        for there in here.neighbours():
            if costs.get(there, budget + 1) <= spent + 1 or (cost := going.cost(here, there)) is None:
                continue
            found = dead_ends if going.halt(here, there) else costs
            if spent + cost < found.get(there, budget + 1):
                found[there] = spent + cost
                if found is costs:
                    heapq.heappush(queue, (spent + cost, there))
    return costs | {at: cost for at, cost in dead_ends.items() if cost < costs.get(at, budget + 1)}


def best_path(going: Mover, start: Hex, end: Hex, budget: int) -> tuple[Hex, ...] | None:
    """The hexes entered: the cheapest way, then the one that provokes fewest, then the straightest."""
    along_q, along_r = end.q - start.q, end.r - start.r
    queue: list[tuple[int, int, int, int, tuple[Hex, ...], tuple[str, ...]]] = [(0, 0, 0, 0, (start,), ())]
    cheapest: dict[Hex, int] = {}
    settled: set[tuple[Hex, tuple[str, ...]]] = set()
    while queue:
        _, _, strayed, spent, path, provoked = heapq.heappop(queue)
        here = path[-1]
        if here == end:
            return path[1:]
        # An enemy strikes once a move, so equally cheap ways that differ in whom they provoke all stay open.
        if cheapest.setdefault(here, spent) < spent or (here, provoked) in settled:
            continue
        settled.add((here, provoked))
        provoked = tuple(sorted(going.provoked(here).union(provoked)))
        for there in here.neighbours():
            if cheapest.get(there, budget + 1) <= spent or (cost := going.cost(here, there)) is None:
                continue
            estimate = spent + cost + there.distance(end)
            if estimate <= budget and (there == end or not going.halt(here, there)):
                off_line = (there.q - start.q) * along_r - (there.r - start.r) * along_q
                heapq.heappush(
                    queue,
                    (estimate, len(provoked), strayed + off_line**2, spent + cost, (*path, there), provoked),
                )
    return None
