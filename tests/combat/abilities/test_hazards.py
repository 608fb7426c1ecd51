import random

import pytest
from msgspec.structs import replace

from combat.conformance import checks
from combat.conformance.soak import soak
from combat.engine.scene import Scene
from combat.hexes.board import Cell
from combat.hexes.coords import Hex
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import read_scenario
from tests.support.fights import PLAYER, game, scenario

GAMES = ["swn", "lancer", "mecha"]
SAVES = {"swn": "physical", "lancer": "hull", "mecha": "evasion"}


def fight_on(drawing, ruleset, *kinds, **fields):
    """The hexes "a" and "b" are of the kinds with those names, and "f" is the ready-made fire."""
    legend = {
        mark: {"terrain": "hazard", "hazard": name}
        for mark, name in zip("abf", ("a", "b", "fire"), strict=True)
    }
    return scenario(drawing, ruleset=ruleset, map={"legend": legend, "hazards": kinds}, **fields)


def health(fight, unit="A"):
    return fight.ruleset._abilities.rules.health(fight.scene, fight.unit(unit))


@pytest.mark.parametrize("ruleset", GAMES)
def test_each_kind_on_a_path_has_its_own_effect_and_warning(ruleset):
    fight = fight_on(
        "A a a b . . . B", ruleset, {"name": "a", "damage": "2"}, {"name": "b", "condition": "prone"}
    )
    path = [[1, 0], [2, 0], [3, 0]]
    plan = fight.ask("plan", unit="A", offer="move", pick={"hex": path[-1]})
    assert plan.notes == ("A, 2 times: 2 damage.", "B: Prone.")
    fight.do("move", "A", path=path)
    assert "prone" in fight.sheet("A").statuses
    if ruleset == "mecha":
        assert health(fight) < 1
    else:
        assert fight.sheet("A").hp == 6


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_passed_save_avoids_it(ruleset):
    outcomes = set()
    for face in (1, 9 if ruleset == "mecha" else 20):
        kind = {"name": "a", "damage": "2", "save": SAVES[ruleset]}
        fight = fight_on(
            "A a . . B", ruleset, kind, A={"sheet": {"reflexes": 8} if ruleset == "mecha" else {}}
        )
        (check,) = fight.do("move", "A", path=[[1, 0]], dice={"check": [face, 1]})["checks"]
        outcomes.add((check["passed"], health(fight) == 1))
    assert outcomes == {(True, True), (False, False)}


@pytest.mark.parametrize("ruleset", GAMES)
def test_one_that_harms_those_who_stay_waits_for_the_end_of_the_turn(ruleset):
    kind = {"name": "a", "damage": "2", "harms": "staying"}
    fight = fight_on("A a . . B", ruleset, kind, turns=["A", "B"])
    fight.do("move", "A", path=[[1, 0]])
    assert health(fight) == 1
    fight.do("end_turn")
    assert health(fight) < 1


@pytest.mark.parametrize("reaches_fliers", [False, True])
def test_a_flier_is_harmed_only_by_what_reaches_it(reaches_fliers):
    kind = {"name": "a", "damage": "2", "reaches_fliers": reaches_fliers}
    fight = fight_on("A a . . B", "lancer", kind, A={"altitude": 1, "sheet": {"statuses": ["flying"]}})
    fight.do("move", "A", path=[[1, 0], [2, 0]])
    assert fight.sheet("A").hp == 10 - 2 * reaches_fliers


@pytest.mark.parametrize(
    ("sheet", "hp"), [({}, 8), ({"vacc_suit": True}, 10), ({"vacc_suit": True, "statuses": ["suit_torn"]}, 8)]
)
def test_a_vacc_suit_is_sealed_until_it_is_torn(sheet, hp):
    fight = fight_on(
        "A a . B", "swn", {"name": "a", "damage": "2", "spares_sealed": True}, A={"sheet": sheet}
    )
    fight.do("move", "A", path=[[1, 0]])
    assert fight.sheet("A").hp == hp


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_unit_that_is_pushed_into_one_is_harmed(ruleset):
    shove = {"name": "Shove", "use": {"kind": "activated"}, "choose": [{"kind": "units", "range": 20}]}
    shove["do"] = [{"kind": "push", "distance": 20}]
    fight = fight_on("A B a", ruleset, {"name": "a", "damage": "2"}, A={"sheet": {"abilities": [shove]}})
    fight.do("use", "A", ability="Shove", target="B")
    assert health(fight, "B") < 1


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_path_goes_round_when_the_unit_has_the_movement(ruleset):
    fight = fight_on(
        """
        A f . . . . . . B
         . . . . . . . . .
        """,
        ruleset,
    )
    plan = fight.ask("plan", unit="A", offer="move", pick={"hex": [2, 0]})
    assert plan.path == (Hex(0, 0), Hex(0, 1), Hex(1, 1), Hex(2, 0))


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_ready_made_kind_can_be_painted_and_stood_in(ruleset):
    kinds = game(ruleset)._abilities.hazard_choices().ready_made
    assert {"fire", "acid", "radiation", "vacuum"} <= {kind.name for kind in kinds}
    for kind in kinds:
        person = {"swn": {}, "lancer": {"kind": "pilot"}, "mecha": {"scale": "human"}}[ruleset]
        fight = scenario("A . . . B", ruleset=ruleset, turns=["A", "B"], A={"sheet": person})
        fight.do("paint", hexes=[[1, 0]], cell={"terrain": "hazard", "hazard": kind.name})
        assert fight.state.board.hazards == (kind,)
        fight.do("move", "A", path=[[1, 0]])
        if fight.state.turn.active == "A":
            fight.do("end_turn")
        assert kind.name in " ".join(fight.log(PLAYER)).lower(), fight.log()


def test_a_kind_is_secret_until_a_hex_of_it_is_explored():
    fight = fight_on(
        "A a . # b B", "swn", {"name": "b", "damage": "9"}, {"name": "a", "damage": "1"}, fog="sight"
    )
    assert [kind.name for kind in fight.view(PLAYER).board.hazards] == ["a"]
    fight.do("paint_fog", hexes=[[4, 0]])
    assert [kind.name for kind in fight.view(PLAYER).board.hazards] == ["a", "b"]


def test_a_kind_can_be_changed_and_its_hexes_become_the_usual_hazard_when_it_is_removed():
    fight = fight_on("A f f . . B", "swn", house_rules={"hazard_damage": "1"})
    fight.do("configure", hazards=[{"name": "fire", "damage": "3"}])
    fight.do("move", "A", path=[[1, 0]])
    fight.do("configure", hazards=[])
    fight.do("move", "A", path=[[2, 0]])
    assert (fight.sheet("A").hp, fight.state.board.named_hazards) == (6, set())


@pytest.mark.parametrize(
    ("kinds", "cause"),
    [
        ([], 'no kind of hazard called "a"'),
        ([{"name": "a", "damage": "lots"}], "is not a roll"),
        ([{"name": "a", "condition": "jammed"}], 'no condition "jammed"'),
        ([{"name": "a"}, {"name": "a"}], "Two kinds"),
    ],
)
def test_a_kind_that_cannot_be_played_is_refused_with_the_cause(kinds, cause):
    with pytest.raises(BadInput, match=cause):
        fight_on("A a B", "swn", *kinds)


def strewn_demo(ruleset):
    """The game's demo, with every ready-made kind and some impassable ground wherever nobody stands."""
    demo, chance = read_scenario(game(ruleset).demo), random.Random(0)
    kinds, board = demo.ruleset._abilities.hazard_choices().ready_made, demo.state.board
    scene = Scene(demo.ruleset, demo.state)
    taken = {at for unit in demo.state.units.values() for at in scene.hexes(unit)}
    paints = [Cell("impassable"), *(Cell("hazard", hazard=kind.name) for kind in kinds)]
    strewn = {at: chance.choice(paints) for at in board.cells if at not in taken and chance.random() < 0.3}
    board = replace(board.with_cells({**board.cells, **strewn}), hazards=kinds)
    return demo._replace(state=replace(demo.state, board=board))


@pytest.mark.parametrize("ruleset", GAMES)
@pytest.mark.parametrize(
    "check", [checks.frames_rebuild_views, checks.reloading_changes_nothing, checks.offers_are_honoured]
)
def test_the_design_checks_hold_among_hazards(ruleset, check):
    check(strewn_demo(ruleset), 1, 50)


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_autopilot_finishes_a_fight_among_hazards(ruleset):
    assert soak(strewn_demo(ruleset), 0) > 10
