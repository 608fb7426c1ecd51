"""Resting from the lobby on a phone, and the GM's word over death."""

import json

from playwright.sync_api import expect

from tests.browser.visitors import Visitor
from tests.support.rests import DEAD


def make(visitor, name, sheet):
    """Save the open form for a new sheet, with figures that would take a fight to reach."""
    visitor.fill("Name", name)
    with visitor.page.expect_navigation():
        visitor.page.locator("input[name=sheet]").evaluate(
            """(field, sheet) => {
                field.form.dispatchEvent(new Event("submit"));
                field.value = sheet;
                field.form.submit();
            }""",
            json.dumps(sheet),
        )
    return visitor


def test_a_player_spends_repairs_on_a_phone_and_the_gm_brings_back_the_dead(open_table):
    table = open_table()
    gm, player = Visitor(table), Visitor(table, phone=True)
    player.join(gm.set_up("Lancer").copy_invite(), "Pat").follow("Make your character")
    gun = {"name": "Cannon", "range": 10, "destroyed": True}
    make(player, "Ada", {"hp": 0, "max_hp": 10, "max_structure": 4, "repairs": 6, "weapons": [gun]})
    expect(player.page.locator(".members")).to_contain_text("Lost: Cannon")

    player.follow("Rest").finds("Spends 5 Repairs, and leaves 1.")
    structure, wreck = (
        player.page.get_by_label("Restore Structure"),
        player.page.get_by_label("Repair the wreck"),
    )
    player.press(wreck).finds("Spends 0 Repairs, and leaves 6.")
    expect(structure).to_be_disabled()
    player.press(wreck)
    structure.fill("1")
    player.finds("That costs 7 Repairs, with only 6 to spend.")
    player.press(player.page.get_by_label("Repair Cannon")).finds("Spends 6 Repairs, and leaves 0.")
    assert player.accessibility_findings() == []
    player.submit("Confirm").finds("Repair the wreck, Restore Structure, for 6 Repairs")

    make(gm.follow("Roster").follow("New character"), "Bo", DEAD["lancer"])
    expect(player.page.locator(".members")).to_contain_text("Dead")
    gm.follow("Roster").follow("Rest the party").follow("Heal everything").submit("Confirm").finds(
        "Heal everything: Ada."
    )
    gm.submit("Bring back to life", confirm=True).finds("Bo is alive again")
    player.finds("brings Bo back to life")
    expect(player.page.locator(".members .badge")).to_have_count(0)


def test_the_nights_that_are_typed_for_one_count_for_the_party(open_table):
    gm = Visitor(open_table()).set_up("Stars Without Number")
    for name, level in (("Ada", 1), ("Bo", 2)):
        make(gm.follow("Roster").follow("New character"), name, {"level": level, "hp": 1, "max_hp": 20})
    gm.follow("Roster").follow("Rest the party").page.get_by_label("Nights").first.fill("3")
    gm.keys("Tab").finds("1 → 7").submit("Confirm").finds("4/20").finds("7/20")
