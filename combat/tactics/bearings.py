"""Where the autopilot heads when it has nothing to shoot at."""

import heapq
import random
from collections.abc import Mapping

from combat.engine.scene import Scene
from combat.engine.state import Memory, S, Unit
from combat.hexes.board import Board
from combat.hexes.coords import Hex

_ROUNDS_A_SEARCH = 4
# Bounds the work on a huge map. From further off, the unit heads straight for its goal.
_HEXES_SURVEYED = 3000


def goal_of(scene: Scene[S], unit: Unit[S]) -> Hex:
    """The nearest known enemy; failing that where one was last seen, then unexplored ground, then anywhere."""
    if enemies := scene.enemies_of(unit):
        return min(enemies, key=lambda enemy: unit.at.distance(enemy.at)).at
    memory = scene.state.memories.get(unit.side, Memory())
    # Each unit follows a lead for a few rounds, so that a stale one does not hold it for ever.
    whim = random.Random(f"{unit.id}-{scene.round // _ROUNDS_A_SEARCH}")
    leads = [ghost.hexes[0] for ghost in memory.ghosts.values() if unit.at.distance(ghost.hexes[0]) > 1]
    if leads and whim.random() < 0.5:
        return min(leads, key=unit.at.distance)
    cells = scene.board.cells
    return whim.choice(sorted(at for at in cells if cells[at].terrain == "unexplored") or sorted(cells))


def distances_to(board: Board, goal: Hex) -> Mapping[Hex, int]:
    """Roughly what it costs to walk to the goal from each hex, round walls and over hills."""

    def survey() -> dict[Hex, int]:
        cells = board.cells
        walls = {frozenset(edge.between) for edge in board.edges if edge.kind in ("wall", "locked_door")}
        costs = {goal: 0}
        queue = [(0, goal)]
        while queue and len(costs) < _HEXES_SURVEYED:
            spent, here = heapq.heappop(queue)
            cell = cells[here]
            for before in here.neighbours():
                if before in costs or before not in cells or (walls and frozenset((before, here)) in walls):
                    continue
                costs[before] = spent + cell.cost + max(0, cell.surface - cells[before].surface)
                heapq.heappush(queue, (costs[before], before))
        return costs

    return board.remember(("distances", goal), survey)
