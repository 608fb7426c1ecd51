"""Boards for the geometry tests."""

import random

from combat.hexes.board import Board, Cell, Edge
from combat.hexes.coords import ORIGIN


def rough_board(seed, radius=5):
    """Hills, buildings, woods and walls, thrown down at random."""
    chance = random.Random(seed)
    terrains = ["clear"] * 5 + ["woods", "rough", "building"]
    cells = {
        at: Cell(chance.choice(terrains), chance.choice([0, 0, 0, 1, 2, -1]), chance.randint(1, 3))
        for at in ORIGIN.within(radius)
    }
    walls = tuple(Edge(at, chance.randrange(6)) for at in cells if chance.random() < 0.08)
    return Board(edges=walls).with_cells(cells)


def board_with(changes, radius=8, edges=()):
    return Board(edges=tuple(edges)).with_cells(dict.fromkeys(ORIGIN.within(radius), Cell()) | changes)
