import math
import random
from itertools import pairwise

import pytest

from combat.hexes.coords import ORIGIN, Hex
from combat.hexes.paths import best_path, reach
from tests.combat.hexes.boards import board_with, rough_board


class Ground:
    def __init__(self, cells, guarded=None):
        self.cells = cells
        self.guarded = guarded or {}

    def cost(self, start, end):
        if end not in self.cells:
            return None
        return self.cells[end].cost + max(0, self.cells[end].surface - self.cells[start].surface)

    def halt(self, start, end):
        return None

    def provoked(self, leaving):
        return frozenset(self.guarded.get(leaving, ""))

    def total(self, start, path):
        return sum(self.cost(*leg) for leg in pairwise((start, *path)))


def mirror(at):
    return Hex(at.r, at.q)


@pytest.mark.parametrize("seed", range(4))
def test_mirrored_paths_cost_the_same_and_are_the_cheapest(seed):
    cells = rough_board(seed).cells
    ground, image = Ground(cells), Ground({mirror(at): cell for at, cell in cells.items()})
    chance = random.Random(seed)
    for _ in range(25):
        start, end = chance.sample(sorted(cells), 2)
        cost = ground.total(start, best_path(ground, start, end, 99))
        assert cost == image.total(mirror(start), best_path(image, mirror(start), mirror(end), 99))
        assert cost == reach(ground, start, 99)[end]


def test_paths_over_open_ground_stay_near_the_straight_line():
    ground = Ground(board_with({}).cells)
    for end in set(ground.cells) - {ORIGIN}:
        path = best_path(ground, ORIGIN, end, 99)
        length = math.sqrt(end.q**2 + end.q * end.r + end.r**2)
        astray = max(abs(at.q * end.r - at.r * end.q) for at in path) * math.sqrt(3) / 2 / length
        assert len(path) == ORIGIN.distance(end)
        assert astray <= 0.51


def test_of_equally_cheap_paths_the_one_that_provokes_fewest_wins():
    cells = board_with({}).cells
    assert best_path(Ground(cells, {Hex(1, 0): "a"}), ORIGIN, Hex(2, -1), 9) == ((1, -1), (2, -1))
    assert best_path(Ground(cells, {Hex(1, -1): "a"}), ORIGIN, Hex(2, -1), 9) == ((1, 0), (2, -1))
    # The same enemy twice is one attack; two enemies are two.
    guarded = {Hex(1, 0): "a", Hex(1, -1): "b", Hex(2, -1): "a", Hex(2, 0): "c"}
    assert best_path(Ground(cells, guarded), ORIGIN, Hex(3, -1), 9) == ((1, 0), (2, -1), (3, -1))


def test_a_cheaper_path_beats_a_safer_one():
    assert best_path(Ground(board_with({}).cells, {Hex(1, 0): "a"}), ORIGIN, Hex(2, 0), 9) == ((1, 0), (2, 0))


def test_nothing_lies_beyond_the_budget():
    ground = Ground(board_with({}).cells)
    assert len(reach(ground, ORIGIN, 2)) == 19
    assert best_path(ground, ORIGIN, Hex(3, 0), 2) is None


def guards(cells, count, chance):
    """Each holds the three hexes in front of it."""
    guarded = {}
    for number, at in enumerate(chance.sample(sorted(cells), count)):
        facing = chance.randrange(6)
        for turn in (-1, 0, 1):
            guarded.setdefault(at.step(facing + turn), []).append(f"guard {number}")
    return guarded


def every_way(ground, path, end, left):
    if path[-1] == end:
        yield path
        return
    for there in path[-1].neighbours():
        cost = ground.cost(path[-1], there)
        can_go_on = there == end or not ground.halt(path[-1], there)
        if cost and can_go_on and there not in path and cost + there.distance(end) <= left:
            yield from every_way(ground, (*path, there), end, left - cost)


@pytest.mark.parametrize("seed", range(6))
def test_the_best_path_is_the_best_of_every_way_there_is(seed):
    chance = random.Random(seed)
    cells = rough_board(seed, radius=4).cells if seed % 2 else board_with({}, radius=4).cells
    ground = Ground(cells, guards(cells, 25, chance))
    halting = chance.sample(sorted(cells), 5)
    ground.halt = lambda start, end: "a ditch" if end in halting else None

    def rank(way):
        line = Hex(way[-1].q - way[0].q, way[-1].r - way[0].r)
        strayed = sum(((at.q - way[0].q) * line.r - (at.r - way[0].r) * line.q) ** 2 for at in way)
        return ground.total(way[0], way[1:]), len(set().union(*map(ground.provoked, way[:-1]))), strayed, way

    for _ in range(20):
        start, end = chance.sample(sorted(cells), 2)
        best = min(every_way(ground, (start,), end, start.distance(end) + 2), key=rank, default=None)
        assert best_path(ground, start, end, start.distance(end) + 2) == (best and best[1:])


@pytest.mark.parametrize(
    "end", [Hex(12, 0), Hex(6, 6), Hex(20, 0)], ids=["straight", "oblique", "unreachable"]
)
def test_a_search_among_120_zones_of_control_tries_each_step_once(end):
    cells = board_with({}, radius=12).cells
    ground, tried = Ground(cells, guards(cells, 120, random.Random(0))), set()

    def cost(*step):
        assert step not in tried
        tried.add(step)
        return Ground.cost(ground, *step)

    ground.cost = cost
    path = best_path(ground, Hex(-6, -6), end, 60)
    assert len(path) == Hex(-6, -6).distance(end) if end in cells else path is None
