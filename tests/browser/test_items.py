"""An imported pilot's sheet: its triggers and reserves, a choice in the form, and an ability attached to an item."""

from playwright.sync_api import expect

from tests.browser.visitors import Visitor

ENROL = """
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.modifications import Modify
from tests.support.lancer_items import core_zip
from tests.vtt.formats.lancer.files import mech, mount, pilot, read
from vtt.imports.saving import save_content, save_units
from vtt.play import abilities, encounters
encounters.move_table_to(campaign, None)
save_content(campaign, read(core_zip()).content)
file = pilot(
    mech(mount("shotgun"), frame="mf_black_witch", systems=["ms_eva_module"]),
    reserves=[{"id": "reserve_own", "name": "Old favour", "type": "Resource"}],
) | {"skills": [{"id": "Read tracks", "rank": 2}]}
save_units(campaign, read(file, core_zip()).units, campaign.seats.get(role="player"))
abilities.add(campaign, [Ability("Sprint", do=(Modify("speed", "2"),))])
"""


def test_a_player_rolls_and_spends_and_the_gm_chooses_and_attaches(open_table):
    table = open_table(demo="lancer")
    table.server.run_python(ENROL)
    ann = Visitor(table, phone=True).open(table.server.link("player")).finds("Automated.")
    rolls = ann.page.get_by_role("region", name="Rolls")
    ann.fill("Extra Accuracy", "1").press(ann.page.get_by_role("button", name="Read tracks"))
    expect(rolls).to_contain_text("skill check (Read tracks)")
    ann.fill("Extra Accuracy", "1").press(ann.page.get_by_role("button", name="Old favour"))
    expect(rolls).to_contain_text("spends Old favour")
    ann.finds("0 of 1")

    gm = Visitor(table).open(table.server.link("gm")).open(f"{table.server.home}imports/")
    gm.follow("Attach abilities").fill("Find an item", "witch trait").submit("Find")
    assert gm.accessibility_findings() == []
    with gm.page.expect_navigation():
        gm.page.get_by_role("button", name="Attach to").first.click()
    gm.finds("Take off Sprint").open(f"{table.server.home}roster/").follow("Wader").finds("Sprint")

    gm.follow("Edit sheet").press(gm.page.get_by_text("Talents, traits and systems"))
    gm.press(gm.page.get_by_text("Surroundings: Ordinary")).select("Surroundings", "Low gravity or water")
    gm.finds("Surroundings: Low gravity or water")
    gm.submit("Save")
    ann.finds("Surroundings: Low gravity or water")
