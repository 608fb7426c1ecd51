"""A weapon whose type, damage and tweaks are chosen on the sheet, and whose uses are rolled."""

import pytest
from msgspec.structs import replace

from combat.dice.rolling import RandomDice
from combat.rulesets.lancer.attack.modes import attack_modes
from combat.rulesets.lancer.sheet.building import LancerBuilder
from combat.rulesets.lancer.sheet.custom_weapons import as_built, uses_to_roll
from combat.rulesets.lancer.sheet.reading import read_sheet
from tests.combat.rulesets.lancer.fights import HIT, no_shot, shoot, targets
from tests.support.lancer_items import built, core_zip, fight_of, item
from tests.vtt.formats.lancer.files import mech, mount, pilot, read

FIRST, SECOND, THIRD = (f"mw_prototype_{rank}" for rank in (1, 2, 3))


def engineer(rank, *chosen, items=()):
    return built(0, 0, f"t_engineer:{rank}", *items, chosen={f"mw_prototype_{rank}": chosen}, heat_cap=20)


def weapon_of(unit):
    return as_built(read_sheet(unit["sheet"]).weapons[0])


@item(FIRST)
def test_it_is_of_the_type_and_deals_the_damage_that_were_chosen():
    resisting = built(10, resistances=["energy"])
    fight = fight_of("free", A=engineer(1, "Rifle", "Energy"), B=resisting, C=built(0, 11))
    assert shoot(fight, weapon=FIRST, dice={"damage": [6]}).attack["damage"] == 4
    assert no_shot(fight, target="C", weapon=FIRST)
    [mode] = (each for each in attack_modes(fight.state.units["A"]) if each.weapon)
    assert {"ranged", "Rifle"} <= set(mode.kinds)

    fight = fight_of(A=engineer(1, "Melee", "Explosive"), B=built(2), C=built(0, 1, resistances=["energy"]))
    assert no_shot(fight, weapon=FIRST)
    assert shoot(fight, target="C", weapon=FIRST, dice={"damage": [6]}).attack["damage"] == 8


def test_a_bonus_to_reach_follows_the_type():
    bonuses = ("cb_gyges_frame", "cb_neurolink_targeting")
    blade, cannon = (weapon_of(engineer(1, kind, "Kinetic", items=bonuses)) for kind in ("Melee", "Cannon"))
    assert (blade.threat, cannon.threat) == (2, 1)
    assert cannon.range + read_sheet(engineer(1, items=bonuses)["sheet"]).range_bonus == 13


@pytest.mark.parametrize(
    ("rank", "faces", "items", "uses"),
    [(1, [1], (), 3), (2, [6], (), 8), (3, [1, 1], (), 2), (3, [1, 2], ("cb_integrated_ammo_feeds",), 5)],
)
def test_its_uses_are_rolled_once_between_full_repairs(rank, faces, items, uses):
    key = f"mw_prototype_{rank}"
    fight = fight_of("free", A=engineer(rank, "CQB", "Kinetic", items=items), B=built(3, hp=200))
    for shot in range(uses):
        shoot(fight, weapon=key, dice={"damage": [3], "effect": [4, 4] if shot else faces})
    assert "no uses left" in no_shot(fight, weapon=key)
    assert sum(f"is Limited {uses} " in line for line in fight.log()) == 1
    repaired = fight.ruleset.rested(fight.sheet("A")).weapons[0]
    assert (repaired.rolled, repaired.used, repaired.chosen) == (0, 0, ("CQB", "Kinetic"))


@item(SECOND, THIRD)
def test_a_pattern_costs_heat_and_depends_on_the_type():
    for rank, key, damage in ((2, SECOND, 5), (3, THIRD, 7)):
        patterns = [
            [(each.name, each.range, each.is_melee) for each in weapon_of(engineer(rank, *chosen)).profiles]
            for chosen in (
                ("Nexus", "Energy", "Patterns"),
                ("Melee", "Energy", "Patterns"),
                ("Nexus", "Energy", "Smart"),
            )
        ]
        ranged = [("Cone 3", None, False), ("Line 5", None, False), ("Blast 1", 10, False)]
        assert patterns == [ranged, [("Burst 1", None, True)], []]

        fight = fight_of("free", A=engineer(rank, "Nexus", "Energy", "Patterns"), B=built(2), C=built(4))
        assert shoot(fight, weapon=key, dice={"damage": [3]}).attack["damage"] == damage
        assert fight.sheet("A").heat == 0
        dice = HIT | {"damage": [3]}
        assert targets(fight.do("attack", "A", weapon=key, profile="Line 5", aim=[5, 0], dice=dice)) == [
            "B",
            "C",
        ]
        assert (fight.sheet("A").heat, fight.sheet("A").weapons[0].used) == (2, 2)


def test_the_form_keeps_each_choice_apart_and_rolls_the_uses_once():
    sheet = read_sheet(engineer(3)["sheet"])
    answers = [("Tweak 1", "Smart"), ("Type", "Melee"), ("Damage", "Energy"), ("Tweak 2", "Patterns")]
    for label, answer in [*answers, ("Type", "Rifle"), ("Roll 2d6 for its uses", "")]:
        [task] = (each for each in LancerBuilder().tasks(sheet) if each.control.label == label)
        sheet, _ = task.perform(answer, RandomDice(1))
    shown = [(each.control.label, each.control.shown) for each in LancerBuilder().tasks(sheet)]
    assert shown == [("Type", "Rifle"), ("Damage", "Energy"), ("Tweak 1", "Smart"), ("Tweak 2", "Patterns")]
    assert as_built(sheet.weapons[0]).tags.limited == sheet.weapons[0].rolled


def test_what_a_pilots_file_has_rolled_and_chosen_holds_until_it_is_changed():
    carried = mount("prototype_1", maxUseOverride=3, customDamageType="Energy")
    file = pilot(mech(carried, frame="mf_black_witch"), skills=(0, 0, 0, 2))
    [weapon] = read_sheet(read(file, core_zip()).units[0].sheet).weapons
    assert (as_built(weapon).tags.limited, uses_to_roll(weapon), list(weapon.damage)) == (4, "", ["energy"])
    assert as_built(replace(weapon, rolled=8)).tags.limited == 9
    assert as_built(replace(weapon, chosen=("Rifle", "Kinetic"))).damage == {"kinetic": "1d6+2"}
