"""The design checks, for every installed game, with and without fog."""

import pytest
from msgspec.structs import replace

from combat.conformance import CHECKS
from combat.scenarios.scenario import parse_json, scenario_from
from tests.support.fights import game


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize(("fog", "seed"), [("off", 1), ("off", 2), ("sight", 3)])
@pytest.mark.parametrize("name", ["skirmish", "swn", "lancer", "mecha"])
@pytest.mark.slow
def test_design_holds(name, fog, seed, check):
    demo = scenario_from(parse_json(game(name).demo.read_bytes(), "demo"), "demo", find_ruleset=game)
    state = replace(demo.state, settings=replace(demo.state.settings, fog=fog))
    check(demo._replace(state=state), seed, commands=100)
