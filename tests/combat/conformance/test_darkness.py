"""The design checks on dark maps."""

import pytest
from msgspec.structs import replace

from combat.conformance import Nonconforming, checks
from combat.conformance.darkness import darkened, darkness_leaves_no_trace
from combat.engine.fog import known_board, watching
from combat.hexes.sight import field_of_view
from combat.projection import light, projecting
from combat.scenarios.scenario import parse_json, scenario_from
from combat.tactics.autopilot import decide
from combat.tactics.simulation import played_out
from tests.support.fights import game


def demo(name):
    return scenario_from(parse_json(game(name).demo.read_bytes(), "demo"), "demo", find_ruleset=game)


@pytest.mark.parametrize(
    "check", [checks.frames_rebuild_views, checks.reloading_changes_nothing, checks.offers_are_honoured]
)
@pytest.mark.parametrize("name", ["skirmish", "swn", "lancer", "mecha"])
@pytest.mark.slow
def test_design_holds_in_the_dark(name, check):
    check(darkened(demo(name)), 1, commands=80)


def test_sending_every_lamp_is_caught(monkeypatch):
    def leaking(truth, known, in_sight):
        view = light.light_view(truth, known, in_sight)
        return view and replace(view, lamps=truth.board.lights)

    monkeypatch.setattr(projecting, "light_view", leaking)
    with pytest.raises(Nonconforming, match="gives the unlit away"):
        darkness_leaves_no_trace(demo("skirmish"), 1, commands=5)


def test_sending_every_kind_of_hazard_is_caught(monkeypatch):
    monkeypatch.setattr(
        known_board, "_with_known_hazards", lambda known, truth: replace(known, hazards=truth.hazards)
    )
    with pytest.raises(Nonconforming, match="gives the unlit away"):
        darkness_leaves_no_trace(demo("skirmish"), 1, commands=5)


def test_seeing_unlit_ground_is_caught(monkeypatch):
    def everywhere(scene):
        units = [unit for unit in scene.state.units.values() if unit.side == "players"]
        return field_of_view(scene.board, watching.watchers_of(scene, units).lit)

    monkeypatch.setattr(watching, "lit_ground", everywhere)
    with pytest.raises(Nonconforming, match="gives the unlit away"):
        darkness_leaves_no_trace(demo("skirmish"), 1, commands=5)


@pytest.mark.parametrize("name", ["swn", "lancer", "mecha"])
@pytest.mark.slow
def test_the_autopilot_fights_in_the_dark(name):
    dark = darkened(demo(name))
    brief = dark._replace(state=replace(dark.state, settings=replace(dark.state.settings, round_limit=4)))
    table = played_out(brief, "1", decide)
    assert any(entry.attack for commit in table.commits for entry in commit.entries)
