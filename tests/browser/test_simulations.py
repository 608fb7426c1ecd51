"""A GM tests an encounter from the builder, with the real worker."""

import re

from playwright.sync_api import expect

from tests.browser.test_table_play import ADA, DUEL, RAIDER
from tests.browser.visitors import Visitor

BRAWL = DUEL | {"units": [unit | {"sheet": unit["sheet"] | {"hp": 8}} for unit in (ADA, RAIDER)]}


def test_a_gm_tests_an_encounter_cancels_and_watches_a_run(open_table):
    table = open_table(scenario=BRAWL, own_server=True)
    gm = Visitor(table).open(table.server.link("gm")).open("/campaigns/1/encounters/1/")
    page = gm.submit("Duplicate").page
    gm.open("/campaigns/1/encounters/2/").follow("Edit on the map").follow("Test this encounter")
    gm.finds("ignores abilities that are not automated")
    gm.fill("Runs", "1000000").submit("Run the test").finds("from 1 to 10,000")
    assert gm.accessibility_findings() == []

    gm.fill("Runs", "10000").submit("Run the test")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"[1-9]"), timeout=120_000)
    assert gm.finds("Chance of winning").accessibility_findings() == []
    gm.submit("Cancel").finds(re.compile(r"Cancelled after [1-9]\d* of 10000 runs"))

    gm.follow("Test again").fill("Runs", "6").submit("Run the test")
    expect(page.get_by_role("heading", name="Watch a run")).to_be_visible(timeout=120_000)
    wins = page.get_by_role("region", name="Chance of winning").locator("td b").all_inner_texts()
    assert abs(sum(int(figure.rstrip("%")) for figure in wins) - 100) <= 1
    expect(page.get_by_role("region", name="Risk of going down")).to_contain_text("Ada")
    assert gm.accessibility_findings() == []
    assert gm.press("Light theme").accessibility_findings() == []

    gm.fill("Any run, by number", "6").submit("Watch")
    expect(page.locator("canvas")).to_be_visible()
    gm.follow("Test results").finds("Watch a run")
    assert not re.search("Traceback|Warning", table.server.log)
