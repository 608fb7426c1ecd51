"""Fields, barriers and what lingers after an attack."""

from tests.combat.rulesets.lancer.fights import gun, shoot
from tests.combat.rulesets.lancer.items.acting import statuses
from tests.combat.rulesets.lancer.items.placing import (
    FAIL,
    PASS,
    areas,
    difficulty,
    end,
    field,
    foe,
    friend,
    hp,
    refusal,
    use,
    walk,
)
from tests.support.fights import PLAYER
from tests.support.lancer_items import item

ACROSS = {"origin": [1, -1], "aim": [1, 2]}


def cost(fight, unit, *path):
    return fight.ask("plan", unit=unit, offer="move", pick={"hex": path[-1], "via": path[:-1]}).cost


@item("mf_drake:core")
def test_a_fortress_holds_me_still_behind_cover_until_i_end_it():
    fight = field("mf_drake:core", me={"reactions": "always"}, B=foe(2, 3), P=friend(2, -1))
    use(fight, "Fortress")
    fight.do("answer", choice="2,0")
    fight.do("answer", choice="-2,0")
    assert (statuses(fight, "A"), difficulty(fight, "B", "A"), difficulty(fight, "B", "P")) == (
        {"immobilized"},
        2,
        2,
    )
    end(fight)
    assert "in the way" in fight.refusal("move", "B", path=[[2, 2], [2, 1], [2, 0]])
    shoot(fight, "B", "A", dice={"attack": PASS})
    end(fight, 2)
    assert fight.sheet("A").turn.reeling
    fight.do("stabilize", "A")
    end(fight, 3)
    use(fight, "End Fortress")
    assert ("immobilized" in statuses(fight, "A"), areas(fight)) == (False, [])


def test_a_script_can_say_where_the_cover_of_a_fortress_goes():
    for where in ({"aim": [2, 0]}, {"path": [[-2, 0], [2, 0]]}):
        fight = field("mf_drake:core", B=foe(2, 1))
        use(fight, "Fortress", **where)
        end(fight)
        assert "in the way" in fight.refusal("move", "B", path=[[2, 0]])


@item("mf_black_witch:core")
def test_a_magnetic_field_stops_shots_pulls_mechs_in_and_then_lets_the_shots_go():
    fight = field("mf_black_witch:core", B=foe(9), C=foe(6, 1), D=foe(-4))
    use(fight, "Mag Field", aim=[4, 0])
    end(fight)
    shoot(fight, "B", "A")
    end(fight, check=FAIL)
    assert (tuple(fight.unit("C").at), statuses(fight, "C")) == ((4, 0), {"immobilized"})
    shoot(fight, "C", "A")
    end(fight)
    shoot(fight, "D", "A")
    assert hp(fight, "A") == [16]
    end(fight)
    end(fight, attack=[6], damage=[3, 4])
    assert (hp(fight, "B", "C"), areas(fight)) == ([40, 33], [])


@item("mf_genghis:core")
def test_overheating_vents_a_burning_cloud_that_thins_to_cover():
    fight = field("mf_genghis:core", me={"heat": 6, "weapons": [gun("4")]}, B=foe(2), C=foe(8))
    use(fight, "Expose")
    fight.do("overcharge", "A")
    assert (fight.sheet("A").heat, fight.sheet("A").stress) == (0, 4)
    end(fight)
    assert (fight.sheet("B").burn, fight.sheet("B").heat) == (2, 2)
    end(fight, 2, check=PASS)
    assert (areas(fight), difficulty(fight, "C", "A"), difficulty(fight, "A", "B")) == (
        ["Thinning cloud"],
        1,
        0,
    )
    fight.do("damage", units=["A"], amount="7", kind="heat", dice={"stress": [6]})
    assert fight.sheet("A").stress == 3
    end(fight, 3)
    assert areas(fight) == []


RAIL = "mw_barbarossa_integrated"


@item("mf_barbarossa:core", RAIL)
def test_the_rail_charges_while_i_stand_still_and_leaves_a_crater():
    fight = field("mf_barbarossa:core", B=foe(9), C=foe(4))
    use(fight, "Charge")
    assert fight.refusal("attack", "A", weapon=RAIL, aim=[9, 0])
    end(fight, 3)
    walk(fight, "A", [0, 1], [0, 0])
    end(fight, 9)
    assert "within 5" in fight.refusal("attack", "A", weapon=RAIL, aim=[4, 0])
    fight.do("attack", "A", weapon=RAIL, aim=[9, 0], dice={"attack": PASS, "damage": [1] * 8})
    assert (hp(fight, "B"), statuses(fight, "B"), areas(fight)) == ([36], {"shredded", "stunned"}, ["Crater"])
    assert fight.refusal("move", "A", path=[[1, 0]])
    assert fight.refusal("overcharge", "A")
    end(fight)
    assert fight.sheet("B").burn == 4
    fight.do("end_combat")
    assert fight.sheet("A").features[0].used == 1


def test_the_rail_gains_a_damage_die_with_each_turn_of_charging():
    for turns, dice in ((1, 2), (2, 3), (3, 4)):
        fight = field("mf_barbarossa:core", B=foe(9))
        use(fight, "Charge")
        end(fight, 2 * turns)
        fight.do("attack", "A", weapon=RAIL, aim=[9, 0], dice={"attack": PASS, "damage": [1] * 8})
        assert hp(fight, "B") == [40 - dice]


def test_a_rail_that_is_never_fired_costs_no_core_power():
    fight = field("mf_barbarossa:core")
    use(fight, "Charge")
    fight.do("end_combat")
    assert fight.sheet("A").features[0].used == 0


@item("ms_whitewash_sealant_spray", "mw_plasma_thrower")
def test_flames_linger_until_sealant_puts_them_out():
    key = "ms_whitewash_sealant_spray"
    fight = field(key, me={"weapons": ["mw_plasma_thrower"]}, B=foe(3, -2, burn=3))
    fight.do("attack", "A", weapon="mw_plasma_thrower", origin=[1, 0], direction=5, dice={"attack": FAIL})
    fight.do("answer", choice="3,0")
    fight.do("answer", choice="enough")
    end(fight)
    walk(fight, "B", [3, -1], 3, [3, -1], 3, damage=[2])
    assert hp(fight, "B") == [38]
    end(fight, check=FAIL)
    fight.do("use", "A", ability=key, target="B", dice={"check": FAIL})
    fight.do("use", "A", ability=key, aim=[2, 0])
    assert (areas(fight), statuses(fight, "B"), fight.sheet("B").burn) == (["Sealant"], {"slowed"}, 0)
    assert cost(fight, "A", [1, 0]) == 2


@item("ms_caltrop_launcher")
def test_caltrops_are_slow_ground_that_hurts_on_entering_and_on_staying():
    fight = field("ms_caltrop_launcher", B=foe(6, armor=2))
    use(fight, "Caltrop", aim=[4, 0])
    end(fight)
    assert (list(fight.state.units), cost(fight, "B", [4, 0])) == (["A", "B"], 4)
    walk(fight, "B", 5, 4, damage=[2])
    end(fight, damage=[3])
    assert hp(fight, "B") == [35]


@item("ms_magnetic_shield")
def test_a_magnetic_wall_bars_mechs_and_halves_kinetic_shots():
    fight = field("ms_magnetic_shield", B=foe(2), C=foe(-4))
    assert "beside" in refusal(fight, "Magnetic", origin=[3, 0], aim=[3, 3])
    use(fight, "Magnetic", **ACROSS)
    end(fight)
    assert "in the way" in fight.refusal("move", "B", path=[[1, 0]])
    assert (difficulty(fight, "B", "A"), difficulty(fight, "C", "A")) == (1, 0)
    shoot(fight, "B", "A", dice={"attack": PASS})
    assert hp(fight, "A") == [18]
    end(fight, 2)
    use(fight, "Magnetic", aim=[-3, 0])
    assert len(areas(fight)) == 1


@item("ms_stasis_barrier")
def test_a_stasis_barrier_swallows_half_of_the_shots_across_it():
    fight = field("ms_stasis_barrier")
    use(fight, "Stasis", **ACROSS)
    for face in (4, 3):
        end(fight)
        shoot(fight, "B", "A", dice={"attack": PASS, "effect": [face]})
        end(fight)
    assert hp(fight, "A") == [16]
    use(fight, "End Stasis")
    assert areas(fight) == []


@item("ms_oasis_wall")
def test_my_trail_is_hard_cover_that_nobody_can_stop_in():
    fight = field("ms_oasis_wall", B=foe(1, 2, weapons=[gun({"energy": "4"})]), P=friend(1, -1))
    use(fight, "OASIS")
    assert fight.refusal("move", "A", path=[[1, 0], [1, 1], [0, 2], [-1, 2]])
    walk(fight, "A", 1, 2, 3, 4)
    end(fight)
    assert (difficulty(fight, "B", "P"), fight.sheet("A").heat) == (2, 2)
    assert fight.refusal("move", "B", path=[[1, 1], [1, 0]])
    shoot(fight, "B", "P", dice={"attack": PASS})
    assert hp(fight, "P") == [18]


@item("ms_athena_class_nhp")
def test_a_simulation_shows_sheets_strips_cover_and_locks_on():
    fight = field("ms_athena_class_nhp", B=foe(9, statuses=["invisible"]), C=foe(2))
    use(fight, "Simulacrum", aim=[9, 0])
    cards = [fight.view(PLAYER).units[key].card for key in "BC"]
    assert ["HP" in [meter.label for meter in each.meters] for each in cards] == [True, False]
    end(fight, 3)
    assert [statuses(fight, each) for each in "BC"] == [{"lock_on"}, set()]


@item("ms_lb_oc_cloaking_field")
def test_a_cloak_hides_those_near_me_until_i_am_hurt():
    def chances():
        return [fight.preview_of("attack", "B", weapon="gun", target=each).attack["chance"] for each in "APQ"]

    fight = field("ms_lb_oc_cloaking_field", B=foe(6), P=friend(0, 2), Q=friend(0, 3))
    use(fight, "LB/OC")
    end(fight)
    mine, near, far = chances()
    assert (mine, near, statuses(fight, "A")) == (far / 2, far / 2, {"slowed", "invisible"})
    shoot(fight, "B", "A", "Invade", dice={"invisible": [2]})
    assert "invisible" in statuses(fight, "A")
    fight.do("damage", units=["A"], amount="1")
    assert chances() == [far] * 3


@item("ms_lb_oc_cloaking_field")
def test_an_ally_in_a_cloak_is_printed_as_invisible_and_can_hide():
    fight = field("ms_lb_oc_cloaking_field", P=friend(0, 2), Q=friend(0, 3), B=foe(6))
    use(fight, "LB/OC")
    scene = fight.scene
    printed = [scene.ruleset._printed(scene, fight.unit(each)).statuses for each in "PQ"]
    assert printed == [("invisible",), ()]
    end(fight)
    fight.do("hide", "P")
    end(fight)
    assert "hidden" in statuses(fight, "P")
    assert fight.refusal("hide", "Q")


@item("ms_swarm_body")
def test_a_swarm_grows_while_i_stand_still():
    fight = field("ms_swarm_body", B=foe(1, hp=90))
    use(fight, "Swarm")
    left = []
    for _ in range(4):
        end(fight, 2, check=FAIL)
        left += hp(fight, "B")
    assert left == [87, 81, 72, 63]
    walk(fight, "A", [0, 1])
    end(fight, check=FAIL)
    assert hp(fight, "B") == [63]


@item("ms_interdiction_field")
def test_a_field_slows_enemies_and_bars_their_teleports():
    blink = {
        "name": "Blink",
        "use": {"kind": "activated"},
        "choose": [{"kind": "hex", "range": 9}],
        "do": [{"kind": "teleport"}],
    }
    fight = field("ms_interdiction_field", B=foe(4, abilities=[blink]))
    use(fight, "Interdiction")
    end(fight)
    assert "cannot teleport" in refusal(fight, "Blink", "B", aim=[2, 0])
    walk(fight, "B", 3, check=FAIL)
    assert (statuses(fight, "A"), statuses(fight, "B")) == ({"slowed"}, {"slowed"})
    end(fight)
    use(fight, "End Interdiction")
    assert statuses(fight, "A") == set()


@item("ms_agni_class_nhp")
def test_my_heat_is_vented_over_those_near_me_as_my_turn_ends():
    fight = field("ms_agni_class_nhp", me={"heat": 5}, B=foe(1), C=foe(-2), D=foe(0, 2))
    use(fight, "AGNI")
    end(fight, check=[1, 1, 20])
    assert (fight.sheet("A").heat, [fight.unit(each).at.distance(fight.unit("A").at) for each in "BCD"]) == (
        0,
        [3, 3, 2],
    )
    assert ([fight.sheet(each).burn for each in "BCD"], difficulty(fight, "B", "A")) == ([2, 2, 0], 1)


@item("ms_tesseract")
def test_a_floating_enemy_is_immobilized():
    fight = field("ms_tesseract")
    use(fight, "Pinpoint", target="B", dice={"check": FAIL})
    use(fight, "Spread", aim=[4, 0])
    assert (statuses(fight, "B"), areas(fight)) == ({"immobilized"}, ["Spread Focus"])


@item("ms_blinkshield")
def test_nothing_crosses_a_bubble():
    fight = field("ms_blinkshield", B=foe(5, weapons=[gun(seeking=True)]), C=foe(3))
    use(fight, "Blinkshield")
    end(fight)
    assert fight.refusal("attack", "B", weapon="gun", target="A")
    assert "in the way" in fight.refusal("move", "B", path=[[4, 0]])
    end(fight)
    assert shoot(fight, "C", "A").attack["damage"] == 4


@item("ms_enclave_pattern_support_shield")
def test_a_dome_hinders_attacks_from_outside_and_can_halve_one():
    fight = field("ms_enclave_pattern_support_shield", B=foe(6), C=foe(-2), P=friend(0, 2))
    use(fight, "ENCLAVE")
    assert (difficulty(fight, "B", "P"), difficulty(fight, "C", "P"), statuses(fight, "A")) == (
        1,
        0,
        {"immobilized"},
    )
    end(fight)
    shoot(fight, "B", "P", dice={"attack": PASS})
    end(fight)
    shoot(fight, "C", "P")
    assert (hp(fight, "P"), fight.sheet("A").heat) == ([14], 2)


@item("ms_hardlight_defense_system")
def test_a_hardlight_shield_stops_attacks_and_burns_whoever_crosses():
    fight = field("ms_hardlight_defense_system", B=foe(4), C=foe(-3))
    use(fight, "Hardlight")
    end(fight)
    assert fight.refusal("attack", "B", weapon="gun", target="A")
    walk(fight, "B", 3, 4, 3)
    assert hp(fight, "B") == [38]
    end(fight, check=PASS)
    walk(fight, "C", -2, -3)
    assert hp(fight, "C") == [40]
    walk(fight, "C", -4)
    assert hp(fight, "C") == [38]
    end(fight, check=PASS)
    use(fight, "Deactivate")
    assert (statuses(fight, "A"), areas(fight)) == (set(), [])


@item("ms_enclave_pattern_support_shield", "ms_hardlight_defense_system")
def test_a_dome_ends_with_the_mech_that_projects_it():
    for key in ("ms_enclave_pattern_support_shield", "ms_hardlight_defense_system"):
        fight = field(key, me={"structure": 1}, B=foe(6), P=friend(0, 2))
        fight.do("use", "A", ability=key)
        fight.do("damage", units=["A"], amount="30")
        assert (areas(fight), difficulty(fight, "B", "P")) == ([], 0)


@item("mw_daisy_cutter")
def test_a_cone_leaves_smoke_after_its_attack():
    fight = field(me={"weapons": ["mw_daisy_cutter"]}, B=foe(4), C=foe(-4))
    report = shoot(fight, weapon="mw_daisy_cutter")
    assert (report.attack["modifiers"], difficulty(fight, "C", "B"), difficulty(fight, "C", "A")) == (
        [],
        1,
        0,
    )


@item("mw_tachyon_lance")
def test_a_lance_fired_in_the_danger_zone_burns_what_is_behind_me():
    for heat, burn in ((5, 4), (4, 0)):
        fight = field(me={"weapons": ["mw_tachyon_lance"], "heat": heat, "heat_cap": 10}, B=foe(6), C=foe(-2))
        shoot(fight, weapon="mw_tachyon_lance", dice={"attack": FAIL, "check": FAIL})
        assert (fight.sheet("C").burn, areas(fight)) == (burn, ["Backblast"] * bool(burn))


def test_a_simulation_shows_who_is_inside_it_through_fog():
    fight = field("ms_athena_class_nhp", B=foe(9), C=foe(-9), fog="painted")
    assert list(fight.view(PLAYER).units) == ["A"]
    use(fight, "Simulacrum", aim=[9, 0])
    assert list(fight.view(PLAYER).units) == ["A", "B"]


@item("ms_athena_class_nhp")
def test_nobody_becomes_invisible_in_a_simulation_and_its_owner_rolls_for_a_cascade():
    fight = field("ms_athena_class_nhp", me={"hp": 4}, B=foe(9, abilities=["mf_metalmark:core"]))
    use(fight, "Simulacrum", aim=[9, 0])
    end(fight)
    use(fight, "Tactical Cloak", "B")
    assert statuses(fight, "B") == set()
    shoot(fight, "B", "A", dice={"check": [6]})
    assert any("cascade" in line for line in fight.log(PLAYER))
