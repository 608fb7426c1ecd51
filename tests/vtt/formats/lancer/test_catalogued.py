"""How the catalogue reaches a sheet: from a pilot's file, from ids in a scenario, and from an earlier import."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from combat.engine.refusals import Refusal
from combat.rulesets.lancer.abilities import catalogue
from combat.rulesets.lancer.sheet.building import LancerBuilder
from combat.rulesets.lancer.sheet.reading import read_sheet
from combat.scenarios.errors import BadInput
from tests.combat.rulesets.lancer import fights
from tests.support.fights import as_json
from tests.support.lancer_items import built, compendium, core_zip
from tests.vtt.formats.lancer.files import HERON, core_files, mech, mount, pilot, read, zipped
from vtt import cli
from vtt.formats.lancer.compendium import Compendium
from vtt.formats.lancer.earlier_sheets import with_ids
from vtt.formats.lancer.entries import JsonEntry
from vtt.formats.lancer.items import item_named
from vtt.formats.lancer.written_sheets import with_items

STEADY, STRONG = "cb_auto_stabilizing_hardpoints", "cb_overpower_caliber"


def imported(*mounts, frame="mf_black_witch", systems=(), own=(), **fields):
    file = pilot(mech(*mounts or [mount("shotgun")], frame=frame, systems=systems, **dict(own)), **fields)
    (unit,) = read(file, core_zip()).units
    return unit


def name_of(key):
    return (
        compendium().find("weapons", JsonEntry({"id": key})).line("name")
        or item_named(key, compendium()).entry.name
    )


def test_each_item_is_one_feature_and_each_rank_is_an_item():
    unit = imported(systems=["ms_expanded_compartment"], talents=[{"id": "t_technophile", "rank": 2}])
    features = unit.sheet["features"]
    ids = Counter(each["item"] for each in features)
    assert [
        ids[key]
        for key in ("ms_expanded_compartment", "t_technophile:1", "t_technophile:2", "t_technophile:3")
    ] == [1, 1, 1, 0]
    assert {each["action"] for each in features if each["item"] == "ms_expanded_compartment"} == {"passive"}
    assert (unit.sheet["resistances"], unit.sheet["weapons"][0]["item"]) == (["kinetic"], "mw_shotgun")
    fight = fights.lancer(
        A=fights.mech(0, weapons=[fights.gun("9")]), B=fights.mech(3, **unit.sheet | {"armor": 1})
    )
    assert fights.shoot(fight).attack["damage"] == 4


def test_mods_and_core_bonuses_are_fitted_where_the_file_has_them_and_count_once():
    both = mount("pistol", extra=["pistol"]) | {"bonus_effects": [STEADY]}
    modded = mount("pistol", mod={"id": "wm_stabilizer_mod"}) | {"bonus_effects": [STRONG]}
    bonuses = [STEADY, STRONG, "cb_integrated_weapon"]
    unit = imported(both, modded, core_bonuses=bonuses, own={"integratedWeapon": mount("pistol")})
    names = [each["name"] for each in unit.sheet["weapons"]]
    fitted = {each["item"]: each["fitted_to"] for each in unit.sheet["features"]}
    assert fitted["wm_stabilizer_mod"] == fitted[STRONG] == names[2]
    assert fitted["cb_integrated_weapon"] == names[3]
    fight = fights.lancer(A=fights.mech(0, **unit.sheet), B=fights.mech(3))
    assert [fights.odds(fight, weapon=each).attack["modifier"] for each in names[:2]] == [1, 1]
    by_hand = dict(unit.details).get("Kept as text, to apply by hand", "")
    assert name_of(STEADY) not in by_hand
    assert name_of("wm_stabilizer_mod") not in by_hand


def test_a_bonus_that_an_ability_gives_is_not_counted_on_the_weapon_too():
    trait = {"name": "Eye", "bonuses": [{"id": "attack", "val": 1}]}
    frame = HERON | {"id": "mf_deaths_head", "traits": [{"name": "First"}, trait]}
    core = zipped(core_files(frames=[frame]))
    (unit,) = read(pilot(mech(mount("popper"), frame=frame["id"])), core).units
    earlier = unit.sheet | {
        "weapons": [unit.sheet["weapons"][0] | {"item": "", "attack_bonus": 1}],
        "features": [{"name": "Eye", "kind": "trait"}],
    }
    linked = as_json(with_ids(read_sheet(earlier), Compendium([read(core).content])))
    for sheet in (unit.sheet, linked):
        fight = fights.lancer(A=fights.mech(0, **sheet), B=fights.mech(3))
        assert fights.shoot(fight, weapon="Popper").attack["total"] == 15 + 1


def test_the_preview_and_the_card_say_what_is_automated():
    partly = min(
        key for key, each in catalogue.entries().items() if key[:3] == "ms_" and each.automation == "partly"
    )
    unit = imported(systems=["ms_manipulators", "ms_technophile_1", partly])
    details, left = dict(unit.details), catalogue.entries()[partly].by_hand
    assert name_of("ms_manipulators") in details["Automated"]
    assert left.rstrip(".") in details["Partly automated"]
    assert name_of("ms_technophile_1") in details["Kept as text, to apply by hand"]
    fight = fights.lancer(A=fights.mech(0, **unit.sheet))
    card = as_json(fight.view())["units"]["A"]["card"]
    notes = [row["note"] for table in card["tables"] if table["title"] == "Systems" for row in table["rows"]]
    assert [re.split("[.:]", each)[0] for each in notes] == ["Automated", "By hand", "Partly automated"]
    assert left in notes[2]


def test_inspect_lists_the_catalogues_items():
    automated = read(core_zip()).summary()["automated"]
    assert {key: word for word, keys in automated.items() for key in keys} == {
        key: entry.automation for key, entry in catalogue.entries().items()
    }


def test_the_manual_gives_the_catalogues_count():
    count = Counter(entry.automation for entry in catalogue.entries().values())
    manual = (Path(__file__).parents[4] / "docs/imports-lancer.md").read_text()
    full, partly, by_hand = (count[each] for each in ("full", "partly", "manual"))
    sentence = f"Of these, {full} are automated in full, {partly} in part and {by_hand} not at all."
    assert sentence in manual, f"docs/imports-lancer.md should say: {sentence}"


def test_a_choice_is_made_in_the_form():
    def chosen(sheet, label, answer):
        (task,) = (each for each in LancerBuilder().tasks(sheet) if each.control.label == label)
        assert answer in task.control.choices
        return task.perform(answer, None)[0]

    sheet = read_sheet(built(0, weapons=["mw_prototype_2"])["sheet"])
    assert catalogue.item_abilities(sheet) == []
    sheet = chosen(chosen(sheet, "Tweak 1", "Smart"), "Tweak 2", "Accuracy")
    assert (sheet.weapons[0].chosen, len(catalogue.item_abilities(sheet))) == (("Smart", "Accuracy"), 2)


def test_a_mod_stays_on_a_weapon_that_is_renamed():
    sheet = built(0, weapons=[{"id": "mw_shotgun", "abilities": [STRONG]}])["sheet"]
    renamed = sheet | {"weapons": [sheet["weapons"][0] | {"name": "Betsy"}]}
    assert LancerBuilder().followed(read_sheet(sheet), read_sheet(renamed)).features[0].fitted_to == "Betsy"


def scenario(**sheet):
    units = [{"id": "a", "side": "players", "at": [0, 0], "sheet": sheet}, {"at": [3, 0]}]
    return {"ruleset": "lancer", "units": units}


@pytest.mark.parametrize("command", [["referee"], ["simulate", "--runs", "1", "--json"]])
def test_a_command_takes_content(command, tmp_path, monkeypatch, capsys):
    (tmp_path / "core.zip").write_bytes(core_zip())
    (tmp_path / "s.json").write_text(
        json.dumps(scenario(weapons=["mw_shotgun"], abilities=["cb_reinforced_frame"]))
    )
    monkeypatch.chdir(tmp_path)
    with pytest.raises(
        BadInput, match=r'units\[0\]\.sheet\.abilities: "cb_reinforced_frame" is not in the content.*--with'
    ):
        cli._run([*command, "s.json"])
    cli._run([*command, "s.json", "--with", "core.zip"])
    assert json.loads(capsys.readouterr().out)


def test_an_uploaded_scenario_uses_the_campaigns_content():
    fitted = {"id": "mw_shotgun", "abilities": [STRONG], "loaded": False}
    sheet = read(scenario(weapons=["mw_shotgun", fitted]), core_zip()).scenario.state.units["a"].sheet
    first, second = sheet.weapons
    assert (second.name, second.loaded, sheet.features[0].fitted_to) == (
        f"{first.name} 2",
        False,
        second.name,
    )


@pytest.mark.parametrize(
    "sheet",
    [
        {"abilities": ["t_brutal:4"]},
        {"abilities": ["mf_drake:t9"]},
        {"weapons": ["mw_none"]},
        {"weapons": [{"id": "mw_shotgun", "abilities": ["wm_none"]}]},
    ],
)
def test_an_unknown_id_is_named(sheet):
    with pytest.raises(Refusal, match=r'"\S+" is not in the content'):
        with_items(sheet, compendium())


def earlier_sheet():
    """As format 1 imported it: a talent is one feature, and an action is a button."""
    frame = compendium().find("frames", JsonEntry({"id": "mf_black_witch"}))
    talent = compendium().find("talents", JsonEntry({"id": "t_technophile"}))
    return {
        "frame": frame.name,
        "hp": 4,
        "max_hp": 9,
        "notes": "Pilot: Reed, licence level 2\nTriggers: Spot +2, Read a room +4",
        "weapons": [{"name": name_of("mw_prototype_2"), "used": 2, "tags": {"limited": 5}}],
        "features": [
            {"name": name_of("mf_black_witch:t0"), "kind": "trait"},
            {
                "name": name_of("ms_expanded_compartment"),
                "action": "protocol",
                "uses": 3,
                "used": 2,
                "destroyed": True,
            },
            {"name": f"{talent.name} 2", "kind": "talent", "text": "One: This.\nTwo: That."},
            {"name": "Home-made", "action": "quick"},
        ],
    }


@pytest.mark.parametrize("has_content", [True, False])
def test_an_earlier_sheet_gets_its_ids_and_keeps_what_it_has_spent(has_content):
    content = compendium() if has_content else Compendium([])
    sheet = with_ids(read_sheet(earlier_sheet()), content)
    assert [(each.item, each.action, each.used, each.destroyed) for each in sheet.features] == [
        ("mf_black_witch:t0", "passive", 0, False),
        ("ms_expanded_compartment", "passive", 2, True),
        ("t_technophile:1", "passive", 0, False),
        ("t_technophile:2", "passive", 0, False),
        ("", "quick", 0, False),
    ]
    assert (sheet.hp, sheet.weapons[0].item, sheet.weapons[0].used) == (4, "mw_prototype_2" * has_content, 2)
    assert [(each.name, each.bonus) for each in sheet.pilot.triggers] == [("Spot", 2), ("Read a room", 4)]
    assert with_ids(sheet, content) is sheet


def test_a_sheet_that_was_written_by_hand_is_left_alone():
    sheet = read_sheet(earlier_sheet() | {"notes": ""})
    assert with_ids(sheet, compendium()) is sheet


def test_a_roster_row_that_is_marked_as_an_opponent_is_an_npc_with_the_contents_weapons():
    gun = name_of("mw_shotgun")
    rows = f"name,part,Tier,hp,weapons\nGuard,opponent,2,12,{gun}\nGrunt,opponent,,5,\nAce,character,,9,\n"
    guard, grunt, ace = (
        each.sheet for each in read(rows.encode(), core_zip(), name="r.csv", game="lancer").units
    )
    assert (guard["npc"]["tier"], guard["structure"], guard["weapons"][0]["item"]) == (2, 1, "mw_shotgun")
    assert (grunt["npc"]["tier"], ace["npc"]) == (1, None)
