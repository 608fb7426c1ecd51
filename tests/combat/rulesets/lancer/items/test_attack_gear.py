"""Traits, core powers, core bonuses and systems that change or follow one's own attacks."""

import pytest

from tests.combat.rulesets.lancer.fights import end_turns, no_shot, odds, row, shoot, targets
from tests.combat.rulesets.lancer.items.acting import statuses
from tests.combat.rulesets.lancer.items.attacking import (
    CRITICAL,
    MISS,
    accuracy,
    again,
    ally,
    arm,
    blade,
    foe,
    hurt,
    swing,
    use,
)
from tests.support.lancer_items import built, fight_of, item


def name_of(fight, part):
    return next(each.names[part] for each in fight.sheet("A").features if part in each.names)


@item("mf_deaths_head:t0")
def test_the_rounds_first_shot_is_rerolled_and_the_odds_say_so():
    fight = fight_of(A=built(0, 0, "mf_deaths_head:t0", weapons=[arm()]), B=foe(3, evasion=11))
    assert odds(fight).attack["chance"] == pytest.approx(0.75)
    assert shoot(fight, dice={"attack": [15, 1]}).attack["hit"]
    assert not again(fight, dice={"attack": [1, 15]}).attack["hit"]
    end_turns(fight, 2)
    assert shoot(fight, dice={"attack": [1, 15]}).attack["hit"]
    end_turns(fight, 2)
    greedy = {"mf_deaths_head:t0#2": True}
    assert odds(fight, switches=greedy).attack["chance"] == pytest.approx(0.05 + 0.95 / 2)
    assert not shoot(fight, dice={"attack": [15, 1]}, switches=greedy).attack["hit"]


@item("mf_deaths_head:t1")
def test_a_flat_bonus_is_in_the_odds_with_its_reason():
    fight = fight_of(
        A=built(0, 0, "mf_deaths_head:t1", weapons=[arm(), blade(threat=3)]), B=foe(3, evasion=11)
    )
    shot = odds(fight).attack
    assert (shot["chance"], shot["modifier"]) == (pytest.approx(0.55), 0)
    assert shot["modifiers"][0]["label"].endswith("+1 to the roll")
    assert odds(fight, weapon="blade").attack["chance"] == pytest.approx(0.5)
    assert shoot(fight, dice={"attack": [10]}).attack["hit"]


@item("mf_monarch:t0")
def test_a_ranged_critical_hit_strikes_another_once_a_round():
    fight = fight_of(A=built(0, 0, "mf_monarch:t0", weapons=[arm()]), B=foe(3), C=foe(-6), P=ally(0, 2))
    shoot(fight, dice=CRITICAL)
    again(fight, dice=CRITICAL)
    assert (hurt(fight), hurt(fight, "C")) == (8, 3)


@item("mf_monarch:t1")
def test_a_launcher_that_consumes_lock_on_seeks_and_cannot_be_reduced():
    cover = {"name": "Haze", "do": [{"kind": "grant", "trait": "cover"}]}
    b = foe(3, 0, cover, armor=2, resistances=["kinetic"], statuses=["lock_on"])
    fight = fight_of(turns="free", A=built(0, 0, "mf_monarch:t1", weapons=[arm(type="Launcher")]), B=b)
    shots = [shoot(fight, consume_lock=each, dice={"accuracy": [1]}).attack for each in (False, True)]
    assert [(each["modifier"], each["damage"]) for each in shots] == [(-1, 1), (1, 4)]


@item("mf_mourning_cloak:t0")
def test_a_lone_target_takes_bonus_damage():
    a = built(0, 0, "mf_mourning_cloak:t0", weapons=[blade()])
    fight = fight_of(A=a, B=foe(1), C=foe(-1), D=foe(2))
    swing(fight)
    again(fight, target="C", weapon="blade", dice={"bonus_damage": [5]})
    assert (hurt(fight), hurt(fight, "C")) == (4, 9)


@item("mf_goblin:t0", "ms_scanner_swarm")
def test_tech_attacks_gain_accuracy_and_more_when_adjacent():
    fight = fight_of(
        A=built(0, 0, "mf_goblin:t0", "ms_scanner_swarm", weapons=[blade()]), B=foe(1), C=foe(-2)
    )
    assert [accuracy(fight, target=each, weapon="Invade") for each in "BC"] == [2, 1]
    assert accuracy(fight, weapon="blade") == 0


@item("mf_pegasus:t1")
def test_damage_can_be_the_average_of_its_dice():
    blast = {
        "name": "Zap",
        "use": {"kind": "activated"},
        "choose": [{"kind": "units"}],
        "do": [{"kind": "damage"}],
    }
    fight = fight_of(turns="free", A=built(0, 0, "mf_pegasus:t1", blast, weapons=[arm("3d6+1")]), B=foe(3))
    ones = {"damage": [1] * 3}
    assert shoot(fight, dice=ones).attack["damage"] == 12
    assert shoot(fight, dice=ones, switches={"mf_pegasus:t1": False}).attack["damage"] == 4
    use(fight, "mf_pegasus:t1")
    use(fight, "Zap", target="B", dice=ones)
    assert hurt(fight) == 20


@item("mf_tokugawa:t0", "mf_tokugawa:core")
def test_being_exposed_turns_weapons_to_energy_and_the_core_lengthens_them_more():
    a = built(0, 0, "mf_tokugawa:t0", "mf_tokugawa:core", weapons=[arm(range=1), blade()])
    fight = fight_of(A=a, B=foe(4, resistances=["kinetic"]), C=foe(-12), map={"radius": 12})
    use(fight, "mf_tokugawa:core")
    assert "Range 1" in no_shot(fight)
    use(fight, "mf_tokugawa:core", option=name_of(fight, "protocol.0"))
    assert "Range 11" in no_shot(fight, target="C")
    assert swing(fight).attack["damage"] == 7
    end_turns(fight, 4)
    assert statuses(fight, "A") == set()


@item("mf_tokugawa:t1")
def test_in_the_danger_zone_an_energy_weapons_bonus_damage_is_burn():
    a = built(0, 0, "mf_tokugawa:t1", heat=2, weapons=[arm({"energy": "4"})])
    fight = fight_of(A=a, B=foe(3))
    shoot(fight, bonus_damage=2)
    again(fight, bonus_damage=3)
    assert (hurt(fight), fight.sheet("B").burn) == (13, 3)


@item("mf_deaths_head:core")
def test_focusing_on_a_far_target_adds_to_critical_hits_until_it_is_given_up():
    core = "mf_deaths_head:core"
    fight = fight_of(A=built(0, 0, core, weapons=[arm()]), B=foe(6), C=foe(-5))
    use(fight, core)
    assert fight.refusal("use", "A", ability=core, option=name_of(fight, "full.0"), target="C")
    use(fight, core, option=name_of(fight, "full.0"), target="B")
    critical = CRITICAL | {"bonus_damage": [1, 2, 3, 4]}
    assert (again(fight, dice=critical).attack["damage"], statuses(fight, "A")) == (11, {"immobilized"})
    end_turns(fight, 3)
    assert shoot(fight).attack["damage"] == 4
    end_turns(fight, 3)
    use(fight, core, option=name_of(fight, "protocol.0"))
    assert (shoot(fight, dice=critical).attack["damage"], statuses(fight, "A")) == (4, set())


def test_giving_up_a_focus_leaves_an_allys_on_the_same_target():
    core = "mf_deaths_head:core"
    fight = fight_of(turns="free", A=built(0, 0, core, weapons=[arm()]), P=built(0, 1, core), B=foe(7))
    for unit in "AP":
        fight.do("use", unit, ability=core)
        fight.do("use", unit, ability=core, option=name_of(fight, "full.0"), target="B")
    fight.do("use", "P", ability=core, option=name_of(fight, "protocol.0"))
    assert shoot(fight, dice=CRITICAL | {"bonus_damage": [1, 2, 3, 4]}).attack["damage"] == 11


def fitted(key, *others):
    return built(0, 0, weapons=[{"id": "mw_pistol", "abilities": [key]}, *others])


@item("cb_auto_stabilizing_hardpoints")
def test_a_steadied_mount_gains_accuracy():
    fight = fight_of(A=fitted("cb_auto_stabilizing_hardpoints", arm()), B=foe(3))
    assert (accuracy(fight, weapon="mw_pistol"), accuracy(fight)) == (1, 0)


@item("cb_overpower_caliber")
def test_a_larger_calibre_is_not_wasted_where_no_bonus_damage_is_allowed():
    pistol = {"id": "mw_pistol", "abilities": ["cb_overpower_caliber"], "mount": "arm"}
    fight = fight_of(A=built(0, 0, weapons=[arm(mount="arm"), pistol]), B=foe(3))
    dice = {"damage": [1], "bonus_damage": [6]}
    shots = [
        shoot(fight),
        shoot(fight, weapon="mw_pistol", dice=dice),
        again(fight, weapon="mw_pistol", dice=dice),
    ]
    assert [each.attack["damage"] for each in shots] == [4, 1, 7]


@item("cb_integrated_weapon")
def test_an_integrated_weapon_follows_another_once_a_round():
    fight = fight_of(A=fitted("cb_integrated_weapon", arm()), B=foe(3), C=foe(-8))
    assert (targets(shoot(fight)), targets(again(fight))) == (["B", "B"], ["B"])


def test_a_longer_range_is_counted_once():
    fight = fight_of(A=built(0, 0, "cb_neurolink_targeting", weapons=[arm(range=2)]), B=foe(6))
    assert "Range 5" in no_shot(fight)


@item("cb_the_lesson_of_thinking_tomorrows_thought")
def test_a_tech_hit_readies_one_melee_attack_that_cannot_be_reduced():
    a = built(0, 0, "cb_the_lesson_of_thinking_tomorrows_thought", weapons=[blade()])
    fight = fight_of(turns="free", A=a, B=foe(1, armor=3), C=foe(-1))
    shoot(fight, weapon="Invade")
    assert accuracy(fight, target="C", weapon="blade") == 0
    swings = [swing(fight, dice={"accuracy": [1]}).attack for _ in range(2)]
    assert [(each["modifier"], each["damage"]) for each in swings] == [(1, 4), (0, 1)]


def test_a_melee_attack_uses_up_only_its_own_attackers_tech_hit():
    key = "cb_the_lesson_of_thinking_tomorrows_thought"
    a, p = (built(q, 0, key, weapons=[blade()]) for q in (0, 2))
    fight = fight_of(turns="free", A=a, P=p, B=foe(1))
    for unit, weapon in (("A", "Invade"), ("P", "Invade"), ("P", "blade")):
        fight.do("attack", unit, weapon=weapon, target="B", dice={"attack": [15], "accuracy": [1]})
    assert accuracy(fight, weapon="blade") == 1


@item("ms_synthetic_muscle_netting")
def test_a_larger_foe_is_the_one_held():
    fight = fight_of(A=built(0, 0, "ms_synthetic_muscle_netting", size=0.5), B=foe(1))
    shoot(fight, weapon="Grapple")
    fight.do("move", "A", path=[[-1, 0]])
    assert fight.unit("B").at == (0, 0)


@item("ms_ramjet")
def test_a_ramjet_boosts_further_but_only_straight_and_all_the_way():
    fight = fight_of(
        A=built(0, 0, "ms_ramjet", speed=2, weapons=[blade()]), B=foe(6, size=0.5), map={"radius": 9}
    )
    use(fight, "ms_ramjet")
    assert "all the way" in fight.refusal("move", "A", path=[[1, 0]])
    assert "straight" in fight.refusal("move", "A", path=[[1, 0], [1, -1]])
    fight.do("boost", "A", path=row(1, 4))
    fight.do("move", "A", path=[[5, 0]])
    swing(fight)
    assert (fight.unit("B").at, fight.sheet("A").heat) == ((8, 0), 2)


@item("ms_siege_ram")
def test_a_ram_hurts_and_breaks_objects():
    fight = fight_of(
        turns="free", A=built(0, 0, "ms_siege_ram"), B=foe(1), C=foe(-1, kind="deployable", armor=2)
    )
    assert [shoot(fight, target=each, weapon="Ram").attack["damage"] for each in "BC"] == [2, 10]


@item("ms_kinetic_compensator")
def test_a_ranged_miss_helps_the_next_ranged_roll_alone():
    a = built(0, 0, "ms_kinetic_compensator", weapons=[arm(), blade(threat=3)])
    fight = fight_of(turns="free", A=a, B=foe(3))
    rolls = [shoot(fight, dice=MISS), shoot(fight, dice=MISS), swing(fight), shoot(fight), shoot(fight)]
    assert [each.attack["modifier"] for each in rolls] == [0, 1, 0, 1, 0]


@item("ms_tlaloc_class_nhp")
def test_each_miss_is_rerolled_once_at_a_target_that_the_action_has_not_hit():
    a = built(0, 0, "ms_tlaloc_class_nhp", weapons=[arm(), arm(name="other")])
    fight = fight_of(A=a, B=foe(3), C=foe(-3))
    use(fight, "ms_tlaloc_class_nhp")
    assert targets(shoot(fight, barrage=True, dice={"attack": [1, 15]})) == ["B", "C"]
    assert "already" in no_shot(fight, target="C", weapon="other")
    assert targets(shoot(fight, weapon="other", dice=MISS)) == ["B"]
    assert targets(again(fight, dice={"attack": [1, 1]})) == ["B", "C"]
    assert (statuses(fight, "A"), fight.sheet("A").heat) == ({"immobilized"}, 3)


@item("ms_tlaloc_class_nhp")
def test_a_patterns_miss_is_rerolled_within_the_pattern():
    line = arm(range=None, pattern={"shape": "line", "size": 5})
    fight = fight_of(
        A=built(0, 0, "ms_tlaloc_class_nhp", weapons=[line]), B=foe(2), C=foe(3), D=foe(4), E=foe(-2)
    )
    use(fight, "ms_tlaloc_class_nhp")
    assert targets(shoot(fight, dice={"attack": [1, 1, 15, 15, 15]})) == [*"BCDCB"]
    assert [hurt(fight, each) for each in "BCDE"] == [4, 4, 4, 0]


@item("ms_hunter_lock")
def test_the_rounds_first_hit_on_the_quarry_deals_more_until_it_is_destroyed():
    a = built(0, 0, "ms_hunter_lock", weapons=[arm()])
    fight = fight_of(A=a, B=foe(3, hp=18, structure=1), C=foe(-3))
    use(fight, "ms_hunter_lock", target="B")
    assert (shoot(fight).attack["damage"], again(fight).attack["damage"]) == (7, 4)
    end_turns(fight, 3)
    assert fight.refusal("use", "A", ability="ms_hunter_lock", target="C")
    shoot(fight)
    use(fight, "ms_hunter_lock", target="C")


@item("ms_siege_stabilizers")
def test_stabilizers_trade_everything_near_for_range():
    a = built(0, 0, "ms_siege_stabilizers", weapons=[arm(range=3), blade()])
    fight = fight_of(turns="free", A=a, B=foe(8), C=foe(-5), D=foe(0, 1))
    use(fight, "ms_siege_stabilizers")
    assert (shoot(fight).attack["hit"], statuses(fight, "A")) == (True, {"immobilized"})
    assert "within 5" in no_shot(fight, target="C")
    assert no_shot(fight, target="D", weapon="blade")
    use(fight, "ms_siege_stabilizers")
    assert (swing(fight, target="D").attack["hit"], statuses(fight, "A")) == (True, set())


@item("ms_lucifer_class_nhp")
def test_heat_becomes_the_next_energy_attacks_bonus_damage():
    a = built(0, 0, "ms_lucifer_class_nhp", heat=1, heat_cap=10, weapons=[arm({"energy": "4"})])
    fight = fight_of(A=a, B=foe(3))
    use(fight, "ms_lucifer_class_nhp", dice={"heat": [2]})
    assert (shoot(fight).attack["damage"], again(fight).attack["damage"]) == (10, 4)
    assert fight.sheet("A").features[0].used == 1


@pytest.mark.parametrize(("heat", "cap", "shown"), [(2, 5, False), (3, 5, True), (3, 6, True), (0, 0, False)])
def test_the_danger_zone_is_a_badge(heat, cap, shown):
    fight = fight_of(A=built(0, 0, heat=heat, heat_cap=cap), B=foe(3))
    assert ("Danger Zone" in str(fight.view())) == shown
