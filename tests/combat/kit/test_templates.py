"""A loose template covers what a weapon's pattern would from the same place."""

import msgspec
import pytest

from combat.engine.scene import Scene
from combat.hexes.coords import ORIGIN, Hex
from combat.hexes.patterns import Pattern
from combat.kit.areas import Placement, Spread, place, ring
from combat.kit.templates import Template, hexes_of
from tests.support.fights import scenario

START = Hex(2, -1)


def placed(shape, placement, symmetric=False):
    fight = scenario(A={"at": [0, 0]}, turns=["A"])
    spread = Spread(Pattern(shape, 5), range=10, symmetric_cones=symmetric)
    return place(Scene(fight.ruleset, fight.state), fight.unit("A"), spread, placement).hexes


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("direction", range(6))
def test_a_cone(direction, symmetric):
    template = Template("cone", 5, START, START.step(direction, 3))
    assert hexes_of(template, symmetric) == placed(
        "cone", Placement(origin=START, direction=direction), symmetric
    )


def test_a_blast_and_every_line():
    assert hexes_of(Template("blast", 5, START, ORIGIN), False) == placed("blast", Placement(aim=START))
    for end in ring(START, 4):
        assert hexes_of(Template("line", 5, START, end), False) == placed(
            "line", Placement(origin=START, aim=end)
        )


@pytest.mark.parametrize(("shape", "count"), [("blast", 37), ("cone", 6), ("line", 3)])
def test_one_that_points_at_its_own_origin_still_has_its_size(shape, count):
    assert len(set(hexes_of(Template(shape, 3, START, START), False))) == count


@pytest.mark.parametrize("shape", ["blast", "cone", "line"])
def test_the_largest_that_is_accepted_can_be_shown(shape):
    """One that was stored and could not be shown would keep every drawing on its map from everyone."""
    fields = {"shape": shape, "origin": [10_000, -10_000], "towards": [-10_000, 10_000]}
    assert hexes_of(msgspec.convert(fields | {"size": 20}, Template), False)
    with pytest.raises(msgspec.ValidationError, match="<= 20"):
        msgspec.convert(fields | {"size": 21}, Template)
