"""Items that change checks, cover, and what damage gets through."""

from tests.combat.rulesets.lancer.fights import MISS, area, end_turns, gun, no_shot, shoot
from tests.combat.rulesets.lancer.items.attacked import (
    GLANCING,
    WEAPONS,
    accuracy,
    b_first,
    facing,
    force,
    forcing,
    loss,
    passes,
    use,
)
from tests.support.lancer_items import built, fight_of, item

PRONE = {"kind": "condition", "condition": "prone"}
NINE = {"kind": "damage", "amount": "9"}
SKILLS = {
    "mf_blackbeard:t2": ("engineering", -1),
    "mf_drake:t2": ("agility", -1),
    "mf_barbarossa:t3": ("agility", -1),
    "mf_dusk_wing:t2": ("hull", -1),
    "mf_goblin:t2": ("hull", -1),
    "mf_mourning_cloak:t1": ("agility", 1),
    "mf_sherman:t0": ("engineering", 1),
    "cb_gyges_frame": ("hull", 1),
    "cb_the_lesson_of_disbelief": ("systems", 1),
    "cb_armory_sculpted_chassis": ("engineering", 1),
}
GUARDS = ("mf_drake:t3", "mf_tortuga:t1", "mf_gorgon:t2", "mf_barbarossa:t2", "mf_saladin:t1")
FIRM = ("mf_drake:t0", "mf_barbarossa:t0", "cb_fomorian_frame")
BOND = {"t_bonded:1": ["C"], "t_bonded:2": ["C"], "t_bonded:3": ["C"]}


@item(*SKILLS)
def test_a_skill_is_helped_or_hindered_in_checks_and_saves():
    for key, (skill, change) in SKILLS.items():
        fight, face = facing(key), 8 if change > 0 else 11
        assert passes(fight, skill, face) == passes(fight, skill, face, against=11) == (change > 0)
        assert passes(fight, "hull" if skill != "hull" else "agility", face) == (change < 0)


@item("t_bonded:1")
def test_partners_help_each_other_when_adjacent_and_twice_if_both_have_the_talent():
    def dice(fight, unit):
        report = fight.do("check", unit, skill="hull", dice={"check": [5], "accuracy": [1, 2]})
        return report["checks"][0]["total"] - 5

    fight = facing("t_bonded:1", chosen=BOND, others={"C": built(5), "D": built(3)})
    assert [dice(fight, each) for each in "BCD"] == [1, 1, 0]
    assert dice(facing("t_bonded:1", chosen=BOND, others={"C": built(6), "D": built(3)}), "B") == 0
    partner = built(5, 0, "t_bonded:1", chosen={"t_bonded:1": ["B"]})
    assert dice(facing("t_bonded:1", chosen=BOND, others={"C": partner}), "C") == 2


@item("t_bonded:2")
def test_a_partner_takes_the_damage_instead_through_its_own_armor():
    others = {"C": built(4, 1), "D": built(3, 1)}
    fight = b_first("t_bonded:1", "t_bonded:2", chosen={"t_bonded:1": ["C"]}, armor=2, others=others)
    end_turns(fight, 1)
    assert loss(fight, "D") == 8
    fight.do("overcharge", "A")
    assert (loss(fight, "C"), fight.sheet("B").hp) == (0, 14)


@item("t_bonded:3")
def test_an_attack_on_a_partner_draws_overwatch_first():
    fight = fight_of(
        "free",
        A=built(0, weapons=WEAPONS),
        B=built(4, 0, "t_bonded:3", chosen=BOND, weapons=[gun("3")]),
        C=built(4, 2),
    )
    assert (loss(fight), fight.sheet("A").hp) == (8, 20)
    assert [each["target"] for each in shoot(fight, target="C")["attacks"]] == ["A", "C"]


@item("t_combined_arms:1")
def test_being_engaged_covers_me_and_adjacent_allies():
    allies = {"C": built(4, 1), "D": built(4, 3)}
    assert accuracy(facing("t_combined_arms:1", others=allies)) == 0
    fight = facing("t_combined_arms:1", others=allies | {"P": built(5, -1)})
    assert [accuracy(fight, each) for each in "BCD"] == [-1, -1, 0]


@item("t_combined_arms:2")
def test_shooting_while_engaged_is_no_harder():
    fight = fight_of(A=built(0, 0, "t_combined_arms:2", weapons=WEAPONS), B=built(1))
    assert accuracy(fight) == 0


@item("t_combined_arms:3")
def test_a_melee_hit_helps_my_next_shot_at_that_target_and_a_shot_my_next_blow():
    fight = fight_of(
        "free",
        A=built(0, 0, "t_combined_arms:3", weapons=WEAPONS),
        P=built(-3, weapons=WEAPONS),
        B=built(1, hp=90),
    )
    shoot(fight, weapon="blade")
    shoot(fight, weapon="blade")
    assert (accuracy(fight), accuracy(fight, weapon="blade"), accuracy(fight, unit="P")) == (0, 0, 0)
    shoot(fight)
    assert (accuracy(fight), accuracy(fight, weapon="blade")) == (-1, 1)


@item("t_skirmisher:1")
def test_cover_comes_each_turn_and_goes_with_an_attack_or_a_forced_save():
    for deed, expected in (
        (None, -1),
        (lambda fight: shoot(fight, "B", "A"), 0),
        (lambda fight: force(fight, 15, "B", "A"), 0),
    ):
        fight = fight_of(
            B=built(4, 0, "t_skirmisher:1", forcing(PRONE), weapons=WEAPONS), A=built(0, weapons=WEAPONS)
        )
        if deed:
            deed(fight)
        end_turns(fight, 1)
        assert accuracy(fight) == expected


@item("t_skirmisher:2")
def test_a_step_comes_before_or_after_a_skirmish_but_not_both():
    for is_before in (True, False):
        fight = fight_of(
            A=built(0, 0, "t_skirmisher:2", weapons=WEAPONS), B=built(1, weapons=WEAPONS, reactions="always")
        )
        if not is_before:
            shoot(fight)
        assert not use(fight, "t_skirmisher:2", "A", path=[[-1, 0], [-2, 0]])["attacks"]
        if is_before:
            shoot(fight)
        assert fight.unit("A").at.q == -2
        fight.refusal("use", "A", ability="t_skirmisher:2", path=[[-3, 0]])


@item("t_skirmisher:3")
def test_the_first_reaction_attack_of_each_round_misses():
    watcher = {"weapons": [gun("3")], "reactions": "always"}
    fight = fight_of(A=built(0, 0, "t_skirmisher:3"), B=built(1, **watcher), C=built(0, 1, **watcher))
    for _ in range(2):
        report = fight.do(
            "move", "A", path=[[1, -1] if fight.unit("A").at.q == 0 else [0, 0]], dice={"attack": [20, 20]}
        )
        assert report["attacks"][0]["hit"] is False
        assert all(each["hit"] for each in report["attacks"][1:])
        end_turns(fight, 3)
    assert fight.sheet("A").hp == 17


@item(*GUARDS)
def test_an_adjacent_ally_behind_it_has_hard_cover():
    for key in GUARDS:
        fight = facing(key, others={"C": built(5), "D": built(3), "E": built(7)})
        assert [accuracy(fight, each) for each in "BCDE"] == [0, -2, 0, 0]


@item("mf_metalmark:t1")
def test_soft_cover_counts_double():
    assert accuracy(facing("mf_metalmark:t1")) == 0
    assert (
        accuracy(facing("mf_metalmark:t1", {"name": "Haze", "do": [{"kind": "grant", "trait": "cover"}]}))
        == -2
    )


@item(*FIRM)
def test_only_the_smaller_cannot_move_it_or_knock_it_down():
    shove = forcing(PRONE, {"kind": "push", "distance": 2})
    for key in FIRM:
        for size, expected in ((0.5, (5, ())), (2, (7, ("prone",)))):
            fight = fight_of(A=built(0, 0, shove, size=size), B=built(5, 0, key))
            force(fight, 1)
            assert (fight.unit("B").at.q, fight.sheet("B").statuses) == expected


@item("mf_drake:t1")
def test_patterns_are_resisted_with_their_heat():
    fight = facing(
        "mf_drake:t1", weapons=[gun("8"), area("blast", 1, 10, {"energy": "6", "heat": "4"}, name="pod")]
    )
    assert (loss(fight), loss(fight, weapon="pod"), fight.sheet("B").heat) == (8, 3, 2)


@item("mf_lancaster:t0", "mf_genghis:t0", "mf_manticore:t0", "mf_barbarossa:t1")
def test_some_types_are_resisted_or_ignored():
    kinds = ("kinetic", "energy", "explosive", "burn")
    for key, expected in {
        "mf_lancaster:t0": [4, 4, 4, 0],
        "mf_genghis:t0": [4, 4, 4, 0],
        "mf_manticore:t0": [4, 2, 4, 2],
        "mf_barbarossa:t1": [4, 4, 2, 4],
    }.items():
        fight = facing(key, weapons=[gun({kind: "4"}, name=kind) for kind in kinds])
        assert [loss(fight, weapon=kind) for kind in kinds] == expected
        assert fight.sheet("B").burn == expected[-1]


@item("mf_hydra:t1")
def test_adjacent_drones_resist_damage():
    others = {"C": built(4, 1, kind="drone"), "D": built(4, 3, kind="drone"), "E": built(5, -1)}
    fight = facing("mf_hydra:t1", others=others)
    assert [loss(fight, each) for each in "BCDE"] == [8, 4, 8, 8]


@item("mf_napoleon:t0")
def test_a_passed_save_leaves_1_damage():
    fight = fight_of("free", A=built(0, 0, forcing(NINE, half=True)), B=built(4, 0, "mf_napoleon:t0"))
    force(fight, 15)
    force(fight, 2)
    assert fight.sheet("B").hp == 10


@item("mf_saladin:t0", "cb_superior_by_design")
def test_a_condition_does_not_take_hold():
    shred = gun("1", on_hit={"conditions": ["shredded", "impaired"]})
    for key, left in (("mf_saladin:t0", "impaired"), ("cb_superior_by_design", "shredded")):
        shoot(fight := facing(key, weapons=[shred]))
        assert fight.sheet("B").statuses == (left,)


@item("ms_stable_structure")
def test_saves_against_prone_and_knockback_are_helped():
    for effect, expected in ((PRONE, True), ({"kind": "push"}, True), (NINE, False)):
        fight = fight_of(A=built(0, 0, forcing(effect)), B=built(4, 0, "ms_stable_structure"))
        assert force(fight, 8)["checks"][0]["passed"] == expected


@item("cb_the_lesson_of_the_open_door")
def test_the_first_failed_save_against_me_each_round_gives_heat():
    abilities = [forcing(PRONE)]
    fight = fight_of(
        P=built(-2, 0, *abilities), A=built(0, 0, "cb_the_lesson_of_the_open_door", *abilities), B=built(4)
    )
    force(fight, 1, "P")
    end_turns(fight, 1)
    assert fight.sheet("B").heat == 0
    force(fight, 11)
    fight.do("overcharge", "A")
    force(fight, 1)
    assert fight.sheet("B").heat == 2


@item("mf_sherman:t2", "cb_armory_sculpted_chassis")
def test_working_the_reactor_gives_cover_until_my_next_turn():
    for key, verb, heat in (
        ("mf_sherman:t2", "stabilize", 0),
        ("mf_sherman:t2", "overcharge", 6),
        ("cb_armory_sculpted_chassis", "overcharge", 0),
    ):
        fight = b_first(key, heat=heat)
        fight.do(verb, "B", dice=GLANCING)
        end_turns(fight, 1)
        assert accuracy(fight) == -1
        end_turns(fight, 2)
        assert accuracy(fight) == 0


@item("mf_blackbeard:t1")
def test_a_grappler_can_boost():
    fight = fight_of(A=built(0, 0, "mf_blackbeard:t1", size=1), B=built(1, size=0.5))
    shoot(fight, weapon="Grapple")
    fight.do("boost", "A", path=[[-1, 0]])
    assert fight.unit("A").at.q == -1


@item("mf_raleigh:t1")
def test_only_ranged_weapons_work_while_jammed():
    fight = fight_of(A=built(0, 0, "mf_raleigh:t1", weapons=WEAPONS, statuses=["jammed"]), B=built(1))
    assert "Jammed" in no_shot(fight, weapon="blade")
    assert "Jammed" in no_shot(fight, weapon="Invade")
    assert loss(fight) == 8


@item("mf_standard_pattern_i_everest:core")
def test_accuracy_on_every_roll_and_one_free_boost_a_turn():
    key = "mf_standard_pattern_i_everest:core"
    fight = fight_of(A=built(0, 0, key, weapons=WEAPONS), B=built(6))
    use(fight, key, "A")
    assert (accuracy(fight), passes(fight, "hull", 8, "A")) == (1, True)
    boost = next(each for each in fight.state.lasting.values()).abilities[1].key
    use(fight, boost, "A", path=[[1, 0]])
    assert (fight.unit("A").at.q, fight.sheet("A").turn.boosted, fight.sheet("A").turn.spent) == (1, 3, 0)
    fight.refusal("use", "A", ability=boost)


@item("ms_type_3_projected_shield")
def test_attacks_between_the_two_are_harder_until_my_next_turn():
    fight = fight_of(
        B=built(4, 0, "ms_type_3_projected_shield", weapons=WEAPONS),
        A=built(0, weapons=WEAPONS),
        P=built(0, 2),
        C=built(4, 2),
    )
    use(fight, "ms_type_3_projected_shield", target="A")
    assert (accuracy(fight, "A", "B"), accuracy(fight, "P", "B"), fight.sheet("B").heat) == (-2, 0, 1)
    end_turns(fight, 1)
    assert (accuracy(fight), accuracy(fight, "C"), accuracy(fight, weapon="Invade")) == (-2, 0, 0)
    end_turns(fight, 3)
    assert accuracy(fight, "A", "B") == 0


@item("ms_argonaut_shield")
def test_an_adjacent_ally_resists_and_i_take_half_until_we_part():
    fight = facing("ms_argonaut_shield", armor=1, others={"C": built(4, 1, armor=2)})
    use(fight, "ms_argonaut_shield", target="C")
    assert (loss(fight, "C"), fight.sheet("B").hp) == (3, 17)
    fight.do("move", "C", path=[[4, 2], [4, 1]])
    assert (loss(fight, "C"), fight.sheet("B").hp) == (6, 17)


def test_one_of_two_shields_stays_when_the_other_walks_away():
    key = "ms_argonaut_shield"
    fight = facing(key, others={"C": built(4, 1), "D": built(4, 2, key)})
    for unit in "BD":
        fight.do("use", unit, ability=key, target="C")
    fight.do("move", "D", path=[[4, 3]])
    assert (loss(fight, "C"), fight.sheet("B").hp, fight.sheet("D").hp) == (4, 16, 20)


@item("ms_mule_harness")
def test_a_rider_has_cover():
    fight = facing("ms_mule_harness", others={"C": built(4, 1, size=0.5)})
    use(fight, "ms_mule_harness", target="C")
    assert accuracy(fight, "C") == -1


@item("ms_aceso_stabilizer")
def test_overshield_keeps_off_impaired_while_it_lasts():
    fight = facing("ms_aceso_stabilizer", grit=2, others={"C": built(4, 2, statuses=["jammed"])})
    use(fight, "ms_aceso_stabilizer", target="C")
    shoot(fight, target="C", weapon="Invade")
    assert (fight.sheet("C").overshield, fight.sheet("C").statuses) == (6, ("slowed",))
    assert loss(fight, "C") == 2
    shoot(fight, target="C", weapon="Invade")
    assert "impaired" in fight.sheet("C").statuses


@item("ms_armor_lock_plating")
def test_bracing_breaks_a_grapple_and_locks_the_mech_in_place():
    fight = facing("ms_armor_lock_plating", distance=1, reactions="always")
    shoot(fight, weapon="Grapple")
    assert loss(fight, weapon="blade") == 4
    assert (fight.sheet("A").grappling, fight.sheet("B").heat, accuracy(fight, weapon="blade")) == (
        None,
        2,
        -2,
    )
    for weapon in ("Ram", "Grapple"):
        assert shoot(fight, weapon=weapon).attack["hit"]
    assert (fight.unit("B").at.q, fight.sheet("B").statuses, fight.sheet("A").grappling) == (
        1,
        ("braced",),
        None,
    )
    assert (
        passes(fight, "hull", 1, against=12),
        passes(fight, "hull", 1),
        passes(fight, "systems", 1, against=12),
    ) == (True, False, False)


def switch_off(fight):
    (lasting,) = fight.state.lasting.values()
    use(fight, lasting.abilities[-1].key)
    assert (fight.state.lasting, fight.sheet("B").statuses) == ({}, ())


@item("ms_hyperdense_armor")
def test_damage_is_halved_both_ways_beyond_3():
    fight = fight_of(
        "free",
        A=built(0, weapons=WEAPONS),
        P=built(1, weapons=WEAPONS),
        B=built(4, 0, "ms_hyperdense_armor", forcing(NINE), weapons=WEAPONS),
    )
    use(fight, "ms_hyperdense_armor")
    assert (loss(fight), loss(fight, unit="P"), loss(fight, "A", "B"), loss(fight, "P", "B")) == (4, 8, 4, 8)
    force(fight, 1, "B", "A")
    assert (fight.sheet("A").hp, fight.sheet("B").statuses) == (11, ("slowed",))
    switch_off(fight)


@item("ms_retractable_profile")
def test_it_is_harder_to_shoot_or_find_and_cannot_attack():
    fight = facing("ms_retractable_profile", distance=1)
    use(fight, "ms_retractable_profile")
    assert (accuracy(fight, weapon="Invade"), accuracy(fight, weapon="blade")) == (-1, 0)
    assert "cannot attack" in no_shot(fight, "B", "A", "Ram")
    switch_off(fight)
    hiding = facing("ms_retractable_profile", statuses=["hidden"])
    use(hiding, "ms_retractable_profile")
    hiding.do("search", "A", target="B", dice={"check": [11, 10], "accuracy": [3]})
    assert "hidden" in hiding.sheet("B").statuses


@item("ms_black_ice_module")
def test_tech_attacks_get_harder_and_then_start_again():
    fight = facing("ms_black_ice_module", others={"C": built(4, 1), "D": built(4, 2)})
    assert (accuracy(fight), accuracy(fight, "D", weapon="Invade")) == (0, 0)
    assert [shoot(fight, target=each, weapon="Invade", dice=MISS).attack["modifier"] for each in "BCBB"] == [
        -1,
        -2,
        -3,
        -1,
    ]


@item("ms_deep_well_heat_sink")
def test_a_turn_begun_in_the_danger_zone_halves_my_own_heat():
    for heat, expected in ((5, 7), (4, 8)):
        fight = fight_of(
            A=built(0, 0, "ms_deep_well_heat_sink", heat=heat, heat_cap=10, weapons=[gun(heat=4)]), B=built(4)
        )
        shoot(fight)
        assert fight.sheet("A").heat == expected


@item("mf_napoleon:core")
def test_damage_is_1_tech_fails_and_little_can_be_done():
    fight = fight_of(
        "free",
        A=built(0, weapons=WEAPONS),
        B=built(1, 0, "mf_napoleon:core", "ms_retractable_profile", "ms_stasis_bolt", weapons=WEAPONS),
    )
    shoot(fight, weapon="Invade")
    use(fight, "ms_retractable_profile")
    use(fight, "mf_napoleon:core")
    assert (fight.sheet("B").statuses, loss(fight, weapon="blade")) == ((), 1)
    assert "immune" in no_shot(fight, weapon="Invade")
    assert "immune" in fight.refusal("lock_on", "A", target="B")
    no_shot(fight, "B", "A")
    fight.refusal("overcharge", "B")
    fight.refusal("use", "B", ability="ms_retractable_profile")
    use(fight, "ms_stasis_bolt")
    assert shoot(fight, "B", "A", "Ram").attack["hit"]
