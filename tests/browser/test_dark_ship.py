"""A dark ship of three rooms, prepared by a GM's clicks and finished by a player on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.test_doors_and_props import click_side, kinds, write
from tests.browser.test_groups import dormant
from tests.browser.test_missions import tool, tracker
from tests.browser.visitors import Visitor, drag_in


def at(column, row=10):
    return [column - row // 2, row]


def ids(units):
    return {unit["id"] for unit in units}


def draw_the_ship(builder):
    """An airlock, a hold with a key in it, and a locked bridge with a terminal, from left to right."""
    builder.press("Terrain").press("Deck").press("Walls").press("Room")
    for left in (0, 5, 10):
        builder.drag(at(left, 6), at(left + 5, 14))
    click_side(builder.press("Door"), at(4), at(5))
    builder.press("Locked door").page.get_by_label("Check").select_option(label="No check")
    write(builder, "Key", "Red card")
    click_side(builder, at(9), at(10))
    builder.press("Props").press("Key").click(at(6))
    write(builder, "Name", "Red card")
    builder.press("Done").press("Terminal").click(at(11)).press("Done")


def write_the_mission(builder):
    page = builder.press("Mission").press("Write your own").page
    page.get_by_label("Add an objective").select_option(label="Use props")
    expect(tool(builder).get_by_role("status")).to_contain_text("has no prop")
    page.get_by_label("Title").fill("Copy the log")
    page.get_by_label("Add a prop").select_option(label="Terminal")
    builder.until(lambda view: view["mission"]).press("Briefing")
    tool(builder).get_by_role("textbox", name="Briefing").fill("The Heron is adrift.")
    builder.press("Events").press("Add an event")
    page.get_by_label("When", exact=True).select_option(label="A door opens")
    page.get_by_label("Door", exact=True).select_option(label="door 2")
    page.get_by_label("Then", exact=True).select_option(label="Show a handout")
    handout = page.get_by_role("region", name="Show a handout")
    handout.get_by_label("Title").fill("Scrawl")
    handout.get_by_label("Text").fill("Do not wake the crew.")
    expect(tool(builder.press("Save the event"))).to_contain_text("When door 2 opens, show “Scrawl”.")


def next_turn(gm, player, hero):
    """The player ends a turn, and the GM passes whoever comes before the next."""
    token = gm.view["turn"]["token"]
    player.end_turn()
    gm.until(lambda view: view["turn"]["token"] != token)
    while gm.view["turn"]["active"] != hero:
        gm.press(gm.page.get_by_role("button", name=re.compile("^Pass all")))
    player.until(lambda view: view["turn"]["token"] == gm.view["turn"]["token"])


def test_a_dark_ship_of_three_rooms_is_prepared_and_finished(open_table):
    table = open_table()
    owner, guest = Visitor(table), Visitor(table, phone=True)
    guest.join(owner.set_up("Stars Without Number").copy_invite(), "Pat")
    owner.follow("New encounter").fill("Name", "The Heron").press(owner.page.get_by_text("Open ground"))
    builder = owner.submit("Place units").at_table()
    draw_the_ship(builder)
    assert kinds(builder) == ["door", "locked_door"]
    [hero] = ids(drag_in(builder.press("Add"), "Line soldier", at(3)))
    owner.select("How many", "4")
    guards = ids(drag_in(builder, "Dock tough", at(9, 7)))
    owner.select("How many", "10")
    crew = ids(drag_in(builder, "Dock tough", at(13, 7)))
    assert dormant(builder.press("Make dormant").view) == guards | crew
    builder.press("Light").press("Dark").press("Give the party lights").click(at(13))
    write_the_mission(builder)

    gm, player = owner.submit("Start the fight").at_table(), guest.at_table()
    expect(tracker(player)).to_contain_text("The Heron is adrift.")
    expect(tracker(player)).to_contain_text("Copy the log")
    player.press("Close the objectives")
    seen = player.view
    assert (list(seen["units"]), seen["items"], seen["fog"]["light"]["lamps"]) == ([hero], [], [])
    assert (kinds(player), seen["board"]["theme"]) == (["door"], "deck")

    # With everyone dormant, a round goes by without the GM.
    player.click(at(4)).confirm().end_turn().until(lambda view: view["turn"]["round"] == 2)
    assert (player.view["turn"]["active"], gm.clicks) == (hero, 0)

    # The guards see the light in the doorway, and its bearer does not see them.
    click_side(player, at(4), at(5)).confirm().sees("opens a door")
    gm.until(lambda view: dormant(view) == crew)
    assert {slot["unit"] for slot in gm.view["turn"]["slots"]} == {hero, *guards}
    assert list(player.view["units"]) == [hero]
    expect(player.log).not_to_contain_text("Dock tough")

    next_turn(gm, player, hero)
    player.click(at(5)).confirm().click(at(6)).confirm().sees("picks up Red card")
    next_turn(gm, player, hero)
    player.click(at(9)).confirm()
    assert set(player.view["units"]) == {hero, *guards}
    assert gm.clicks <= gm.view["turn"]["round"] - 1

    click_side(player, at(9), at(10)).confirm().sees("unlocks and opens a door")
    for seat in (player, gm):
        expect(seat.page.get_by_role("article", name="Scrawl")).to_contain_text("Do not wake the crew.")
        seat.press("Close")
    assert [lamp["at"] for lamp in player.view["fog"]["light"]["lamps"]] == [at(13)]
    gm.until(lambda view: not dormant(view))
    next_turn(gm, player, hero)
    player.click(at(10)).confirm().click(at(11)).confirm()

    how = gm.press("End the fight").view["mission"]["result"]
    assert (gm.view["turn"]["winner"], "Copy the log" in how) == ("players", True)
    expect(player.page.locator(".outcome")).to_contain_text(how)
    assert player.accessibility_findings() == []
    owner.follow("Review the results…").finds(how)
