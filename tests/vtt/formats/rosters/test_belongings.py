import pytest
from django.urls import reverse

from combat.engine.registry import ruleset_named
from combat.scenarios.errors import BadInput
from tests.support.campaigns import new_campaign, signed_in
from tests.vtt.formats.rosters.files import read, sheets, workbook
from vtt.formats.rosters.writing import ExportedUnit, roster_csv, whole_sheet
from vtt.imports.saving import save_units
from vtt.play import roster

PLAIN = {
    "notes": "Owes Vex 200.\n=Not a formula",
    "gear": [{"name": "Rope"}, {"name": "Rations", "count": 3, "note": "dry; salted"}],
    "counters": [{"name": "Credits", "most": None, "value": 1_250_000, "resets": "never"}],
}
AWKWARD = {
    "gear": [{"name": "Scope x4"}, {"name": "Map (old); torn", "count": 0, "note": "(a)"}],
    "counters": [{"name": "XP: spent", "most": None}, {"name": "Luck", "most": 3, "value": 1}],
}


def exported(game, raw):
    rules = ruleset_named(game)
    sheet = whole_sheet(rules, raw)
    return sheet, roster_csv(rules, [ExportedUnit("Ada", "character", "", "A spy", sheet)])


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
@pytest.mark.parametrize("raw", [PLAIN, AWKWARD])
def test_gear_counters_and_notes_export_and_import(game, raw):
    sheet, content = exported(game, raw)
    (unit,) = read(content, game).units
    assert (unit.sheet, unit.notes) == (sheet, "A spy")


def test_they_are_exported_in_words_where_that_loses_nothing():
    _, content = exported("mecha", PLAIN)
    assert b'"Rope; Rations x3 (dry; salted)"' in content
    assert b'"Credits: 1250000"' in content


@pytest.mark.parametrize(
    ("cell", "gear"),
    [
        (
            "Rope, 3x Rations, Lantern (old, dented)",
            [("Rope", 1, ""), ("Rations", 3, ""), ("Lantern", 1, "old, dented")],
        ),
        ("Rope, 20 m; Bullets × 1,000", [("Rope, 20 m", 1, ""), ("Bullets", 1000, "")]),
        ("Cell type A: 2\nMk 3", [("Cell type A", 2, ""), ("Mk 3", 1, "")]),
    ],
)
def test_gear_as_people_type_it(cell, gear):
    ((_, sheet),) = sheets(f'name,hp,gear\nAda,5,"{cell}"\n')
    assert [tuple(each.values()) for each in sheet["gear"]] == gear


def test_a_workbook_gives_a_whole_character():
    header = ["Name", "Part", "Class", "Level", "scores.dexterity", "Counters", "Notes", "GM notes"]
    row = ["Ada", "pc", "Expert", 3, 14, "Credits: 12,000, XP 40, Magazines: 2/6", "Mine", "Secret"]
    (unit,) = read(workbook(Party=[header, row]), name="party.xlsx").units
    sheet = ruleset_named("swn").read_sheet(unit.sheet)
    assert (sheet.character_class, sheet.level, sheet.attributes.dexterity) == ("expert", 3, 1)
    assert [(each.name, each.now, each.most) for each in sheet.counters[:3]] == [
        ("Credits", 12_000, None),
        ("XP", 40, None),
        ("Magazines", 2, 6),
    ]
    assert (sheet.notes, unit.notes) == ("Mine", "Secret")


def test_a_lone_notes_column_stays_secret_where_it_always_was():
    (unit,) = read("name,part,hp,notes\nAda,pc,5,A spy\n").units
    assert (unit.notes, unit.sheet["notes"]) == ("A spy", "")


def test_a_counter_without_a_number_is_refused():
    with pytest.raises(BadInput, match='"Credits" should be a name and a number'):
        read("name,hp,counters\nAda,5,Credits\n")


@pytest.mark.parametrize(
    ("game", "person", "machine"), [("swn", {}, {"kind": "mech"}), ("mecha", {"scale": "human"}, {})]
)
def test_a_pilot_keeps_their_usual_machine(db, game, person, machine):
    campaign = new_campaign(game)
    walker = roster.enrol(campaign, "character", "Walker", machine | {"needs_pilot": True})
    roster.enrol(campaign, "character", "Ada", person, machine=walker)
    found = read(signed_in(campaign.owner).get(reverse("export_roster", args=[campaign.pk])).content, game)
    save_units(campaign, found.units)
    crews = {each.name: each.machine.name for each in campaign.roster.exclude(machine=None)}
    assert (crews, found.warnings) == ({"Ada": "Walker", "Ada 2": "Walker 2"}, ())


def test_a_usual_machine_that_is_not_in_the_file_is_left_out_with_a_warning():
    found = read("name,part,hp,usual_machine\nAda,pc,5,Walker\n")
    assert found.units[0].usual_machine == ""
    assert found.warnings[0].startswith("The usual machine of Ada is left out")
