"""Whole fights, and the design checks, with legal builds that nobody chose."""

import pytest

from combat.conformance.soak import soak
from combat.rulesets.lancer.abilities.catalogue import items_on
from tests.support.design_checks import each_design_check
from tests.support.lancer_builds import demo_with_random_builds

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_fight_stays_sound(seed):
    scenario = demo_with_random_builds(seed, level=6 + 6 * (seed % 2))
    assert sum(len(items_on(unit.sheet)) for unit in scenario.state.units.values()) > 50
    assert soak(scenario, seed) > 20


@each_design_check(("off", 11), ("sight", 12))
def test_design_holds(fog, seed, check):
    check(demo_with_random_builds(seed, fog), seed, commands=80)
