import pytest
from msgspec.structs import replace

from combat.conformance import Nonconforming, checks
from combat.conformance.dormant_groups import dormant_groups_leave_no_trace
from combat.conformance.playing import RandomPlay
from combat.engine import turns
from combat.scenarios.scenario import parse_json, scenario_from
from tests.support.fights import game

GAMES = ["skirmish", "swn", "lancer", "mecha"]


def demo(name):
    return scenario_from(parse_json(game(name).demo.read_bytes(), "demo"), "demo", find_ruleset=game)


def with_short_sighted_sleepers(name):
    """All enemies are dormant, and nobody sees far, so they wake a group at a time."""
    scenario = demo(name)
    units = {
        key: replace(unit, sight_range=1, dormant=unit.side != "players")
        for key, unit in scenario.state.units.items()
    }
    return scenario._replace(state=replace(scenario.state, units=units))


def test_the_check_catches_a_dormant_unit_that_takes_a_turn(monkeypatch):
    has_turn_left = turns.has_turn_left
    monkeypatch.setattr(
        turns, "has_turn_left", lambda scene, unit: has_turn_left(scene, replace(unit, dormant=False))
    )
    monkeypatch.setattr(
        turns, "waiting", lambda scene: [u for u in scene.units if turns.has_turn_left(scene, u)]
    )
    with pytest.raises(Nonconforming, match="gives a dormant group away"):
        dormant_groups_leave_no_trace(demo("skirmish"), seed=3, commands=60)


@pytest.mark.parametrize("check", [checks.frames_rebuild_views, checks.reloading_changes_nothing])
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_the_design_holds_while_groups_wake(name, check):
    check(with_short_sighted_sleepers(name), 1, commands=100)


def test_random_play_explores_wakes_and_passes():
    sleepers = [{"id": f"e{r}", "at": [9, r], "dormant": True} for r in range(-6, 3)]
    units = [{"id": "a", "side": "players", "at": [0, 0], "sheet": {"hp": 99}}, *sleepers]
    raw = {"ruleset": "skirmish", "map": {"sight_range": 1}, "units": units}
    sent = set()
    for seed in range(4):
        play = RandomPlay(scenario_from(raw, "test", find_ruleset=game), seed)
        for index, decision in play.decisions(100):
            play.send(index, decision)
            sent.add(decision.command["do"])
    assert {"explore", "edit_units", "pass"} <= sent
