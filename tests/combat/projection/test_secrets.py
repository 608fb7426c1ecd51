"""Two worlds that differ only in a secret must look the same to whoever does not know it."""

import msgspec
import pytest

from combat.dice.rolling import RandomDice
from combat.engine.commands import GM
from combat.engine.refusals import Refusal
from combat.projection.views import ShotCue, WalkCue
from tests.support.fights import PLAYER, SPECTATOR, scenario

# The building hides the right-hand end from A.
STREET = """
    . . . # . . . .
     A . . # . . . .
    . . . # . . . .
     B . . # . . . .
"""
QUESTIONS = [
    {"kind": "offers", "unit": "A"},
    {"kind": "offers", "unit": "C"},
    {"kind": "sheet", "unit": "C"},
    {"kind": "aim", "unit": "A", "offer": "move"},
    {"kind": "aim", "unit": "A", "offer": "gun"},
    {"kind": "aim", "unit": "A", "offer": "bomb"},
    {"kind": "plan", "unit": "A", "offer": "move", "pick": {"hex": [6, 1]}},
    {"kind": "plan", "unit": "A", "offer": "gun", "pick": {"unit": "C"}},
    {"kind": "plan", "unit": "A", "offer": "bomb", "pick": {"hex": [3, 1]}},
]
PAINTED = {"hexes": [[q, r] for r in range(4) for q in range(-1, 3)]}


def everything(fight, actor):
    refusal = fight.send(
        {"do": "attack", "unit": "A", "weapon": "gun", "target": "C"},
        RandomDice(0),
        SPECTATOR if actor is GM else actor,
    )
    assert isinstance(refusal, Refusal)
    lines = [msgspec.structs.replace(line, id="") for line in fight.lines(actor)]
    replies = [fight.ask(actor=actor, **question) for question in QUESTIONS]
    return msgspec.json.encode([fight.view(actor), lines, replies, refusal.text])


def assert_same_to_outsiders(first, second):
    assert everything(first, GM) != everything(second, GM)
    for actor in (PLAYER, SPECTATOR):
        assert everything(first, actor) == everything(second, actor)


def street(fog, **changes):
    fight = scenario(STREET, turns=["A", "B"], fog=fog, **changes)
    if fog == "painted":
        fight.do("paint_fog", **PAINTED)
    return fight


@pytest.mark.parametrize("fog", ["sight", "painted"])
@pytest.mark.parametrize(
    "secret",
    [
        {"C": {"at": [4, 1], "sheet": {"guard": True}}},
        {"C": {"at": [1, 1], "hidden": True}},
        {"C": {"at": [1, 1], "arrives": 5}},
        {"B": {"secret_name": "The traitor", "notes": "Will flee", "orders": "never", "sheet": {"speed": 9}}},
        {"map": {"hexes": [{"at": [5, 1], "terrain": "water", "elevation": -3}]}},
        {"map": {"edges": [{"at": [5, 1], "direction": 0}], "labels": [{"at": [5, 1], "text": "Vault"}]}},
        {"notes": "Behind the wall", "zones": [{"kind": "deployment", "side": "enemies", "hexes": [[5, 1]]}]},
    ],
)
def test_a_prepared_secret_leaves_no_trace_through_a_round(fog, secret):
    worlds = street(fog), street(fog, **secret)
    assert_same_to_outsiders(*worlds)
    for fight in worlds:
        fight.do_as(PLAYER, "attack", "A", weapon="gun", target="B", dice={"attack": [1]})
        while fight.state.turn.round == 1:
            fight.do("end_turn")
    assert_same_to_outsiders(*worlds)


@pytest.mark.parametrize("fog", ["sight", "painted"])
@pytest.mark.parametrize(
    "work",
    [
        {"verb": "add_units", "units": [{"id": "C", "at": [5, 1]}]},
        {"verb": "add_units", "units": [{"id": "C", "at": [1, 1], "hidden": True}]},
        {"verb": "paint", "hexes": [[5, 1]], "cell": {"terrain": "hazard"}},
        {"verb": "set_edge", "at": [5, 1], "direction": 0, "kind": "door"},
        {"verb": "edit_unit", "unit": "B", "notes": "Will flee", "sheet": {"speed": 9}},
        {"verb": "configure", "notes": "Behind the wall"},
        {"verb": "say", "text": "/gmroll d20"},
    ],
)
def test_secret_work_leaves_no_trace(fog, work):
    idle, busy = street(fog), street(fog)
    busy.do(**work)
    assert_same_to_outsiders(idle, busy)


def test_ground_that_changes_out_of_sight_is_remembered_as_it_was():
    worlds = [scenario("A . . . . . .", fog="sight", map={"sight_range": 2}) for _ in range(2)]
    for fight in worlds:
        fight.do("place", "A", at=[5, 0])
    worlds[1].do("paint", hexes=[[1, 0]], cell={"terrain": "woods"})
    worlds[1].do("set_edge", at=[0, 0], direction=0, kind="wall")
    assert_same_to_outsiders(*worlds)
    worlds[1].do("place", "A", at=[2, 0])
    board = worlds[1].view(PLAYER).board
    assert (board.cells[1, 0].terrain, len(board.edges)) == ("woods", 1)


def test_a_walk_into_an_unseen_unit_is_accepted_and_stops_short():
    fight = scenario("A . . B .", fog="sight", map={"sight_range": 1})
    fight.do_as(PLAYER, "move", "A", path=[[1, 0], [2, 0], [3, 0], [4, 0]])
    assert fight.unit("A").at == (2, 0)
    assert "B" in fight.view(PLAYER).units


def test_an_unseen_attacker_is_someone():
    fight = scenario("A . w . B", fog="sight", A={"sight_range": 1})
    fight.do("attack", "B", weapon="gun", target="A", dice={"attack": [6]})
    attack = fight.lines(PLAYER, last=1)[0]
    assert fight.log(PLAYER, last=1) == ["Someone hits A.", "A takes 1."]
    shot = ShotCue(None, (0, 0), True, "bullet", 1, attack.roll)
    assert (attack.modifiers, attack.details, attack.cues) == ((), (), (shot,))
    assert (attack.roll.dice.faces, attack.roll.needed) == ((6,), None)


def test_a_path_is_cut_to_what_was_seen_and_leaves_a_last_known_position():
    fight = scenario("A B . . . .", fog="sight", map={"sight_range": 3})
    fight.do("move", "B", path=[[2, 0], [3, 0], [4, 0], [5, 0]])
    assert fight.lines(PLAYER)[-1].cues == (WalkCue("B", ((1, 0), (2, 0), (3, 0))),)
    view = fight.view(PLAYER)
    assert (list(view.units), view.ghosts["B"].hexes) == (["A"], ((3, 0),))
    fight.do("move", "B", path=[[4, 0]])
    assert (fight.view(PLAYER), fight.log(PLAYER, last=1)) == (view, [])


def test_an_area_hits_a_hidden_unit_and_only_the_gm_is_told():
    fight = scenario("A . . B C", B={"hidden": True})
    assert [
        each["target"] for each in fight.preview_of("attack", "A", weapon="bomb", aim=[3, 0])["attacks"]
    ] == ["C"]
    fight.do_as(PLAYER, "attack", "A", weapon="bomb", aim=[3, 0], dice={"attack": [6, 1]})
    assert fight.sheet("B").hp == 2
    lines = fight.lines(PLAYER, last=1)
    assert fight.log(PLAYER, last=1) == ["A throws a bomb.", "A misses C."]
    assert [roll.faces for line in lines for roll in line.rolls] == [(1,)]
    assert [line.id[-2:] for line in lines] == [".0", ".1"]


def test_sheets_go_to_their_own_side_alone():
    fight = scenario("A B")
    meters = {
        actor.role: [key for key, unit in fight.view(actor).units.items() if unit.card.meters]
        for actor in (GM, PLAYER, SPECTATOR)
    }
    assert meters == {"gm": ["A", "B"], "player": ["A"], "spectator": []}
    assert fight.ask("sheet", PLAYER, unit="B").refused == "You do not command B."


def test_with_defences_withheld_there_are_no_odds():
    fight = scenario("A B . .", show_defences=False, A={"sheet": {"guard": True}})
    (odds,) = fight.ask("plan", PLAYER, unit="A", offer="gun", pick={"unit": "B"}).attacks
    assert (odds.chance, odds.against) == (None, "")
    assert fight.ask("aim", PLAYER, unit="A", offer="gun").targets[0].chance is None
    assert fight.ask("aim", GM, unit="A", offer="gun").targets[0].chance == 0.5
    fight.do("move", "B", path=[[2, 0]])
    assert fight.view(PLAYER).prompt.choices[0].chance is None
    fight.do_as(PLAYER, "answer", choice="yes", dice={"attack": [1]})
    assert [detail.label for detail in fight.lines(PLAYER, last=1)[0].details] == ["Roll"]


def test_a_side_that_is_wholly_unseen_is_not_named_when_it_chooses_who_acts():
    fight = scenario(
        "A . . . . B",
        ruleset="lancer",
        turns=None,
        fog="sight",
        map={"sight_range": 2},
        B={"side": "traitors"},
    )
    fight.do("activate", "A")
    fight.do("end_turn")
    assert [fight.view(actor).turn.choosing for actor in (GM, PLAYER, SPECTATOR)] == ["traitors", None, None]
