import csv
import io

import pytest
from django.urls import reverse
from hypothesis import example, given, settings
from hypothesis import strategies as st

from combat.engine.registry import ruleset_named
from combat.scenarios.scenario import read_scenario
from tests.support.campaigns import new_campaign, signed_in
from tests.support.fights import as_json, game, scenario
from tests.vtt.formats.lancer.files import mech, pilot, sheet_of
from tests.vtt.formats.rosters.files import read
from vtt.formats.rosters.rows import ColumnLayout
from vtt.formats.rosters.tables import csv_table
from vtt.formats.rosters.writing import ExportedUnit, roster_csv, whole_sheet
from vtt.imports.saving import save_units
from vtt.play import roster

GAMES = ("swn", "lancer", "mecha")
WORN = {
    "swn": [
        {"hp": 0, "max_hp": 9, "ac": 14, "weapons": ["rifle"], "wielding": None, "statuses": ["a; b", "-"]}
    ],
    "lancer": [
        {"npc": {"templates": ["grunt"]}, "hp": 12, "notes": "=A1\n  two lines "},
        {"npc": True, "meltdown": 0},
        sheet_of(pilot(mech(systems=["ms_satchel"]))),
    ],
    "mecha": [{"locations": {"left_leg": {"kills": 0}, "tail fan": {"kills": 2}}, "without": ["head"]}],
}


def download(campaign, page):
    return signed_in(campaign.owner).get(reverse(page, args=[campaign.pk]))


def entries(campaign):
    return [
        (each.name, each.part, each.secret_name, each.notes, each.values) for each in campaign.roster.all()
    ]


@pytest.mark.parametrize("name", GAMES)
def test_an_exported_roster_imports_again_unchanged(db, name):
    first, second, rules = new_campaign(name), new_campaign(name), ruleset_named(name)
    demo = [as_json(unit.sheet) for unit in read_scenario(rules.demo).state.units.values()]
    for number, sheet in enumerate(
        [*demo, *(each.sheet for each in rules.library().ready_made), *WORN[name]]
    ):
        roster.enrol(first, "opponent", f"Unit {number:02}", sheet)
    roster.enrol(
        first, "character", "=1+1", {}, secret_name="Zoë; the spy", notes='She said "no",\nand left.'
    )
    found = read(download(first, "export_roster").content, name)
    assert found.warnings == ()
    assert all(question.chosen for question in found.questions)
    save_units(second, found.units)
    assert entries(second) == entries(first)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("=+-@'\",; aé1"), min_size=1, max_size=6).filter(str.strip))
@example("=1+1")
@example("'=1+1")
@example("none")
@example("name")
@example("Total")
def test_text_stays_text_and_reads_back(words):
    rules = ruleset_named("lancer")
    listings = [
        ExportedUnit(words, "opponent", words, words, whole_sheet(rules, {"frame": words, "grit": -1}))
    ] * 3
    content = roster_csv(rules, listings)
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert {cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))} == {"-1"}
    units = read(content, "lancer").units
    assert [
        ExportedUnit(each.name, each.part, each.secret_name, each.notes, each.sheet) for each in units
    ] == listings


@pytest.mark.parametrize("name", GAMES)
def test_the_template_imports_and_the_guide_lists_its_columns(db, name):
    campaign, rules = new_campaign(name), ruleset_named(name)
    response = download(campaign, "roster_template")
    found = read(response.content, None)
    assert (found.game, found.warnings) == (name, ())
    for unit, ready in zip(found.units, rules.library().ready_made[:4], strict=True):
        assert (unit.name, unit.sheet["weapons"]) == (
            ready.name,
            whole_sheet(rules, ready.sheet)["weapons"],
        )
    assert response["Content-Disposition"].startswith("attachment")
    assert "<dt>weapons</dt>" in download(campaign, "roster_guide").text
    assert download(campaign, "export_roster").content.count(b"\n") == 1


def test_a_game_from_outside_gets_a_roster_from_its_sheet_type():
    rules = game("skirmish")
    sheets = [as_json(unit.sheet) for unit in scenario("A B", B={"sheet": {"hp": 3}}).state.units.values()]
    table = csv_table(
        roster_csv(rules, [ExportedUnit("A", "opponent", "", "", each) for each in sheets]).decode(
            "utf-8-sig"
        ),
        "",
    )
    assert [ColumnLayout(table, rules).sheet(row) for row in table.rows] == sheets
