"""Cheapest ways across the map."""

import heapq
from typing import NamedTuple, Protocol

from combat.hexes.coords import Hex
from combat.work import checkpoint

# How many ways into one hex are kept. Zones of control, which reach one hex, seldom leave more than four.
_WAYS_KEPT = 16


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
        checkpoint()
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
    """The hexes entered: the cheapest way, then the one that provokes fewest, then the straightest.

    The cost is always the least. An enemy strikes once a move, so ways into a hex are told apart by whom they have
    provoked and could meet again. Where more than `_WAYS_KEPT` differ, only the best so far go on, and the
    result may then provoke more than the fewest.
    """
    steps = _cheapest_steps(going, start, end, budget)
    if end not in steps:
        return None
    threats = {at: going.provoked(at) for at in steps if at != end}
    ahead: dict[Hex, frozenset[str]] = dict.fromkeys(steps, frozenset())
    for there in reversed(steps):
        for here in steps[there]:
            ahead[here] = ahead[here].union(ahead[there], threats[here])

    along_q, along_r = end.q - start.q, end.r - start.r
    ways = {start: [_Way(0, 0, (), frozenset())]}
    for there in list(steps)[1:]:
        checkpoint()
        off_line = (there.q - start.q) * along_r - (there.r - start.r) * along_q
        best: dict[frozenset[str], _Way] = {}
        for here in steps[there]:
            for count, strayed, path, met in ways[here]:
                way = _Way(
                    count + len(threats[here] - met),
                    strayed + off_line**2,
                    (*path, there),
                    (met | threats[here]) & ahead[there],
                )
                best[way.met] = min(way, best.get(way.met, way))
        ways[there] = sorted(best.values())[:_WAYS_KEPT]
    return ways[end][0].path


class _Way(NamedTuple):
    """They sort best first. `met` holds those whom it has provoked and could meet again."""

    provoked: int
    strayed: int
    path: tuple[Hex, ...]
    met: frozenset[str]


def _cheapest_steps(going: Mover, start: Hex, end: Hex, budget: int) -> dict[Hex, list[Hex]]:
    """Each hex of a cheapest way, from the start on, with the hexes from which such a way enters it."""
    costs = {start: 0}
    entered_from: dict[Hex, list[Hex]] = {start: []}
    queue = [(0, 0, start)]
    while queue:
        checkpoint()
        estimate, spent, here = heapq.heappop(queue)
        if estimate > costs.get(end, budget):
            break
        if spent > costs[here] or here == end:
            continue
        for there in here.neighbours():
            if costs.get(there, budget) <= spent:
                continue
            left = there.distance(end)
            most = min(costs.get(there, budget), costs.get(end, budget) - left)
            if spent >= most or (cost := going.cost(here, there)) is None or spent + cost > most:
                continue
            if there != end and going.halt(here, there):
                continue
            if spent + cost == costs.get(there):
                entered_from[there].append(here)
            else:
                costs[there], entered_from[there] = spent + cost, [here]
                heapq.heappush(queue, (spent + cost + left, spent + cost, there))

    on_the_way: set[Hex] = set()
    found = {end} if end in costs else set()
    while found:
        on_the_way |= found
        found = {here for there in found for here in entered_from[there]} - on_the_way
    return {at: entered_from[at] for at in sorted(on_the_way, key=costs.__getitem__)}
