"""Mods, and special ammunition."""

from tests.combat.rulesets.lancer.fights import HIT, MISS, end_turns, lancer, no_shot, odds, shoot
from tests.combat.rulesets.lancer.items.armed import CRITICAL, FAILS, armed, fitted, foe, range_with
from tests.support.lancer_items import built, fight_of, item

RIFLE, BLADE = "mw_assault_rifle", "mw_tactical_melee_weapon"
THREE = {"damage": [3] * 4}


def key_of(fight, mod, place=""):
    return f"{mod}{place}@{fight.sheet('A').weapons[0].name}"


def behind_a_wall(weapon, *items):
    wall = {"hexes": [{"at": [2, r], "terrain": "building", "elevation": 5} for r in range(-4, 4)]}
    return lancer(turns=["A", "B"], map=wall, A=armed(weapon, *items, orders="ask"), B=foe(5))


@item("wm_thermal_charge")
def test_three_hits_get_an_explosive_die():
    fight = range_with(fitted(BLADE, "wm_thermal_charge"), 1, resistances=["explosive"])
    for dice, left in ((MISS, 40), (HIT, 33), (HIT, 26), (HIT, 19), (HIT, 14)):
        shoot(fight, weapon=BLADE, dice=dice | THREE | {"bonus_damage": [4]})
        end_turns(fight, 2)
        assert fight.sheet("B").hp == left


@item("wm_uncle_class_comp_con")
def test_a_comp_con_takes_a_free_shot_with_a_weapon_that_has_not_fired():
    fight = range_with(fitted(RIFLE, "wm_uncle_class_comp_con"))
    key = "wm_uncle_class_comp_con"
    report = fight.do("use", "A", ability=key, target="B", dice=HIT)
    assert (report.modifier("feature"), fight.sheet("A").turn.spent) == (-2, 0)
    no_shot(fight, weapon=RIFLE)
    end_turns(fight, 2)
    assert shoot(fight, weapon=RIFLE).modifier("feature") is None
    fight.refusal("use", "A", ability=key, target="B")


@item("wm_throughbolt_rounds")
def test_a_throughbolt_hurts_those_in_its_path_and_is_measured_from_its_end():
    weapon = fitted(RIFLE, "wm_throughbolt_rounds")
    fight = fight_of(A=armed(weapon), B=foe(13), C=foe(2, armor=2), D=foe(4))
    on = {key_of(fight, "wm_throughbolt_rounds"): True}
    no_shot(fight, weapon=RIFLE, switches=dict.fromkeys(on, False))
    assert odds(fight, target="C", weapon=RIFLE).attack["chance"]
    shoot(fight, weapon=RIFLE, dice=THREE)
    assert [fight.sheet(each).hp for each in "BCD"] == [37, 38, 40]
    assert odds(behind_a_wall(weapon), weapon=RIFLE, switches=on).attack["chance"]


def test_standing_orders_do_not_move_a_pattern_to_the_end_of_a_throughbolt():
    fight = fight_of(A=armed(fitted("mw_daisy_cutter", "wm_throughbolt_rounds")), B=foe(2))
    assert odds(fight, target=None, weapon="mw_daisy_cutter", origin=[1, 0], direction=0).attack["chance"]


@item("wm_shock_wreath")
def test_a_wreath_burns_for_a_quick_action_and_dazzles_one_who_burns():
    for burn in (0, 1):
        fight = fight_of(A=armed(fitted(BLADE, "wm_shock_wreath")), B=foe(1, burn=burn))
        shoot(fight, weapon=BLADE, dice=THREE)
        assert (fight.sheet("B").burn, fight.sheet("A").turn.spent) == (burn + 3, 2)
        assert len(fight.state.lasting) == burn
    fight = range_with(fitted(BLADE, "wm_shock_wreath"), 1)
    shoot(fight, weapon="Invade")
    shoot(fight, weapon=BLADE)
    assert fight.sheet("B").burn == 0


@item("wm_phase_ready_mod")
def test_a_phased_shot_goes_through_walls_and_half_miss():
    weapon = fitted(RIFLE, "wm_phase_ready_mod")
    in_sight = odds(range_with(weapon), weapon=RIFLE).attack["chance"]
    assert odds(behind_a_wall(weapon), weapon=RIFLE).attack["chance"] == in_sight / 2
    fight = range_with(weapon)
    report = odds(fight, weapon=RIFLE, switches={key_of(fight, "wm_phase_ready_mod", "#2"): True})
    assert report.attack["chance"] == in_sight / 2


@item("wm_paracausal_mod")
def test_paracausal_damage_is_not_reduced():
    fight = range_with(fitted(RIFLE, "wm_paracausal_mod"), armor=2, resistances=["kinetic"])
    shoot(fight, weapon=RIFLE, dice={"damage": [1, 6]})
    assert (fight.sheet("B").hp, fight.sheet("A").heat) == (34, 1)


def test_added_tags_and_range_count_once():
    weapons = [fitted(RIFLE, "wm_stabilizer_mod"), fitted(RIFLE, "wm_nanocomposite_adaptation")]
    steady, smart = fight_of(A=built(0, weapons=weapons), B=foe(5)).sheet("A").weapons
    assert (steady.range, steady.tags.ordnance, steady.tags.smart) == (15, True, False)
    assert (smart.range, smart.tags.smart, smart.tags.seeking) == (10, True, True)


def with_ammunition(rank, weapon=RIFLE, **target):
    return fight_of(
        A=armed(weapon, f"t_walking_armory:{rank}", orders="ask"), B=foe(5, **target), C=foe(5, 1)
    )


def ammo(rank, *places):
    return {f"ms_walking_armory_{rank}#ammo{place}": True for place in places}


def spent(fight):
    return sum(each.used for each in fight.sheet("A").features)


@item("ms_walking_armory_1")
def test_ammunition_for_one_charge():
    fight = with_ammunition(1, resistances=["kinetic"])
    no_shot(fight, weapon=RIFLE, switches=ammo(1, 0, 1))
    shoot(fight, weapon=RIFLE, switches=ammo(1, 1), dice=MISS)
    assert (fight.sheet("B").hp, fight.sheet("C").hp, spent(fight)) == (38, 39, 1)
    end_turns(fight, 3)
    shoot(fight, weapon=RIFLE, switches=ammo(1, 0), dice=THREE)
    assert (fight.sheet("B").hp, fight.unit("B").at, fight.sheet("C").hp) == (35, (6, 0), 39)
    assert odds(behind_a_wall(RIFLE, "t_walking_armory:1"), weapon=RIFLE, switches=ammo(1, 2))
    fight = with_ammunition(1, "mw_pistol")
    shoot(fight, weapon="mw_pistol", switches=ammo(1, 0))
    assert spent(fight) == 0


@item("ms_walking_armory_2")
def test_ammunition_for_two():
    fight = with_ammunition(2, armor=2)
    shoot(fight, weapon=RIFLE, switches=ammo(2, 5), dice=CRITICAL | THREE)
    end_turns(fight, 3)
    shoot(fight, weapon=RIFLE, switches=ammo(2, 4), dice=THREE | FAILS)
    assert (fight.sheet("B").hp, fight.unit("B").at, fight.sheet("B").statuses) == (36, (7, 0), ("prone",))
    end_turns(fight, 3)
    shoot(fight, target="C", weapon=RIFLE, switches=ammo(2, 3), bonus_damage=2)
    end_turns(fight, 3)
    assert (spent(fight), fight.sheet("C").hp < 38) == (6, True)
    no_shot(fight, weapon=RIFLE, switches=ammo(2, 0))


@item("ms_walking_armory_3")
def test_a_critical_hit_costs_no_charges():
    for place, dice, cost in ((0, CRITICAL, 0), (5, CRITICAL, 0), (5, HIT, 2)):
        fight = with_ammunition(3)
        shoot(fight, weapon=RIFLE, switches=ammo(3, place), dice=dice)
        assert spent(fight) == cost


def test_ammunition_is_offered_in_overwatch_and_sparks_from_a_target_that_it_destroys():
    gunner = armed("mw_shotgun", "t_walking_armory:1", orders="ask", reactions="always")
    fight = fight_of(B=foe(2, hp=1, structure=1), A=gunner, C=foe(2, 1))
    fight.do("move", "B", path=[[3, 0]])
    fight.do("answer", choice="use:ms_walking_armory_1#ammo1", dice=HIT)
    assert (fight.sheet("B").destroyed, fight.sheet("C").hp, spent(fight)) == (True, 39, 1)


def test_only_the_highest_rank_brings_its_case():
    sheet = fight_of(A=armed(RIFLE, "t_walking_armory:1", "t_walking_armory:2"), B=foe(5)).sheet("A")
    assert [each.item for each in sheet.features if each.uses] == ["ms_walking_armory_2"]
