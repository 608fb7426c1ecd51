"""Where the autopilot heads when it has nothing to shoot at."""

import heapq
import random
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from combat.engine.scene import Scene
from combat.engine.state import Memory, S, Unit
from combat.hexes.coords import Hex, gap
from combat.kit.movement import AlongPath, Gait
from combat.work import checkpoint

_ROUNDS_A_SEARCH = 4
# Bounds the work on a huge map. From further off, the unit heads straight for its goal.
_MOST_HEXES_SEARCHED = 2000
# The price of a step that the unit cannot take: any way round is better, and with none it gets as near as it can.
_BARRED = 1000
_UNSEARCHED = _BARRED * _MOST_HEXES_SEARCHED


def search_goal(scene: Scene[S], unit: Unit[S]) -> Hex:
    """Where to look for an enemy: where one was last seen, then unexplored ground, then anywhere."""
    memory = scene.state.memories.get(unit.side, Memory())
    # Each unit keeps its goal for a few rounds, so that a stale one does not hold it for ever.
    chooser = random.Random(f"{unit.id}-{scene.round // _ROUNDS_A_SEARCH}")
    last_seen = [ghost.hexes[0] for ghost in memory.ghosts.values() if unit.at.distance(ghost.hexes[0]) > 1]
    if last_seen and chooser.random() < 0.5:
        return min(last_seen, key=unit.at.distance)
    cells = scene.board.cells
    return chooser.choice(sorted(at for at in cells if cells[at].terrain == "unexplored") or sorted(cells))


def cost_to_goals(scene: Scene[S], unit: Unit[S], goals: Sequence[Hex]) -> Callable[[Hex], int]:
    """What it would cost the unit to go on to the nearest goal, from any hex that one move brings nearer."""
    gait, cells = _gait_alone(scene, unit), scene.board.cells
    costs = dict.fromkeys(goals, 0)
    settled: set[Hex] = set()
    queue = sorted((0, goal) for goal in costs)
    while queue and unit.at not in settled and len(settled) < _MOST_HEXES_SEARCHED:
        checkpoint()
        _, here = heapq.heappop(queue)
        if here in settled:
            continue
        settled.add(here)
        for before in here.neighbours():
            if before not in cells or costs.get(before, _UNSEARCHED) <= costs[here] + 1:
                continue
            step = gait.cost(before, here)
            cost = costs[here] + (_BARRED if step is None or step > gait.allowance else step)
            if cost < costs.get(before, _UNSEARCHED):
                costs[before] = cost
                heapq.heappush(queue, (cost + max(0, before.distance(unit.at) - gait.allowance), before))
    return lambda at: costs[at] if at in costs else _UNSEARCHED + gap([at], goals)


def _gait_alone(scene: Scene[S], unit: Unit[S]) -> Gait[S]:
    """How it makes a whole move, with nobody in the way."""
    alone = Scene(scene.ruleset, replace(scene.state, units={unit.id: unit}), unit.id)
    aimings = (offer.aiming for offer in scene.ruleset.offers(alone, unit) if offer.group == "move")
    return next((each.gait for each in aimings if isinstance(each, AlongPath)), Gait(alone, unit, _BARRED))
