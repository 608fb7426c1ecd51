"""S11 to S13."""

from collections import Counter
from pathlib import Path

import pytest

from combat.dice.rolling import RandomDice
from combat.hexes.coords import ORIGIN
from combat.rulesets.swn.movement.move import MoveGait
from combat.scenarios.opening import opened
from combat.scenarios.scenario import read_scenario
from tests.combat.rulesets.swn.fights import MISS, attack, end_turns, fight, guard, unit
from tests.support.fights import PLAYER, Table

THROUGH_THE_ZONE = [[1, 0], [1, -1], [2, -2]]


def provokes(table, path=((2, 0),)):
    return table.do("move", "A", path=path)["prompt"] is not None


@pytest.mark.parametrize("facing", range(6))
@pytest.mark.parametrize("turn", range(6))
def test_s11_the_zone_is_the_three_front_hexes(facing, turn):
    table = fight(A=unit(ORIGIN.step(facing + turn)), B=guard(facing=facing))
    assert provokes(table, [ORIGIN.step(facing + turn, 2)]) == (turn in (5, 0, 1))


@pytest.mark.parametrize(
    ("weapons", "fields", "holds"),
    [
        ((), {}, True),
        (("rifle", "knife"), {}, False),
        (("rifle", "knife"), {"wielding": "knife"}, True),
        (("rifle",), {"wielding": None}, True),
        (("rifle", "knife"), {"kind": "suit_mech"}, True),
        (("rifle",), {"kind": "suit_mech"}, True),
        (("knife",), {"hidden": True}, False),
        (("knife",), {"statuses": ["stunned"]}, False),
        (("knife",), {"hp": 0}, False),
        (("knife",), {"altitude": 2}, False),
    ],
)
def test_s11_who_holds_one(weapons, fields, holds):
    assert provokes(fight(A=unit([1, 0]), B=unit([0, 0], *weapons, skills={"melee": 1}, **fields))) == holds


@pytest.mark.parametrize(
    ("weapons", "weapon"), [(("rifle",), "unarmed"), (("rifle", "unarmed", "knife"), "knife")]
)
def test_s11_a_mech_strikes_with_a_blade_if_it_has_one_and_else_bare_handed(weapons, weapon):
    mech = unit([0, 0], *weapons, kind="suit_mech", skills={"melee": 1}, orders="always")
    assert fight(A=unit([1, 0]), B=mech).do("move", "A", path=[[2, 0]], dice=MISS).attack["weapon"] == weapon


def test_s11_no_zone_reaches_through_a_wall_or_holds_a_friend():
    assert not provokes(fight(edges=[{"at": [0, 0], "direction": 0}], A=unit([1, 0]), B=guard()))
    assert not provokes(fight(A=unit([1, 0]), P=guard()))


def test_s11_players_see_an_enemys_zone():
    (aura,) = fight(A=unit([5, 0]), B=guard()).view(PLAYER).units["B"].auras
    assert set(aura.hexes) == {(1, 0), (1, -1), (0, 1)}


def test_s12_any_shot_from_inside_provokes_and_melee_does_not():
    table = fight(A=unit([1, 0], "revolver"), B=guard(), C=unit([6, 0]))
    assert attack(table, "unarmed")["prompt"] is None
    assert attack(table, "revolver", target="C")["prompt"]["unit"] == "B"
    assert table.do("answer", choice="no").attack["target"] == "C"


def test_s12_comes_first_with_facing_and_can_stop_the_shot():
    table = fight(A=unit([1, 0], "revolver", hp=5), B=guard(level=2, orders="always"))
    blow = attack(table, "revolver", {"attack": [7], "damage": [1, 2]}).attack
    assert (blow["attacker"], blow["modifier"], blow["damage"]) == ("B", 2 - 2 + 4, 5)
    assert table.sheet("A").held.rounds == 6


@pytest.mark.parametrize(
    ("level", "lenient", "count"), [(None, True, 0), (0, False, 0), (0, True, 1), (1, True, 1), (2, False, 2)]
)
def test_s12_as_many_a_round_as_the_melee_level_renewed_on_its_turn(level, lenient, count):
    shooters = {name: unit(at, "revolver") for name, at in zip("APQ", ([1, 0], [1, -1], [0, 1]), strict=True)}
    rules = {"free_attack_at_level_0": lenient}
    table = fight("APQB", **shooters, B=guard(level=level, orders="always"), house_rules=rules)
    for _ in range(2):
        struck = []
        for name in "APQ":
            struck.append(len(attack(table, "revolver", {"attack": [1, 1]}, by=name)["attacks"]) == 2)
            table.do("end_turn")
        assert struck == [index < count for index in range(3)]
        table.do("end_turn")


def test_s12_a_new_round_alone_renews_nothing():
    table = fight("PBA", A=unit([1, 0], "revolver"), P=unit([0, 1], "revolver"), B=guard(orders="always"))
    end_turns(table)
    attack(table, "revolver", {"attack": [1, 1]})
    table.do("end_turn")
    assert attack(table, "revolver", by="P").attack["attacker"] == "P"


def test_s12_declining_spends_nothing():
    table = fight("AB", A=unit([1, 0], "revolver"), B=guard())
    assert provokes(table, [[1, -1]])
    table.do("answer", choice="no")
    assert attack(table, "revolver")["prompt"]["unit"] == "B"


def test_s12_each_enemy_is_asked_in_turn_with_its_odds():
    table = fight(A=unit([1, 0], "revolver"), B=guard(), C=guard([2, 0], facing=3))
    assert attack(table, "revolver")["prompt"]["unit"] == "B"
    assert table.state.prompt.choices[0].chance == 0.65
    assert table.do("answer", choice="yes", dice=MISS)["prompt"]["unit"] == "C"
    assert [each["attacker"] for each in table.do("answer", choice="yes", dice=MISS)["attacks"]] == ["C", "A"]


def test_s13_entering_is_free_and_a_one_hex_move_is_not_a_step():
    table = fight(A=unit([2, 0]), B=guard())
    assert not provokes(table, [[1, 0]])
    assert provokes(table, [[1, -1]])
    assert table.unit("A").at == (1, 0)


@pytest.mark.parametrize("choice", ["yes", "no"])
@pytest.mark.parametrize(("every_hex", "places"), [(False, [(1, 0)]), (True, [(1, 0), (1, -1)])])
def test_s13_once_an_enemy_a_move_taken_or_declined(choice, every_hex, places):
    table = fight("AB", A=unit([2, 0]), B=guard(level=3), house_rules={"provoke_every_hex": every_hex})
    plan = table.ask("plan", unit="A", offer="move", pick={"hex": [2, -2], "via": THROUGH_THE_ZONE[:2]})
    table.do("move", "A", path=THROUGH_THE_ZONE)
    stops = []
    while table.state.prompt:
        stops.append(table.unit("A").at)
        table.do("answer", choice=choice, dice=MISS)
    assert stops == list(plan.provokes) == places
    assert table.unit("A").at == (2, -2)


@pytest.mark.parametrize(
    ("rule", "within", "out"),
    [("never", False, False), ("within a zone", True, False), ("always", True, True)],
)
def test_s13_a_step_does_not_provoke(rule, within, out):
    for to, expected in (([1, -1], within), ([2, 0], out)):
        table = fight(A=unit([1, 0]), B=guard(), house_rules={"step_provokes": rule})
        assert (table.do("step", "A", path=[to])["prompt"] is not None) == expected


def test_s13_a_step_takes_the_whole_move():
    table = fight("AB", hexes={(2, 0): "woods"}, A=unit([1, 0], "revolver", move=4), B=guard())
    assert "exactly one hex" in table.refusal("step", "A", path=[[3, 0]])
    table.do("step", "A", path=[[2, 0]])
    table.do("move", "A", path=[[3, 0]])
    assert "one action" in table.refusal("attack", "A", weapon="revolver", target="B")


def test_s13_the_table_offers_the_step_instead():
    plan = fight("AB", A=unit([1, 0]), B=guard()).ask(
        "plan", PLAYER, unit="A", offer="move", pick={"hex": [2, 0]}
    )
    (safer,) = plan.alternatives
    assert (plan.provokes, safer.command["do"], safer.command["path"]) == (((1, 0),), "step", ((2, 0),))


def test_a_move_goes_on_when_the_gm_removes_the_enemy_who_was_asked():
    table = fight(A=unit([1, 0]), B=guard())
    assert provokes(table)
    table.do("remove_units", units=["B"])
    assert table.unit("A").at == (2, 0)


def test_s13_the_step_is_offered_into_every_open_neighbour():
    (lit,) = fight("AB", A=unit([1, 0]), B=guard()).ask("aim", PLAYER, unit="A", offer="step").overlays
    assert set(lit.hexes) == {(2, 0), (2, -1), (1, -1), (0, 1), (1, 1)}


def test_a_path_across_a_horde_looks_for_the_zones_on_each_hex_no_more_than_thrice(monkeypatch):
    horde = read_scenario(Path(__file__).with_name("horde.json"))
    table, asked, provoked = Table(horde.ruleset, opened(horde, RandomDice(0))), Counter(), MoveGait.provoked

    def counted(gait, leaving):
        asked[leaving] += 1
        assert asked[leaving] <= 3
        return provoked(gait, leaving)

    monkeypatch.setattr(MoveGait, "provoked", counted)
    assert table.ask("plan", PLAYER, unit="hero", offer="move", pick={"hex": [24, 27]}).path[-1] == (24, 27)
