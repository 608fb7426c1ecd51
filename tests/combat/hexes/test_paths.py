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
