import pytest

from combat.hexes.coords import Hex
from combat.scenarios.errors import BadInput
from tests.support.fights import scenario

GAMES = ["swn", "lancer", "mecha"]
CHASM = """
    A ^ . . .
     . ^ . . .
    . ^ . . B
"""
FLIERS = {
    "swn": {"altitude": 1},
    "lancer": {"altitude": 1, "sheet": {"statuses": ["flying"]}},
    "mecha": {
        "altitude": 1,
        "sheet": {"statuses": ["flying"], "locations": {"thruster": {"kills": 4}, "wing": {"kills": 4}}},
    },
}


@pytest.mark.parametrize("ruleset", [*GAMES, "skirmish"])
def test_a_walker_can_neither_enter_nor_be_placed_on_it(ruleset):
    fight = scenario(CHASM, ruleset=ruleset)
    assert "impassable" in fight.refusal("move", "A", path=[[1, 0], [2, 0]])
    assert "impassable" in fight.refusal("place", "A", at=[1, 0])
    with pytest.raises(BadInput, match="impassable"):
        scenario(CHASM, ruleset=ruleset, A={"at": [1, 0]})


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_flier_crosses_it_and_may_stay_over_it(ruleset):
    fight = scenario(CHASM, ruleset=ruleset, A=FLIERS[ruleset])
    fight.do("move", "A", path=[[1, 0]])
    assert fight.unit("A").at == Hex(1, 0)
    fight.do("move", "A", path=[[2, 0]])
    assert fight.unit("A").at == Hex(2, 0)


@pytest.mark.parametrize(
    ("ruleset", "landing", "fields"), [("lancer", "fly", {"altitude": 0}), ("mecha", "land", {})]
)
def test_a_flier_cannot_land_on_it(ruleset, landing, fields):
    fight = scenario(CHASM, ruleset=ruleset, A=FLIERS[ruleset] | {"at": [1, 0]})
    assert "cannot land" in fight.refusal(landing, "A", **fields)


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_push_stops_at_its_edge(ruleset):
    shove = {"name": "Shove", "use": {"kind": "activated"}, "choose": [{"kind": "units", "range": 20}]}
    shove["do"] = [{"kind": "push", "distance": 20}]
    fight = scenario("A B . ^ . .", ruleset=ruleset, A={"sheet": {"abilities": [shove]}})
    fight.do("use", "A", ability="Shove", target="B")
    assert fight.unit("B").at == Hex(2, 0)


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_unit_that_is_left_on_it_goes_to_the_nearest_ground(ruleset):
    fight = scenario("A . . . . B", ruleset=ruleset)
    fight.do("paint", hexes=[[0, 0], [1, 0], [2, 0]], cell={"terrain": "impassable"})
    assert fight.unit("A").at == Hex(3, 0)
    fight.do("undo")
    assert fight.unit("A").at == Hex(0, 0)


def test_it_does_not_block_sight():
    fight = scenario("A ^ ^ B")
    assert fight.scene.sees(fight.unit("A"), fight.unit("B"))
