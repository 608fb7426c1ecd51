"""What the editor offers in each game."""

from typing import get_args

import pytest

from combat.abilities.definition.ability import Effect
from combat.abilities.editor.games import as_json, reader_of
from combat.abilities.editor.offering import offered_by_use
from combat.abilities.editor.patterns import patterns
from combat.abilities.editor.schema import editor_schema
from combat.abilities.editor.trial import tried
from tests.combat.abilities.test_hook import SNOWBALLS
from tests.support.fights import game

GAMES = ["lancer", "swn", "mecha"]


@pytest.mark.parametrize("name", GAMES)
def test_every_pattern_fits_on_a_sheet_and_goes_off(name):
    found = patterns(game(name))
    assert len(found) >= 18
    sheet = game(name).read_sheet({"abilities": [as_json(each.ability) for each in found]})
    assert sheet.abilities[-len(found) :] == tuple(each.ability for each in found)
    trials = [tried(game(name), each.ability, seconds=60) for each in found]
    assert [each.verdict for each in trials if not each.went_off] == []


@pytest.mark.parametrize("name", GAMES)
def test_the_form_lists_the_games_own_words(name):
    types, words = editor_schema(game(name))["$defs"], reader_of(game(name)).vocabulary
    assert types["GiveCondition"]["properties"]["condition"]["enum"] == list(words.conditions)
    assert types["Activated"]["properties"]["cost"]["default"] == next(iter(words.costs))
    assert types["Resist"]["properties"]["type"]["labels"][""] == "Every type"
    unit = "(metres)" if words.in_metres else "(hexes)"
    assert types["ChooseUnits"]["properties"]["range"]["title"] == f"Range {unit}"
    assert types["Ability"]["properties"]["do"]["items"]["labels"]["damage"] == "Deal damage"


def test_only_what_makes_sense_is_offered():
    offered = offered_by_use(reader_of(game("lancer")))
    assert set(offered["passive"].effects) == {"modify", "grant", "resist", "immune", "damage_type"}
    assert "reroll" in offered["about_to_miss"].effects
    assert {"reroll", "modify", "resist"}.isdisjoint(offered["missed"].effects)
    assert "damage_taken" in offered["about_to_take_damage"].words["stats"]
    assert "attack" not in offered["about_to_take_damage"].words["stats"]
    assert "attacker" in offered["was_hit"].words["roles"]
    assert "attacker" not in offered["turn_start"].words["roles"]
    assert (offered["activated"].effects["teleport"], offered["activated"].effects["heal"]) == ("hex", "")


def test_every_effect_is_offered_somewhere():
    offered = offered_by_use(reader_of(game("lancer"))).values()
    tags = {effect.__struct_config__.tag for effect in get_args(Effect)}
    assert {tag for each in offered for tag in each.effects} == tags


def test_an_outside_game_gets_the_patterns_that_it_can_play():
    found = patterns(SNOWBALLS)
    assert len(found) >= 10
    assert [each.title for each in found if not tried(SNOWBALLS, each.ability, seconds=60).went_off] == []
    assert "save" not in offered_by_use(reader_of(SNOWBALLS))["activated"].effects
    assert editor_schema(SNOWBALLS)["$defs"]["Triggered"]["properties"]["cost"]["hidden"]
