import pytest

from tests.combat.rulesets.swn.fights import aim, attack, fight, guard, refused_attack, unit
from tests.support.fights import PLAYER


def throw(table, at=(5, 0), **dice):
    return table.do("attack", "A", weapon="grenade", aim=at, dice={"attack": [11], "damage": [4, 5]} | dice)


@pytest.mark.parametrize(("metres", "hexes"), [(2, 19), (5, 7), (10, 1)])
def test_the_blast_is_five_metres(metres, hexes):
    assert (
        len(aim(fight(metres=metres, A=unit([0, 0], "grenade"), B=unit([3, 0])), "grenade")["hexes"]) == hexes
    )


def test_one_roll_serves_all_and_an_evasion_save_halves():
    table = fight(
        A=unit([0, 0], "grenade"), B=unit([5, 0], ac=1), C=unit([7, 0]), D=unit([8, 0]), P=unit([3, 0])
    )
    report = throw(table, check=[14, 15, 1])
    assert [(each["target"], each["damage"]) for each in report["attacks"]] == [("B", 9), ("C", 4), ("P", 9)]
    assert [check["passed"] for check in report["checks"]] == [False, True, False]


def test_a_miss_scatters_onto_whoever_is_there():
    table = fight(A=unit([0, 0], "grenade"), B=unit([5, 0]), C=unit([11, 0]))
    report = throw(table, attack=[10], scatter=[1, 8], check=[1])
    assert [(each["hit"], each["damage"]) for each in report["attacks"]] == [(False, 0), (False, 9)]
    assert [9, 0] in report["hexes"]


def test_a_wall_stops_the_scatter_and_the_blast():
    wall = [{"at": [6, 0], "direction": 0}]
    table = fight(edges=wall, A=unit([0, 0], "grenade"), B=unit([5, 0]), C=unit([7, 0]))
    assert throw(table, attack=[1], scatter=[1, 10], check=[1]).attack["damage"] == 9
    assert table.sheet("C").hp == 50


def test_a_throw_at_an_empty_hex_shows_what_it_needs_before_and_after():
    table = fight(A=unit([0, 0], "grenade"))
    assert "13+ (40%)" in table.ask("plan", unit="A", offer="attack:grenade", pick={"hex": [6, 0]}).notes[-1]
    throw(table, at=(6, 0), attack=[12])
    assert table.log(last=1)[0] == "A's grenade scatters and explodes."
    assert "needing 13+" in table.lines(last=1)[0].details[0].value


def test_range_is_to_the_hex():
    assert aim(fight(A=unit([0, 0], "grenade"), B=unit([6, 0])), "grenade").modifier("range") == -2
    assert "the range is 15" in refused_attack(fight(A=unit([0, 0], "grenade"), B=unit([16, 0])), "grenade")


def test_a_counted_grenade_is_used_up_and_leaves_the_hand_free():
    table = fight(A=unit([0, 0], {"name": "grenade", "magazine": 1}, "rifle"), B=unit([5, 0]))
    throw(table)
    assert "no grenade left" in refused_attack(table, "grenade")
    assert "cannot be reloaded" in table.refusal("reload", "A", weapon="grenade")
    attack(table, "rifle")


def test_a_throw_provokes():
    assert throw(fight(A=unit([1, 0], "grenade"), B=guard()))["prompt"]["unit"] == "B"


def test_a_hidden_unit_is_caught_and_only_the_gm_is_told():
    table = fight(A=unit([0, 0], "grenade"), B=unit([5, 0], hidden=True))
    throw(table, check=[1])
    assert table.sheet("B").hp == 41
    assert table.log(PLAYER, last=1) == ["A's grenade lands on the mark and explodes."]


@pytest.mark.parametrize(("symmetric", "hexes"), [(False, 6), (True, 7)])
def test_any_weapon_can_carry_a_pattern(symmetric, hexes):
    flamer = {"name": "flamer", "skill": "energy", "damage": 3, "pattern": {"shape": "cone", "size": 3}}
    table = fight(
        A=unit([0, 0], flamer), B=unit([1, 0]), C=unit([3, 0]), house_rules={"symmetric_cones": symmetric}
    )
    report = table.do("attack", "A", weapon="flamer", origin=[1, 0], direction=0, dice={"attack": [9, 8]})
    assert len(report["hexes"]) == hexes
    assert [each["damage"] for each in report["attacks"]] == [3, 0]
