"""Items that move, fly, teleport, push and pull, or that answer a move."""

from tests.combat.rulesets.lancer.fights import (
    BLADE,
    GUN,
    HIT,
    MISS,
    end_turns,
    gun,
    odds,
    offered,
    row,
    shoot,
)
from tests.support.lancer_items import built, fight_of, item

FAIL, PASS = {"check": [1] * 4}, {"check": [20] * 4}
HEAVY = gun("6", size="heavy", range=8)
CANNON = gun("1") | {"type": "Cannon"}


def foe(q, r=0, *items, **sheet):
    return built(q, r, *items, **{"weapons": [gun("4")]} | sheet)


def on_ground(terrain, *hexes, **units):
    fight = fight_of(**units)
    cell = terrain if isinstance(terrain, dict) else {"terrain": terrain}
    fight.do("paint", hexes=hexes, cell=cell)
    return fight


def go_to(fight, q, r=0, **fields):
    return fight.do("answer", choice=f"{q},{r}", **fields)


def offers_hex(fight, q, r=0):
    return f"{q},{r}" in [each.id for each in fight.state.prompt.choices]


def agility(fight, unit):
    return fight.do("check", unit, skill="agility", dice={"check": [10], "accuracy": [3]})["checks"][0][
        "total"
    ]


def statuses(fight, unit):
    return set(fight.sheet(unit).statuses)


@item("t_ace:1")
def test_a_flier_is_nimble_and_slips_away_from_a_miss():
    fight = fight_of(B=foe(5), A=built(0, 0, "t_ace:1", flies=True, altitude=1), P=built(0, 3, "t_ace:1"))
    assert agility(fight, "A") == 13
    assert agility(fight, "P") == 10
    shoot(fight, "B", "A", dice=MISS)
    assert not offers_hex(fight, -3)
    go_to(fight, -2)
    assert fight.unit("A").at == (-2, 0)


@item("t_ace:2")
def test_a_flying_boost_goes_further_for_heat():
    fight = fight_of(A=built(0, 0, "t_ace:2", flies=True, altitude=1), P=built(0, 3, "t_ace:2"), B=foe(-5))
    fight.do("boost", "A", path=row(1, 2), dice={"effect": [3]})
    assert (fight.sheet("A").heat, fight.sheet("A").turn.boosted) == (2, 5)
    end_turns(fight, 1)
    fight.do("boost", "P", path=[[1, 3]])
    assert fight.sheet("P").heat == 0


@item("t_ace:3")
def test_a_flier_follows_a_unit_that_was_within_its_speed():
    fight = fight_of(A=built(0, 0, "t_ace:3", flies=True, hovers=True, altitude=3), B=foe(4), C=foe(-5))
    fight.do("use", "A", ability="t_ace:3")
    end_turns(fight, 1)
    fight.do("move", "B", path=row(5, 8))
    end_turns(fight, 1)
    go_to(fight, 7)
    assert (fight.unit("A").at, fight.unit("A").altitude) == ((7, 0), 1)


@item("t_heavy_gunner:1")
def test_a_covered_unit_is_impaired_until_it_moves_and_is_shot():
    fight = fight_of(A=built(0, 0, "t_heavy_gunner:1", weapons=[HEAVY]), B=foe(4), C=foe(-9))
    assert fight.refusal("use", "A", ability="t_heavy_gunner:1", target="C")
    fight.do("use", "A", ability="t_heavy_gunner:1", target="B")
    end_turns(fight, 1)
    fight.do("move", "B", path=[[5, 0]], dice=HIT)
    assert (fight.sheet("B").hp, statuses(fight, "B")) == (20, {"impaired"})
    fight.do("move", "B", path=row(6, 8), dice=HIT)
    assert (fight.sheet("B").hp, statuses(fight, "B"), fight.unit("B").at) == (17, set(), (8, 0))


@item("t_heavy_gunner:2")
def test_the_covering_shot_stops_its_target():
    fight = fight_of(A=built(0, 0, "t_heavy_gunner:1", "t_heavy_gunner:2", weapons=[HEAVY]), B=foe(4))
    fight.do("use", "A", ability="t_heavy_gunner:1", target="B")
    shoot(fight)
    assert "immobilized" not in statuses(fight, "B")
    end_turns(fight, 1)
    fight.do("move", "B", path=row(5, 8), dice=HIT)
    assert (statuses(fight, "B"), fight.unit("B").at) == ({"immobilized"}, (6, 0))


def test_another_free_attack_on_the_covered_unit_does_not_stop_it():
    axe = "mw_heavy_melee_weapon"
    talents = ("t_heavy_gunner:1", "t_heavy_gunner:2", "t_executioner:1")
    fight = fight_of(A=built(0, 0, *talents, weapons=[HEAVY, axe]), B=foe(1), C=foe(-1))
    fight.do("use", "A", ability="t_heavy_gunner:1", target="B")
    assert shoot(fight, target="C", weapon=axe)["attacks"][1]["hit"]
    assert statuses(fight, "B") == {"impaired"}


@item("t_heavy_gunner:3")
def test_two_are_covered_and_damage_frees_only_its_dealer():
    fight = fight_of(A=built(0, 0, "t_heavy_gunner:3", weapons=[HEAVY]), B=foe(4), C=foe(-4))
    fight.do("use", "A", ability="t_heavy_gunner:3", targets=["B", "C"])
    end_turns(fight, 1)
    shoot(fight, "B", "A", dice={"accuracy": [1]})
    assert (statuses(fight, "B"), statuses(fight, "C")) == (set(), {"impaired"})
    end_turns(fight, 1)
    fight.do("move", "C", path=row(-5, -6), dice=HIT)
    assert fight.sheet("C").hp == 17


@item("t_infiltrator:1")
def test_hiding_in_the_open_lasts_for_the_turn():
    fight = fight_of(A=built(0, 0, "t_infiltrator:1", size=1, speed=6), B=foe(3, size=0.5))
    fight.do("hide", "A")
    fight.do("move", "A", path=row(1, 5))
    assert statuses(fight, "A") == {"hidden"}
    end_turns(fight, 1)
    assert statuses(fight, "A") == set()


@item("t_infiltrator:2")
def test_the_first_attack_from_hiding_staggers():
    fight = fight_of(
        A=built(0, 0, "t_infiltrator:2", statuses=["hidden"], weapons=[GUN]), B=foe(4), C=foe(-4)
    )
    shoot(fight, dice=FAIL)
    fight.do("attack", "A", weapon="Invade", target="C", dice=MISS)
    fight.do("overcharge", "A")
    shoot(fight, target="C", dice=FAIL)
    assert (statuses(fight, "B"), statuses(fight, "C")) == ({"slowed", "impaired"}, set())


@item("t_infiltrator:3")
def test_a_unit_that_is_revealed_dazzles_a_neighbour_and_runs():
    fight = fight_of(A=built(0, 0, "t_infiltrator:3", statuses=["hidden"], weapons=[GUN]), B=foe(1))
    shoot(fight, dice=FAIL)
    go_to(fight, -4)
    end_turns(fight, 1)
    assert "cannot see" in fight.refusal("attack", "B", weapon="gun", target="A")


@item("t_juggernaut:1")
def test_a_ram_after_a_boost_throws_further_once():
    fight = fight_of(A=built(0, 0, "t_juggernaut:1"), B=foe(3))
    fight.do("boost", "A", path=row(1, 2))
    assert shoot(fight, weapon="Ram").modifier("feature") == 1
    assert (fight.unit("B").at, fight.state.lasting) == ((6, 0), {})


@item("t_juggernaut:2")
def test_a_ram_topples_whoever_is_behind_or_crushes_against_a_wall():
    fight = fight_of(A=built(0, 0, "t_juggernaut:2"), B=foe(1), C=foe(2))
    shoot(fight, weapon="Ram", dice=FAIL)
    assert (statuses(fight, "C"), fight.sheet("B").hp) == ({"prone"}, 20)
    fight = on_ground("building", (2, 0), A=built(0, 0, "t_juggernaut:2"), B=foe(1))
    shoot(fight, weapon="Ram", dice={"damage": [5]})
    fight.do("overcharge", "A")
    shoot(fight, weapon="Ram")
    assert fight.sheet("B").hp == 15


@item("t_juggernaut:3")
def test_a_charge_goes_through_an_equal_and_topples_it():
    fight = fight_of(A=built(0, 0, "t_juggernaut:3"), B=foe(2))
    fight.do("use", "A", ability="t_juggernaut:3", path=row(1, 4), dice=FAIL | {"heat": [2]})
    assert (fight.unit("A").at, fight.sheet("A").heat, statuses(fight, "B")) == ((4, 0), 5, {"prone"})


@item("t_siege_specialist:1")
def test_a_round_breaks_an_object_and_scatters_those_beside_it():
    crate = built(4, 0, kind="deployable", armor=2)
    fight = fight_of(A=built(0, 0, "t_siege_specialist:1", weapons=[CANNON]), B=foe(5), C=crate)
    assert fight.refusal("use", "A", ability="t_siege_specialist:1", target="B")
    fight.do("use", "A", ability="t_siege_specialist:1", target="C")
    assert (fight.sheet("C").hp, fight.sheet("B").hp, fight.unit("B").at) == (10, 18, (7, 0))


@item("t_siege_specialist:2")
def test_a_cannons_recoil_throws_neighbours_and_its_user():
    fight = fight_of(A=built(0, 0, "t_siege_specialist:2", weapons=[CANNON]), B=foe(5), C=foe(-1))
    shoot(fight, dice=FAIL)
    go_to(fight, 0, 1, dice=HIT)
    assert (fight.unit("C").at, statuses(fight, "C")) == ((-2, 0), {"prone"})
    assert (fight.unit("A").at, fight.sheet("B").hp) == ((0, 1), 19)


@item("t_siege_specialist:3")
def test_those_near_a_critical_hit_drop_or_are_thrown():
    others = {"B": foe(5), "C": foe(6, orders="never"), "D": foe(5, 2), "E": foe(8, orders="never")}
    fight = fight_of(A=built(0, 0, "t_siege_specialist:3", weapons=[CANNON]), **others)
    shoot(fight, dice={"attack": [20]})
    assert [fight.sheet(each).hp for each in others] == [19, 18, 20, 20]
    assert (fight.unit("C").at, fight.unit("D").at, statuses(fight, "D")) == ((7, 0), (5, 2), {"prone"})


@item("mf_blackbeard:t0")
def test_a_grapple_from_afar_pulls_its_user_in():
    fight = fight_of(A=built(0, 0, "mf_blackbeard:t0"), B=foe(5), C=foe(-6))
    assert fight.refusal("attack", "A", weapon="Grapple", target="C")
    shoot(fight, weapon="Grapple")
    assert (fight.unit("A").at, fight.sheet("A").grappling) == ((4, 0), "B")


@item("mf_nelson:t0")
def test_one_blow_after_a_boost_is_harder():
    fight = fight_of(A=built(0, 0, "mf_nelson:t0", weapons=[BLADE]), B=foe(2))
    fight.do("boost", "A", path=[[1, 0]])
    shoot(fight, weapon="blade", dice={"damage": [1], "bonus_damage": [4]})
    fight.do("overcharge", "A")
    shoot(fight, weapon="blade", dice={"damage": [1]})
    assert fight.sheet("B").hp == 14


@item("mf_nelson:t1", "mf_nelson:core")
def test_a_step_follows_each_attack_and_the_core_power_lengthens_it():
    fight = fight_of(
        A=built(0, 0, "mf_nelson:t1", "mf_nelson:core", weapons=[GUN]), B=foe(1, reactions="always")
    )
    shoot(fight, dice=MISS)
    assert not offers_hex(fight, -2)
    go_to(fight, -1, dice=HIT)
    end_turns(fight, 2)
    fight.do("use", "A", ability="mf_nelson:core")
    shoot(fight, dice=MISS)
    go_to(fight, -5)
    assert (fight.unit("A").at, fight.sheet("A").hp, fight.state.prompt) == ((-5, 0), 20, None)


@item("mf_dusk_wing:t0")
def test_a_hoverer_turns_in_the_air_and_stays_up():
    fight = fight_of(A=built(0, 0, "mf_dusk_wing:t0"), B=foe(8))
    fight.do("fly", "A", altitude=1)
    fight.do("move", "A", path=[[1, 0], [1, 1], [0, 2]])
    end_turns(fight, 3)
    assert fight.unit("A").altitude == 1


@item("mf_metalmark:t0")
def test_it_is_invisible_only_while_it_moves():
    fight = fight_of(A=built(0, 0, "mf_metalmark:t0"), B=foe(1, reactions="always", weapons=[BLADE]))
    moving = fight.do("move", "A", path=[[-1, 0], [0, 0]]).attack["chance"]
    end_turns(fight, 1)
    assert moving == odds(fight, "B", "A", "blade").attack["chance"] / 2


@item("mf_minotaur:t2")
def test_even_a_larger_enemy_is_stopped():
    fight = fight_of(B=foe(5, size=3, speed=8), A=built(0, 0, "mf_minotaur:t2"))
    fight.do("move", "B", path=[[4, 0], [3, 0], [2, 0], [2, 1], [2, 2]])
    assert fight.unit("B").at == (2, 0)


@item("mf_blackbeard:core")
def test_harpoons_reel_in_those_who_fail():
    fight = fight_of(A=built(0, 0, "mf_blackbeard:core"), B=foe(4), C=foe(-5))
    fight.do(
        "use",
        "A",
        ability="mf_blackbeard:core",
        targets=["B", "C"],
        dice={"damage": [4, 4], "check": [5, 15]},
    )
    assert (fight.unit("B").at, fight.sheet("B").hp, statuses(fight, "B")) == (
        (1, 0),
        12,
        {"prone", "immobilized"},
    )
    assert (fight.unit("C").at, fight.sheet("C").hp, statuses(fight, "C")) == ((-5, 0), 16, set())


@item("mf_blackbeard:core")
def test_harpoons_fire_once_and_only_at_those_chosen():
    fight = fight_of(A=built(0, 0, "mf_blackbeard:core"), P=built(0, 1), B=foe(4), C=foe(-5))
    before = [fight.sheet(each).hp for each in "APC"]
    fight.do("use", "A", ability="mf_blackbeard:core", targets=["B"], dice={"damage": [4, 4], "check": [15]})
    assert [fight.sheet(each).hp for each in "APC"] == before
    for _ in range(4):
        fight.do("end_turn")
    assert fight.state.turn.active == "A"
    assert "use" in fight.refusal("use", "A", ability="mf_blackbeard:core", targets=["B"])


@item("mf_mourning_cloak:core")
def test_moves_become_teleports_and_a_long_jump_can_go_astray():
    key = "mf_mourning_cloak:core"
    fight = fight_of(A=built(0, 0, key), B=foe(1, reactions="always", weapons=[BLADE]))
    fight.do("use", "A", ability=key)
    assert fight.refusal("move", "A", path=row(1, 5))
    assert fight.do("move", "A", path=row(1, 4))["attacks"] == []
    fight.do("use", "A", ability=f"{key}#2", dice={"effect": [1, 2, 3]})
    assert not offers_hex(fight, -3)
    go_to(fight, -2)
    end_turns(fight, 2)
    fight.do("use", "A", ability=f"{key}#2", dice={"effect": [2, 2, 2]})
    assert (fight.unit("A").at, statuses(fight, "A")) == ((-2, 0), {"absent"})


@item("mf_swallowtail:core")
def test_an_ally_resists_a_hit_and_turns_out_to_be_elsewhere():
    fight = fight_of(A=built(0, 0, "mf_swallowtail:core"), B=foe(5), C=foe(5, 1), P=built(0, 2))
    fight.do("use", "A", ability="mf_swallowtail:core")
    end_turns(fight, 1)
    shoot(fight, "B", "P", dice={"effect": [4]})
    assert not offers_hex(fight, -4, 2)
    go_to(fight, -3, 2)
    end_turns(fight, 1)
    shoot(fight, "C", "P")
    assert (fight.sheet("P").hp, fight.unit("P").at) == (14, (-3, 2))


@item("mf_iskander:core")
def test_any_move_but_the_standard_one_hurts_an_enemy_once_a_round():
    fight = fight_of(A=built(0, 0, "mf_iskander:core"), B=foe(5, armor=2), C=foe(-1))
    fight.do("use", "A", ability="mf_iskander:core")
    shoot(fight, target="C", weapon="Ram")
    end_turns(fight, 1)
    fight.do("move", "B", path=[[6, 0]])
    assert (fight.sheet("B").hp, fight.sheet("C").hp) == (20, 17)
    fight.do("boost", "B", path=[[7, 0]])
    fight.do("move", "B", path=[[8, 0]])
    assert fight.sheet("B").hp == 17


@item("mf_iskander:core")
def test_the_cloud_outlasts_the_mech_that_fired_it():
    fight = fight_of(A=built(0, 0, "mf_iskander:core", structure=1), B=foe(5), P=built(0, 5))
    fight.do("use", "A", ability="mf_iskander:core")
    end_turns(fight, 1)
    fight.do("damage", units=["A"], amount="30")
    fight.do("move", "B", path=[[6, 0]])
    assert fight.sheet("B").hp == 20
    fight.do("boost", "B", path=[[7, 0]])
    assert fight.sheet("B").hp == 17


@item("cb_titanomachy_mesh")
def test_a_ram_goes_further_and_another_follows_for_free():
    fight = fight_of(A=built(0, 0, "cb_titanomachy_mesh", weapons=[BLADE]), B=foe(1), C=foe(-1), D=foe(0, 1))
    shoot(fight, weapon="Ram")
    shoot(fight, target="C", weapon="Ram")
    assert fight.refusal("attack", "A", weapon="Ram", target="D")
    shoot(fight, target="D", weapon="blade")
    assert [fight.unit(each).at for each in "BCD"] == [(3, 0), (-3, 0), (0, 1)]


def heat_after_walking_and_flying(key):
    fight = on_ground("rough", (3, 0), (4, 0), A=built(0, 0, key), B=foe(-5))
    fight.do("move", "A", path=[[1, 0]])
    end_turns(fight, 2)
    walked = fight.sheet("A").heat
    assert "move:flying" in offered(fight)
    fight.do("move", "A", path=row(2, 5))
    end_turns(fight, 1)
    return walked, fight.sheet("A").heat


@item("cb_all_theater_movement_suite")
def test_flying_by_choice_costs_one_heat():
    assert heat_after_walking_and_flying("cb_all_theater_movement_suite") == (0, 1)


@item("ms_type_i_flight_system")
def test_a_flight_system_costs_heat_by_size():
    assert heat_after_walking_and_flying("ms_type_i_flight_system") == (0, 2)


@item("cb_integrated_nerveweave")
def test_only_a_boost_is_longer():
    fight = fight_of(A=built(0, 0, "cb_integrated_nerveweave"), B=foe(-5))
    assert fight.refusal("move", "A", path=row(1, 5))
    assert fight.refusal("boost", "A", path=row(1, 7))
    fight.do("boost", "A", path=row(1, 6))


@item("cb_kai_bioplating")
def test_it_jumps_half_its_speed_up_and_climbs_at_full_speed():
    fight = on_ground("building", (3, 0), (7, 0), A=built(0, 0, "cb_kai_bioplating"), B=foe(-5))
    assert agility(fight, "A") == 13
    fight.do("move", "A", path=row(1, 4))
    assert fight.refusal("boost", "A", path=row(5, 8))
    fight.do("boost", "A", path=row(5, 7))


@item("cb_the_lesson_of_transubstantiation")
def test_it_leaves_the_field_and_comes_back_beside_whoever_took_its_place():
    fight = fight_of(B=foe(2), A=built(0, 0, "cb_the_lesson_of_transubstantiation", hp=4))
    shoot(fight, "B", "A", dice={"check": [6]})
    assert "off the field" in fight.refusal("lock_on", "B", target="A")
    fight.do("move", "B", path=row(1, 0))
    end_turns(fight, 1)
    go_to(fight, 0, 1)
    assert (fight.unit("A").at, "absent" in statuses(fight, "A")) == ((0, 1), False)


@item("ms_rapid_burst_jump_jet_system")
def test_only_a_boost_flies():
    fight = on_ground(
        "rough", *map(tuple, row(1, 4)), A=built(0, 0, "ms_rapid_burst_jump_jet_system"), B=foe(-5)
    )
    assert fight.refusal("move", "A", path=row(1, 4))
    assert fight.refusal("fly", "A", altitude=1)
    fight.do("boost", "A", path=row(1, 4))


@item("ms_reinforced_cabling")
def test_a_cable_swings_its_user_and_drags_down_the_loser():
    fight = on_ground("rough", *map(tuple, row(1, 4)), A=built(0, 0, "ms_reinforced_cabling"), B=foe(7))
    assert fight.refusal("boost", "A", path=row(1, 4))
    fight.do("move", "A", path=row(1, 4))
    fight.do("use", "A", ability="ms_reinforced_cabling", target="B", dice={"check": [10, 10]})
    assert (statuses(fight, "A"), statuses(fight, "B")) == (set(), {"prone"})
    end_turns(fight, 2)
    fight.do("use", "A", ability="ms_reinforced_cabling", target="B", dice={"check": [9, 10]})
    assert statuses(fight, "A") == {"prone"}


def test_an_item_that_gives_flight_is_used_with_a_path_and_its_other_action_is_not_taken_instead():
    fight = on_ground("rough", *map(tuple, row(1, 4)), A=built(0, 0, "ms_reinforced_cabling"), B=foe(5))
    swing = {"ability": "ms_reinforced_cabling", "option": "Grapple Swing"}
    assert "cannot be used now" in fight.refusal("use", "A", target="B", **swing)
    fight.do("use", "A", path=row(1, 4), **swing)
    assert (fight.unit("A").at, fight.sheet("A").turn.spent) == ((4, 0), 0)
    assert fight.refusal("use", "A", path=[[3, 0]], **swing)


@item("ms_bulwark_mods")
def test_rough_ground_costs_nothing_more():
    fight = on_ground("rough", *map(tuple, row(1, 4)), A=built(0, 0, "ms_bulwark_mods"), B=foe(-5))
    fight.do("move", "A", path=row(1, 4))


@item("ms_ferrous_lash")
def test_a_lash_throws_an_enemy_into_another_and_moves_an_ally_unharmed():
    fight = fight_of(A=built(0, 0, "ms_ferrous_lash"), B=foe(4), C=foe(4, 3), P=built(4, -2))
    fight.do("use", "A", ability="ms_ferrous_lash", target="B", dice=FAIL)
    assert not offers_hex(fight, 4, 6)
    go_to(fight, 4, 5)
    assert (fight.unit("B").at, statuses(fight, "B")) == ((4, 2), {"prone"})
    fight.do("overcharge", "A")
    fight.do("use", "A", ability="ms_ferrous_lash", target="P", aim=[4, 3])
    assert (fight.unit("P").at, statuses(fight, "P")) == ((4, 1), set())


@item("ms_high_stress_mag_clamps")
def test_it_walks_up_a_wall_and_falls_off_when_knocked_prone():
    tower = {"terrain": "building", "height": 4}
    fight = on_ground(tower, (1, 0), A=built(0, 0, "ms_high_stress_mag_clamps"), B=foe(-5))
    fight.preview_of("move", "A", path=[[1, 0]])
    fight.do("fly", "A", altitude=3)
    end_turns(fight, 4)
    assert fight.unit("A").altitude == 3
    fight.do("set_condition", units=["A"], condition="prone")
    assert (fight.unit("A").altitude, fight.sheet("A").hp) == (0, 17)


@item("ms_flicker_field_projector")
def test_a_move_makes_it_invisible_against_one_attack():
    fight = fight_of(A=built(0, 0, "ms_flicker_field_projector"), B=foe(5), C=foe(-5))
    fight.do("move", "A", path=[[1, 0]])
    end_turns(fight, 1)
    first = shoot(fight, "B", "A").attack["chance"]
    end_turns(fight, 1)
    assert first == odds(fight, "C", "A").attack["chance"] / 2


@item("ms_reactive_weave")
def test_bracing_makes_it_invisible_and_lets_it_move():
    fight = fight_of(B=foe(5), A=built(0, 0, "ms_reactive_weave", reactions="always"))
    shoot(fight, "B", "A")
    go_to(fight, -4)
    assert (fight.unit("A").at, fight.sheet("A").hp, "invisible" in statuses(fight, "A")) == (
        (-4, 0),
        18,
        True,
    )
    end_turns(fight, 2)
    assert "invisible" not in statuses(fight, "A")


@item("ms_singularity_motivator")
def test_damage_lets_it_teleport_once_a_round():
    fight = fight_of(B=foe(5), C=foe(5, 1), A=built(0, 0, "ms_singularity_motivator"))
    shoot(fight, "B", "A", dice={"effect": [2]})
    assert not offers_hex(fight, -3)
    go_to(fight, -2)
    end_turns(fight, 1)
    shoot(fight, "C", "A")
    assert (fight.unit("A").at, fight.state.prompt) == ((-2, 0), None)


@item("ms_fade_cloak")
def test_out_of_phase_it_touches_nothing_until_a_low_roll():
    fight = fight_of(A=built(0, 0, "ms_fade_cloak", weapons=[GUN]), B=foe(2))
    fight.do("use", "A", ability="ms_fade_cloak")
    fight.do("move", "A", path=row(1, 4))
    assert "intangible" in fight.refusal("attack", "A", weapon="gun", target="B")
    end_turns(fight, 1)
    assert "intangible" in fight.refusal("attack", "B", weapon="gun", target="A")
    fight.do("end_turn", dice={"effect": [3]})
    assert statuses(fight, "A") == set()
    end_turns(fight, 1)
    fight.do("end_turn", dice={"effect": [4]})
    assert statuses(fight, "A") == {"intangible"}
    fight.do("use", "A", ability="ms_fade_cloak")
    assert (statuses(fight, "A"), fight.state.lasting) == (set(), {})


@item("ms_mimic_mesh")
def test_it_closes_on_its_ward_whenever_that_is_threatened():
    fight = fight_of(A=built(0, 0, "ms_mimic_mesh"), B=foe(8, 2), C=foe(8, 3), P=built(8, 0), Q=built(5, 4))
    fight.do("use", "A", ability="ms_mimic_mesh", target="P")
    end_turns(fight, 1)
    fight.do("lock_on", "B", target="Q")
    assert fight.unit("A").at == (0, 0)
    shoot(fight, "B", "P")
    assert fight.unit("A").at == (3, 0)
    end_turns(fight, 1)
    fight.do("lock_on", "C", target="P")
    assert fight.unit("A").at == (6, 0)


@item("ms_stasis_generator")
def test_a_unit_in_stasis_is_out_of_everything_for_a_turn_and_only_once():
    fight = fight_of(A=built(0, 0, "ms_stasis_generator", weapons=[GUN]), B=foe(3, burn=3))
    fight.do("use", "A", ability="ms_stasis_generator", target="B", dice=FAIL)
    assert statuses(fight, "B") == {"in_stasis", "stunned"}
    assert "in stasis" in fight.refusal("attack", "A", weapon="gun", target="B")
    end_turns(fight, 1)
    fight.do("end_turn", dice=FAIL)
    assert (statuses(fight, "B"), fight.sheet("B").hp) == (set(), 20)
    assert fight.refusal("use", "A", ability="ms_stasis_generator", target="B")


def test_a_script_may_name_the_first_rank_for_two_targets():
    ranks = ("t_heavy_gunner:1", "t_heavy_gunner:3")
    fight = fight_of(A=built(0, 0, *ranks, weapons=[HEAVY]), B=foe(4), C=foe(-4))
    fight.do("use", "A", ability=ranks[0], targets=["B", "C"])
    assert statuses(fight, "B") == statuses(fight, "C") == {"impaired"}


def test_the_end_of_a_fight_finds_room_for_a_unit_that_was_off_the_field():
    fight = fight_of(B=foe(1), A=built(0, 0, statuses=["absent"]))
    fight.do("move", "B", path=[[0, 0]])
    fight.do("end_combat")
    assert fight.unit("A").at.distance(fight.unit("B").at) == 1
