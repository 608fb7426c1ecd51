"""Rules on which printings differ, or that are easily missed."""

import pytest

from combat.engine.storage.upgrades import upgraded_house_rules
from combat.scenarios.scenario import read_scenario
from tests.combat.rulesets.lancer.fights import GUN, duel, end_turns, gun, in_turns, lancer, mech, shoot
from tests.combat.rulesets.lancer.items.attacked import force, forcing

GRUNT = {"npc": {"templates": ["grunt"]}}


def test_gear_that_is_used_up_cannot_be_given_up():
    spent = {"weapons": [gun(limited=1) | {"used": 1}], "features": [{"name": "Foam", "uses": 1, "used": 1}]}
    fight = duel(gun("10"), **spent)
    assert shoot(fight, dice={"check": [3, 6]})["prompt"] is None
    assert fight.sheet("B").statuses == ("stunned",)


@pytest.mark.parametrize(("rules", "spent"), [({}, 0), ({"free_meltdown_check": False}, 2)])
def test_a_meltdown_check_is_retried_once_a_turn(rules, spent):
    fight = in_turns(house_rules=rules, A=mech(0, meltdown=3, meltdown_avoidable=True), B=mech(5))
    fight.do("avert_meltdown", "A", dice={"check": [2]})
    assert fight.sheet("A").turn.spent == spent
    fight.refusal("avert_meltdown", "A")
    end_turns(fight, 2)
    fight.do("avert_meltdown", "A", dice={"check": [12]})
    assert fight.sheet("A").meltdown is None


def test_house_rules_of_the_first_format_keep_their_defaults():
    rules = upgraded_house_rules(duel().ruleset, {"nothing_left_to_lose": True}, 1)
    assert (rules["nothing_left_to_lose"], rules["free_meltdown_check"]) == (True, False)
    assert upgraded_house_rules(duel().ruleset, {}, 1)["nothing_left_to_lose"] is False


@pytest.mark.parametrize("rule", ["strict_prepare", "drones_share_turns"])
def test_a_new_campaign_and_the_demo_have_a_rule_that_earlier_fights_and_files_lack(rule):
    fight = duel()
    game = fight.ruleset
    assert getattr(game.house_rules_type(), rule)
    assert getattr(read_scenario(game.demo).state.house_rules, rule)
    assert upgraded_house_rules(game, {}, 1)[rule] is getattr(fight.state.house_rules, rule) is False


@pytest.mark.parametrize("kept", ["features", "abilities"])
def test_a_drone_of_ones_own_acts_in_its_owners_turn(kept):
    fight = in_turns(house_rules={"drones_share_turns": True}, A=mech(0, **{kept: ["Gnat drone"]}), B=mech(5))
    fight.do("use", "A", ability="Gnat drone", aim=[2, 0])
    sheet = fight.sheet("A-drone")
    assert (sheet.size, sheet.hp, sheet.evasion) == (0.5, 5, 10)
    for step in (3, 2):
        fight.do("move", "A-drone", path=[[step, 0]])
        assert shoot(fight, "A-drone", weapon="Stinger").attack["damage"] == 2
        assert fight.refusal("attack", "A-drone", weapon="Stinger", target="B")
        end_turns(fight, 1)
        assert fight.refusal("move", "A-drone", path=[[step, -1]])
        end_turns(fight, 1)
    assert fight.state.turn.order == ("A", "B")


@pytest.mark.parametrize(("skill", "passed"), [("hull", False), ("agility", False), ("systems", True)])
def test_the_stunned_fail_hull_and_agility(skill, passed):
    report = duel(statuses=["stunned"]).do("check", "B", skill=skill, against=11, dice={"check": [20]})
    assert report["checks"][0]["passed"] == passed


def test_self_destruct_can_wait_three_turns():
    fight = in_turns(A=mech(0), B=mech(5), P=mech(-5))
    fight.do("self_destruct", "A", turns=3)
    end_turns(fight, 9)
    assert not fight.sheet("A").destroyed
    end_turns(fight, 1)
    assert fight.sheet("A").melted_down


@pytest.mark.parametrize(("weapon", "expected"), [("Invade", (1, 0)), ("gun", (2, 3))])
def test_brace_answers_any_attack_and_halves_heat_and_burn(weapon, expected):
    fight = duel(gun({"heat": "4", "burn": "6"}), orders="always")
    shoot(fight, weapon=weapon)
    assert (fight.sheet("B").heat, fight.sheet("B").burn) == expected


def test_a_grunt_dies_to_heat_but_not_its_own():
    fight = lancer(A=mech(0), B=mech(5, weapons=[GUN | {"tags": {"heat": 2}}], **GRUNT))
    shoot(fight, "B", "A", dice={"damage": [1]})
    assert not fight.sheet("B").destroyed
    shoot(fight, weapon="Invade")
    assert fight.sheet("B").destroyed


@pytest.mark.parametrize(("face", "destroyed"), [(15, False), (2, True)])
def test_a_grunt_that_passes_a_save_takes_no_damage(face, destroyed):
    fight = lancer(A=mech(0, abilities=[forcing({"kind": "damage"}, half=True)]), B=mech(5, **GRUNT))
    force(fight, face)
    assert fight.sheet("B").destroyed == destroyed


def test_the_invisible_hide_without_cover():
    fight = in_turns(A=mech(0, statuses=["invisible"]), B=mech(3))
    fight.do("hide", "A")
    assert "hidden" in fight.sheet("A").statuses


@pytest.mark.parametrize(("save", "altitude"), [(15, 2), (3, 0)])
def test_a_flier_that_loses_stress_saves_or_falls(save, altitude):
    fight = duel(gun({"heat": "9"}), flies=True, altitude=2, heat_cap=6)
    shoot(fight, dice={"check": [6, save]})
    assert (fight.sheet("B").stress, fight.unit("B").altitude) == (3, altitude)
