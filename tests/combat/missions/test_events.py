import pytest

from combat.engine.storage.encoding import decode_state, encode_state
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import parse_json, scenario_from
from tests.support.fights import PLAYER, SPECTATOR, scenario
from vtt.formats.encounters import scenario_file

every_game = pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
SAY = {"kind": "say", "text": "A siren sounds."}
DOOR = {"at": [1, 0], "direction": 0, "kind": "door"}
# They are further off than anyone sees.
DEN = [
    {"id": f"den{n}", "at": [20, -2 * n], "group": "den", "dormant": True, "orders": "never"} for n in (1, 2)
]


def fight(game, when, *do, **fields):
    fields = {
        "A": {"at": [0, 0], "orders": "never"},
        "B": {"at": [-5, 0], "orders": "never"},
        "units": DEN,
        "map": {"edges": [DOOR], "sight_range": 8},
        "zones": [{"kind": "objective", "id": "vault", "hexes": [[0, 1]]}],
        "props": [{"id": "lever", "name": "Lever", "at": [-1, 0], "use": "Pull"}],
    } | fields
    return scenario(ruleset=game, events=[{"when": when, "do": list(do or [SAY])}], **fields)


def sirens(table):
    return table.log(PLAYER).count(SAY["text"])


@every_game
def test_a_door_that_a_walk_opens_wakes_a_group_once(game):
    table = fight(game, {"on": "opened_door", "door": "1,0,0"}, {"kind": "wake", "group": "den"}, SAY)
    table.do("move", "A", path=[[1, 0]])
    assert table.unit("den1").dormant
    table.do("move", "A", path=[[2, 0]])
    assert not table.unit("den1").dormant
    assert not table.unit("den2").dormant
    for _ in range(2):
        table.do("door", "A", beyond=[1, 0])
    assert sirens(table) == 1


@every_game
def test_a_round_brings_reinforcements_for_whom_the_fight_waits(game):
    when, do = {"on": "round_start", "round": 3}, {"kind": "reinforce", "group": "den"}
    awake = [each | {"dormant": False} for each in DEN]
    table = fight(game, when, do, SAY, turns=["A", "B"], units=awake, ends_itself=True)
    table.do("remove_units", units=["B"])
    table.do("end_turn")
    assert (table.state.phase, table.unit("den1").hidden, sirens(table)) == ("running", True, 0)
    table.do("end_turn")
    assert (table.unit("den1").hidden, sirens(table)) == (False, 1)
    assert {"den1", "den2"} < set(table.state.turn.order)


@every_game
def test_the_boss_calls_reinforcements_as_it_falls_so_the_fight_goes_on(game):
    when, do = {"on": "defeated", "who": {"units": ["B"]}}, {"kind": "reinforce", "group": "den"}
    table = fight(game, when, do, turns=["A", "B"], ends_itself=True)
    assert "den1" not in table.view(PLAYER).units
    while not table.scene.defeated(table.unit("B")):
        assert table.unit("den1").hidden
        table.do("damage", units=["B"], amount="60")
    assert table.state.phase == "running"
    assert not (table.unit("den1").hidden)
    assert not (table.unit("den1").dormant)
    assert "den1" in table.state.turn.order


@every_game
def test_a_walk_through_a_zone_sets_it_off_and_an_enemy_does_not(game):
    table = fight(game, {"on": "entered", "zone": "vault"})
    for at in ([0, 1], [-5, 0]):
        table.do("place", "B", at=at)
    assert sirens(table) == 0
    table.do("move", "A", path=[[0, 1], [0, 2]])
    assert (sirens(table), table.unit("A").at) == (1, (0, 2))


def test_a_unit_that_is_hurt_enough_sets_it_off():
    table = fight(
        "lancer", {"on": "took_damage", "who": {"units": ["B"]}}, B={"at": [-5, 0], "sheet": {"structure": 1}}
    )
    table.do("damage", units=["B"], amount="2")
    assert sirens(table) == 0
    table.do("damage", units=["B"], amount="4")
    assert sirens(table) == 1


@every_game
def test_a_prop_switches_the_lights_and_opens_a_door(game):
    lights, door = {"kind": "lights", "lighting": "dark"}, {"kind": "door", "door": "1,0,0"}
    table = fight(game, {"on": "used_prop", "prop": "lever"}, lights, door)
    table.do("use_prop", "A", prop="lever")
    assert (table.state.board.lighting, table.state.board.edges[0].kind) == ("dark", "open_door")


@pytest.mark.parametrize(
    ("kind", "to", "becomes"),
    [
        ("locked_door", "unlocked", "door"),
        ("open_door", "locked", "locked_door"),
        ("open_door", "unlocked", "open_door"),
    ],
)
def test_an_event_locks_and_unlocks_a_door(kind, to, becomes):
    change = {"kind": "door", "door": "1,0,0", "to": to}
    table = fight("swn", {"on": "used_prop", "prop": "lever"}, change, map={"edges": [DOOR | {"kind": kind}]})
    table.do("use_prop", "A", prop="lever")
    assert table.state.board.edges[0].kind == becomes


def test_events_set_one_another_off():
    table = fight("swn", {"on": "woke", "group": "den"})
    waking = {"when": {"on": "used_prop", "prop": "lever"}, "do": [{"kind": "wake", "group": "den"}]}
    table.do("set_events", events=[*table.state.events, waking])
    table.do("use_prop", "A", prop="lever")
    assert sirens(table) == 1


def test_a_handout_is_secret_until_it_is_shown_and_undo_takes_it_back():
    handout = {"kind": "handout", "name": "Captain's log", "text": "They came from the hold."}
    table = fight("swn", {"on": "used_prop", "prop": "lever"}, handout)
    plain = fight("swn", {"on": "round_start", "round": 9})
    for actor in (PLAYER, SPECTATOR):
        assert (table.view(actor), table.log(actor)) == (plain.view(actor), plain.log(actor))
    table.do("use_prop", "A", prop="lever")
    assert [each.text for each in table.view(PLAYER).handouts] == [handout["text"]]
    table.do("undo")
    assert table.view(PLAYER).handouts == ()
    table.do("use_prop", "A", prop="lever")
    assert len(table.view(SPECTATOR).handouts) == 1


def test_one_that_is_set_off_under_a_prompt_waits_for_the_answer_across_a_restart():
    gun = {"weapons": [{"name": "gun", "range": 5, "threat": 1, "damage": {"kinetic": "1"}}]}
    table = fight("lancer", {"on": "opened_door", "door": "1,0,0"}, B={"at": [-1, 1], "sheet": gun})
    table.do("move", "A", path=[[0, -1]])
    assert table.state.prompt
    table.do("set_edge", at=[1, 0], direction=0, kind="open_door")
    assert sirens(table) == 0
    assert decode_state(table.ruleset, encode_state(table.state)) == table.state
    table.do("answer", choice="no")
    assert sirens(table) == 1


def test_nothing_happens_before_the_fight_and_the_gm_can_run_one_by_hand():
    table = fight("swn", {"on": "opened_door", "door": "1,0,0"}, start=False)
    table.do("set_edge", at=[1, 0], direction=0, kind="open_door")
    assert "once the fight has started" in table.refusal("run_event", event="event-1")
    table.do("start_combat")
    assert sirens(table) == 0
    assert "Only the GM" in table.refusal("run_event", event="event-1", by=PLAYER)
    table.do("run_event", event="event-1")
    assert sirens(table) == 1
    assert "already" in table.refusal("run_event", event="event-1")


def test_reinforcements_are_held_back_as_they_are_added_and_let_go_with_their_event():
    table = fight(
        "swn", {"on": "used_prop", "prop": "lever"}, {"kind": "reinforce", "group": "den"}, start=False
    )
    table.do("add_units", units=[{"id": "late", "at": [5, 5], "group": "den"}])
    assert table.unit("late").hidden
    table.do("set_events", events=[])
    assert not any(unit.hidden for unit in table.state.units.values())


@pytest.mark.parametrize(
    ("when", "do", "message"),
    [
        ({"on": "opened_door", "door": "3,3,0"}, SAY, 'events[0].when.door: There is no door at "3,3,0".'),
        ({"on": "entered", "zone": "hold"}, SAY, 'events[0].when.zone: There is no zone with the id "hold".'),
        (
            {"on": "defeated", "who": {"units": ["boss"]}},
            SAY,
            'events[0].when.who: No unit has the id "boss".',
        ),
        ({"on": "defeated", "who": {}}, SAY, "events[0].when.who: Choose a unit"),
        (
            {"on": "woke", "group": "den"},
            {"kind": "wake", "group": "x"},
            "events[0].do[0].group: No unit is in",
        ),
        ({"on": "woke", "group": "den"}, {"kind": "lights"}, "events[0].do[0].lighting: Choose how"),
        ({"on": "sunrise"}, SAY, "events[0].when.on"),
    ],
)
def test_one_that_could_not_happen_is_refused_with_the_cause(when, do, message):
    with pytest.raises(BadInput) as refused:
        fight("swn", when, do)
    assert message in str(refused.value)


def test_one_whose_door_is_removed_says_so_and_keeps_the_fight_from_starting():
    table = fight("swn", {"on": "opened_door", "door": "1,0,0"}, start=False)
    table.do("set_edge", at=[1, 0], direction=0, kind=None)
    assert table.view().gm.events[0].problems == ('There is no door at "1,0,0".',)
    assert "no door" in table.refusal("start_combat")


def test_a_zone_that_only_an_event_names_is_the_gms_secret():
    table = fight("swn", {"on": "entered", "zone": "vault"})
    assert [zone.id for zone in table.view().zones] == ["vault"]
    assert table.view(PLAYER).zones == table.view(SPECTATOR).zones == ()
    table.do("set_mission", mission={"objectives": [{"id": "in", "kind": "reach", "zones": ["vault"]}]})
    assert [zone.id for zone in table.view(PLAYER).zones] == ["vault"]


def test_a_scenario_file_keeps_them():
    table = fight(
        "swn", {"on": "used_prop", "prop": "lever"}, {"kind": "reinforce", "group": "den"}, start=False
    )
    again = scenario_from(parse_json(scenario_file(table.ruleset, table.state), "file"), "file").state
    assert (again.events, again.units) == (table.state.events, table.state.units)


@every_game
def test_reinforcements_whose_event_has_not_happened_do_not_keep_their_side_in_the_fight(game):
    when, do = {"on": "used_prop", "prop": "lever"}, {"kind": "reinforce", "group": "den"}
    table = fight(game, when, do, turns=["A", "B"], ends_itself=True)
    while not table.scene.defeated(table.unit("B")):
        table.do("damage", units=["B"], amount="60")
    assert table.state.phase == "ended"


def test_a_sitrep_keeps_the_zone_that_sets_an_event_off():
    zones = [{"kind": "objective", "id": "zone-1", "hexes": [[0, 1]]}]
    table = fight("lancer", {"on": "entered", "zone": "zone-1"}, zones=zones, start=False)
    table.do("lay_out_sitrep", sitrep="control")
    by_id = {zone.id: zone for zone in table.state.zones}
    assert by_id["zone-1"].hexes == ((0, 1),)
    assert table.state.mission.objectives[0].zones == ("zone-2", "zone-3", "zone-4", "zone-5")
