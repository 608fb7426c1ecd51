"""The design checks and whole fights, with a sitrep laid over each game's demo."""

import pytest
from msgspec.structs import replace

from combat.conformance import Nonconforming, checks
from combat.conformance.missions import objectives_keep_their_secrets
from combat.conformance.soak import soak
from combat.dice.rolling import RandomDice
from combat.engine.commands import LayOutSitrep
from combat.engine.fog import knowledge
from combat.engine.missions import secrecy
from combat.engine.resolve import resolve
from combat.missions.sitreps import SITREPS
from combat.scenarios.scenario import parse_json, scenario_from
from tests.support.fights import game


def demo(name):
    return scenario_from(parse_json(game(name).demo.read_bytes(), "demo"), "demo", find_ruleset=game)


def with_sitrep(name, sitrep):
    plain = demo(name)
    state = replace(plain.state, mission=None, zones=(), events=())
    return plain._replace(
        state=resolve(plain.ruleset, state, LayOutSitrep(sitrep=sitrep), RandomDice(0)).state
    )


@pytest.mark.parametrize("check", [checks.frames_rebuild_views, checks.reloading_changes_nothing])
@pytest.mark.parametrize(("name", "sitrep"), [("swn", "escort"), ("lancer", "recon"), ("mecha", "control")])
@pytest.mark.slow
def test_design_holds_in_a_sitrep(name, sitrep, check):
    check(with_sitrep(name, sitrep), 1, commands=120)


@pytest.mark.parametrize(("seed", "sitrep"), list(enumerate(SITREPS)))
@pytest.mark.parametrize("name", ["skirmish", "swn", "lancer", "mecha"])
@pytest.mark.slow
def test_a_sitrep_is_played_to_its_end(name, seed, sitrep):
    assert soak(with_sitrep(name, sitrep), seed) > 0


@pytest.mark.parametrize("leaked", ["zones", "mission"])
def test_the_two_worlds_check_finds_a_planted_leak(leaked, monkeypatch):
    def leaky(state, side):
        return secrecy.known_mission(state, side) | {leaked: getattr(state, leaked)}

    monkeypatch.setattr(knowledge, "known_mission", leaky)
    with pytest.raises(Nonconforming, match="gives an objective away"):
        objectives_keep_their_secrets(demo("skirmish"), 1, commands=30)
