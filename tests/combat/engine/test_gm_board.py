from combat.hexes.coords import Hex
from tests.support.fights import PLAYER, scenario


def test_ranges_and_speeds_in_metres_follow_the_scale():
    fight = scenario(ruleset="swn", turns=["A", "B"], A={"at": [0, 0]}, B={"at": [0, 20]})
    path = [[q, 0] for q in range(1, 6)]
    fight.preview_of("move", "A", path=path)
    fight.do("configure", metres_per_hex=5)
    assert fight.view(PLAYER).board.metres_per_hex == 5
    assert fight.refusal("move", "A", path=path) == "That path costs 5 movement; A has 2."
    fight.do("undo")
    assert fight.state.board.metres_per_hex == 2


def test_a_dragged_wall_is_one_command():
    fight = scenario(A={"at": [0, 0]})
    more = [[[2, 1], 0], [[2, 2], 0]]
    fight.do("set_edge", at=[2, 0], direction=0, kind="window", more=more)
    assert [(edge.at, edge.kind) for edge in fight.state.board.edges] == [
        (Hex(2, r), "window") for r in range(3)
    ]
    fight.do("set_edge", at=[3, 0], direction=3, kind=None, more=[[[3, 1], 3]])
    assert [edge.at for edge in fight.state.board.edges] == [Hex(2, 2)]
    assert "not on the map" in fight.refusal(
        "set_edge", at=[0, 0], direction=0, kind="wall", more=[[[99, 0], 0]]
    )
