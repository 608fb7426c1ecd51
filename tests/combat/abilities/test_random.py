"""The design checks, in every game, with abilities that nobody wrote."""

import pytest

from combat.conformance.checks import abilities_are_secret_until_they_act
from combat.conformance.soak import soak
from combat.engine.state import PARTY
from tests.combat.abilities.generating import Generator, demo_with_random_abilities, with_abilities
from tests.support.design_checks import each_design_check

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])]


@each_design_check(("off", 1), ("sight", 2))
def test_design_holds(game, fog, seed, check):
    check(demo_with_random_abilities(game, seed, fog), seed, commands=100)


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_fight_stays_sound(game, seed):
    assert soak(demo_with_random_abilities(game, seed, each=3), seed) > 20


def secret_defence(generator):
    stat = generator.pick(name for name, word in generator.words.stats.items() if word.concern == "defence")
    return {"do": [{"kind": "modify", "stat": stat, "amount": "-2"}]}


def secret_reaction(generator):
    return {"use": generator.trigger(), "do": generator.some(generator.effect, 1, 2)}


@pytest.mark.parametrize("draft", [secret_defence, secret_reaction])
def test_an_enemys_ability_is_secret_until_it_acts(game, draft):
    lasted = []
    for seed in range(3):
        generator = Generator(game, seed)
        plain = armed = demo_with_random_abilities(game, seed, each=1)
        for unit in plain.state.units.values():
            if unit.side != PARTY:
                armed = with_abilities(
                    armed, unit.id, [generator.ability("Ace up the sleeve", lambda g=generator: draft(g))]
                )
        lasted.append(abilities_are_secret_until_they_act(plain, armed, seed, commands=30))
    assert sum(lasted) >= 5
