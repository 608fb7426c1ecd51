"""Every built-in game keeps the same job in the same file."""

from importlib.resources import files

import pytest

TOP_LEVEL = {"__init__.py", "ruleset.py", "house_rules.py", "checks.py", "conditions.py", "rests.py"}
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
