"""Windows, secret doors and locks, in every game."""

import msgspec
import pytest

from combat.engine.ability_hooks import AbilityHooks
from combat.hexes.board import Edge, door_id
from combat.hexes.coords import Hex
from tests.support.fights import PLAYER, scenario

GAMES = ["swn", "lancer", "mecha"]
ARMED = {
    "swn": ({"weapons": ["laser pistol", "knife"]}, "laser pistol", "unarmed"),
    "lancer": (
        {
            "weapons": [
                {"name": "gun", "range": 10, "damage": {"kinetic": "1"}},
                {"name": "blade", "melee": True, "damage": {"kinetic": "1"}},
            ]
        },
        "gun",
        "blade",
    ),
    "mecha": (
        {
            "weapons": [
                {"name": "gun", "kind": "beam", "range": 10, "damage": 1},
                {"name": "blade", "kind": "melee", "damage": 1},
            ]
        },
        "gun",
        "blade",
    ),
}
BEST = {"swn": [6, 6], "lancer": [20], "mecha": [10, 9], "skirmish": [20]}
WORST = {"check": [1, 1]}
PICKABLE = {"kind": "locked_door", "lock": {"check": {"approach": "pick"}}}


def corridor(game, edge, drawing="A . . . B", **fields):
    """The edge is just east of `[0, 0]`."""
    return scenario(drawing, ruleset=game, map={"edges": [{"at": [0, 0], "direction": 0} | edge]}, **fields)


def kind(table, actor=None):
    (edge,) = (table.view(actor).board if actor else table.state.board).edges
    return edge.kind


def offer_ids(table, unit="A"):
    return [offer.id for offer in table.ask("offers", PLAYER, unit=unit).offers]


def test_a_plain_wall_is_stored_as_it_always_was():
    assert msgspec.json.encode(Edge(Hex(1, 2), 3)) == b'{"at":[1,2],"direction":3,"kind":"wall"}'
    assert msgspec.json.decode(b'{"at":[1,2],"direction":3}', type=Edge).kind == "wall"


def test_a_door_has_one_id_from_both_sides():
    assert door_id(Edge(Hex(0, 0), 4)) == door_id(Edge(Hex(0, 0).step(4), 1)) != door_id(Edge(Hex(0, 0), 1))


@pytest.mark.parametrize("game", GAMES)
def test_a_window_stops_melee_and_movement_but_not_shots(game):
    sheet, gun, blade = ARMED[game]
    table = corridor(game, {"kind": "window"}, "A B", A={"sheet": sheet}, fog="sight")
    assert table.preview_of("attack", "A", weapon=gun, target="B").attack["chance"] is not None
    assert "behind a window" in table.refusal("attack", "A", weapon=blade, target="B")
    table.do("remove_units", units=["B"])
    assert "window" in table.refusal("move", "A", path=[[1, 0]])
    assert "door" not in offer_ids(table)


def test_a_wall_that_becomes_a_window_lets_sight_through():
    table = corridor("swn", {"kind": "wall"}, fog="sight")
    assert "B" not in table.view(PLAYER).units
    table.do("set_edge", at=[0, 0], direction=0, kind="window")
    assert "B" in table.view(PLAYER).units


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_secret_door_refuses_as_a_wall_does(fog):
    wall, secret = (corridor("swn", {"kind": each}, fog=fog) for each in ("wall", "secret_door"))
    for verb, fields in (
        ("move", {"path": [[1, 0]]}),
        *((each, {"beyond": [1, 0]}) for each in ("door", "pick_lock")),
    ):
        assert wall.refusal(verb, "A", by=PLAYER, **fields) == secret.refusal(verb, "A", by=PLAYER, **fields)
    wall.do("set_edge", at=[1, 0], direction=3, kind="secret_door")
    assert wall.view(PLAYER).board == secret.view(PLAYER).board


def test_a_walk_into_the_unexplored_stops_at_a_secret_door():
    edge = {"at": [2, 0], "direction": 0, "kind": "secret_door"}
    table = scenario("A . . . B", ruleset="swn", fog="sight", map={"edges": [edge], "sight_range": 0})
    table.do_as(PLAYER, "move", "A", path=[[1, 0], [2, 0], [3, 0]])
    assert (table.unit("A").at, kind(table), kind(table, PLAYER)) == ((2, 0), "secret_door", "wall")


@pytest.mark.parametrize("game", GAMES)
def test_a_search_finds_a_secret_door_and_tells_nothing_by_failing(game):
    wall, secret = (corridor(game, {"kind": each}) for each in ("wall", "secret_door"))
    for table in (wall, secret):
        table.do_as(PLAYER, "search_area", "A", dice=WORST)
    assert wall.lines(PLAYER) == secret.lines(PLAYER)
    assert kind(secret, PLAYER) == "wall"
    assert not wall.do("search_area", "A", dice={"check": BEST[game]})["checks"][0]["passed"]
    assert secret.do("search_area", "A", dice={"check": BEST[game]})["checks"][0]["passed"]
    assert kind(secret, PLAYER) == "door"
    assert secret.log(PLAYER)[-1].endswith("searches, and finds a secret door.")


def test_a_search_goes_by_each_doors_difficulty_and_reaches_three_hexes():
    edges = [
        {"at": [0, 0], "direction": 3, "kind": "secret_door", "find": "easy", "lock": {"key": "Card"}},
        {"at": [0, 0], "direction": 2, "kind": "secret_door", "find": 7},
        {"at": [4, 0], "direction": 0, "kind": "secret_door", "find": "easy"},
    ]
    table = scenario(ruleset="lancer", A={"at": [0, 0]}, map={"edges": edges})
    table.do("search_area", "A", dice={"check": [6]})
    assert [edge.kind for edge in table.state.board.edges] == ["locked_door", "secret_door", "secret_door"]


def test_an_enemys_secret_door_is_found_only_by_being_seen_open():
    edges = [
        {"at": [0, 0], "direction": 0, "kind": "door"},
        {"at": [2, 0], "direction": 0, "kind": "secret_door"},
    ]
    table = scenario("A . . B", ruleset="swn", fog="sight", map={"edges": edges})
    table.do("move", "B", path=[[2, 0]])
    table.do("door", "B", beyond=[3, 0])
    assert table.state.board.edges[1].kind == "secret_door"
    table.do("door", "A", beyond=[1, 0])
    table.do("door", "B", beyond=[3, 0])
    assert table.view(PLAYER).board.edges[1] == Edge(Hex(2, 0), 0, "open_door")
    table.do("door", "B", beyond=[3, 0])
    assert table.view(PLAYER).board.edges[1].kind == "door"


@pytest.mark.parametrize("game", [*GAMES, "skirmish"])
def test_a_passed_check_opens_a_lock(game):
    table = corridor(game, PICKABLE)
    assert table.view(PLAYER).board.edges[0].lock is None
    table.do("pick_lock", "A", beyond=[1, 0], dice=WORST)
    assert kind(table) == "locked_door"
    table.do("pick_lock", "A", beyond=[1, 0], dice={"check": BEST[game]})
    assert kind(table) == "open_door"


@pytest.mark.parametrize(
    ("game", "sheet", "notes"),
    [
        ("swn", {"skills": {"program": 2}}, ("2d6 +2 against 10: 42%.", "Program skill: +2")),
        ("lancer", {"systems": 2}, ("Systems check, d20 + 2 against 15: 40%.",)),
        ("mecha", {"reflexes": 8}, ("d10 + 8 against 15: 40%.", "Reflexes: +8")),
    ],
)
def test_the_odds_of_a_lock_are_previewed(game, sheet, notes):
    lock = {"check": {"approach": "hack", "difficulty": "hard"}}
    table = corridor(game, {"kind": "locked_door", "lock": lock}, A={"sheet": sheet})
    assert table.ask("plan", PLAYER, unit="A", offer="lock:1,0", pick={}).notes == notes


@pytest.mark.parametrize(("game", "tries"), [("swn", 1), ("lancer", 1), ("mecha", 2)])
def test_trying_a_lock_costs_the_games_action(game, tries):
    table = corridor(game, PICKABLE, turns=["A", "B"])
    for _ in range(tries):
        table.do("pick_lock", "A", beyond=[1, 0], dice=WORST)
    assert "action" in table.refusal("pick_lock", "A", beyond=[1, 0])


@pytest.mark.parametrize("game", GAMES)
def test_an_abilitys_bonus_applies_to_a_lock(game):
    ability = {"name": "Nimble", "do": [{"kind": "modify", "stat": "check", "amount": "1"}]}
    table = corridor(game, PICKABLE, A={"sheet": {"abilities": [ability]}})
    assert "Nimble: +1" in table.ask("plan", PLAYER, unit="A", offer="lock:1,0", pick={}).notes
    table.do("pick_lock", "A", beyond=[1, 0])
    assert "Nimble" in [each.label for each in table.lines()[-1].modifiers]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("is_on_sheet", [True, False])
def test_a_key_is_gear_or_a_carried_prop(game, is_on_sheet):
    edge = {"kind": "locked_door", "lock": {"key": "Red keycard"}}
    assert corridor(game, edge).refusal("door", "A", beyond=[1, 0]) == "That door is locked, and needs a key."
    gear = {"A": {"sheet": {"gear": [{"name": "red  Keycard"}]}}}
    table = corridor(
        game, edge, **gear if is_on_sheet else {"props": [{"name": "Red keycard", "carrier": "A"}]}
    )
    kinds = []
    for verb in ("door", "door", "turn_key", "turn_key"):
        table.do_as(PLAYER, verb, "A", beyond=[1, 0])
        kinds.append(kind(table))
    assert kinds == ["open_door", "door", "locked_door", "door"]


def test_a_locked_door_without_a_lock_opens_for_the_gm_alone():
    table = corridor("swn", {"kind": "locked_door"})
    assert table.refusal("pick_lock", "A", beyond=[1, 0]) == "That door is locked."


def test_events_hear_of_every_way_that_a_door_opens(monkeypatch):
    table, heard = corridor("swn", PICKABLE), []

    def happened(self, fight, name, unit, *about):
        heard.append((name, unit and unit.id, *about))

    monkeypatch.setattr(type(table.ruleset._abilities), "happened", happened)
    monkeypatch.setattr(AbilityHooks, "happened", happened)
    table.do("pick_lock", "A", beyond=[1, 0], dice={"check": [6, 6]})
    for verb, fields in (("door", {"beyond": [1, 0]}), ("move", {"path": [[1, 0]]})):
        table.do("set_edge", at=[0, 0], direction=0, kind="door")
        table.do(verb, "A", **fields)
    for each in ("door", "open_door", "open_door"):
        table.do("set_edge", at=[1, 0], direction=3, kind=each)
    assert heard == [*[("opened_door", "A", "0,0,0")] * 3, ("opened_door", None, "0,0,0")]
    assert table.state.board.edges[0].lock is not None


@pytest.mark.parametrize("game", GAMES)
def test_a_walk_unlocks_a_door_with_a_carried_key(game):
    edge = {"kind": "locked_door", "lock": {"key": "Red keycard"}}
    without = corridor(game, edge, props=[{"name": "Blue keycard", "carrier": "A"}])
    assert "the door is locked" in without.refusal("move", "A", by=PLAYER, path=[[1, 0], [2, 0]])
    table = corridor(game, edge, turns=["A", "B"], props=[{"name": "Red keycard", "carrier": "A"}])
    assert table.ask("plan", PLAYER, unit="A", offer="move", pick={"hex": [2, 0]}).cost == 3
    table.do_as(PLAYER, "move", "A", path=[[1, 0], [2, 0]])
    assert (table.unit("A").at, kind(table)) == ((2, 0), "open_door")
    assert "A unlocks a door." in table.log(PLAYER, last=1)


def test_a_key_does_not_give_a_secret_door_away_to_a_walk():
    edge = {"kind": "secret_door", "lock": {"key": "Red keycard"}}
    table = corridor("swn", edge, props=[{"name": "Red keycard", "carrier": "A"}])
    assert "there is a wall" in table.refusal("move", "A", by=PLAYER, path=[[1, 0]])
