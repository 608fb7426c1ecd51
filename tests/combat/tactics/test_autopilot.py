from collections import Counter
from itertools import accumulate

import pytest

from benchmarks.autopilot import demo, match
from combat.conformance.soak import soak
from combat.dice.rolling import RandomDice
from combat.engine.commands import GM
from combat.hexes.coords import Hex
from combat.scenarios.opening import opened
from combat.tactics.attack_choice import AttackChoice
from combat.tactics.autopilot import decide, is_due
from combat.tactics.navigation import Route, gait_alone
from combat.tactics.simulation import played_out
from tests.combat.tactics.playing import GAMES, play_turn
from tests.support.fights import PLAYER, Table, scenario

BLADE = {"weapons": [{"name": "blade", "kind": "melee", "damage": 4}]}


def test_it_plays_an_armed_drone_in_its_owners_turn_and_leaves_a_barrier_alone():
    fight = scenario(
        ruleset="lancer",
        house_rules={"drones_share_turns": True},
        turns=["A", "B"],
        A={"at": [0, 0], "sheet": {"features": ["Gnat drone", "Road block"]}},
        B={"at": [9, 0], "orders": "never", "sheet": {"hp": 50}},
    )
    fight.do("use", "A", feature="Gnat drone", aim=[2, 0])
    fight.do("use", "A", feature="Road block", aim=[-1, 0])
    played = [(each["unit"], each["do"]) for each in play_turn(fight) if each.get("unit", "A") != "A"]
    assert {unit for unit, _ in played} == {"A-drone"}
    assert ("A-drone", "attack") in played


def test_it_finishes_off_the_wounded():
    fight = scenario(
        "A . . . B . . . P", turns=["B", "A", "P"], P={"sheet": {"hp": 1}}, B={"sheet": {"speed": 0}}
    )
    command = decide(fight.scene)
    assert command["target"] == "P" or command["aim"] in ((7, 0), (8, 0))


def test_it_aims_a_pattern_at_several_enemies_and_no_ally():
    fight = scenario(
        B={"at": [0, 0], "sheet": {"speed": 0}},
        A={"at": [4, 0]},
        P={"at": [5, 0]},
        C={"at": [3, 0]},
        turns=["B"],
    )
    command = decide(fight.scene)
    attacks = fight.preview_of("attack", "B", weapon=command["weapon"], aim=command["aim"])["attacks"]
    assert [attack["target"] for attack in attacks] == ["A", "P"]


def test_it_closes_by_the_way_round_a_wall():
    fight = scenario(
        """
        B . . . . . . . . . . . A
         . . . . . . . . . . . . .
        . . . . . . . . . . . . .
        """,
        map={"rooms": ["a a", " a a"], "edges": [{"at": [0, 1], "direction": 4, "kind": "none"}]},
        turns=["B", "A"],
    )
    assert (-1, 2) in play_turn(fight)[0]["path"]


@pytest.mark.parametrize("game", GAMES)
def test_it_goes_round_what_is_too_tall_to_climb(game):
    towers = [{"at": [0, r], "terrain": "building", "height": 6} for r in range(-12, 12)]
    fight = scenario(
        ruleset=game, map={"radius": 12, "hexes": towers}, A={"at": [-1, 0]}, B={"at": [1, 0]}, turns=["A"]
    )
    assert decide(fight.scene)["path"][-1][1] >= 3


def test_a_large_unit_passes_by_a_gap_that_is_too_narrow():
    towers = [{"at": [0, r], "terrain": "building", "height": 6} for r in range(-12, 8) if r]
    large = {"at": [-2, 1], "sheet": {"size": 3, "sensors": 1}}
    fight = scenario(
        ruleset="lancer", map={"radius": 12, "hexes": towers}, A=large, B={"at": [5, 0]}, turns=["A"]
    )
    assert decide(fight.scene)["path"][-1][1] >= 4


def test_it_heads_for_an_enemy_that_it_can_harm():
    fight = scenario(
        ruleset="mecha",
        A={"at": [0, 0], "sheet": BLADE},
        B={"at": [1, 0], "altitude": 3},
        C={"at": [-9, 0]},
        turns=["A"],
    )
    assert fight.unit("C").at.distance(Hex(*decide(fight.scene)["path"][-1])) == 5


def test_it_wastes_no_shot_on_the_fallen():
    fight = scenario(
        ruleset="mecha",
        A={"at": [0, 0], "sheet": {"ma": 0, "weapons": ["pulse laser"]}},
        B={"at": [2, 0], "sheet": {"statuses": ["unconscious"]}},
        C={"at": [0, 3]},
        turns=["A"],
    )
    assert decide(fight.scene)["target"] == "C"


def test_it_tries_to_break_free_however_poor_the_chance():
    fight = scenario(
        "A . . B", ruleset="mecha", A={"sheet": BLADE | {"statuses": ["entangled"]}}, turns=["A"]
    )
    assert decide(fight.scene)["do"] == "break_free"


def test_it_lands_to_reach_an_enemy_below():
    fight = scenario("A B", ruleset="mecha", A={"altitude": 3, "sheet": BLADE}, turns=["A"])
    assert decide(fight.scene)["do"] == "land"


def test_it_opens_the_door_between_it_and_its_enemy():
    door = {"edges": [{"at": [0, 0], "direction": 0, "kind": "door"}]}
    fight = scenario("A B", ruleset="swn", map=door, A={"sheet": {"weapons": ["knife"]}}, turns=["A"])
    assert [command["do"] for command in play_turn(fight)[:2]] == ["door", "attack"]


def test_it_searches_for_an_enemy_that_it_cannot_see():
    fight = scenario(
        A={"at": [0, 0]}, B={"at": [5, 0]}, map={"radius": 5, "sight_range": 2}, fog="sight", turns=["A"]
    )
    for _ in range(60):
        if "B" in fight.view(PLAYER).units:
            return
        play_turn(fight)
    pytest.fail("It never found the enemy.")


@pytest.mark.parametrize("secret", [{"at": [-5, 0]}, {"at": [5, 0]}, {"at": [1, 0], "hidden": True}])
def test_it_knows_only_what_its_side_knows(secret):
    setting = {"A": {"at": [0, 0]}, "map": {"radius": 5, "sight_range": 2}, "fog": "sight", "turns": ["A"]}
    assert decide(scenario(**setting, B=secret).scene) == decide(scenario(**setting).scene)


def test_it_takes_a_free_strike():
    fight = scenario(". A B", B={"sheet": {"guard": True}})
    fight.do("move", "A", path=[[0, 0]])
    assert decide(fight.scene)["choice"] == "yes"


def test_it_plays_what_the_gm_hands_it_until_stopped_or_undone():
    fight = scenario("A . B C", turns=["B", "C", "A"], A={"sheet": {"hp": 99}})
    assert not is_due(fight.scene)
    fight.do("autopilot", one_turn=True)
    assert is_due(fight.scene)
    play_turn(fight)
    assert not is_due(fight.scene)
    fight.do("autopilot", sides=["enemies"])
    assert is_due(fight.scene)
    play_turn(fight)
    assert not is_due(fight.scene)
    fight.do("undo")
    assert (fight.state.turn.active, is_due(fight.scene)) == ("C", False)


def test_a_suggestion_is_what_it_would_play_and_is_for_the_gm_alone():
    fight = scenario("B . . . . . . . . . . A", turns=["B", "A"])
    before = fight.state
    move, attack = fight.ask("suggestion", GM).steps
    assert (fight.state, attack.text, attack.targets) == (before, "Attack A (50%) with gun.", ("A",))
    assert move.path[1:] == decide(fight.scene)["path"]
    assert fight.ask("suggestion", PLAYER).refused == "Only the GM can ask the autopilot."


def test_the_danger_overlay_grades_hexes_by_sight_and_cover():
    fight = scenario(". # A w . . B", turns=["A", "B"], A={"sheet": {"speed": 5}})
    overlays = fight.ask("aim", PLAYER, unit="A", offer="move", danger=True).overlays
    graded = {at: overlay.label for overlay in overlays for at in overlay.hexes}
    assert [graded[q, 0] for q in (0, 2, 4)] == [
        "Out of their sight",
        "Seen only through cover",
        "Open to one enemy",
    ]


def test_the_danger_overlay_of_a_very_fast_unit_grades_the_nearer_hexes_alone():
    fight = scenario(
        ruleset="lancer", map={"radius": 60}, A={"at": [0, 0], "sheet": {"speed": 60}}, B={"at": [3, 0]}
    )
    near, far = fight.ask("aim", PLAYER, unit="A", offer="move", danger=True).overlays[-2:]
    assert far.label == "Too far to judge"
    assert near.hexes
    assert min(map(fight.unit("A").at.distance, far.hexes)) > 30


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_it_beats_random_play(game):
    assert sum(match("random", game, 0, index) == "won" for index in range(4)) >= 3


@pytest.mark.parametrize("measure", ["control", "plain"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_it_beats_its_attack_only_policy(game, measure):
    """The mecha game's plain fights are short and close, so they take more runs to tell."""
    runs = 30 if (game, measure) == ("mecha", "plain") else 3
    wins = (match(measure, game, 0, index) == "won" for index in range(runs))
    assert any(total > runs / 2 for total in accumulate(wins))


@pytest.mark.parametrize("game", GAMES)
def test_it_plays_the_demos_mission_to_its_end_and_weighs_few_attacks_a_turn(game, monkeypatch):
    weighed, worth = Counter(), AttackChoice._worth

    def counted(choice, action):
        weighed[choice.scene.round, choice.unit.id] += 1
        return worth(choice, action)

    monkeypatch.setattr(AttackChoice, "_worth", counted)
    state = played_out(demo(game), "0-0").state
    assert state.progress.verdict.winner is not None
    assert any(each.tallies for each in state.progress.objectives.values())
    assert 0 < max(weighed.values()) < 400


def test_the_derelicts_mob_gets_out_of_its_quarters():
    fight = Table(demo("swn").ruleset, opened(demo("swn"), RandomDice(0)))
    fight.do("edit_units", units=["gang"], dormant=False)
    assert not Route(gait_alone(fight.scene, fight.unit("gang")), [fight.unit("ada").at]).is_barred


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_whole_fights_break_nothing(game, seed):
    assert soak(demo(game), seed) > 10
