from collections import Counter
from itertools import product
from random import Random

import msgspec
import pytest

from combat.battlefields import KINDS, blank, generate
from combat.hexes.board import Board
from combat.hexes.coords import gap


def walked_from(board, start):
    """On foot: through doors but not walls or buildings, and no more than a level at a step."""
    found, queue = {start}, [start]
    for here in queue:
        for there in here.neighbours():
            cell, edge = board.cells.get(there), board.edge_between(here, there)
            if there in found or not cell or cell.terrain == "building":
                continue
            if (edge and edge.kind in ("wall", "locked_door")) or abs(
                cell.surface - board.cells[here].surface
            ) > 1:
                continue
            found.add(there)
            queue.append(there)
    return found


def sizes():
    chance = Random(6)
    return [(12, 12), (12, 13), (12, 90), (90, 12), (28, 22), (64, 60)] + [
        (chance.randint(12, 40), chance.randint(12, 40)) for _ in range(14)
    ]


@pytest.mark.parametrize(("kind", "orientation"), list(product(KINDS, ("pointy", "flat"))))
@pytest.mark.slow
def test_all_ground_is_connected_and_both_sides_have_room_on_it(kind, orientation):
    for seed, size in enumerate(sizes()):
        field = generate(kind, seed, *size, orientation)
        board, (ours, theirs) = field.board, field.starts
        ground = {at for at, cell in board.cells.items() if cell.terrain != "building"}
        assert walked_from(board, ours[0]) == ground, (seed, size)
        assert min(len(ours), len(theirs)) >= 4
        assert not set(ours) & set(theirs)
        assert {board.cells[at].terrain for at in ours + theirs} <= {"clear", "road"}
        assert ours[0].distance(theirs[0]) >= max(size) // 3
        assert board.cells.keys() <= blank(*size, orientation).cells.keys()
        assert all(thing.at in board.cells for thing in board.edges + board.labels)
        assert msgspec.json.decode(msgspec.json.encode(board), type=Board) == board


@pytest.mark.parametrize(
    ("kind", "terrains"),
    [
        ("forest", {"woods", "water", "road", "barricade", "rough"}),
        ("town", {"building", "road", "barricade", "woods", "smoke"}),
        ("ship", {"road", "barricade", "hazard"}),
    ],
)
def test_every_seed_has_cover_and_open_ground_between_the_sides(kind, terrains):
    for seed in range(15):
        field = generate(kind, seed)
        counts = Counter(cell.terrain for cell in field.board.cells.values())
        assert terrains <= counts.keys()
        assert 0.35 < (counts["clear"] + counts["road"]) / counts.total() < 0.92
        assert gap(*field.starts) >= 12
        if kind != "forest":
            assert sum(edge.kind != "wall" for edge in field.board.edges) >= 4


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_always_gives_its_own_map(kind):
    assert generate(kind, 7) == generate(kind, "7")
    assert len({msgspec.json.encode(generate(kind, seed).board) for seed in range(6)}) == 6


def test_a_blank_map_is_a_rectangle_of_any_size_up_to_the_limit():
    assert len(blank(1, 1).cells) == 1
    assert len(blank(200, 200, "flat").cells) == 40_000
    with pytest.raises(ValueError, match="from 1 to 200"):
        blank(201, 5)
    with pytest.raises(ValueError, match="from 12 to 200"):
        generate("town", 1, 11, 30)
    with pytest.raises(ValueError, match="forest, town, ship"):
        generate("moon", 1)
