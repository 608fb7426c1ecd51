import pytest

from combat.conformance import CHECKS
from combat.engine.refusals import Refusal
from combat.projection.replies import forms_of
from combat.rulesets.swn import RULESET
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import scenario_from
from tests.combat.rulesets.swn.fights import attack, fight, unit
from tests.support.fights import as_json

LIBRARY = RULESET.library()


def test_an_empty_sheet_prints_the_defaults():
    expected = {"kind": "person", "hp": 10, "ac": 9, "armor": 0, "attack_bonus": 0, "move": 20, "skills": {}}
    expected |= {"mob_size": "small", "vacc_suit": False, "weapons": [], "wielding": None, "statuses": []}
    assert expected.items() <= as_json(RULESET.read_sheet({})).items()


@pytest.mark.parametrize(
    ("given", "health"), [({"hp": 4}, (4, 4)), ({"hp": 4, "max_hp": 9}, (4, 9)), ({"max_hp": 6}, (6, 6))]
)
def test_hp_is_the_maximum_unless_one_is_given(given, health):
    sheet = RULESET.read_sheet(given)
    assert (sheet.hp, sheet.max_hp) == health


@pytest.mark.parametrize(("kind", "most"), [("person", "max_hp"), ("mob", "max_hit_dice")])
def test_an_edit_that_puts_the_maximum_below_the_health_is_refused(kind, most):
    whole = as_json(RULESET.read_sheet({"kind": kind}))
    with pytest.raises(Refusal, match=f"sheet.{most}: This is less than"):
        RULESET.read_sheet(whole | {most: 3})


def test_names_read_in_any_case_and_entries_can_be_copied_and_changed():
    weapons = ["Laser  Rifle", {"name": "rifle", "damage": "2d6 + 1"}, {"name": "Bow", "range": [50, 100]}]
    sheet = RULESET.read_sheet({"weapons": weapons, "wielding": "BOW", "skills": {"Combat/Melee": 1}})
    assert [(each.name, each.damage, each.max_range, each.skill) for each in sheet.weapons] == [
        ("laser rifle", "1d10", 500, "energy"),
        ("rifle", "2d6+1", 400, "projectile"),
        ("Bow", "1d6", 100, "projectile"),
    ]
    assert (sheet.wielding, sheet.skills) == ("Bow", {"melee": 1})


@pytest.mark.parametrize(
    ("raw", "fault"),
    [
        ({"weapons": ["phaser"]}, 'sheet.weapons[0]: "phaser" is not in the catalogue'),
        ({"weapons": ["knife", {"damage": "lots"}]}, "sheet.weapons[1].damage: "),
        ({"weapons": [{"range": 30, "max_range": 10}]}, "sheet.weapons[0].max_range: "),
        ({"weapons": [{"skill": []}]}, "sheet.weapons[0].skill: "),
        ({"weapons": [7]}, "sheet.weapons[0]: "),
        ({"weapons": ["knife"] * 21}, "sheet.weapons: "),
        ({"powers": [{"dice": "d"}]}, "sheet.powers[0].dice: "),
        ({"wielding": "knife"}, "sheet.wielding: "),
        ({"hp": -1}, "sheet.hp: "),
        ({"colour": "red"}, "sheet: Unknown field"),
    ],
)
def test_a_bad_sheet_is_refused_with_the_place(raw, fault):
    with pytest.raises(Refusal) as refusal:
        RULESET.read_sheet(raw)
    assert refusal.value.text.startswith(fault)


def test_bad_hazard_dice_are_refused():
    with pytest.raises(BadInput, match="hazard_damage"):
        fight(house_rules={"hazard_damage": "ouch"})


def test_a_sheet_in_mid_fight_reads_back_unchanged():
    table = fight(
        "AB", A=unit([0, 0], "railgun", "railgun", "rifle", kind="mech"), B=unit([5, 0], kind="mob")
    )
    attack(table, "railgun 2", {"attack": [20]})
    for sheet in map(table.sheet, "AB"):
        assert RULESET.read_sheet(as_json(sheet)) == sheet


def test_every_preset_and_catalogue_entry_fits_a_blank_sheet():
    blank = as_json(RULESET.read_sheet({}))
    assert RULESET.read_sheet(blank | LIBRARY.presets["Mob"]["Vast mob"]).hit_dice == 36
    armour = [RULESET.read_sheet(blank | preset).ac for preset in LIBRARY.presets["Armour"].values()]
    assert armour == [9, 7, 7, 5, 4, 4, 2, 1]
    for field, entries in LIBRARY.catalogue.items():
        for entry in entries:
            assert as_json(RULESET.read_sheet(blank | {field: [entry]}))[field] == [entry]


def test_every_house_rule_has_a_title():
    rules = forms_of(RULESET).house_rules["$defs"]["HouseRules"]["properties"]
    assert [name for name, rule in rules.items() if "title" not in rule] == []


def ready_made_brawl(**fields):
    units = [
        {
            "name": each.name,
            "side": ("players", "enemies")[n % 2],
            "at": [n // 2 * 4 - 16, n % 2 * 5],
            "sheet": each.sheet,
        }
        for n, each in enumerate(LIBRARY.ready_made)
    ]
    return scenario_from({"ruleset": "swn", "map": {"radius": 30}, "units": units} | fields, "brawl")


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.slow
def test_the_ready_made_units_pass_the_design_checks(check):
    check(ready_made_brawl(), 1, commands=60)
