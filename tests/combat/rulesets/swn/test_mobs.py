"""S7."""

import pytest

from tests.combat.rulesets.swn.fights import (
    aim,
    attack,
    damage,
    end_turns,
    fight,
    guard,
    refused_attack,
    unit,
)


def against_mob(*weapons, mob=None, **fields):
    return fight(A=unit([-1, 0], *weapons, **fields), B=unit([0, 0], kind="mob", **(mob or {"hit_dice": 40})))


@pytest.mark.parametrize(("size", "hexes", "scale"), [("small", 3, 1), ("large", 7, 2), ("vast", 12, 3)])
def test_s7_size_sets_footprint_hit_dice_and_attacks(size, hexes, scale):
    table = fight(
        "AB", A=unit([0, 0], "sniper rifle", kind="mob", mob_size=size, member_hit_dice=2), B=unit([9, 0])
    )
    assert len(table.scene.hexes(table.unit("A"))) == hexes
    assert table.sheet("A").hit_dice == 14 * scale
    for _ in range(2):
        for _ in range(scale):
            attack(table, "sniper rifle")
            assert "before the action" in table.refusal("move", "A", path=[[-1, 0]])
        assert "one action" in refused_attack(table, "sniper rifle")
        end_turns(table)


@pytest.mark.parametrize(("face", "lost"), [(1, 0), (2, 1), (5, 1), (6, 2), (9, 2), (10, 4), (12, 4)])
def test_s7_each_die_is_converted(face, lost):
    table = against_mob("combat rifle")
    assert damage(table, "combat rifle", face) == lost
    assert table.sheet("B").hit_dice == 40 - lost


def test_s7_the_gm_can_change_the_conversion():
    rules = {"mob_loses_1_on": 3, "mob_loses_2_on": 5, "mob_loses_4_on": 12}
    table = fight(A=unit([0, 0], "combat rifle"), B=unit([5, 0], kind="mob"), house_rules=rules)
    assert [damage(table, "combat rifle", face) for face in (2, 3, 4, 5, 11, 12)] == [0, 1, 1, 2, 2, 4]


def test_s7_the_modifier_goes_on_the_highest_die():
    assert damage(against_mob("combat shotgun"), "combat shotgun", 1, 4, 1, burst=True) == 2
    assert damage(against_mob("rifle"), "rifle", 8) == 4
    assert (
        damage(against_mob("monoblade", attributes={"strength": -1, "dexterity": -1}), "monoblade", 6, 6) == 3
    )


def test_s7_a_mob_has_no_flanks_and_never_turns():
    table = against_mob("knife")
    assert aim(table, "knife").attack["modifier"] == 0
    attack(table, "unarmed", by="B", target="A")
    assert table.unit("B").facing == 0
    assert "does not turn" in table.refusal("turn", "B", facing=3)


def test_s7_an_armed_mob_holds_a_zone_all_round():
    table = fight(A=unit([-1, 0]), B=guard(kind="mob"))
    assert table.do("move", "A", path=[[-2, 0]])["prompt"]["unit"] == "B"


@pytest.mark.parametrize(("straight", "lost"), [(True, 11), (False, 3)])
def test_s7_area_damage_is_straight(straight, lost):
    rules = {"areas_hit_mobs_straight": straight}
    table = fight(A=unit([0, 0], "grenade"), B=unit([5, 0], kind="mob"), house_rules=rules)
    assert attack(table, "grenade", {"attack": [20], "damage": [6, 5], "check": [1]}).attack["damage"] == lost


def test_s7_a_mob_checks_morale_at_its_first_loss_and_at_half():
    table = against_mob("combat rifle", mob={"hit_dice": 8, "morale": 8})
    shots = [{"attack": [20], "damage": [face], "check": [4, 4]} for face in (1, 2, 6, 2, 2)]
    assert [len(attack(table, "combat rifle", dice)["checks"]) for dice in shots] == [0, 1, 0, 1, 0]


def test_s7_a_mob_with_no_hit_dice_is_out():
    table = against_mob("combat rifle", mob={"hit_dice": 3})
    damage(table, "combat rifle", 12)
    assert table.sheet("B").hit_dice == 0
    assert "out of the fight" in refused_attack(table, "combat rifle")
