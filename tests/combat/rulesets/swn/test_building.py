"""Figures that follow from scores, class and level, and gaining a level."""

import pytest
from msgspec.structs import astuple

from combat.rulesets.swn import RULESET
from tests.support.drafts import Form


def form(character_class="none", **sheet):
    return Form(RULESET, character_class=character_class, **sheet)


def counters(edited):
    return {each.name: (each.now, each.most) for each in edited.sheet.counters}


@pytest.mark.parametrize(
    ("edition", "name", "level", "attack", "saves", "hit_points"),
    [
        ("first", "expert", 4, 0, (16, 15, 12, 11, 14), 18),
        ("first", "expert", 5, 2, (14, 13, 10, 9, 12), 22),
        ("first", "expert", 10, 4, (12, 11, 8, 7, 10), 39),
        ("first", "psychic", 6, 2, (11, 10, 13, 14, 12), 19),
        ("first", "warrior", 4, 3, (10, 13, 12, 14, 11), 23),
        ("revised", "warrior", 3, 3, (13, 13, 12, 13, 13), 20),
        ("revised", "expert", 3, 1, (13, 13, 12, 13, 13), 14),
    ],
)
def test_class_and_level_give_the_figures(edition, name, level, attack, saves, hit_points):
    edited = form(scores={"dexterity": 14}).type("character_class", name).type("edition", edition)
    sheet = edited.type("level", level).sheet
    assert (sheet.attack_bonus, astuple(sheet.saves)) == (attack, saves)
    assert (sheet.hp, sheet.max_hp) == (hit_points, hit_points)
    written = form(name, edition=edition, level=level, scores={"dexterity": 14}).sheet
    assert (written.attack_bonus, written.saves) == (attack, sheet.saves)


def test_scores_move_modifiers_hit_points_strain_and_ac():
    edited = form("warrior", level=3, hp=12, max_hp=20, ac=5, scores={"constitution": 10})
    edited.type("scores.constitution", 18).type("scores.dexterity", 14)
    assert (edited.sheet.hp, edited.sheet.max_hp, counters(edited)) == (18, 26, {"System Strain": (0, 18)})
    assert (edited.hint("scores.constitution"), edited.hint("ac")) == ("+2", "4 with Dexterity")


def test_a_first_score_replaces_a_modifier_that_had_none():
    assert form(attributes={"strength": 1}).type("scores.strength", 14).sheet.attributes.strength == 1


def test_what_is_set_by_hand_keeps_its_difference_and_can_be_reset():
    edited = form("warrior", scores={"wisdom": 10}).type("attack_bonus", 2).type("attributes.wisdom", 1)
    edited.type("level", 4).type("scores.wisdom", 14)
    assert (edited.sheet.attack_bonus, edited.sheet.attributes.wisdom) == (4, 2)
    assert edited.do("attack_bonus", "Reset to 3").sheet.attack_bonus == 3
    assert not edited.tasks("attack_bonus")


def test_a_sheet_from_before_classes_keeps_its_figures_when_it_takes_one():
    sheet = form(hp=23, attack_bonus=4, saves={"luck": 9}).type("character_class", "expert").sheet
    assert (sheet.max_hp, sheet.attack_bonus, sheet.saves.luck, sheet.saves.tech) == (23, 4, 9, 11)


@pytest.mark.parametrize(
    ("edition", "level", "answer", "faces", "most"),
    [
        ("first", 3, "", [5], 26),
        ("first", 3, "3", [], 23),
        ("first", 9, "", [], 22),
        ("revised", 3, "", [6, 6, 6, 6], 36),
        ("revised", 3, "", [1, 1, 1, 1], 21),
    ],
)
def test_gaining_a_level_adds_hit_points_and_keeps_wounds(edition, level, answer, faces, most):
    edited = form("warrior", edition=edition, level=level, hp=15, max_hp=20, scores={"constitution": 14})
    attack = edited.sheet.attack_bonus
    sheet = edited.do("level", "Gain a level", answer, faces).sheet
    assert (sheet.level, sheet.hp, sheet.max_hp) == (level + 1, most - 5, most)
    assert f"attack bonus {attack} → {sheet.attack_bonus}" in edited.draft.outcome.text


def test_a_level_gives_at_least_1_hit_point_and_raises_nobody():
    edited = form("psychic", hp=0, max_hp=2, scores={"constitution": 3}).do(
        "level", "Gain a level", faces=[1]
    )
    assert (edited.sheet.hp, edited.sheet.max_hp) == (0, 3)


def test_psi_points_rise_with_the_level_and_what_was_spent_stays_spent():
    edited = form("psychic").type("counters.0.value", 1).do("level", "Gain a level")
    assert counters(edited)["Psi points"] == (2, 5)


def test_a_revised_psychic_spends_effort_which_follows_skill_and_scores():
    edited = form("psychic", abilities=["mind_spike"]).type("edition", "revised")
    edited.type("skills.Telepathy", 2).type("scores.wisdom", 14)
    edited.type("abilities", [*edited.values["abilities"], "force_screen"])
    assert counters(edited) == {"System Strain": (0, 10), "Effort": (4, 4)}
    assert [each.spends[0].counter for each in edited.sheet.abilities] == ["Effort"] * 2
    edited.type("edition", "first")
    assert list(counters(edited)) == ["System Strain", "Psi points"]
    assert [each.spends[0].counter for each in edited.sheet.abilities] == ["Psi points"] * 2


def test_the_highest_level_stays_within_a_sheets_limits():
    edited = form("warrior", edition="revised", attack_bonus=9).type("level", 100)
    assert (edited.sheet.attack_bonus, edited.sheet.saves.luck, edited.tasks("level")) == (30, 1, {})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Percepton", "Perception"), ("stelth", "Stealth"), ("Tech/Medical", None), ("Survive", None)],
)
def test_a_near_miss_is_caught_as_it_is_typed(typed, meant):
    assert RULESET._builder.meant_key("skills", typed) == meant


def test_a_near_miss_on_the_sheet_is_corrected_in_one_step():
    edited = form(skills={"percepton": 2, "perception": 1, "juggling": 0})
    assert not edited.tasks("skills.juggling")
    assert edited.do("skills.percepton", "Use Perception").sheet.skills == {"perception": 2, "juggling": 0}


def test_a_revised_skill_offers_the_one_that_the_rules_read():
    edited = form(skills={"Notice": 1}).do("skills.notice", "Add Perception")
    assert (edited.sheet.skills, edited.hint("skills.notice")) == ({"notice": 1, "perception": 1}, None)
