import random
from itertools import combinations

import pytest

from combat.hexes.board import Board, Cell, Edge
from combat.hexes.coords import ORIGIN, Hex, from_offset
from combat.hexes.footprints import footprint
from combat.hexes.sight import Post, Watcher, field_of_view, in_sight, post_at, spots, spotted
from tests.combat.hexes.boards import board_with, rough_board


def sees(board, first, second, heights=(1, 1)):
    posts = [
        post_at(board, Hex(*at))._replace(height=tall)
        for at, tall in zip((first, second), heights, strict=True)
    ]
    return in_sight(board, *posts)


@pytest.mark.parametrize("seed", range(3))
def test_sight_is_mutual_on_every_pair_of_a_rough_board(seed):
    board = rough_board(seed)
    posts = [post_at(board, at)._replace(height=1 + (at.q + at.r) % 3) for at in board.cells]
    verdicts = [
        (in_sight(board, one, other), in_sight(board, other, one)) for one, other in combinations(posts, 2)
    ]
    assert set(verdicts) == {(True, True), (False, False)}


def test_fog_is_mutual_too():
    board = rough_board(7)
    fields = {at: field_of_view(board, [Watcher(post_at(board, at), 6)]).hexes for at in board.cells}
    assert all(at in fields[other] for at, field in fields.items() for other in field)
    assert any(len(field) < 30 for field in fields.values())


@pytest.mark.parametrize(("seed", "reach"), [(0, 0), (1, 4), (2, 12), (3, 30)])
def test_a_field_of_view_is_what_tracing_every_line_gives(seed, reach):
    board = rough_board(seed, radius=8)
    for at in sorted(board.cells)[::9]:
        watcher = post_at(board, at)._replace(height=1 + at.q % 5)
        traced = {other for other in board.cells if spots(board, watcher, post_at(board, other), reach)}
        assert field_of_view(board, [Watcher(watcher, reach)]).hexes == traced


def watchers_on(board):
    places = sorted(board.cells)[5::40]
    return [Watcher(post_at(board, at)._replace(height=1 + at.q % 3), (4, 9, 20)[at.r % 3]) for at in places]


def traced_from(board, watchers, height):
    posts = {at: post_at(board, at)._replace(height=height) for at in board.cells}
    return {at for at, post in posts.items() if any(spots(board, each, post, far) for each, far in watchers)}


@pytest.mark.parametrize("height", [1, 3])
def test_a_field_of_view_follows_doors_as_they_open_and_shut_and_back_again(height):
    boards, chance = [rough_board(4, radius=8)], random.Random(0)
    watchers = watchers_on(boards[0])[1:4]
    for _ in range(12):
        beside = chance.choice(watchers).post.hexes[0].step(chance.randrange(6))
        boards.append(boards[-1].with_edge(beside, chance.randrange(6), "door"))
        boards.append(boards[-1].with_edges(boards[-1].edges[1:]))
    chance.shuffle(boards)
    fields = [field_of_view(board, watchers, height).hexes for board in boards]
    assert fields == [traced_from(board, watchers, height) for board in boards]
    assert len(set(fields)) > 2


def test_a_crowd_is_spotted_just_as_each_of_it_would_be():
    board = rough_board(5, radius=8)
    watchers = watchers_on(board)
    crowd = [post_at(board, at)._replace(height=2) for at in board.cells] * 2
    seen = traced_from(board, watchers, 2)
    assert list(spotted(board, watchers, crowd)) == [post.hexes[0] in seen for post in crowd]
    assert 0 < len(seen) < len(board.cells)


def test_ground_as_high_as_the_line_blocks_it():
    board = board_with({Hex(2, 0): Cell(elevation=1)})
    assert not sees(board, (0, 0), (4, 0))
    assert sees(board, (0, 0), (4, 0), heights=(2, 1))


def test_a_building_blocks_up_to_its_roof_and_its_roof_is_ground():
    board = board_with({Hex(2, 0): Cell("building", height=2)})
    assert not sees(board, (0, 0), (4, 0), heights=(2, 2))
    assert not sees(board, (0, 0), (4, 0), heights=(3, 1))
    assert sees(board, (0, 0), (4, 0), heights=(3, 2))
    assert post_at(board, Hex(2, 0)).eye == 3


def test_one_clear_side_of_an_edge_is_enough():
    one = {Hex(1, 0): Cell("building")}
    assert sees(board_with(one), (0, 0), (2, -1))
    assert not sees(board_with(one | {Hex(1, -1): Cell("building")}), (0, 0), (2, -1))


def test_a_large_unit_looks_from_any_of_its_hexes():
    board = board_with({Hex(2, 0): Cell("building", height=9)})
    assert not sees(board, (0, 0), (4, 0))
    assert in_sight(board, Post(footprint(ORIGIN, 3), 0), post_at(board, Hex(4, 0)))


@pytest.mark.parametrize(
    ("kind", "clear"), [("wall", False), ("door", False), ("locked_door", False), ("open_door", True)]
)
def test_walls_and_shut_doors_block_sight(kind, clear):
    board = board_with({}, edges=[Edge(Hex(1, 0), 0, kind)])
    assert sees(board, (0, 0), (4, 0)) == sees(board, (2, 0), (1, 0)) == clear


def test_fog_ends_at_the_sight_range_and_in_the_third_hex_of_woods():
    board = board_with({Hex(1, 0): Cell("woods"), Hex(2, 0): Cell("smoke"), Hex(3, 0): Cell("woods")})
    field = field_of_view(board, [Watcher(post_at(board, ORIGIN), 5)]).hexes
    assert {Hex(3, 0), Hex(-5, 0)} <= field
    assert field.isdisjoint({Hex(4, 0), Hex(-6, 0)})
    assert sees(board, (0, 0), (4, 0))


def test_no_line_passes_a_wall_by_its_side_that_is_off_the_map():
    ground = Board().with_cells(
        {from_offset(column, row, "pointy"): Cell() for column in range(4) for row in range(5)}
    )
    start, end = Hex(0, 0), Hex(-2, 4)
    walled = ground.with_edge(Hex(0, 1), 4, "wall")
    for board, is_seen in ((ground, True), (walled, False)):
        posts = post_at(board, start), post_at(board, end)
        assert in_sight(board, *posts) == in_sight(board, *posts[::-1]) == is_seen
        assert (end in field_of_view(board, [Watcher(posts[0], 10)])) == is_seen


@pytest.mark.parametrize("seed", range(3))
def test_a_field_of_view_on_a_ragged_map_is_what_tracing_every_line_gives(seed):
    whole, chance = rough_board(seed, radius=6), random.Random(seed)
    board = whole.with_cells({at: cell for at, cell in whole.cells.items() if chance.random() < 0.8})
    for at in sorted(board.cells)[::4]:
        watchers = [Watcher(post_at(board, at), 12)]
        assert field_of_view(board, watchers).hexes == traced_from(board, watchers, 1)
