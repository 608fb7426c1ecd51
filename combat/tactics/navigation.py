"""How far the autopilot has to go, and where it looks for an enemy."""

import heapq
import random
from collections.abc import Collection
from typing import Generic

from msgspec.structs import replace

from combat.engine.hazards import hazards_at
from combat.engine.scene import Scene
from combat.engine.state import Memory, S, Unit
from combat.hexes.board import Board
from combat.hexes.coords import Hex, gap
from combat.kit.movement import AlongPath, Gait
from combat.work import checkpoint

_ROUNDS_A_SEARCH = 3
_PLACES_TRIED = 3
# Bounds the work on a huge map. From further off, the unit heads straight for its goal.
_MOST_HEXES_SEARCHED = 2000
_MOST_GOALS = 200
# The price of a step that the unit cannot take: any way round is better, and with none it gets as near as it can.
_BARRED = 1000
# That of a locked door that it could pick, and that of any other locked door or a window.
_LOCK, _WEAK_SPOT = 15, 500
# How much further it would go to avoid one hex of a hazard.
_HAZARD = 4
_UNSEARCHED = _BARRED * _MOST_HEXES_SEARCHED


class Route(Generic[S]):
    """What it would cost a unit to go on to the nearest goal, from any hex that one move brings nearer."""

    def __init__(self, gait: Gait[S], goals: Collection[Hex]) -> None:
        start, cells = gait.unit.at, gait.scene.board.cells
        self.goals = heapq.nsmallest(_MOST_GOALS, sorted(goals), key=start.distance)
        self._costs = costs = dict.fromkeys(goals, 0)
        settled: set[Hex] = set()
        has_hazards = bool(gait.scene.board.hazards)
        queue = sorted((max(0, goal.distance(start) - gait.allowance), goal) for goal in self.goals)
        while queue and start not in settled and len(settled) < _MOST_HEXES_SEARCHED:
            checkpoint()
            _, here = heapq.heappop(queue)
            if here in settled:
                continue
            settled.add(here)
            for before in here.neighbours():
                if before not in cells or costs.get(before, _UNSEARCHED) <= costs[here] + 1:
                    continue
                step = gait.cost(before, here)
                if step is None or step > gait.allowance > 0:
                    step = _price_of_obstacle(gait, before, here)
                elif has_hazards and hazards_at(gait.scene, gait.unit, here, "entering"):
                    step += _HAZARD
                cost = costs[here] + step
                if cost < costs.get(before, _UNSEARCHED):
                    costs[before] = cost
                    heapq.heappush(queue, (cost + max(0, before.distance(start) - gait.allowance), before))
        self.length, self.stride = self.cost_from(start), max(1, gait.allowance)

    def cost_from(self, at: Hex) -> int:
        return self._costs[at] if at in self._costs else _UNSEARCHED + gap([at], self.goals)

    @property
    def is_barred(self) -> bool:
        """Whether something that the unit cannot pass lies on every way there."""
        return _WEAK_SPOT <= self.length < _UNSEARCHED

    @property
    def moves(self) -> int:
        """How many whole moves it takes."""
        return -(-self.length // self.stride)


def _price_of_obstacle(gait: Gait[S], start: Hex, end: Hex) -> int:
    edge = gait.scene.board.edge_between(start, end)
    if edge is None or not (edge.is_locked or edge.kind == "window"):
        return _BARRED
    return _LOCK if edge.is_locked and edge.lock and edge.lock.check else _WEAK_SPOT


def gait_alone(scene: Scene[S], unit: Unit[S]) -> Gait[S]:
    """How it makes a whole move, with nobody in the way."""
    alone = Scene(scene.ruleset, replace(scene.state, units={unit.id: unit}), unit.id)
    aimings = (offer.aiming for offer in scene.ruleset.offers(alone, unit) if offer.group == "move")
    return next((each.gait for each in aimings if isinstance(each, AlongPath)), Gait(alone, unit, _BARRED))


def search_route(scene: Scene[S], gait: Gait[S]) -> Route[S]:
    """To where an enemy was last seen, or else to the nearest unexplored ground, or else on a patrol.

    With all that it can reach explored, it spends half of its time on whatever bars the rest.
    """
    unit = gait.unit
    ghosts = scene.state.memories.get(unit.side, Memory()).ghosts.values()
    last_seen = [
        each.hexes[0] for each in ghosts if each.side != unit.side and unit.at.distance(each.hexes[0]) > 1
    ]
    # Each unit keeps its mind for a few rounds, so that a stale goal does not hold it for ever.
    chooser = random.Random(f"{unit.id}-{scene.round // _ROUNDS_A_SEARCH}")
    barred = None
    for goals in (last_seen if chooser.random() < 0.75 else (), unexplored(scene.board)):
        if goals and not (route := Route(gait, goals)).is_barred:
            return route
        barred = route if goals else barred
    if barred and chooser.random() < 0.5:
        return barred
    places = sorted(scene.board.cells)
    for _ in range(_PLACES_TRIED):
        if (route := Route(gait, [chooser.choice(places)])).length and not route.is_barred:
            break
    return route


def unexplored(board: Board) -> frozenset[Hex]:
    return board.remember(
        "unexplored",
        lambda: frozenset(at for at, cell in board.cells.items() if cell.terrain == "unexplored"),
    )
