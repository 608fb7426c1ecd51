"""The effects that move, teleport and push, in every game."""

import pytest

from combat.abilities.rules import rules_of
from combat.engine.scene import Scene
from tests.combat.rulesets.lancer.fights import BLADE
from tests.combat.rulesets.swn.fights import guard
from tests.support.fights import scenario

every_game = pytest.mark.parametrize("game", ["lancer", "swn", "mecha"])
FAR = {"kind": "units", "range": 1000}


def fight_with(game, *do, choose=(), theirs=(), gap=3):
    ability = {"name": "Knack", "use": {"kind": "activated"}, "choose": choose, "do": do}
    mine, other = {"abilities": [ability]}, {"abilities": theirs}
    return scenario(
        ruleset=game,
        A={"at": [0, 0], "orders": "never", "sheet": mine},
        B={"at": [gap, 0], "orders": "never", "sheet": other},
    )


def hexes(game, count):
    """As a distance in the game's own unit."""
    fight = fight_with(game)
    scene = Scene(fight.ruleset, fight.state)
    return next(str(length) for length in range(1000) if rules_of(scene).hexes(scene, length) == count)


def offered_hexes(fight):
    return {each.at for each in fight.state.prompt.choices}


@every_game
def test_a_move_asks_where_and_may_be_declined(game):
    fight = fight_with(game, {"kind": "move", "amount": hexes(game, 1)})
    fight.do("use", "A", ability="Knack")
    assert offered_hexes(fight) == {*fight.unit("A").at.neighbours(), None}
    fight.do("answer", choice="stay")
    assert fight.unit("A").at == (0, 0)


@every_game
def test_a_path_that_comes_with_the_use_is_checked_and_followed(game):
    fight = fight_with(game, {"kind": "move", "amount": hexes(game, 3), "straight": True}, gap=9)
    assert "straight" in fight.refusal("use", "A", ability="Knack", path=[[1, 0], [1, 1], [0, 2]])
    fight.do("use", "A", ability="Knack", path=[[1, 0], [2, 0]])
    assert (fight.unit("A").at, fight.state.prompt) == ((2, 0), None)


@every_game
@pytest.mark.parametrize(("heading", "end"), [("towards", (2, 0)), ("away", (-2, 0))])
def test_a_move_with_a_heading_asks_nothing(game, heading, end):
    fight = fight_with(
        game, {"kind": "move", "amount": hexes(game, 2), "heading": heading}, choose=[FAR], gap=6
    )
    fight.do("use", "A", ability="Knack", target="B")
    assert fight.unit("A").at == end


@every_game
def test_two_units_change_places_unless_one_cannot_teleport(game):
    swap = {"kind": "teleport", "to": "target", "swap": True}
    fight = fight_with(game, swap, choose=[FAR])
    fight.do("use", "A", ability="Knack", target="B")
    assert (fight.unit("A").at, fight.unit("B").at) == ((3, 0), (0, 0))
    anchor = {"name": "Anchor", "public": True, "do": [{"kind": "grant", "trait": "cannot_teleport"}]}
    assert "Anchor" in fight_with(game, swap, choose=[FAR], theirs=[anchor]).refusal(
        "use", "A", ability="Knack", target="B"
    )


@every_game
def test_a_teleport_ends_beside_its_target(game):
    fight = fight_with(game, {"kind": "teleport", "amount": hexes(game, 9), "beside": "target"}, choose=[FAR])
    fight.do("use", "A", ability="Knack", target="B")
    assert offered_hexes(fight) == {*fight.unit("B").at.neighbours(), None}


@every_game
def test_a_push_goes_where_its_user_says_unless_the_target_is_immovable(game):
    push = {"kind": "push", "amount": hexes(game, 2), "anywhere": True}
    fight = fight_with(game, push, choose=[FAR])
    fight.do("use", "A", ability="Knack", target="B")
    fight.do("answer", choice="3,2")
    assert fight.unit("B").at == (3, 2)
    fight = fight_with(
        game, push, choose=[FAR], theirs=[{"name": "Roots", "do": [{"kind": "grant", "trait": "immovable"}]}]
    )
    fight.do("use", "A", ability="Knack", target="B")
    assert (fight.unit("B").at, fight.state.prompt) == ((3, 0), None)


@pytest.mark.parametrize("game", ["lancer", "swn"])
@pytest.mark.parametrize("provokes", [False, True])
def test_a_move_provokes_only_if_it_says_so(game, provokes):
    fight = fight_with(game, {"kind": "move", "amount": hexes(game, 2), "provokes": provokes}, gap=9)
    sheet = {"weapons": [BLADE]} if game == "lancer" else guard()["sheet"]
    fight = scenario(
        ruleset=game,
        turns=["A", "B"],
        A={"at": [0, 0], "sheet": {"abilities": fight.sheet("A").abilities}},
        B={"at": [1, 0], "facing": 3, "orders": "always", "sheet": sheet},
    )
    assert bool(fight.do("use", "A", ability="Knack", path=[[-1, 0]])["attacks"]) == provokes


@pytest.mark.parametrize(
    ("trait", "barred", "open_to"), [("cannot_approach", 2, 4), ("cannot_retreat", 4, 2)]
)
def test_a_lasting_effect_keeps_a_mech_from_or_near_its_giver(trait, barred, open_to):
    fight = fight_with("lancer", {"kind": "apply", "do": [{"kind": "grant", "trait": trait}]}, choose=[FAR])
    fight.do("use", "A", ability="Knack", target="B")
    assert "cannot move" in fight.refusal("move", "B", path=[[barred, 0]])
    fight.do("move", "B", path=[[open_to, 0]])


def test_a_push_sets_off_what_it_crosses():
    aura = {
        "name": "Wire",
        "use": {"kind": "triggered", "on": "entered", "whose": "enemies", "within": 1},
        "do": [{"kind": "damage", "amount": "2", "to": "them"}],
    }
    shove = {
        "name": "Knack",
        "use": {"kind": "activated"},
        "choose": [FAR],
        "do": [{"kind": "push", "distance": 6}],
    }
    fight = scenario(
        ruleset="lancer",
        A={"at": [0, 0], "sheet": {"abilities": [shove]}},
        B={"at": [1, 0], "sheet": {}},
        P={"at": [4, -1], "sheet": {"abilities": [aura]}},
    )
    fight.do("use", "A", ability="Knack", target="B")
    assert (fight.unit("B").at, fight.sheet("B").hp) == ((7, 0), 8)
