"""A mission that has been played, as a prepared encounter, a scenario file and another playing."""

import json

import pytest

from combat.engine import copies
from combat.engine.missions.problems import problems_of
from combat.engine.scene import Scene
from combat.scenarios.scenario import scenario_from
from tests.support.fights import PLAYER, scenario
from tests.support.missions import defeat, mission_fight, zone
from vtt.formats.encounters import scenario_file

GAMES = ("swn", "lancer", "mecha")
DOOR = {"edges": [{"at": [4, 0], "direction": 0, "kind": "locked_door"}]}


def exported(fight):
    return scenario_from(json.loads(scenario_file(fight.ruleset, fight.state)), "file").state


def prepared(fight):
    return copies.for_preparing(fight.ruleset, fight.state)


either_copy = pytest.mark.parametrize("copy_of", [exported, prepared])


@either_copy
def test_a_prop_is_unused_again(copy_of):
    lever = {"id": "lever", "name": "Lever", "at": [1, 0], "use": "Pull", "once": True}
    fight = mission_fight([{"kind": "use", "props": ["lever"]}], props=[lever], A=(0, 0), B=(9, 0))
    fight.do("use_prop", "A", prop="lever")
    assert fight.state.items[0].used_by == ("players",)
    assert copy_of(fight).items[0].used_by == ()


@either_copy
def test_only_the_events_that_have_yet_to_happen_are_kept(copy_of):
    events = [
        {"when": {"on": "round_start", "round": n}, "do": [{"kind": "handout", "name": f"Note {n}"}]}
        for n in (1, 2)
    ]
    fight = mission_fight([], events=events, A=(0, 0), B=(9, 0))
    assert [each.name for each in fight.view(PLAYER).handouts] == ["Note 1"]
    copy = copy_of(fight)
    assert (copy.events, copy.event_statuses) == (fight.state.events[1:], {})


@either_copy
@pytest.mark.parametrize("turns", [None, ["B", "A"]])
def test_exploring_is_not_how_the_copy_is_fought(copy_of, turns):
    asleep = {"at": [20, 0], "dormant": True, "sight_range": 1}
    fight = scenario(ruleset="swn", turns=turns, A={"at": [0, 0], "sight_range": 1}, B=asleep)
    mode, order = fight.state.turn.mode, tuple(turns or ())
    fight.do("explore")
    assert (copy_of(fight).turn.mode, copy_of(fight).turn.order) == (mode, order)


@either_copy
def test_the_free_play_after_a_fight_is_not_either(copy_of):
    fight = scenario(ruleset="swn", turns=None, A={"at": [0, 0]}, B={"at": [5, 0]})
    fight.do("end_combat")
    assert copy_of(fight).turn.mode == "game"


@either_copy
@pytest.mark.parametrize("game", GAMES)
def test_those_who_left_by_one_hex_come_back_side_by_side(copy_of, game):
    out = [{"kind": "extract", "zones": ["out"]}]
    fight = mission_fight(out, [zone("out", (0, 0))], ruleset=game, A=(0, 0), P=(3, 0), B=(12, 0))
    fight.do("leave_map", "A")
    fight.do("place", "P", at=(0, 0))
    units = copy_of(fight).units
    assert not units["A"].hidden
    assert (units["P"].at, units["P"].at.distance(units["A"].at)) == ((0, 0), 1)


def test_a_file_leaves_out_an_objective_whose_unit_has_been_removed_and_says_so():
    objectives = [
        {"kind": "destroy", "who": {"units": ["B"]}, "title": "Stop B"},
        {"kind": "reach", "zones": ["far"]},
    ]
    cheer = {"when": {"on": "woke", "group": "gone"}, "do": [{"kind": "say", "text": "Hurrah"}]}
    fight = mission_fight(
        objectives,
        [zone("far", (9, 9))],
        events=[cheer],
        notes="Be kind.",
        A=(0, 0),
        B={"at": (5, 0), "group": "gone"},
        C=(9, 0),
    )
    defeat(fight, "B")
    fight.do("remove_units", units=["B"])
    copy = exported(fight)
    assert ([each.id for each in copy.mission.objectives], copy.events) == (["o1"], ())
    assert copy.settings.notes.splitlines() == [
        "Be kind.",
        "",
        "Left out of this file, because it cannot be played:",
        '“Stop B” needs the unit "B", which is not there.',
        'Event 1: No unit is in the group "gone".',
    ]
    assert len(problems_of(Scene(fight.ruleset, prepared(fight)))) == 2


def test_a_file_keeps_the_rest_of_an_event_whose_door_has_been_broken():
    effects = [{"kind": "door", "door": "4,0,0"}, {"kind": "say", "text": "Click."}]
    event = {"when": {"on": "round_start", "round": 5}, "do": effects}
    fight = mission_fight([], events=[event], map=DOOR, A=(0, 0), B=(9, 0))
    fight.do("change_scenery", at=(4, 0), direction=0, change="break")
    assert exported(fight).events[0].do == fight.state.events[0].do[1:]


def test_a_secret_zone_goes_with_what_is_left_out():
    event = {"when": {"on": "entered", "zone": "trap"}, "do": [{"kind": "door", "door": "4,0,0"}]}
    fight = mission_fight([], [zone("trap", (2, 2))], events=[event], map=DOOR, A=(0, 0), B=(9, 0))
    fight.do("change_scenery", at=(4, 0), direction=0, change="break")
    assert exported(fight).zones == ()


def test_a_file_has_a_large_unit_beside_the_wall_that_was_drawn_through_it():
    fight = mission_fight([], A={"at": (0, 0), "sheet": {"size": 2}}, B=(9, 0))
    at, other, _ = fight.scene.hexes(fight.unit("A"))
    fight.do("set_edge", at=at, direction=at.directions_to(other)[0], kind="wall")
    assert exported(fight).units["A"].at.distance(fight.unit("A").at) == 1
