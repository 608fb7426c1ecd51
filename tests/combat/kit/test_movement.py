import pytest

from tests.support.fights import PLAYER, scenario

EAST = [[1, 0], [2, 0], [3, 0], [4, 0]]


def planned(fight, to, **pick):
    return fight.ask("plan", unit="A", offer="move", pick={"hex": to} | pick)


@pytest.mark.parametrize(
    ("mark", "cost"),
    [(".", 1), ("=", 1), (":", 2), ("~", 2), ("!", 1), ("w", 2), ("s", 1), ("x", 2), ("#", 3)],
)
def test_what_terrain_costs(mark, cost):
    assert planned(scenario(f"A {mark}"), [1, 0]).cost == cost


def test_climbing_costs_a_hex_a_level_and_going_down_is_free():
    fight = scenario("A . . .", map={"levels": ["0 2 0 1"]})
    assert [planned(fight, [q, 0]).cost for q in (1, 2, 3)] == [3, 4, 6]


def test_a_path_that_is_too_long_says_by_how_much():
    fight = scenario("A w . . . B", turns=["A", "B"])
    assert fight.refusal("move", "A", path=EAST) == "That path costs 5 movement; A has 4."


def test_free_play_does_not_ration_movement():
    fight = scenario("A w w w w")
    fight.do("move", "A", path=EAST)
    assert fight.unit("A").at == (4, 0)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ([], "Choose a hex"),
        ([[2, 0]], "jumps"),
        ([[0, 1]], "off the map"),
        ([[1, 0]], "occupied"),
        (EAST, "B is in the way"),
    ],
)
def test_illegal_paths_say_why(path, cause):
    assert cause in scenario("A P . B .").refusal("move", "A", path=path)


def test_allies_and_the_fallen_are_passed_and_a_wreck_is_a_barricade():
    fight = scenario(
        """
        A P B C . .
         . . . . . .
        """,
        B={"sheet": {"hp": 0}},
        C={"facing": 5, "sheet": {"hp": 0, "size": 2}},
    )
    assert [planned(fight, [q, 0]).cost for q in (2, 3)] == [2, 4]


def test_a_walk_opens_a_door_for_one_more_and_stops_at_a_locked_one():
    doors = [
        {"at": [0, 0], "direction": 0, "kind": "door"},
        {"at": [2, 0], "direction": 0, "kind": "locked_door"},
    ]
    fight = scenario("A . . . .", map={"edges": doors})
    assert planned(fight, [2, 0]).cost == 3
    assert "locked" in fight.refusal("move", "A", path=EAST)
    fight.do("move", "A", path=EAST[:1])
    assert {edge.kind for edge in fight.state.board.edges} == {"open_door", "locked_door"}
    fight.do("door", "A", beyond=[0, 0])
    assert {edge.kind for edge in fight.state.board.edges} == {"door", "locked_door"}


def test_a_large_unit_needs_room_for_all_of_it():
    fight = scenario(A={"at": [0, 0], "sheet": {"size": 3}}, B={"at": [3, -1]})
    fight.do("move", "A", path=EAST[:1])
    assert "B is in the way" in fight.refusal("move", "A", path=EAST[1:2])


def test_waypoints_are_kept():
    assert (0, 2) in planned(scenario(A={"at": [0, 0]}), [2, 0], via=[[0, 2]]).path


def test_the_lit_hexes_are_exactly_those_that_can_be_reached():
    fight = scenario(
        """
        . . w # . . .
         . A x B . ~ .
        . P . w . . .
        """,
        turns=["A", "B"],
    )
    (lit,) = fight.ask("aim", PLAYER, unit="A", offer="move").overlays
    assert set(lit.hexes) == {at for at in fight.state.board.cells if planned(fight, at).command}


def test_a_walk_pauses_where_it_provokes_and_goes_on():
    fight = scenario(A={"at": [0, 0]}, B={"at": [2, -1], "sheet": {"guard": True}})
    assert planned(fight, [4, 0]).provokes == ((1, 0),)
    assert fight.do("move", "A", path=EAST)["prompt"]["unit"] == "B"
    assert fight.unit("A").at == (1, 0)
    assert fight.do("answer", choice="no")["prompt"] is None
    assert fight.unit("A").at == (4, 0)


def test_a_walker_struck_down_stays_where_it_fell():
    fight = scenario(
        A={"at": [0, 0], "sheet": {"hp": 1}}, B={"at": [2, -1], "orders": "always", "sheet": {"guard": True}}
    )
    fight.do("move", "A", path=EAST, dice={"attack": [6]})
    assert fight.unit("A").at == (1, 0)


def test_a_resumed_walk_checks_its_way_again():
    fight = scenario(A={"at": [0, 0]}, B={"at": [2, -1], "sheet": {"guard": True}}, C={"at": [9, 9]})
    fight.do("move", "A", path=EAST)
    fight.do("place", "C", at=[3, 0])
    fight.do("answer", choice="no")
    assert fight.unit("A").at == (2, 0)
    assert fight.log()[-1] == "A stops short."
