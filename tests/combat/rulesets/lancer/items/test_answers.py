"""Items that answer an attack, or the loss of Structure or Stress."""

from combat.engine.scene import Scene
from combat.rulesets.lancer.attack.declaration import Declaration
from combat.rulesets.lancer.attack.modes import attack_modes
from tests.combat.rulesets.lancer.fights import HIT, MISS, area, end_turns, gun, shoot
from tests.combat.rulesets.lancer.items.attacked import (
    GLANCING,
    WEAPONS,
    accuracy,
    b_first,
    facing,
    force,
    forcing,
    loss,
    use,
)
from tests.support.lancer_items import built, fight_of, item


def hp(fight, units):
    return [fight.sheet(each).hp for each in units]


def effect(*faces):
    return {"effect": list(faces)} | GLANCING


@item("mf_vlad:t1", "mf_vlad:core")
def test_close_attackers_are_hurt_first_and_the_core_power_hurts_more_and_resists():
    fight = facing("mf_vlad:t1", "mf_vlad:core", hp=40, others={"P": built(1, weapons=WEAPONS, armor=2)})
    assert (loss(fight), loss(fight, unit="P"), hp(fight, "AP")) == (8, 8, [20, 19])
    use(fight, "mf_vlad:core")
    assert (loss(fight), loss(fight, unit="P"), hp(fight, "AP")) == (8, 4, [20, 16])


@item("mf_black_witch:t1")
def test_a_kinetic_hit_is_parried_on_a_5_and_the_odds_know_it():
    fight = facing(
        "mf_black_witch:t1", weapons=[gun("8"), gun({"energy": "2"}, name="laser")], others={"C": built(4, 1)}
    )
    assert [loss(fight, "C", dice=effect(face)) for face in (5, 4)] == [0, 8]
    assert loss(fight, weapon="laser", dice=effect(6)) == 2


@item("mf_balor:t0", "mf_balor:t1", "mf_balor:core")
def test_the_swarm_bites_and_mends_and_does_twice_as_much_in_a_frenzy():
    fight = b_first("mf_balor:t0", "mf_balor:t1", "mf_balor:core", distance=1, hp=2, max_hp=21)
    end_turns(fight, 2)
    assert hp(fight, "AB") == [18, 8]
    use(fight, "mf_balor:core")
    end_turns(fight, 1)
    assert (hp(fight, "AB"), fight.sheet("B").statuses) == ([14, 19], ("shredded",))


@item("mf_balor:t1")
def test_losing_structure_stops_regrowth_for_a_turn():
    fight = facing("mf_balor:t1", hp=1, max_hp=20, turns=["A", "B"])
    shoot(fight, dice=GLANCING)
    end_turns(fight, 2)
    assert hp(fight, "B") == [13]
    end_turns(fight, 2)
    assert hp(fight, "B") == [18]


@item("mf_balor:core")
def test_a_frenzy_gives_cover_and_may_keep_structure():
    fight = b_first("mf_balor:core", hp=5, max_hp=20, others={"C": built(4, 1)})
    use(fight, "mf_balor:core")
    fight.refusal("stabilize", "B", also="shredded")
    end_turns(fight, 1)
    assert accuracy(fight) == accuracy(fight, "C") == -1
    shoot(fight, dice=effect(6))
    fight.do("overcharge", "A")
    assert (loss(fight), fight.sheet("B").hp, fight.sheet("B").structure) == (0, 1, 4)


@item("mf_goblin:t1")
def test_a_tech_hit_is_answered_with_any_quick_tech_option():
    fight = facing(
        "mf_goblin:t1", forcing({"kind": "damage", "amount": "3"}, cost="quick_tech"), orders="ask"
    )
    assert shoot(fight)["prompt"] is None
    shoot(fight, weapon="Invade")
    prompt = fight.do("answer", choice="yes")["prompt"]
    assert [each["label"] for each in prompt["choices"]] == ["Invade", "Lock On", "Scan", "Force"]
    fight.do("answer", choice="use:Force", dice={"check": [1]})
    assert hp(fight, "A") == [17]


@item("mf_gorgon:t0")
def test_a_1_or_2_misses_and_stuns_the_attacker():
    fight = facing("mf_gorgon:t0", evasion=1)
    assert (loss(fight, dice={"attack": [3]}), fight.sheet("A").statuses) == (8, ())
    assert (loss(fight, dice={"attack": [2]}), fight.sheet("A").statuses) == (0, ("stunned",))


def test_an_attack_that_rolls_no_die_has_not_rolled_a_1_or_2():
    sure = {"name": "Sure", "do": [{"kind": "grant", "trait": "always_hits"}]}
    fight = facing("mf_gorgon:t0", others={"A": built(0, 0, sure, weapons=[gun("8")])})
    assert loss(fight) == 8


@item("mf_gorgon:core")
def test_an_attacker_saves_first_and_is_stunned_only_once():
    fight = b_first("mf_gorgon:core", hp=40)
    use(fight, "mf_gorgon:core")
    end_turns(fight, 1)
    assert loss(fight, dice={"check": [15]}) == 8
    end_turns(fight, 2)
    assert (loss(fight, dice={"check": [2]}), fight.sheet("A").statuses) == (0, ("stunned",))
    end_turns(fight, 4)
    assert loss(fight, dice={"check": [2]}) == 8


def doomed(*items, **fields):
    others = {"C": built(6, hp=60), "D": built(8)}
    return facing(*items, hp=1, structure=1, others=others, turns=["A", "B", "C", "D"], **fields)


BLAST = {"damage": [2] * 8, "check": [1]}


@item("mf_manticore:t1")
def test_a_wreck_explodes_after_what_would_have_been_its_turn():
    fight = doomed("mf_manticore:t1")
    shoot(fight)
    end_turns(fight, 2)
    assert hp(fight, "C") == [60]
    fight.do("end_turn", dice=BLAST)
    assert (hp(fight, "CD"), fight.sheet("B").melted_down) == ([52, 20], True)


@item("mf_manticore:t2")
def test_an_unstable_mech_explodes_at_once_and_only_once():
    for state, left in (("Unstable", 44), ("Stable", 60)):
        fight = doomed("mf_manticore:t1", "mf_manticore:t2", chosen={"mf_manticore:t2": [state]})
        shoot(fight, dice=BLAST)
        assert (hp(fight, "C"), fight.sheet("B").melted_down) == ([left], left < 60)


@item("mf_manticore:core")
def test_heat_is_passed_on_once_a_round():
    fight = b_first("mf_manticore:core", distance=3)
    fight.do("overcharge", "B")
    end_turns(fight, 1)
    shoot(fight, weapon="Invade")
    assert hp(fight, "A") == [18]


@item("mf_manticore:core")
def test_the_fifth_jolt_of_heat_or_energy_discharges():
    weapons = [gun({"energy": "1", "heat": "2"}), gun({"energy": "1"}, name="laser"), gun("1", name="slug")]
    fight = facing(
        "mf_manticore:core", weapons=weapons, orders="never", others={"C": built(6, hp=40, armor=2)}
    )
    use(fight, "mf_manticore:core")
    for weapon in ("gun", "laser", "slug", "gun", "laser"):
        shoot(fight, weapon=weapon)
    assert (hp(fight, "C"), fight.sheet("B").heat) == ([40], 2)
    shoot(fight, weapon="laser", dice={"damage": [2] * 6, "check": [1]})
    assert (hp(fight, "AC"), fight.state.lasting) == ([20, 28], {})


@item("mf_minotaur:t0")
def test_climbing_out_is_free_and_ejecting_does_no_harm():
    fight = b_first("mf_minotaur:t0")
    fight.do("lock_on", "B", target="A")
    fight.do("dismount", "B", at=[5, 0])
    ejecting = b_first("mf_minotaur:t0")
    ejecting.do("eject", "B", at=[6, 0])
    assert fight.sheet("B").statuses == ejecting.sheet("B").statuses == ("unmanned",)


@item("mf_minotaur:t1")
def test_the_pilot_outlives_a_meltdown():
    fight = b_first("mf_minotaur:t1", meltdown=1, others={"C": built(9)})
    end_turns(fight, 1)
    (pilot,) = (each.sheet for each in fight.state.units.values() if each.sheet.kind == "pilot")
    assert (fight.sheet("B").melted_down, pilot.hp) == (True, pilot.max_hp)


@item("mf_genghis:t1")
def test_losing_structure_clears_heat():
    fight = facing("mf_genghis:t1", hp=10, heat=5)
    shoot(fight)
    assert fight.sheet("B").heat == 5
    shoot(fight, dice=GLANCING)
    assert fight.sheet("B").heat == 0


@item("mf_saladin:t2")
def test_one_attack_a_round_within_sensors_is_harder():
    fight = facing("mf_saladin:t2", sensors=2, others={"C": built(4, 2), "D": built(4, 3)}, turns=["A", "B"])
    assert shoot(fight, target="D", weapon="Invade").attack["modifier"] == 0
    assert shoot(fight, target="C").attack["modifier"] == -1
    fight.do("overcharge", "A")
    assert shoot(fight).attack["modifier"] == 0


@item("mf_saladin:core")
def test_a_shielded_ally_resists_a_hit_and_a_miss_is_turned_from_where_it_stands():
    fight = facing(
        "mf_saladin:core", orders="ask", others={"C": built(4, 2), "P": built(13, 2), "Q": built(15, 2)}
    )
    use(fight, "mf_saladin:core", target="C")
    assert shoot(fight)["prompt"] is None
    shoot(fight, target="C")
    fight.do("answer", choice="yes", dice=HIT)
    assert hp(fight, "C") == [16]
    shoot(fight, target="C")
    prompt = fight.do("answer", choice="yes", dice=MISS)["prompt"]
    assert [each["id"] for each in prompt["choices"]] == ["A", "P", "B", "no"]
    fight.do("answer", choice="P", dice=HIT)
    assert hp(fight, "CP") == [16, 12]


@item("cb_briareos_frame")
def test_the_last_structure_resists_and_the_mech_fights_on_without_it():
    assert loss(facing("cb_briareos_frame", structure=2)) == 8
    fight = facing("cb_briareos_frame", hp=6, structure=1, max_structure=4)
    assert loss(fight) == 4
    for _ in range(2):
        shoot(fight, dice=GLANCING)
    sheet = fight.sheet("B")
    assert (sheet.hp, sheet.structure, sheet.destroyed) == (0, 0, False)
    assert "cannot regain HP" in fight.refusal("stabilize", "B", first="repair")
    shoot(fight, dice={"check": [6, 6, 6, 1]})
    assert fight.sheet("B").destroyed


@item("cb_stasis_shielding")
def test_losing_stress_gives_resistance_to_damage_but_not_heat():
    fight = b_first("cb_stasis_shielding", heat=6)
    fight.do("overcharge", "B", dice=GLANCING)
    end_turns(fight, 1)
    shoot(fight, weapon="Invade")
    assert (loss(fight), fight.sheet("B").heat) == (4, 3)
    end_turns(fight, 2)
    assert loss(fight) == 8


@item("ms_custom_paint_job")
def test_a_6_saves_structure_once():
    fight, states = facing("ms_custom_paint_job", hp=8), []
    for face in (5, 6, 6):
        shoot(fight, dice=effect(face))
        states.append((fight.sheet("B").hp, fight.sheet("B").structure))
    assert states == [(8, 3), (1, 3), (1, 2)]


@item("ms_custom_paint_job")
def test_each_structure_of_one_blow_has_its_roll_and_the_paint_cannot_be_lost():
    fight = facing("ms_custom_paint_job", hp=3)
    assert shoot(fight, dice={"effect": [1, 6], "check": [3, 6]})["prompt"] is None
    assert (fight.sheet("B").hp, fight.sheet("B").structure, fight.sheet("B").features[0].destroyed) == (
        1,
        3,
        False,
    )


@item("ms___scorpion_v70.1")
def test_tech_that_fails_stings_its_user():
    fight = fight_of(
        "free",
        A=built(0, 0, forcing(cost="quick_tech"), weapons=WEAPONS),
        B=built(4, 0, "ms___scorpion_v70.1"),
        C=built(4, 1),
    )
    assert shoot(fight, dice=MISS)["prompt"] is None
    fight.do(
        "answer", choice=shoot(fight, target="C", weapon="Invade", dice=MISS)["prompt"]["choices"][0]["id"]
    )
    assert (fight.sheet("A").heat, fight.sheet("A").statuses) == (2, ("impaired",))
    force(fight, 15)
    fight.do("answer", choice="option:Jammed")
    assert "jammed" in fight.sheet("A").statuses


def guarded(key):
    shooters = {name: built(0, r, weapons=WEAPONS) for r, name in enumerate("APQ")}
    return fight_of(B=built(4, 0, key, weapons=[gun("7")]), **shooters, C=built(4, 1, hp=60))


def three_attacks(fight):
    for unit in "APQ":
        end_turns(fight, 1)
        shoot(fight, unit, "C")
    return hp(fight, "APQ")


@item("ms_monitor_module")
def test_each_charge_is_a_skirmish_for_half_damage():
    fight = guarded("ms_monitor_module")
    use(fight, "ms_monitor_module", target="C", dice={"effect": [2]})
    assert three_attacks(fight) == [16, 16, 20]


@item("ms_scylla_class_nhp")
def test_two_attacks_on_nearby_allies_are_answered_for_half_damage():
    fight = guarded("ms_scylla_class_nhp")
    use(fight, "ms_scylla_class_nhp")
    assert (three_attacks(fight), fight.sheet("B").heat) == ([16, 16, 20], 2)


@item("ms_explosive_vents")
def test_clearing_heat_scorches_those_adjacent_once_a_round():
    fight = b_first("ms_explosive_vents", distance=1, heat=6, others={"C": built(3)})
    fight.do("overcharge", "B", dice=GLANCING)
    fight.do("stabilize", "B")
    assert (fight.sheet("A").heat, fight.sheet("A").burn, hp(fight, "BC")) == (2, 2, [20, 20])
    cooling = b_first("ms_explosive_vents", distance=1, heat=1)
    cooling.do("stabilize", "B")
    assert cooling.sheet("A").burn == 2


@item("ms_stasis_bolt")
def test_a_charge_contests_one_shot_and_the_attacker_wins_a_tie():
    fight = facing("ms_stasis_bolt", grit=2, hp=40)
    for face, expected in ((14, 0), (13, 8)):
        use(fight, "ms_stasis_bolt")
        assert loss(fight, dice={"attack": [15, face]}) == expected
    assert loss(fight, dice={"attack": [15, 20]}) == 8


@item("ms_flash_anchor")
def test_a_push_or_a_fall_is_prevented_for_2_heat():
    for weapon in ("Ram", "gun"):
        fight = facing(
            "ms_flash_anchor", weapons=[gun("1", knockback=2)], others={"C": built(1)}, turns=["A", "C", "B"]
        )
        shoot(fight, target="C", weapon=weapon)
        assert (fight.unit("C").at.q, fight.sheet("C").statuses, fight.sheet("B").heat) == (1, (), 2)
        end_turns(fight, 1)
        assert fight.state.lasting == {}


@item("ms_noah_class_nhp")
def test_a_shot_may_be_thrown_off_all_who_are_adjacent_and_a_miss_hurts_the_shooter():
    fight = facing(
        "ms_noah_class_nhp",
        weapons=[gun("8"), area("blast", 1, 10, "5", name="pod")],
        others={"C": built(4, 1)},
    )
    use(fight, "ms_noah_class_nhp")
    assert (loss(fight, dice=effect(4)), hp(fight, "A"), fight.sheet("B").heat) == (0, [16], 2)
    assert (loss(fight, dice=effect(3)), hp(fight, "A"), fight.sheet("B").heat) == (8, [16], 3)
    shoot(fight, weapon="pod", dice=effect(6, 1))
    assert (hp(fight, "BC"), fight.sheet("B").statuses, fight.sheet("B").heat) == ([12, 20], ("slowed",), 5)


@item("ms_reactor_stabilizer")
def test_a_bad_overheating_check_is_rolled_again_and_the_second_stands():
    for faces, expected in (([2, 6], "impaired"), ([2, 3, 6], "exposed"), ([5, 1], "impaired")):
        fight = b_first("ms_reactor_stabilizer", heat=6)
        fight.do("overcharge", "B", dice={"check": faces})
        assert fight.sheet("B").statuses == (expected,)


@item("ms_external_batteries")
def test_the_batteries_blow_up_through_any_protection_and_their_range_goes():
    laser = gun({"energy": "1"}, range=8, threat=3)
    fight = fight_of(
        "free",
        A=built(0, weapons=WEAPONS),
        B=built(
            4,
            0,
            "ms_external_batteries",
            hp=6,
            max_hp=20,
            armor=2,
            resistances=["explosive"],
            weapons=[laser],
        ),
    )
    shoot(fight, dice={"damage": [5]} | GLANCING)
    assert (hp(fight, "B"), fight.sheet("B").features[0].destroyed) == ([15], True)
    assert "Range 3" in fight.refusal("attack", "B", weapon="gun", target="A")
    mode = next(attack_modes(fight.unit("B")))
    assert (
        Declaration(unit="B", weapon="gun").with_reach(Scene(fight.ruleset, fight.state), mode).profile.threat
        == 3
    )
