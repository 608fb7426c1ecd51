"""The campaign's further house rules, each off by default and on in its preset, and the corrected figures."""

import pytest

from combat.rulesets.swn import RULESET
from combat.rulesets.swn.house_rules import HouseRules
from tests.combat.rulesets.swn.fights import aim, attack, damage, end_turns, fight, refused_attack, unit

(PRESET,) = RULESET.library().presets["house_rules"].values()
both_ways = pytest.mark.parametrize("on", [False, True])


def play(on, turns="free", **fields):
    return fight(turns, house_rules=PRESET if on else {}, **fields)


def test_the_preset_turns_on_only_what_is_off():
    assert all(value is True and getattr(HouseRules(), name) is False for name, value in PRESET.items())


@both_ways
def test_a_mob_attacks_all_that_it_can_reach(on):
    table = play(
        on,
        A=unit([0, 0], "shotgun", kind="mob"),
        P=unit([0, 4]),
        B=unit([5, 0]),
        C=unit([-5, 0]),
        D=unit([20, 0]),
        E=unit([0, -5], hidden=True),
    )
    expected = ["B", "C"] if on else ["B"]
    assert [each["target"] for each in aim(table, "shotgun")["attacks"]] == expected
    assert [each["target"] for each in attack(table, "shotgun", {})["attacks"]] == expected


@both_ways
def test_allies_do_not_move_through_a_mob(on):
    table = play(on, A=unit([-2, 0]), P=unit([0, 0], kind="mob", mob_size="large"))
    path = [[q, 0] for q in range(-1, 3)]
    if on:
        assert "blocked" in table.refusal("move", "A", path=path)
    else:
        assert list(table.do("move", "A", path=path) and table.unit("A").at) == [2, 0]


@both_ways
def test_the_modifier_goes_on_the_best_die(on):
    table = play(on, A=unit([0, 0], "mag pistol", attributes={"dexterity": 1}), B=unit([5, 0], kind="mob"))
    assert damage(table, "mag pistol", 3, 1) == (2 if on else 1)


@pytest.mark.parametrize(
    ("target", "cover", "saves", "lost"),
    [({}, "none", [], 6), ({"kind": "mob"}, "light", [], 6), ({}, "heavy", [14], 6), ({}, "heavy", [15], 0)],
)
def test_suppression_deals_half_with_no_roll(target, cover, saves, lost):
    table = play(True, A=unit([0, 0], "heavy machine gun"), B=unit([5, 0], **target))
    before, fields = table.sheet("B").health, {"suppress": True, "cover": cover}
    assert aim(table, "heavy machine gun", **fields).attack["chance"] == pytest.approx(0.7 if saves else 1)
    attack(table, "heavy machine gun", {"damage": [4, 4, 5], "check": saves}, **fields)
    assert before - table.sheet("B").health == lost


def test_suppression_needs_the_rule_and_the_gun():
    units = {"A": unit([0, 0], "heavy machine gun", "railgun", kind="mech"), "B": unit([5, 0])}
    assert "switched off" in refused_attack(play(False, **units), "heavy machine gun", suppress=True)
    assert "cannot suppress" in refused_attack(play(True, **units), "railgun", suppress=True)


@both_ways
@pytest.mark.parametrize("rocket", ["anti-personnel", "anti-vehicle"])
def test_anti_personnel_rockets_are_at_minus_2(on, rocket):
    table = play(on, A=unit([0, 0], {"name": "rocket launcher", "rocket": rocket}), B=unit([5, 0]))
    assert aim(table, "rocket launcher").attack["modifier"] == -2 * (on and rocket == "anti-personnel")


@both_ways
@pytest.mark.parametrize("kind", ["suit_mech", "person"])
def test_exosuit_skill_improves_a_mechs_ac(on, kind):
    table = play(on, A=unit([0, 0], "rifle"), B=unit([5, 0], kind=kind, skills={"exosuit": 2}))
    assert aim(table, "rifle").attack["chance"] == pytest.approx(0.4 if on and kind != "person" else 0.5)


@both_ways
def test_melee_skill_improves_ac_in_melee_until_another_action(on):
    table = play(
        on, "BA", A=unit([0, 0], "rifle"), B=unit([1, 0], "knife", facing=3, skills={"primitive": 2})
    )
    attack(table, "knife", by="B", target="A")
    table.do("end_turn")
    assert [aim(table, each).attack["chance"] for each in ("unarmed", "rifle")] == pytest.approx(
        [0.4 if on else 0.5, 0.5]
    )
    table.do("end_turn")
    table.do("stow", "B")
    end_turns(table, 1)
    assert aim(table, "unarmed").attack["chance"] == pytest.approx(0.5)


@both_ways
def test_damage_carries_on_to_lesser_foes_no_better_defended(on):
    table = play(
        on,
        A=unit([0, 0], "rifle"),
        B=unit([5, 0], hp=3, ac=7),
        C=unit([6, 0], hp=3, ac=6),
        D=unit([5, 1], hp=3, level=2),
        E=unit([5, 2], hp=4),
        F=unit([5, 4], hp=9, ac=7),
    )
    damage(table, "rifle", 10)
    assert [table.sheet(each).hp for each in "BCDEF"] == ([0, 3, 3, 0, 4] if on else [0, 3, 3, 4, 9])


def test_an_npcs_damage_does_not_carry_on():
    table = play(True, A=unit([0, 0], "rifle", character="npc"), B=unit([5, 0], hp=3), C=unit([6, 0]))
    damage(table, "rifle", 10)
    assert table.sheet("C").hp == 50


@pytest.mark.parametrize(("kind", "bonus"), [("suit_mech", 2), ("person", -1)])
def test_a_mechs_guns_use_the_better_of_intelligence_and_dexterity(kind, bonus):
    pilot = unit([0, 0], "revolver", kind=kind, attributes={"intelligence": 2, "dexterity": -1})
    assert damage(fight(A=pilot, B=unit([5, 0])), "revolver", 5) == 5 + bonus


def test_a_mobs_size_multiplies_a_members_attacks():
    assert RULESET.read_sheet({"kind": "mob", "mob_size": "vast", "member_attacks": 2}).attacks_an_action == 6
