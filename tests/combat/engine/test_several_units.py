"""Editing, placing and passing several units at once, and the suggestion to make them dormant."""

import pytest

from combat.dice.rolling import RandomDice
from combat.engine.commands import AUTOPILOT
from combat.engine.refusals import Refusal
from combat.hexes.coords import Hex
from combat.tactics import autopilot
from tests.support.fights import PLAYER, scenario

GAMES = ["swn", "lancer", "mecha"]


def room(hexes, door=None):
    """Walls all round, but for a `door` on one side of the first hex."""
    hexes = [Hex(*at) for at in hexes]
    return [
        {"at": at, "direction": way, "kind": "door" if (at, way) == (hexes[0], door) else "wall"}
        for at in hexes
        for way in range(6)
        if at.step(way) not in hexes
    ]


def row(first, last, r=0):
    return [(q, r) for q in range(first, last + 1)]


def test_one_edit_changes_them_all_and_one_undo_reverses_it():
    table = scenario("A . B C D", start=False)
    before = table.state.units
    fields = {
        "side": "pirates",
        "group": "crew",
        "dormant": True,
        "controller": "seat-2",
        "light": 3,
        "dark_sight": 2,
    }
    table.do("edit_units", units=["B", "C"], arrives=3, autopilot=True, **fields)
    for key in "BC":
        assert {name: getattr(table.unit(key), name) for name in fields} == fields
        assert (table.unit(key).hidden, table.unit(key).arrives) == (True, 3)
    assert (table.state.piloting.units, table.unit("D")) == (("B", "C"), before["D"])
    table.do("undo")
    assert (table.state.units, table.state.piloting.units) == (before, ())


def test_a_bad_edit_changes_nobody():
    table = scenario("A . B C")
    assert "no such unit" in table.refusal("edit_units", units=["B", "Z"], group="x")
    assert "hidden until then" in table.refusal("edit_units", units=["B"], hidden=False, arrives=2)
    assert "among the units" in table.refusal("edit_units", units=["B"], groups={"C": "x"})


def rooms(**fields):
    edges = room(row(3, 4), door=3) + room(row(5, 7))
    places = {"B": [1, 0], "C": [3, 0], "D": [4, 0], "E": [5, 0], "F": [7, 0]}
    units = {key: {"at": at} | fields.pop(key, {}) for key, at in places.items()}
    return scenario(map={"edges": edges}, start=False, **units, **fields)


def test_enemies_out_of_sight_are_suggested_as_dormant_by_room():
    table = rooms(A={"at": [0, 0]}, F={"group": "engineers"})
    suggested = table.view().gm.groups.suggested
    assert suggested == {"C": "Room 1", "D": "Room 1", "E": "engineers", "F": "engineers"}
    table.do("edit_units", units=list(suggested), groups=suggested, dormant=True)
    assert table.view().gm.groups.suggested == {}
    table.do("start_combat")
    assert {key: unit.group for key, unit in table.state.units.items() if unit.dormant} == suggested


def test_the_suggestion_keeps_a_group_that_the_mission_names():
    mission = {"objectives": [{"kind": "destroy", "id": "kill", "who": {"group": "officers"}, "wins": True}]}
    table = rooms(A={"at": [0, 0]}, D={"group": "officers"}, F={"group": "officers"}, mission=mission)
    suggested = table.view().gm.groups.suggested
    assert suggested == {"C": "Room 1", "D": "officers", "E": "Room 2", "F": "officers"}
    table.do("edit_units", units=list(suggested), groups=suggested, dormant=True)


def test_the_deployment_zone_stands_in_for_a_party_that_is_not_placed():
    assert rooms().view().gm.groups.suggested == {}
    zones = [{"kind": "deployment", "hexes": row(-2, 0)}]
    assert list(rooms(zones=zones).view().gm.groups.suggested) == list("CDEF")


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("ruleset", GAMES)
def test_six_units_fill_a_corridor_before_any_goes_through_its_door(ruleset, hidden):
    table = scenario(ruleset=ruleset, map={"edges": room(row(0, 5), door=3)}, start=False)
    table.do("add_units", units=[{"at": [0, 0], "hidden": hidden}] * 7)
    assert [unit.at for unit in table.state.units.values()] == [*row(0, 5), (-1, 0)]


def test_units_that_a_sealed_room_cannot_hold_are_refused():
    table = scenario(map={"edges": room(row(0, 1))}, start=False)
    assert "nor anywhere that it could walk to" in table.refusal("add_units", units=[{"at": [0, 0]}] * 3)


def test_a_hundred_large_units_find_room_on_an_empty_map():
    table = scenario(ruleset="lancer", start=False)
    table.do("add_units", units=[{"at": [0, 0], "sheet": {"size": 3}}] * 100)
    assert len({at for unit in table.scene.units for at in table.scene.hexes(unit)}) == 700


def test_a_reinforcement_whose_hex_is_taken_arrives_on_its_own_side_of_the_wall():
    table = scenario(
        turns=["A"], map={"edges": room(row(0, 1))}, A={"at": [0, 0]}, B={"at": [0, 0], "arrives": 2}
    )
    table.do("end_turn")
    assert table.unit("B").at == (1, 0)


def test_a_pattern_passes_over_a_reinforcement_that_has_not_arrived():
    blast = {
        "name": "gun",
        "range": 10,
        "pattern": {"shape": "blast", "size": 1},
        "damage": {"explosive": "4"},
    }
    table = scenario("A . . . B C", ruleset="lancer", A={"sheet": {"weapons": [blast]}}, C={"arrives": 5})
    report = table.do("attack", "A", weapon="gun", aim=[4, 0], dice={"attack": [1, 19]})
    assert [attack["target"] for attack in report["attacks"]] == ["B"]


def squads(ruleset, **fields):
    return scenario(
        "A . . . . . . B C D", ruleset=ruleset, turns=None, B={"group": "g"}, C={"group": "g"}, **fields
    )


def turns_asked(table):
    """Whose turns waited for a command, in what is left of the first round."""
    asked = []
    while table.state.turn.round == 1:
        if table.state.turn.active is None:
            slots = table.view().turn.slots
            table.do("activate", next(slot.unit for slot in slots if slot.eligible and not slot.done))
        asked.append(table.state.turn.active)
        table.do("end_turn")
    return "".join(sorted(asked))


@pytest.mark.parametrize(("whom", "left"), [({"group": "g"}, "AD"), ({"side": "enemies"}, "A")])
@pytest.mark.parametrize("ruleset", GAMES)
def test_passing_lasts_for_this_round(ruleset, whom, left):
    table = squads(ruleset)
    table.do("pass", **whom)
    assert turns_asked(table) == left
    assert not any(slot.done for slot in table.view().turn.slots)


def test_passing_at_the_sides_own_pick_hands_the_pick_on():
    table = squads("lancer", P={"at": [1, 0]})
    table.do("activate", "A")
    table.do("end_turn")
    table.do("pass", side="enemies")
    assert (table.state.turn.choosing, table.state.turn.round) == ("players", 1)
    assert turns_asked(table) == "P"


def test_a_passed_turn_runs_its_timers_and_players_cannot_foresee_it():
    table = scenario("A . B", ruleset="swn", turns=["A", "B"])
    table.do("set_condition", units=["B"], condition="stunned", turns=1)
    before = table.view(PLAYER)
    table.do("pass", side="enemies")
    assert table.view(PLAYER) == before
    table.do("end_turn")
    assert (table.state.turn.active, table.sheet("B").statuses) == ("A", ())
    assert 'Nobody in the group "x"' in table.refusal("pass", group="x")
    assert "either a group or a side" in table.refusal("pass")


def gm_is_asked_for(table, rounds):
    """The enemies for whom the table waits. The autopilot plays what it has been given, and the player passes."""
    asked = []
    while table.state.turn.round <= rounds:
        state = table.state
        if autopilot.is_due(table.scene):
            outcome = table.send(autopilot.decide(table.scene), RandomDice(len(table.commits)), AUTOPILOT)
            assert not isinstance(outcome, Refusal), outcome
        elif state.prompt:
            asked.append(state.prompt.unit)
            table.do("answer", choice=state.prompt.choices[-1].id)
        elif state.turn.active is None:
            table.do("activate", next(slot.unit for slot in table.view().turn.slots if slot.eligible))
        else:
            asked.append(state.turn.active)
            table.do("end_turn")
    return sorted(key for key in asked if key != "A")


def fifteen(ruleset):
    engaged = [{"id": f"e{n}", "at": [12, n], "group": "patrol"} for n in range(4)]
    others = [{"id": f"x{n}", "at": at} for n, at in enumerate(row(0, 5, 5) + row(0, 4, -5))]
    edges = room(row(0, 5, 5), door=3) + room(row(0, 4, -5), door=3)
    table = scenario(
        ruleset=ruleset,
        turns=None,
        map={"edges": edges},
        A={"at": [-9, 0]},
        units=engaged + others,
        start=False,
    )
    suggested = table.view().gm.groups.suggested
    table.do("edit_units", units=list(suggested), groups=suggested, dormant=True)
    table.do("start_combat")
    return table


@pytest.mark.parametrize("ruleset", GAMES)
def test_fifteen_enemies_with_four_engaged_cost_the_gm_nothing_for_the_other_eleven(ruleset):
    assert gm_is_asked_for(fifteen(ruleset), rounds=3) == sorted(["e0", "e1", "e2", "e3"] * 3)


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_autopilot_plays_its_units_and_leaves_the_gm_the_boss(ruleset):
    table = fifteen(ruleset)
    table.do("edit_units", units=["e0", "e1", "e3"], autopilot=True)
    assert gm_is_asked_for(table, rounds=2) == ["e2", "e2"]


@pytest.mark.parametrize(("given", "is_due"), [("B", True), ("C", False)])
def test_the_autopilot_answers_only_its_own_units_prompts(given, is_due):
    table = scenario(". A B . C", turns=["A", "B", "C"], B={"sheet": {"guard": True}}, autopilot=[given])
    assert table.do("move", "A", path=[[0, 0]])["prompt"]["unit"] == "B"
    assert autopilot.is_due(table.scene) is is_due


def test_stopping_or_undoing_keeps_the_choice_of_units_for_later():
    table = scenario("A . B", turns=["A", "B"], autopilot=["B"])
    table.do("end_turn")
    table.do("end_turn")
    table.do("undo")
    assert not autopilot.is_due(table.scene)
    table.do("autopilot", units=table.state.piloting.units)
    assert autopilot.is_due(table.scene)
    table.do("autopilot")
    assert (autopilot.is_due(table.scene), table.state.piloting.units) == (False, ("B",))
    table.do("remove_units", units=["B"])
    assert table.state.piloting.units == ()
