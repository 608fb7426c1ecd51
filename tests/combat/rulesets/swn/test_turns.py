"""S1 to S4, initiative, doors and readied actions."""

import pytest

from tests.combat.rulesets.swn.fights import (
    aim,
    attack,
    east,
    end_turns,
    fight,
    guard,
    offers,
    refused_attack,
    unit,
)
from tests.support.fights import PLAYER

DOOR = [{"at": [0, 0], "direction": 0, "kind": "door"}]


def duel(*weapons, **fields):
    return fight("AB", A=unit([0, 0], *weapons), B=unit([0, 6]), **fields)


@pytest.mark.parametrize(("level", "highest"), [(None, 4), (0, 3), (1, 2), (2, 1), (3, 0), (4, 0)])
@pytest.mark.parametrize("roll", [1, 2, 3, 4, 5, 12])
def test_s1_perception_narrows_surprise(level, highest, roll):
    watcher = unit([0, 0], skills={"perception": level})
    table = fight("BA", A=watcher, B=unit([5, 0]), surprise=["players"], dice={"surprise": [roll]})
    assert ("surprised" in table.sheet("A").statuses) == (roll <= highest)
    assert table.sheet("B").statuses == ()


def test_s1_each_side_rolls_once_and_the_surprised_lose_only_round_one():
    table = fight(
        "APB",
        A=unit([0, 0]),
        P=unit([0, 1]),
        B=unit([5, 0]),
        surprise=["enemies", "players"],
        dice={"surprise": [5, 4]},
    )
    assert (table.state.turn.round, table.state.turn.active) == (1, "B")
    table.do("end_turn")
    assert (table.state.turn.round, table.state.turn.active) == (2, "A")
    assert table.sheet("A").statuses == table.sheet("P").statuses == ()


def test_s1_when_all_are_surprised_the_fight_opens_in_round_two():
    table = duel(surprise=["players", "enemies"], dice={"surprise": [1, 1]})
    assert (table.state.turn.round, table.state.turn.active) == (2, "A")


def test_s1_the_surprised_hold_no_zone_until_round_two():
    table = fight("AB", A=unit([1, 0]), B=guard(statuses=["surprised"]))
    assert table.do("move", "A", path=[[1, -1]])["prompt"] is None
    table.do("end_turn")
    assert table.do("move", "A", path=[[2, -1]])["prompt"]["unit"] == "B"


def test_s2_the_action_may_be_a_second_move_and_unused_movement_is_lost():
    table = duel("rifle")
    table.do("move", "A", path=east(1, 1))
    assert "costs 6" in table.refusal("move", "A", path=east(2, 7))
    table.do("move", "A", path=east(2, 6))
    assert "one action" in refused_attack(table, "rifle")
    assert "before the action" in table.refusal("move", "A", path=east(7, 7))


def test_s2_no_move_or_step_follows_the_action_but_free_things_do():
    table = duel("rifle")
    attack(table, "rifle")
    assert "before the action" in table.refusal("step", "A", path=[[1, 0]])
    table.do("turn", "A", facing=2)
    table.do("drop", "A")
    end_turns(table)
    table.do("move", "A", path=[[1, 0]])


@pytest.mark.parametrize(
    ("move", "metres", "halved", "hexes"),
    [
        (20, 2, True, 5),
        (23, 2, True, 5),
        (30, 2, True, 7),
        (2, 2, True, 1),
        (20, 50, True, 1),
        (20, 2, False, 10),
    ],
)
def test_s3_movement_is_halved_and_rounded_down_to_at_least_one(move, metres, halved, hexes):
    rules = {"halve_movement": halved}
    table = fight("AB", metres=metres, A=unit([0, 0], move=move), B=unit([0, 6]), house_rules=rules)
    assert f"has {hexes}" in table.refusal("move", "A", path=east(1, hexes + 1))
    table.do("move", "A", path=east(1, hexes))


def test_s3_a_turret_cannot_move():
    table = fight("AB", A=unit([0, 0], move=0), B=unit([0, 6]))
    assert "cannot move" in table.refusal("step", "A", path=[[1, 0]])
    assert not {"move", "step", "charge"} & offers(table).keys()


@pytest.mark.parametrize(
    ("metres", "distance", "modifier"),
    [
        (2, 5, 0),
        (2, 6, -2),
        (2, 15, -2),
        (2, 16, None),
        (5, 2, 0),
        (5, 6, -2),
        (3, 4, -2),
        (3, 11, None),
        (0.5, 20, 0),
    ],
)
def test_s4_ranges_are_metres(metres, distance, modifier):
    table = fight(metres=metres, A=unit([0, 0], "shotgun"), B=unit([distance, 0]))
    if modifier is None:
        assert "reaches 30 m" in refused_attack(table, "shotgun")
    else:
        assert aim(table, "shotgun").attack["modifier"] == modifier


def test_initiative_is_a_d8_and_dexterity_once_and_players_win_ties():
    quick = unit([0, 5], attributes={"dexterity": 2})
    table = fight(None, A=unit([0, 0]), B=quick, P=unit([5, 0]), dice={"initiative": [4, 3, 5]})
    assert table.state.turn.order == ("P", "B", "A")
    end_turns(table, 3)
    assert table.state.turn.initiative == {"A": 4, "B": 5, "P": 5}


def test_a_door_opened_first_costs_one_hex_of_the_move():
    table = duel("rifle", edges=DOOR)
    table.do("door", "A", beyond=[1, 0])
    assert "has 4" in table.refusal("move", "A", path=east(1, 5))
    table.do("move", "A", path=east(1, 4))
    attack(table, "rifle")


def test_a_door_can_be_shut_with_what_a_move_left_over():
    table = duel("rifle", edges=DOOR)
    table.do("move", "A", path=[[1, 0]])
    table.do("door", "A", beyond=[0, 0])
    attack(table, "rifle")
    assert "before the action" in table.refusal("door", "A", beyond=[0, 0])


def test_a_readied_attack_is_taken_once_out_of_turn():
    table = duel("rifle")
    table.do("ready", "A", trigger="when B moves")
    table.do("end_turn")
    attack(table, "rifle")
    assert "not A's turn" in refused_attack(table, "rifle")


def test_a_hazard_harms_at_each_hex_and_can_end_the_move():
    table = fight(hexes={(1, 0): "hazard", (2, 0): "hazard"}, A=unit([0, 0], hp=7), B=unit([0, 6]))
    table.do("move", "A", path=east(1, 4), dice={"hazard": [3, 4]})
    assert (table.unit("A").at, table.sheet("A").statuses) == ((2, 0), ("dying",))


def test_a_player_can_take_back_a_move_and_its_cost():
    table = duel("rifle")
    table.do_as(PLAYER, "move", "A", path=east(1, 3))
    table.do_as(PLAYER, "undo")
    table.do("move", "A", path=east(1, 5))
    attack(table, "rifle")


def test_s1_the_surprised_are_told_why_they_cannot_act():
    table = fight("AB", A=unit([1, 0], statuses=["surprised"]), B=guard())
    assert table.refusal("move", "A", path=[[2, 0]]) == "A is surprised, and loses the first round."


def test_s8_editing_the_held_weapon_away_empties_the_hand():
    table = fight("AB", A=unit([1, 0], weapons=["rifle"]), B=guard())
    table.do("edit_unit", "A", sheet={"weapons": ["knife"]})
    assert table.sheet("A").wielding is None
