"""Mines and barriers are shared parts, so every game has them."""

import pytest

from tests.support.fights import PLAYER, scenario

FREE = {"kind": "activated", "cost": "free"}
MARK = {"kind": "apply", "name": "Tagged", "lasts": "scene"}
MINE = {
    "name": "Mine",
    "use": FREE,
    "choose": [{"kind": "hex"}],
    "do": [{"kind": "trap", "secret": True, "do": [{"kind": "catch", "size": 0, "do": [MARK]}]}],
}
WALL = {
    "name": "Wall",
    "use": FREE,
    "choose": [{"kind": "area", "shape": "line", "size": 1}],
    "do": [{"kind": "lasting_area", "ground": "barrier", "lasts": "scene"}],
}
GAMES = pytest.mark.parametrize("game", ["lancer", "swn", "mecha"])


def after_using(game, ability):
    fight = scenario("A . B", ruleset=game, B={"sheet": {"abilities": [ability]}})
    between = fight.unit("A").at.step(0)
    fight.do("use", "B", ability=ability["name"], aim=list(between))
    return fight, [list(between)]


@GAMES
def test_a_mine_is_secret_until_it_goes_off(game):
    fight, path = after_using(game, MINE)
    assert (fight.view(PLAYER).areas, [each for each in fight.log(PLAYER) if "Mine" in each]) == ((), [])
    fight.do("move", "A", path=path)
    assert [(each.name, each.holder) for each in fight.state.lasting.values()] == [("Tagged", "A")]


@GAMES
def test_a_barrier_bars_the_way(game):
    fight, path = after_using(game, WALL)
    assert "Wall is in the way" in fight.refusal("move", "A", path=path)
