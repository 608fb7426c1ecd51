"""Weapons whose rule adds to a hit, or changes their damage."""

import pytest

from tests.combat.rulesets.lancer.fights import HIT, MISS, end_turns, odds, shoot, targets
from tests.combat.rulesets.lancer.items.armed import CRITICAL, FAILS, PASSES, armed, foe, range_with
from tests.support.lancer_items import built, fight_of, item


def condition_after(weapon, dice):
    fight = range_with(weapon, 1)
    shoot(fight, weapon=weapon, dice=dice)
    return fight.sheet("B").statuses


@item("mw_concussion_missiles", "mw_impaler_nailgun")
def test_a_hit_calls_for_a_save():
    for weapon, condition in (("mw_concussion_missiles", "impaired"), ("mw_impaler_nailgun", "immobilized")):
        assert condition_after(weapon, FAILS) == (condition,)
        assert condition_after(weapon, PASSES) == condition_after(weapon, MISS | FAILS) == ()


@item("mw_power_knuckles", "mw_catalytic_hammer")
def test_a_critical_hit_calls_for_a_save():
    for weapon, condition in (("mw_power_knuckles", "prone"), ("mw_catalytic_hammer", "stunned")):
        assert condition_after(weapon, CRITICAL | FAILS) == (condition,)
        assert condition_after(weapon, CRITICAL | PASSES) == condition_after(weapon, FAILS) == ()


@item("mw_chain_axe", "mw_burst_launcher")
def test_a_critical_hit_gives_a_condition():
    for weapon, condition, turns in (("mw_chain_axe", "shredded", 1), ("mw_burst_launcher", "impaired", 2)):
        fight = range_with(weapon, 1)
        shoot(fight, weapon=weapon, dice=CRITICAL)
        for _ in range(turns):
            assert fight.sheet("B").statuses == (condition,)
            fight.do("end_turn")
        assert fight.sheet("B").statuses == condition_after(weapon, {"attack": [12]}) == ()


@item("mw_impaler_nailgun")
def test_a_rule_is_its_own_weapons_alone_and_holds_in_overwatch():
    weapons = ["mw_impaler_nailgun", "mw_impaler_nailgun", "mw_assault_rifle"]
    fight = fight_of(A=built(0, weapons=weapons, reactions="always"), B=foe(3))
    shoot(fight, weapon=fight.sheet("A").weapons[1].name, dice={"check": [20, 1]}, barrage=True)
    shoot(fight, weapon="mw_assault_rifle", dice=FAILS)
    assert fight.sheet("B").statuses == ()
    fight.do("end_turn")
    fight.do("move", "B", path=[[4, 0]], dice=HIT | FAILS)
    assert (fight.sheet("B").statuses, fight.unit("B").at) == (("immobilized",), (3, 0))


@item("mw_variable_sword")
def test_a_critical_hit_adds_a_die():
    for face, lost in ((20, 8), (12, 3)):
        fight = range_with("mw_variable_sword", 1)
        shoot(fight, weapon="mw_variable_sword", dice={"attack": [face], "bonus_damage": [2, 5]})
        assert fight.sheet("B").hp == 40 - lost


@item("mw_bristlecrown_flechette_launcher")
def test_flechettes_hurt_the_grappled_and_people_more():
    weapon = "mw_bristlecrown_flechette_launcher"
    fight = fight_of(A=armed(weapon), B=foe(1), C=foe(-1), D=built(0, 1, kind="pilot"))
    shoot(fight, weapon="Grapple")
    report = shoot(fight, weapon=weapon, target=None)
    assert [fight.sheet(each).hp for each in "BCD"] == [37, 39, 17]
    assert not any(each["value"] for each in report["attacks"][0]["modifiers"])


@item("mw_cutter_mkii_plasma_torch")
def test_a_torch_cuts_through_objects():
    weapon = "mw_cutter_mkii_plasma_torch"
    fight = fight_of(["A", "B"], A=armed(weapon), B=foe(1), C=built(-1, kind="deployable", armor=2))
    shoot(fight, weapon=weapon, target="C")
    end_turns(fight, 2)
    shoot(fight, weapon=weapon)
    assert (fight.sheet("B").hp, fight.sheet("C").hp) == (38, 10)


@item("mw_combat_drill")
def test_a_drill_feeds_on_its_overkill_against_the_helpless():
    dice = {"attack": [10], "accuracy": [1], "damage": [1, 2, 2, 2, 2], "bonus_damage": [1, 4, 5]}
    for statuses, lost, heat in ((["prone"], 17, 2), ([], 8, 1)):
        fight = range_with("mw_combat_drill", 1, statuses=statuses)
        shoot(fight, weapon="mw_combat_drill", dice=dice)
        assert (fight.sheet("B").hp, fight.sheet("A").heat) == (40 - lost, heat)


@item("mw_shatterhead_colony_missiles")
def test_difficulty_cancels_accuracy_and_does_no_more():
    weapon = "mw_shatterhead_colony_missiles"
    fight = range_with(weapon)
    chances = [odds(fight, weapon=weapon, modifier=each).attack["chance"] for each in (-2, 0, 1)]
    assert chances[0] == chances[1] < chances[2]


@item("mw_fuel_rod_gun")
def test_a_fuel_rod_clears_heat_even_on_a_miss():
    fight = fight_of(A=armed("mw_fuel_rod_gun", heat=5), B=foe(3))
    shoot(fight, weapon="mw_fuel_rod_gun", dice=MISS)
    assert fight.sheet("A").heat == 1


@item("mw_nanobot_whip")
def test_a_whip_pulls_on_a_critical_hit():
    for dice, at in ((CRITICAL, 1), (HIT, 3)):
        fight = range_with("mw_nanobot_whip", 3)
        shoot(fight, weapon="mw_nanobot_whip", dice=dice)
        assert fight.unit("B").at == (at, 0)


@item("mw_fold_knife")
def test_a_fold_knife_teleports_on_a_critical_hit():
    assert (
        shoot(range_with("mw_fold_knife", 1), weapon="mw_fold_knife", dice={"attack": [9]})["prompt"] is None
    )
    fight = range_with("mw_fold_knife", 1)
    shoot(fight, weapon="mw_fold_knife", dice=CRITICAL)
    assert "3,0" not in [each.id for each in fight.state.prompt.choices]
    fight.do("answer", choice="2,0")
    assert fight.unit("A").at == (2, 0)


@item("mw_magnetic_cannon")
def test_a_magnetic_cannon_pulls_all_in_its_line_once_it_hits():
    for faces, places in (([15, 1], [1, 3]), ([1, 1], [4, 6])):
        fight = fight_of(A=armed("mw_magnetic_cannon"), C=foe(6), B=foe(4))
        shoot(fight, weapon="mw_magnetic_cannon", dice={"attack": faces, "effect": [2, 2]} | FAILS)
        assert [fight.unit(each).at.q for each in "BC"] == places


@item("mw_gravity_gun")
def test_a_gravity_gun_draws_those_who_fail_to_its_centre():
    fight = fight_of(A=armed("mw_gravity_gun"), B=foe(9), C=foe(4), D=foe(6), E=foe(6, 2))
    dice = MISS | {"check": [1, 1, 1, 20], "damage": [4]}
    fight.do("attack", "A", weapon="mw_gravity_gun", aim=[6, 0], dice=dice)
    assert [(fight.unit(each).at.q, fight.sheet(each).hp) for each in "BCD"] == [(7, 36), (5, 36), (6, 36)]
    assert (fight.unit("E").at, fight.sheet("E").hp) == ((6, 2), 40)


@item("mw_veil_rifle")
def test_a_veil_rifle_shrouds_allies_in_its_line():
    fight = fight_of(A=armed("mw_veil_rifle"), B=foe(5, weapons=["mw_assault_rifle"]), P=built(2))
    assert targets(shoot(fight, weapon="mw_veil_rifle")) == ["B"]
    fight.do("end_turn")
    assert odds(fight, "B", "P", "mw_assault_rifle").modifier("cover") == -1
    assert odds(fight, "B", "A", "mw_assault_rifle").modifier("cover") is None


@pytest.mark.parametrize(("weapon", "count"), [("mw_ghoul_nexus", 3), ("mw_siege_cannon", 2)])
def test_a_choice_made_on_attacking_is_a_profile(weapon, count):
    offers = range_with(weapon).ask("offers", unit="A").offers
    assert sum(each.group == "attack" for each in offers) == count


@pytest.mark.parametrize(("number", "heat"), [(0, 4), (1, 2)])
def test_each_profile_answers_to_its_name_in_the_content(number, heat):
    fight = range_with("mw_siege_cannon")
    profile = fight.sheet("A").weapons[0].names[f"profile.{number}"]
    shoot(fight, weapon="mw_siege_cannon", profile=profile)
    assert fight.sheet("A").heat == heat
