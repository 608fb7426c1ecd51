"""Weapons with rules about when they fire, in which profile, and at how many."""

from combat.engine.commands import AUTOPILOT
from combat.tactics.autopilot import decide
from tests.combat.rulesets.lancer.fights import (
    HIT,
    MISS,
    end_turns,
    no_shot,
    odds,
    offered,
    shoot,
    targets,
)
from tests.combat.rulesets.lancer.items.armed import armed, foe, range_with
from tests.combat.rulesets.lancer.items.attacking import use
from tests.support.fights import PLAYER
from tests.support.lancer_items import built, fight_of, item

RIFLE = "mw_assault_rifle"


def attacks_offered(fight):
    return [each.label for each in offered(fight).values() if each.group == "attack"]


@item("mw_assault_cannon")
def test_a_cannon_is_reliable_and_slow_while_it_spins():
    weapon = "mw_assault_cannon"
    fight = range_with(weapon)
    spun = fight.sheet("A").weapons[0].profiles[0].name
    assert "can only be fired as" in no_shot(fight, weapon=weapon, profile=spun)
    use(fight, weapon)
    shoot(fight, weapon=weapon, dice=MISS)
    assert [spun in each for each in attacks_offered(fight)] == [True]
    end_turns(fight, 2)
    assert (fight.sheet("B").hp, fight.sheet("A").statuses) == (37, ("slowed",))
    use(fight, weapon, option=fight.sheet("A").weapons[0].names["protocol.0"])
    shoot(fight, weapon=weapon, dice=MISS)
    assert (fight.sheet("B").hp, fight.sheet("A").statuses) == (37, ())


@item("mw_leviathan_heavy_assault_cannon")
def test_a_superheavy_cannon_skirmishes_until_it_spins():
    weapon = "mw_leviathan_heavy_assault_cannon"
    fight = range_with(weapon)
    shoot(fight, weapon=weapon, dice={"damage": [3]})
    use(fight, weapon)
    end_turns(fight, 2)
    shoot(fight, weapon=weapon, dice={"damage": [3] * 4})
    assert (fight.sheet("B").hp, fight.sheet("A").turn.spent) == (40 - 3 - 16, 2)


@item("mw_sharanga_missiles")
def test_missiles_take_a_second_target_and_no_third():
    weapon = "mw_sharanga_missiles"
    fight = fight_of(A=built(0, weapons=[weapon, RIFLE]), B=foe(5), C=foe(-5), D=foe(0, 5), E=foe(20))
    assert "at most 2" in no_shot(fight, weapon=weapon, targets=["C", "D"])
    assert "beyond Range" in no_shot(fight, weapon=weapon, targets=["E"])
    assert "at most 1" in no_shot(fight, weapon=RIFLE, targets=["C"])
    shoot(fight, weapon=weapon, also={"C": True, "D": False}, bonus_damage=4)
    assert [fight.sheet(each).hp for each in "BCD"] == [35, 35, 40]


@item("mw_pinaka_missiles")
def test_a_second_blast_may_not_overlap_the_first():
    weapon = "mw_pinaka_missiles"
    fight = fight_of(A=armed(weapon), B=foe(5), C=foe(7), D=foe(-5), E=foe(-6))
    assert "overlap" in no_shot(fight, weapon=weapon, targets=["C"])
    assert targets(shoot(fight, weapon=weapon, targets=["D"])) == ["B", "D", "E"]
    assert fight.sheet("A").heat == 2


@item("mw_impact_lance")
def test_a_lance_attacks_all_in_between_for_heat():
    fight = fight_of(A=armed("mw_impact_lance"), B=foe(3), C=foe(1), P=built(2), D=foe(4))
    assert sorted(targets(shoot(fight, weapon="mw_impact_lance"))) == ["B", "C", "P"]
    assert fight.sheet("A").heat == 2
    end_turns(fight, 5)
    assert targets(shoot(fight, target="C", weapon="mw_impact_lance")) == ["C"]
    assert fight.sheet("A").heat == 2


@item("mw_annihilator")
def test_a_hit_spreads_once_with_no_bonus_damage_or_heat():
    for dice, left in ((HIT, [33, 36, 40]), (MISS, [40, 40, 40])):
        fight = fight_of(A=armed("mw_annihilator"), B=foe(5), C=foe(6), D=foe(7))
        shoot(fight, weapon="mw_annihilator", bonus_damage=3, dice=dice | {"damage": [2, 2]})
        assert ([fight.sheet(each).hp for each in "BCD"], fight.sheet("A").heat) == (left, 2)


@item("mw_arc_projector")
def test_an_arc_jumps_from_hit_to_hit_and_never_back():
    for faces, struck in (([15, 15, 15], "BCD"), ([15, 1, 15], "BC")):
        fight = fight_of(A=armed("mw_arc_projector"), B=foe(5), C=foe(8), D=foe(11), P=built(4))
        report = shoot(fight, weapon="mw_arc_projector", dice={"attack": faces})
        assert (targets(report), report["prompt"], fight.sheet("A").heat) == (list(struck), None, len(struck))


def test_an_arc_asks_where_to_jump_and_offers_nobody_unseen():
    fight = fight_of(A=armed("mw_arc_projector", orders="ask"), B=foe(5), C=foe(8), D=foe(6, hidden=True))
    shoot(fight, weapon="mw_arc_projector")
    assert [each.id for each in fight.view(PLAYER).prompt.choices] == ["C", "no"]
    assert decide(fight.scene)["choice"] == "C"
    fight.do_as(AUTOPILOT, "answer", choice="no")
    assert (fight.sheet("C").hp, fight.sheet("A").heat) == (40, 1)


@item("mw_autopod")
def test_a_pod_hits_whatever_another_spends_lock_on_against():
    for statuses, dice, left in ((["lock_on"], MISS, 37), ([], MISS, 40)):
        fight = fight_of(
            P=built(1, weapons=["mw_pistol"]), A=armed("mw_autopod"), B=foe(5, statuses=statuses)
        )
        shoot(fight, "P", weapon="mw_pistol", dice=dice | {"accuracy": [1]})
        assert fight.sheet("B").hp == left + (-1)
    fight.do("end_turn")
    assert "no normal attacks" in no_shot(fight, weapon="mw_autopod")


@item("mw_vorpal_gun")
def test_a_gun_answers_damage_to_an_ally_within_its_range():
    for distance, victim, left in ((5, "P", 34), (6, "P", 40), (5, "A", 40)):
        fight = fight_of(B=foe(distance, weapons=[RIFLE]), A=armed("mw_vorpal_gun"), P=built(1))
        shoot(fight, "B", victim, RIFLE, {"damage": [3, 3, 3]})
        assert fight.sheet("B").hp == left
    fight.do("end_turn")
    assert attacks_offered(fight) == []


@item("mw_autogun")
def test_an_autogun_fires_as_the_turn_ends_and_without_talents():
    fight = fight_of(A=armed("mw_autogun", "t_walking_armory:1"), B=foe(15), C=foe(-16))
    assert "no normal attacks" in no_shot(fight, weapon="mw_autogun")
    assert targets(fight.do("end_turn", dice=HIT)) == ["B"]
    assert (fight.sheet("B").hp, fight.unit("B").at) == (37, (15, 0))


def test_what_is_done_as_the_turn_ends_can_be_used_once_as_the_turns_last_act():
    fight = fight_of(A=armed("mw_autogun"), B=foe(15))
    assert targets(use(fight, "mw_autogun", target="B", dice=HIT)) == ["B"]
    assert fight.refusal("use", "A", ability="mw_autogun", target="B")
    assert fight.refusal("move", "A", path=[[1, 0]])
    assert fight.refusal("boost", "A")
    fight.do("end_turn", dice=HIT)
    assert fight.sheet("B").hp == 37


@item("mw_mimic_gun")
def test_a_mimic_gun_cycles_through_three_rolls():
    weapon = "mw_mimic_gun"
    fight = fight_of(A=armed(weapon), B=foe(5), dice={"effect": [9, 4, 20]})
    for lost in (6, None, 11, 6):
        before = fight.sheet("B").hp
        if lost:
            shoot(fight, weapon=weapon)
            assert before - fight.sheet("B").hp == lost
        else:
            assert "beyond Range 4" in no_shot(fight, weapon=weapon)
        end_turns(fight, 2)
    use(fight, weapon, dice={"effect": [1, 2, 3]})
    end_turns(fight, 2)
    assert "beyond Range 2" in no_shot(fight, weapon=weapon)
    assert {"Rifle", "CQB", "Nexus"} < set(fight.sheet("A").weapons[0].type.split("/"))


@item("mw_sherman_integrated")
def test_a_beam_gains_a_charge_on_stabilizing_and_loses_them_on_firing():
    weapon = "mw_sherman_integrated"
    fight = range_with(weapon, 7)
    no_shot(fight, weapon=weapon)
    fight.do("stabilize", "A")
    end_turns(fight, 2)
    shoot(fight, weapon=weapon, dice={"damage": [3, 3, 3]})
    end_turns(fight, 2)
    assert fight.sheet("B").hp == 34
    no_shot(fight, weapon=weapon)


@item("mf_sherman:core")
def test_its_core_power_charges_it_faster_and_melts_objects():
    weapon = "mw_sherman_integrated"
    fight = fight_of(
        ["A", "B"], A=built(0, 0, "mf_sherman:core"), B=foe(12), C=built(3, kind="deployable", hp=90, armor=2)
    )
    use(fight, "mf_sherman:core")
    shoot(fight, weapon=weapon, dice={"damage": [2] * 4})
    assert (fight.sheet("B").hp, fight.sheet("C").hp) == (32, 50)
    end_turns(fight, 2)
    fight.do("stabilize", "A")
    end_turns(fight, 2)
    shoot(fight, weapon=weapon, dice={"damage": [2] * 4})
    assert (fight.sheet("B").hp, fight.sheet("C").hp) == (26, 20)


@item("mw_raleigh_integrated")
def test_a_reload_fires_a_free_shot():
    for loaded, left in ((False, 36), (True, 40)):
        weapons = ["mw_raleigh_integrated", {"id": "mw_anti_materiel_rifle", "loaded": loaded}]
        fight = fight_of(A=built(0, weapons=weapons), B=foe(5))
        fight.do("stabilize", "A", dice=HIT)
        assert fight.sheet("B").hp == left


@item("mf_raleigh:core")
def test_rounds_are_chambered_in_turns_without_a_shot():
    weapon = "mw_raleigh_integrated"
    for turns, lost, statuses in ((1, 6, ()), (2, 16, ("shredded",)), (4, 24, ("shredded",))):
        fight = fight_of(A=built(0, 0, "mf_raleigh:core"), B=foe(5, armor=2))
        use(fight, "mf_raleigh:core")
        end_turns(fight, 2 * turns)
        shoot(fight, weapon=weapon)
        assert (fight.sheet("B").hp, fight.sheet("B").statuses) == (40 - lost, statuses)
    end_turns(fight, 2)
    shoot(fight, weapon=weapon)
    assert fight.sheet("B").hp == 40 - lost


@item("mw_lancaster_integrated")
def test_a_latch_drone_mends_an_ally_for_a_repair():
    weapon = "mw_lancaster_integrated"
    fight = fight_of(A=armed(weapon), P=built(3, hp=2, max_hp=15, evasion=20, repairs=1), B=foe(5))
    no_shot(fight, weapon=weapon)
    shoot(fight, target="P", weapon=weapon, dice={"attack": [8]})
    fight.do("answer", choice="option:Spend its repair")
    assert (fight.sheet("P").hp, fight.sheet("P").repairs, fight.sheet("A").repairs) == (10, 0, 5)
    end_turns(fight, 3)
    shoot(fight, target="P", weapon=weapon)
    assert (fight.sheet("P").hp, fight.sheet("A").repairs) == (15, 4)


@item("mf_lancaster:core")
def test_a_latched_ally_loses_the_conditions_that_it_is_now_immune_to():
    fight = fight_of(A=built(0, 0, "mf_lancaster:core"), P=built(3, 0), B=built(6, 0), turns=["B", "A", "P"])
    shoot(fight, "B", "P", "Invade")
    fight.do("end_turn")
    assert set(fight.sheet("P").statuses) == {"impaired", "slowed"}
    use(fight, "mf_lancaster:core", target="P")
    assert fight.sheet("P").statuses == ()


@item("mf_lancaster:core")
def test_a_latched_ally_is_helped_until_either_is_stunned():
    stun = {"kind": "condition", "condition": "stunned"}
    taser = {"name": "Taser", "use": {"kind": "activated"}, "choose": [{"kind": "units"}], "do": [stun]}
    slow = {"name": "Crouch", "use": {"kind": "activated"}, "do": [stun | {"condition": "slowed"}]}
    for stunned in "AP":
        fight = fight_of(
            A=built(0, 0, "mf_lancaster:core"), P=built(3, 0, slow, weapons=[RIFLE]), B=built(6, 0, taser)
        )
        use(fight, "mf_lancaster:core", target="P")
        no_shot(fight, target="P", weapon="mw_lancaster_integrated")
        fight.do("end_turn")
        assert odds(fight, "P", weapon=RIFLE).modifier("feature") == 1
        fight.do("use", "P", ability="Crouch")
        fight.do("end_turn")
        shoot(fight, "B", "P", "Invade")
        assert fight.sheet("P").statuses == ("slowed",)
        end_turns(fight, 3)
        fight.do("use", "B", ability="Taser", target=stunned)
        assert (fight.sheet("A").heat, fight.state.lasting) == (1, {})
