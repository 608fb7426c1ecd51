"""Dormant groups, in every game: what wakes them, and how they join the fight."""

import pytest

from combat.engine.copies import for_a_fork, for_preparing
from combat.engine.storage.encoding import decode_state, encode_state
from combat.scenarios.scenario import parse_json, scenario_from
from tests.support.fights import PLAYER, game, scenario
from vtt.formats.encounters import scenario_file

GAMES = ["skirmish", "swn", "lancer", "mecha"]
DEN = {"dormant": True, "group": "den"}


def walls(at, door=None):
    return [{"at": at, "direction": way, "kind": "door" if way == door else "wall"} for way in range(6)]


def ship(ruleset="swn", turns=None, **fields):
    """B is behind the door beside A, and C of the same group is sealed in. So is D, who has no group."""
    units = {"A": {"at": [3, 0]}, "B": {"at": [4, 0]} | DEN, "C": {"at": [6, 0]} | DEN}
    units["D"] = {"at": [8, 0], "dormant": True}
    edges = walls([4, 0], door=3) + walls([6, 0]) + walls([8, 0])
    units = {key: unit | fields.pop(key, {}) for key, unit in units.items()}
    return scenario(ruleset=ruleset, turns=turns, map={"edges": edges}, **units, **fields)


def open_door(table):
    table.do("set_edge", at=[4, 0], direction=3, kind="open_door", dice={"surprise": [1]})


def dormant(table):
    return "".join(key for key, unit in table.state.units.items() if unit.dormant)


def play_round(table):
    """Who had a turn, in what is left of this round."""
    had, number = [], table.state.turn.round
    while table.state.turn.round == number:
        if table.state.turn.active is None:
            table.do("activate", next(slot.unit for slot in table.view().turn.slots if slot.eligible))
        had.append(table.state.turn.active)
        table.do("end_turn")
    return "".join(sorted(had))


@pytest.mark.parametrize("fog", ["off", "painted", "sight"])
@pytest.mark.parametrize("ruleset", GAMES)
def test_a_group_has_no_turns_until_one_of_it_is_seen_and_then_joins_this_round(ruleset, fog):
    table = ship(ruleset, fog=fog)
    assert play_round(table) == play_round(table) == "A"
    assert "is dormant" in table.refusal("move", "B", path=[[3, 0]])
    open_door(table)
    assert dormant(table) == "D"
    assert play_round(table) == play_round(table) == "ABC"


@pytest.mark.parametrize("ruleset", ["swn", "mecha"])
def test_a_group_that_wakes_shares_one_initiative(ruleset):
    table = ship(ruleset)
    open_door(table)
    assert sum("has initiative" in line for line in table.log(last=1)) == 1
    assert table.state.turn.initiative["B"] == table.state.turn.initiative["C"]


def test_a_fixed_order_keeps_a_dormant_units_place():
    table = ship(turns=["B", "A", "C"])
    assert [slot.unit for slot in table.view().turn.slots] == ["A"]
    open_door(table)
    assert [slot.unit for slot in table.view().turn.slots] == ["B", "A", "C"]


def test_a_unit_with_no_group_wakes_alone_and_nobody_wakes_before_the_start():
    table = ship(start=False, E={"at": [0, 0], "dormant": True})
    table.do("place", "A", at=[2, 0])
    assert dormant(table) == "BCDE"
    table.do("start_combat")
    assert dormant(table) == "BCD"


@pytest.mark.parametrize(("walker", "guard"), [(2, 0), (0, 2)])
def test_seeing_or_being_seen_is_enough(walker, guard):
    table = scenario("A . . B", A={"sight_range": walker}, B=DEN | {"sight_range": guard}, fog="sight")
    assert dormant(table) == "B"
    table.do("move", "A", path=[[1, 0]])
    assert dormant(table) == ""


def test_the_hidden_the_fallen_and_other_sleepers_wake_nobody():
    table = scenario("A B C", A={"hidden": True}, B=DEN, C={"dormant": True, "side": "beasts"})
    assert dormant(table) == "BC"
    table.do("damage", units=["A"], amount="99")
    table.do("hide_units", units=["A"], hidden=False)
    assert dormant(table) == "BC"


def walk_past(ruleset, walker, guard):
    a, b = {"at": [0, 0], "sight_range": walker}, DEN | {"at": [4, -2], "sight_range": guard}
    table = scenario(ruleset=ruleset, turns=["A", "B"], fog="sight", A=a, B=b)
    table.do("move", "A", path=[[1, 0], [2, 0], [3, 0], [4, 0]])
    assert dormant(table) == ""
    return table


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_walk_stops_where_it_comes_upon_a_group(ruleset):
    table = walk_past(ruleset, 2, 2)
    assert table.unit("A").at == (2, 0)
    assert table.log(PLAYER, last=1)[:3] == [
        "A moves.",
        "B joins the fight.",
        "A stops at the sight of the enemy.",
    ]
    assert table.view(PLAYER).undo is None


@pytest.mark.parametrize(("ruleset", "left"), [("swn", 3), ("lancer", 2)])
def test_the_rest_of_a_stopped_move_can_still_be_walked(ruleset, left):
    table = walk_past(ruleset, 2, 2)
    assert f"has {left}" in table.refusal("move", "A", path=[[1 - step, 0] for step in range(left + 1)])
    table.do("move", "A", path=[[1 - step, 0] for step in range(left)])


@pytest.mark.parametrize("ally", ["0", "P"])
def test_a_walk_does_not_stop_on_top_of_an_ally(ally):
    units = [{"id": ally, "side": "players", "at": [2, 0], "sight_range": 0}]
    units += [{"id": "A", "side": "players", "at": [0, 0], "sight_range": 2}]
    guard = DEN | {"at": [4, -2], "sight_range": 0}
    table = scenario(ruleset="swn", B=guard, units=sorted(units, key=lambda unit: unit["id"]))
    table.do("move", "A", path=[[1, 0], [2, 0], [3, 0], [4, 0]])
    assert table.unit("A").at == (3, 0)


def test_a_walk_goes_on_past_a_guard_whom_its_side_does_not_see():
    table = walk_past("swn", 0, 2)
    assert table.unit("A").at == (4, 0)
    assert not any("B" in line or "stops" in line for line in table.log(PLAYER))


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_walk_stops_at_the_sight_of_a_guard_who_woke_earlier_in_it(ruleset):
    a, b = {"at": [0, 0], "sight_range": 2}, DEN | {"at": [4, -2], "sight_range": 3}
    table = scenario(ruleset=ruleset, turns=["A", "B"], fog="sight", A=a, B=b)
    table.do("move", "A", path=[[1, 0], [2, 0], [3, 0], [4, 0]])
    assert table.unit("A").at == (2, 0)
    assert "A stops at the sight of the enemy." in table.log(PLAYER, last=1)


@pytest.mark.parametrize(
    ("effect", "wakes"),
    [
        ({"kind": "condition", "condition": "slowed"}, True),
        ({"kind": "apply", "name": "Glue", "conditions": ["slowed"]}, True),
        ({"kind": "push", "distance": 1}, True),
        ({"kind": "save", "save": "hull", "failed": [{"kind": "damage", "amount": "1"}]}, True),
        ({"kind": "apply", "name": "Marked"}, False),
    ],
)
def test_a_harmful_ability_wakes_a_group_without_damage(effect, wakes):
    area = {"kind": "area", "shape": "blast", "size": 2, "range": 5}
    ability = {"name": "Wave", "use": {"kind": "activated"}, "choose": [area], "do": [effect]}
    a, b = {"sight_range": 3, "sheet": {"abilities": [ability]}}, DEN | {"sight_range": 1}
    table = scenario("A . . . . B . .", ruleset="lancer", fog="sight", A=a, B=b)
    table.do("use", "A", ability="Wave", aim=[3, 0], dice={"check": [20]})
    assert dormant(table) == ("" if wakes else "B")


@pytest.mark.parametrize("limit", [1, 2])
def test_the_round_that_exploring_broke_off_is_scored(limit):
    zones = [{"kind": "objective", "hexes": [[3, 0]]}]
    table = ship(mission="control", zones=zones, round_limit=limit, ends_itself=True)
    table.do("explore")
    open_door(table)
    assert table.view().mission.scores == {"players": 1, "enemies": 0}
    assert (table.state.winner, table.state.turn.round) == (("players", 1) if limit == 1 else (None, 2))


def test_in_the_dark_a_guard_wakes_at_a_lamp_and_not_at_one_who_carries_none():
    fields = {"fog": "sight", "map": {"dark": True}, "B": DEN}
    assert dormant(scenario("A . . . . . B", **fields)) == "B"
    assert dormant(scenario("A . . . . . B", A={"light": 1}, **fields)) == ""
    assert dormant(scenario("A . . . . . B", A={"dark_sight": 6}, **fields)) == ""


def test_an_attack_from_out_of_sight_wakes_the_group_even_if_it_misses_and_draws_no_reaction():
    gun = {"weapons": [{"name": "gun", "range": 10, "damage": {"kinetic": "4"}}]}
    for face in (1, 19):
        table = scenario(
            "A . . . B . C", ruleset="lancer", map={"sight_range": 1}, A={"sheet": gun}, B=DEN, C=DEN
        )
        assert dormant(table) == "BC"
        assert table.do("attack", "A", weapon="gun", target="B", dice={"attack": [face]})["prompt"] is None
        assert dormant(table) == ""


@pytest.mark.parametrize("ruleset", GAMES)
def test_harm_wakes_the_group_even_if_it_kills(ruleset):
    table = ship(ruleset)
    table.do("damage", units=["C"], amount="99")
    assert dormant(table) == "D"


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_gm_wakes_a_group_and_puts_it_to_sleep_in_full_view(ruleset):
    table = ship(ruleset)
    table.do("edit_units", units=["D"], dormant=False)
    open_door(table)
    table.do("give_turn", "B")
    table.do("edit_units", units=["B", "C"], dormant=True)
    assert play_round(table) == play_round(table) == "AD"
    table.do("set_edge", at=[4, 0], direction=3, kind="door")
    assert dormant(table) == "BC"
    open_door(table)
    assert dormant(table) == ""


@pytest.mark.parametrize(
    ("ruleset", "sheet"),
    [
        ("swn", {"weapons": ["knife"], "skills": {"melee": 2}}),
        ("lancer", {"weapons": [{"name": "blade", "melee": True, "threat": 1, "damage": {"kinetic": "4"}}]}),
    ],
)
def test_a_dormant_unit_threatens_nobody(ruleset, sheet):
    table = scenario(". A B", ruleset=ruleset, B={"sheet": sheet, "facing": 3, "orders": "always"})
    assert table.do("move", "A", path=[[0, 0]])["attacks"]
    table.do("undo")
    table.do("edit_units", units=["B"], dormant=True)
    assert not table.view(PLAYER).units["B"].auras
    assert not table.preview({"do": "move", "unit": "A", "path": [[0, 0]]}).provokes
    assert not table.do("move", "A", path=[[0, 0]])["attacks"]


def test_only_the_gm_is_told_who_is_dormant():
    table = ship()
    assert table.view().units["B"].secrets.dormant
    assert table.view(PLAYER).units["B"].secrets is None


def test_a_group_rolls_its_own_surprise_and_loses_the_round_in_which_it_wakes():
    table = ship(surprise=["enemies"], dice={"surprise": [1]})
    assert not any("surprise" in line for line in table.log())
    play_round(table)
    open_door(table)
    assert [table.sheet(key).statuses for key in "BCD"] == [("surprised",), ("surprised",), ()]
    assert (play_round(table), play_round(table)) == ("A", "ABC")


def test_a_side_that_does_not_check_is_never_surprised():
    table = ship()
    open_door(table)
    assert table.sheet("B").statuses == ()


@pytest.mark.parametrize("turns", [None, ["A", "B", "C"]])
@pytest.mark.parametrize("ruleset", GAMES)
def test_exploring_is_free_play_until_contact(ruleset, turns):
    table = ship(ruleset, turns)
    assert table.view().gm.groups.quiet
    assert table.view().gm.decided is None
    table.do("explore")
    for at in [[2, 0], [3, 0]] * 6:
        table.do_as(PLAYER, "move", "A", path=[at])
    open_door(table)
    assert (table.state.turn.round, table.state.turn.mode) == (2, "fixed" if turns else "game")
    assert play_round(table) == "ABC"


def test_surprise_costs_the_first_round_after_exploring():
    table = ship(surprise=["enemies"])
    table.do("explore")
    open_door(table)
    assert (play_round(table), play_round(table)) == ("A", "ABC")


def test_a_fight_that_ends_itself_explores_between_groups_and_ends_after_the_last():
    table = ship(ends_itself=True)
    assert table.view(PLAYER).turn.free
    open_door(table)
    assert not table.view(PLAYER).turn.free
    table.do("damage", units=["B", "C"], amount="99")
    assert (table.state.phase, table.view(PLAYER).turn.free) == ("running", True)
    table.do("damage", units=["D"], amount="99")
    assert (table.state.phase, table.state.winner) == ("ended", "players")
    assert not ship(ends_itself=True, round_limit=5).view().turn.free


def test_ending_with_only_dormant_enemies_left_is_a_win_like_any_other():
    table = ship()
    table.do("damage", units=["B", "C"], amount="99")
    table.do("end_combat")
    assert table.log(PLAYER)[-1] == "The fight is over: the players win."


def test_waking_is_undone_with_its_cause():
    table = ship()
    before = table.state
    open_door(table)
    table.do("undo")
    assert (table.state.units, table.state.turn) == (before.units, before.turn)


def test_dormancy_and_the_autopilots_units_survive_a_restart_a_fork_and_a_file():
    table = ship(autopilot=["B"])
    ruleset, state = table.ruleset, table.state
    written = scenario_from(
        parse_json(scenario_file(ruleset, state), "file"), "file", find_ruleset=game
    ).state
    for copy in (
        decode_state(ruleset, encode_state(state)),
        for_a_fork(state),
        for_preparing(ruleset, state),
        written,
    ):
        assert [unit.dormant for unit in copy.units.values()] == [False, True, True, True]
        assert copy.piloting.units == ("B",)
