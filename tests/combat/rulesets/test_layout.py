"""Every built-in game keeps the same job in the same file."""

from importlib.resources import files

import pytest

from combat.engine.registry import ruleset_named
from combat.engine.steps import Step
from combat.engine.storage.encoding import stored_steps

TOP_LEVEL = {
    "__init__.py",
    "ruleset.py",
    "house_rules.py",
    "checks.py",
    "conditions.py",
    "rests.py",
    "missions.py",
    "advice.py",
}
FOLDERS = {
    "sheet": {"model.py", "fields.py", "weapons.py", "reading.py", "library.py"},
    "abilities": {"vocabulary.py", "rules.py"},
    "actions": {"costs.py", "ready.py"},
    "attack": {"action.py", "targeting.py", "modifiers.py", "cover.py", "odds.py", "roll.py"},
    "damage": {"calculation.py", "taking.py", "defeat.py"},
    "movement": {"move.py", "terrain.py", "doors.py"},
    "display": {"cards.py", "offers.py", "overlays.py"},
    "data": {"demo.json", "weapons.json"},
}


def names_in(folder):
    return {each.name for each in folder.iterdir() if each.name != "__pycache__" and each.name[0] != "."}


@pytest.mark.parametrize("game", ["lancer", "mecha", "swn"])
def test_a_game_has_the_common_shape(game):
    package = files(f"combat.rulesets.{game}")
    assert names_in(package) == TOP_LEVEL | FOLDERS.keys()
    for folder, expected in FOLDERS.items():
        assert expected <= names_in(package / folder), folder


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


@pytest.mark.parametrize("game", ["lancer", "mecha", "swn"])
def test_every_step_can_be_read_back(game):
    """A step that its game does not list could be stored under a prompt, and the fight would then not load."""
    rules = ruleset_named(game)
    listed = set(stored_steps(rules))
    homes = (f"combat.rulesets.{game}.", "combat.abilities.", "combat.engine.")
    steps = [each for each in descendants(Step) if each.__module__.startswith(homes)]
    tagged = [each for each in steps if each.__struct_config__.tag not in (None, each.__qualname__)]
    assert len(tagged) > 20
    assert [each.__qualname__ for each in tagged if each not in listed] == []
