"""Props and pins."""

import json

import pytest
from msgspec.structs import replace

from combat.conformance import CHECKS, Nonconforming
from combat.conformance.scenery import scenery_keeps_its_secrets
from combat.engine.fog import knowledge
from combat.projection import projecting
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import scenario_from
from tests.support.fights import PLAYER, SPECTATOR, game, scenario
from vtt.formats.encounters import scenario_file

GAMES = ["swn", "lancer", "mecha"]
CASE = {"id": "case", "name": "Case", "at": [1, 0], "portable": True}
CONSOLE = {"id": "console", "name": "Console", "at": [1, 0], "use": "Hack", "says": "The code is 7."}


def with_props(*props, ruleset="swn", **fields):
    return scenario("A . . P . . B", ruleset=ruleset, props=props, **fields)


def names(table, actor=PLAYER):
    return [item.name for item in table.view(actor).items]


@pytest.mark.parametrize("name", [*GAMES, "skirmish"])
def test_a_prop_is_picked_up_carried_handed_over_and_put_down(name):
    table = with_props(CASE, ruleset=name)
    assert "must be beside" in table.refusal("take_prop", "P", prop="case")
    table.do_as(PLAYER, "take_prop", "A", prop="case")
    assert "must be beside" in table.refusal("give_prop", "A", prop="case", target="P")
    table.do_as(PLAYER, "move", "A", path=[[1, 0], [2, 0]])
    assert table.state.items[0].at == (2, 0)
    assert table.view(SPECTATOR).units["A"].card.badges[0].label == "Case"
    assert "is carrying" in table.refusal("take_prop", "P", prop="case")
    table.do_as(PLAYER, "give_prop", "A", prop="case", target="P")
    table.do_as(PLAYER, "drop_prop", "P", prop="case")
    assert (table.state.items[0].at, table.state.items[0].carrier) == ((3, 0), None)
    table.do("end_combat")
    assert names(table) == ["Case"]


def test_a_carriers_move_can_be_taken_back():
    table = with_props(CASE | {"carrier": "A"}, turns=["A", "B"])
    table.do_as(PLAYER, "move", "A", path=[[1, 0]])
    table.do_as(PLAYER, "undo")
    assert table.state.items[0].at == table.unit("A").at == (0, 0)


def test_a_hidden_key_is_dropped_when_its_carrier_falls():
    table = with_props(CASE | {"carrier": "B", "hidden": True})
    assert names(table) == []
    assert "Case" not in [badge.label for badge in table.view(PLAYER).units["B"].card.badges]
    table.do("damage", units=["B"], amount="50")
    assert [(item.at, item.carrier) for item in table.view(PLAYER).items] == [((6, 0), None)]


def test_a_removed_carrier_leaves_its_prop():
    table = with_props(CASE | {"carrier": "B"})
    table.do("remove_units", units=["B"])
    assert (table.state.items[0].at, table.state.items[0].carrier) == ((6, 0), None)


def test_a_lancer_pilot_takes_a_prop_from_the_mech_and_back_in():
    table = with_props(CASE | {"carrier": "A"}, ruleset="lancer")
    table.do("dismount", "A", at=[1, 0])
    pilot = next(key for key, unit in table.state.units.items() if unit.sheet.kind == "pilot")
    table.do("take_prop", pilot, prop="case")
    table.do("mount", pilot, target="A")
    assert table.state.items[0].carrier == "A"


@pytest.mark.parametrize("name", GAMES)
def test_a_prop_may_need_a_check_and_work_once(name):
    table = with_props(CONSOLE | {"once": True, "check": {"approach": "hack", "difficulty": 5}}, ruleset=name)
    table.do("use_prop", "A", prop="console", dice={"check": [1, 1]})
    assert table.state.items[0].used_by == ()
    table.do("use_prop", "A", prop="console", dice={"check": [6, 6]})
    assert table.state.items[0].used_by == ("players",)
    assert table.log(PLAYER)[-1] == "Console: The code is 7."
    assert "only once" in table.refusal("use_prop", "A", prop="console")


def test_what_a_prop_says_reaches_its_users_side_alone():
    table = with_props(CONSOLE | {"at": [5, 0]})
    table.do("use_prop", "B", prop="console")
    table.do("use_prop", "B", prop="console")
    assert table.log(PLAYER)[-1].endswith("uses Console.")
    assert "code" not in repr(table.view(PLAYER))


def test_props_follow_fog_and_their_carriers():
    props = CASE | {"at": [5, 0]}, CONSOLE, {"name": "Card", "carrier": "B"}
    table = with_props(*props, fog="sight", map={"sight_range": 1})
    assert names(table) == ["Console"]
    assert table.refusal("take_prop", "A", by=PLAYER, prop="case") == table.refusal(
        "take_prop", "A", prop="none"
    )
    table.do("configure", fog="off")
    assert names(table) == ["Case", "Console", "Card"]


def test_a_search_finds_only_the_hidden_props_that_can_be_found():
    table = with_props(CASE | {"hidden": True, "find": "normal"}, CONSOLE | {"hidden": True})
    table.do("search_area", "A", dice={"check": [6, 6]})
    assert names(table) == ["Case"]


def test_the_gm_places_edits_and_removes_props_and_pins_unnoticed():
    table = with_props()
    seen = table.view(PLAYER), table.log(PLAYER)
    for _ in range(2):
        table.do("put_prop", prop={"name": "Red key", "at": [1, 0], "hidden": True})
    table.do("put_prop", prop={"id": "red-key", "name": "Blue key", "carrier": "B", "hidden": True})
    table.do("remove_prop", prop="red-key-2")
    table.do("set_pin", at=[1, 0], title="Trap", notes="It bites.")
    assert [(item.name, item.at) for item in table.view().items] == [("Blue key", (6, 0))]
    assert table.view().board.pins[0].notes == "It bites."
    assert (table.view(PLAYER), table.log(PLAYER)) == seen
    table.do("set_pin", at=[1, 0])
    assert table.view().board.pins == ()
    assert "Only the GM" in table.refusal("set_pin", by=PLAYER, at=[1, 0], title="Mine")


@pytest.mark.parametrize(
    ("props", "cause"),
    [
        ([{"name": "Key"}], r"props\[0\].at: A prop needs a hex or a carrier"),
        ([{"name": "Key", "at": [40, 0]}], "is not on the map"),
        ([{"name": "Key", "carrier": "nobody"}], 'No unit has the id "nobody"'),
        ([CASE, CASE], 'Two props have the id "case"'),
    ],
)
def test_a_bad_prop_is_refused_with_its_cause(props, cause):
    with pytest.raises(BadInput, match=cause):
        with_props(*props)


def furnished(name):
    edges = [
        {"at": [0, 0], "direction": 2, "kind": "locked_door", "lock": {"check": {}, "key": "Case"}},
        {"at": [0, 0], "direction": 4, "kind": "secret_door", "find": "easy"},
        {"at": [2, 0], "direction": 0, "kind": "window"},
    ]
    weapons = {
        "swn": ["laser pistol"],
        "lancer": [{"name": "gun", "range": 10, "damage": {"kinetic": "1"}}],
        "mecha": [{"name": "gun", "kind": "beam", "range": 10, "damage": 1}],
    }
    places = {"a": [0, 0], "b": [-1, 1], "c": [3, 0], "d": [1, 2]}
    units = [
        {
            "id": key,
            "at": at,
            "side": "players" if key < "c" else "enemies",
            "sheet": {"weapons": weapons[name]},
        }
        for key, at in places.items()
    ]
    props = [CASE | {"carrier": "a"}, CONSOLE | {"at": [0, 1], "check": {}}, {"name": "Card", "carrier": "c"}]
    ground = {"radius": 4, "edges": edges, "pins": [{"at": [1, 1], "title": "Trap"}]}
    return scenario_from(
        {"ruleset": name, "map": ground, "units": units, "props": props}, name, find_ruleset=game
    )


def test_scenery_survives_a_scenario_file():
    read = furnished("swn")
    again = scenario_from(json.loads(scenario_file(read.ruleset, read.state)), "again").state
    assert (again.board, again.items) == (read.state.board, read.state.items)


@pytest.mark.slow
@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("name", GAMES)
def test_the_design_holds_among_scenery(name, check):
    read = furnished(name)
    state = replace(read.state, settings=replace(read.state.settings, fog="sight"))
    check(read._replace(state=state), 1, commands=60)


@pytest.mark.parametrize(
    ("module", "name", "leak"),
    [
        (knowledge, "without_secrets", lambda board: board),
        (knowledge, "known_items", lambda state, *_: state.items),
        (projecting, "without_locks", lambda board: board),
    ],
)
def test_the_two_worlds_check_finds_a_planted_leak(monkeypatch, module, name, leak):
    monkeypatch.setattr(module, name, leak)
    with pytest.raises(Nonconforming, match="gives the scenery away"):
        scenery_keeps_its_secrets(furnished("swn"), 1, commands=5)
