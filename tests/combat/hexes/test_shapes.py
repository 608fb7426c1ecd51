from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.hexes import patterns
from combat.hexes.arcs import Arc, arc_hexes, arc_of, facing_towards
from combat.hexes.coords import ORIGIN, Hex, from_offset
from combat.hexes.footprints import footprint
from combat.hexes.lines import lines_between
from combat.hexes.region import Region

hexes = st.builds(Hex, st.integers(-25, 25), st.integers(-25, 25))
directions = st.integers(0, 5)
seeded = settings(derandomize=True, deadline=None, database=None)


def test_directions_are_the_contracts():
    assert ORIGIN.neighbours() == [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]


def test_odd_columns_and_rows_sit_half_a_hex_on():
    assert [from_offset(column, 0, "flat") for column in range(4)] == [(0, 0), (1, 0), (2, -1), (3, -1)]
    assert [from_offset(0, row, "pointy") for row in range(4)] == [(0, 0), (0, 1), (-1, 2), (-1, 3)]


@seeded
@given(hexes, directions)
def test_footprints_cover_1_3_7_and_12_hexes(at, facing):
    prints = [footprint(at, size, facing) for size in (0.5, 1, 2, 3, 4)]
    assert [len(set(each)) for each in prints] == [1, 1, 3, 7, 12]
    assert all(each[0] == at for each in prints)
    assert set(prints[2]) == {at, at.step(facing), at.step(facing + 1)}


@seeded
@given(hexes, directions)
def test_pattern_counts(at, direction):
    def counts(shapes):
        return [len(set(shape)) for shape in shapes]

    assert counts(patterns.blast(at, size) for size in (1, 2, 3)) == [7, 19, 37]
    for size, expected in ((1, [7, 19, 37]), (2, [12, 27, 48]), (3, [19, 37, 61])):
        assert counts(patterns.burst(footprint(at, size, direction), each) for each in (1, 2, 3)) == expected
    assert counts(patterns.cone(at, direction, size) for size in (3, 5, 7)) == [6, 15, 28]
    assert counts(patterns.symmetric_cone(at, direction, size) for size in (3, 5, 7)) == [7, 17, 31]


@seeded
@given(hexes, directions, st.integers(1, 9))
def test_a_cone_is_as_wide_as_it_is_long(at, direction, size):
    depths = [at.distance(each) for each in patterns.cone(at, direction, size)]
    assert [depths.count(depth) for depth in range(size + 1)] == [*range(1, size + 1), 0]


@seeded
@given(hexes, hexes, st.integers(1, 30))
def test_a_line_has_one_hex_at_each_step(first, towards, size):
    if first != towards:
        line = patterns.line(first, towards, size)
        assert [first.distance(at) for at in line] == list(range(size))
        assert all(one.distance(other) == 1 for one, other in pairwise(line))
        assert (towards in line) == (first.distance(towards) < size)


@seeded
@given(hexes, hexes)
def test_lines_are_the_same_from_either_end_and_in_a_mirror(start, end):
    lines = set(lines_between(start, end))
    assert {line[::-1] for line in lines_between(end, start)} == lines
    mirrored = lines_between(Hex(start.r, start.q), Hex(end.r, end.q))
    assert {tuple(Hex(at.r, at.q) for at in line) for line in mirrored} == lines


def test_a_line_along_an_edge_takes_either_side():
    assert {line[1] for line in lines_between(ORIGIN, Hex(2, -1))} == {(1, 0), (1, -1)}


@pytest.mark.parametrize("facing", range(6))
def test_three_hexes_are_front_two_flank_and_one_rear(facing):
    arcs = [arc_of(ORIGIN, facing, ORIGIN.step(facing + turn)) for turn in range(6)]
    assert arcs == [Arc.FRONT, Arc.FRONT, Arc.FLANK, Arc.REAR, Arc.FLANK, Arc.FRONT]
    assert arc_hexes([ORIGIN], facing, Arc.REAR) == (ORIGIN.step(facing + 3),)


def test_facing_past_a_corner_takes_the_lesser_turn():
    assert facing_towards(ORIGIN, Hex(2, -1), current=5) == 0
    assert facing_towards(ORIGIN, Hex(2, -1), current=2) == 1


@seeded
@given(st.frozensets(hexes, max_size=60))
def test_a_region_holds_exactly_its_hexes(members):
    region = Region.of(members)
    assert region.hexes == members
    assert all((at in region) == (at in members) for member in members for at in member.within(1))
    halves = [Region.of(at for at in members if at.q % 3 != odd) for odd in (0, 1)]
    assert halves[0].union(halves[1]) == region
