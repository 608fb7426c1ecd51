import pytest

from combat.engine.commands import GM, Actor
from combat.engine.resolve import Outcome
from tests.support.fights import PLAYER, SPECTATOR, scenario


def test_added_units_get_numbers_and_free_hexes():
    fight = scenario(A={"at": [0, 0]}, turns=["A"])
    fight.do("add_units", units=[{"name": "Raider", "at": [0, 0]}] * 3)
    units = list(fight.state.units.values())
    assert [unit.name for unit in units] == ["A", "Raider", "Raider 2", "Raider 3"]
    assert len({unit.at for unit in units}) == 4
    assert fight.state.turn.order == ("A", "raider", "raider-2", "raider-3")


def test_a_revealed_unit_steps_aside_for_whoever_took_its_hex():
    fight = scenario("A B .", B={"hidden": True})
    fight.do("move", "A", path=[[1, 0]])
    fight.do("hide_units", units=["B"], hidden=False)
    assert fight.unit("B").at.distance(fight.unit("A").at) == 1


def test_a_bad_edit_names_the_field():
    fight = scenario("A B")
    assert (
        fight.refusal("edit_unit", "A", sheet={"hp": "lots"})
        == "sheet.hp: Expected a whole number, got text."
    )
    assert fight.refusal("configure", house_rules={"luck": 1}) == 'house_rules: Unknown field "luck".'


def test_an_edit_keeps_the_rest_of_the_sheet_and_is_told_to_its_side_alone():
    fight = scenario("A B", A={"sheet": {"speed": 9}})
    for unit in "AB":
        fight.do("edit_unit", unit, sheet={"hp": 1})
    assert (fight.sheet("A").hp, fight.sheet("A").speed) == (1, 9)
    assert (fight.log(PLAYER, last=2), fight.log(SPECTATOR, last=2)) == (["The GM edits A's sheet."], [])


def test_house_rules_change_the_odds():
    fight = scenario("A B")
    fight.do("configure", house_rules={"to_hit": 6})
    assert fight.preview_of("attack", "A", weapon="gun", target="B").attack["chance"] == pytest.approx(1 / 6)


def test_players_deploy_inside_their_zone_before_the_fight_alone():
    fight = scenario(
        "A . . B", turns=None, zones=[{"kind": "deployment", "hexes": [[0, 0], [1, 0]]}], start=False
    )
    assert "not started" in fight.refusal("move", "A", by=PLAYER, path=[[1, 0]])
    assert "inside your deployment zone" in fight.refusal("place", "A", by=PLAYER, at=[2, 0])
    assert isinstance(fight.do_as(PLAYER, "place", "A", at=[1, 0]), Outcome)
    fight.do("start_combat")
    assert "only the GM" in fight.refusal("place", "A", by=PLAYER, at=[0, 0])


def test_rolls_in_chat():
    fight = scenario("A B")
    fight.do_as(PLAYER, "say", text="/ROLL 4d6kh3 + d4! # climbing", dice={"roll": [6, 1, 2, 3, 4, 4, 1]})
    assert fight.log(SPECTATOR)[-1] == "rolls 4d6kh3+1d4! (climbing): 20"
    assert "too many dice" in fight.refusal("say", text="/roll 9999d6")
    assert "/rolling is not a command" in fight.refusal("say", text="/rolling along", typed=True)


@pytest.mark.parametrize("text", ["/rolling along", "/me waves", "/ 2 is half"])
def test_a_script_or_a_bot_may_say_what_only_looks_like_a_command(text):
    fight = scenario("A B")
    fight.do("say", text=text)
    assert fight.log(SPECTATOR)[-1] == text


def test_whispers_and_secret_rolls_reach_their_seats_alone():
    fight = scenario("A B")
    other = Actor("player", "seat-2", "players", "Other")
    fight.do_as(PLAYER, "say", text="/gmroll 2", to=[])
    fight.do_as(PLAYER, "say", text="psst", to=["seat-2"])
    heard = [fight.log(actor, last=2) for actor in (PLAYER, other, GM, SPECTATOR)]
    assert heard == [["rolls 2: 2", "psst"], ["psst"], ["rolls 2: 2"], []]


@pytest.mark.parametrize("text", ["/pm Bo hello", "/Whisper Bo hush", "/gm roll d20", "/gmrol d20"])
def test_what_was_meant_to_be_private_is_not_said_aloud(text):
    assert "Nothing was sent" in scenario("A B").refusal("say", by=PLAYER, text=text)


def test_deploying_onto_an_unseen_unit_is_accepted_and_lands_beside_it():
    zones = [{"kind": "deployment", "hexes": [[0, 0], [2, 0], [3, 0]]}]
    fight = scenario("A . . B", turns=None, fog="painted", zones=zones, start=False)
    fight.do_as(PLAYER, "place", "A", at=[3, 0])
    assert fight.unit("A").at == (2, 0)
    fight.do("paint_fog", hexes=[[3, 0]])
    assert "another unit" in fight.refusal("place", "A", by=PLAYER, at=[3, 0])
