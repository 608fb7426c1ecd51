"""An NPC's figures follow its tier."""

from itertools import permutations

import pytest

from combat.engine.refusals import Refusal
from combat.rulesets.lancer import RULESET
from tests.combat.rulesets.lancer.fights import duel, gun
from tests.support.fights import as_json

read = RULESET.read_sheet
ENEMIES = {(each.name, each.group): each.sheet for each in RULESET.library().ready_made}
RANKED = {"npc": 1, "hp": [10, 13, 16], "evasion": [8, 10, 12], "weapons": [gun([4, 6, 8])]}


def edited(fight, tier, **fields):
    fight.do("edit_unit", "B", sheet={"npc": as_json(fight.sheet("B").npc) | {"tier": tier}} | fields)
    return fight.sheet("B")


@pytest.mark.parametrize("name", [name for name, group in ENEMIES if group == "Tier 1 NPCs"])
def test_a_ready_made_enemy_becomes_the_same_enemy_at_any_other_tier(name):
    for before, after in permutations((1, 2, 3), 2):
        sheet = as_json(read(ENEMIES[name, f"Tier {before} NPCs"]))
        sheet["npc"]["tier"] = after
        assert read(sheet) == read(ENEMIES[name, f"Tier {after} NPCs"])


def test_damage_and_edits_carry_over():
    fight = duel(**RANKED)
    fight.do("damage", units=["B"], amount="4")
    weapons = [gun(name="spare"), *as_json(fight.sheet("B").weapons)]
    edited(fight, 1, evasion=9, weapons=weapons)
    sheet = edited(fight, 3)
    assert (sheet.hp, sheet.max_hp, sheet.evasion) == (12, 16, 13)
    assert [weapon.damage["kinetic"] for weapon in sheet.weapons] == ["1d6", "8"]


@pytest.mark.parametrize(("damage", "left"), [(15, 1), (16, 0)])
def test_a_change_of_tier_neither_destroys_nor_rebuilds(damage, left):
    fight = duel(**RANKED | {"npc": 3})
    fight.do("damage", units=["B"], amount=str(damage))
    assert edited(fight, 1).hp == left


def test_a_grunt_keeps_1_hp_and_gets_its_tiers_when_promoted():
    fight = duel(**RANKED | {"npc": {"templates": ["grunt"]}})
    assert edited(fight, 2).max_hp == 1
    fight.do("edit_unit", "B", sheet={"npc": as_json(fight.sheet("B").npc) | {"templates": []}})
    assert fight.sheet("B").max_hp == 13


@pytest.mark.parametrize("weapons", [[], [gun("2d6")], [gun({"energy": 3})]])
def test_a_figure_that_is_gone_or_now_dice_is_left_alone(weapons):
    assert edited(duel(**RANKED), 2, weapons=weapons).weapons == read({"weapons": weapons}).weapons


def test_plain_figures_stay_as_they_are():
    assert edited(duel(npc={"tier": 2}, hp=14), 3).hp == 14


@pytest.mark.parametrize("fields", [{"npc": None}, {"hp": [10, 13]}, {"hp": [10, "13", 16]}])
def test_only_an_npc_has_figures_by_tier_and_only_three_numbers(fields):
    with pytest.raises(Refusal, match=r"sheet\.hp"):
        read(RANKED | fields)
