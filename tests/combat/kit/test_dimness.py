"""Shooting into dimness, in each game."""

import pytest

from tests.support.fights import scenario

GUNS = {
    "swn": {"name": "gun", "damage": "1d4", "skill": "projectile", "range": 100, "max_range": 300},
    "lancer": {"name": "gun", "range": 20, "damage": {"kinetic": "1"}},
    "mecha": {"name": "gun", "range": 20},
}
PENALTIES = {"swn": -2, "lancer": -1, "mecha": -2}
pytestmark = pytest.mark.parametrize("game", GUNS)


def dimness(game, drawing="A . . . B . .", ground=None, shooter=None, **fields):
    """The modifier, which the preview and the roll must agree on."""
    armed = {"sheet": {"weapons": [GUNS[game]]}} | (shooter or {})
    fight = scenario(
        drawing, ruleset=game, fog="sight", map={"dim": True} | (ground or {}), A=armed, **fields
    )
    previewed = fight.preview_of("attack", "A", weapon="gun", target="B")
    rolled = fight.do("attack", "A", weapon="gun", target="B")
    assert previewed.attack["modifiers"] == rolled.attack["modifiers"]
    return rolled.modifier("dimness")


def test_an_unlit_target_is_harder_to_shoot(game):
    assert dimness(game) == PENALTIES[game]
    assert dimness(game, ground={"dim": False}) is None
    assert dimness(game, "A B") is None


def test_light_removes_it(game):
    assert dimness(game, shooter={"light": 4}) is None
    assert dimness(game, shooter={"light": 3}) == PENALTIES[game]
    assert dimness(game, B={"light": 1}) is None


def test_so_does_a_lamp_that_the_shooter_cannot_see(game):
    assert dimness(game, ground={"lights": [{"at": [6, 0], "radius": 2}]}, shooter={"sight_range": 4}) is None


def test_dark_sight_suppresses_it_for_its_owner_alone(game):
    assert dimness(game, shooter={"dark_sight": 4}) == 0
    assert (
        dimness(game, "A . . . B . P", {"dim": False, "dark": True}, P={"dark_sight": 4}) == PENALTIES[game]
    )


@pytest.mark.parametrize(("value", "listed"), [(-3, -3), (0, None)])
def test_it_is_a_house_rule(game, value, listed):
    rules = {"modifiers": {"dimness": value}} if game == "mecha" else {"dimness": value}
    assert dimness(game, house_rules=rules) == listed
