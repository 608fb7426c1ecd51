"""A dark ship of three rooms, from an empty map to the last terminal, by clicks alone."""

from playwright.sync_api import expect

from combat.hexes.coords import from_offset
from tests.browser.test_campaigns import SWN, named, names
from tests.browser.test_doors_and_props import click_side
from tests.browser.test_groups import dormant
from tests.browser.test_missions import tracker
from tests.browser.test_one_life import hurt
from tests.browser.visitors import Visitor, drag_in


def at(column, row=2):
    return from_offset(column, row, "pointy")


HOLD_DOOR, BRIDGE_DOOR = (at(4), at(5)), (at(8), at(9))
TERMINAL = at(11)


def draw_ship(gm):
    """An airlock, a hold and a bridge in a row. Only the bridge has a lamp."""
    gm.follow("Maps").follow("New map").fill("Columns", "13").fill("Rows", "6").fill("Name", "Derelict")
    gm.submit("Create map")._wait(lambda: gm._read("draft()"))
    gm.press("Walls").press("Room")
    for first in (0, 4, 8):
        gm.drag(at(first, 0), at(first + 4, 5))
    gm.press("Door")
    for door in (HOLD_DOOR, BRIDGE_DOOR):
        click_side(gm, *door)
    gm.press("Light").press("Dark").click(at(10, 1))
    expect(gm.page.locator(".save-state")).to_have_text("Saved")


def prepare(gm):
    builder = gm.open("/campaigns/1/encounters/new/").submit("Place units").at_table()
    drag_in(builder, "Line soldier", at(2))
    gm.select("How many", "2")
    drag_in(builder, "Dock tough", at(7, 1))
    gm.select("How many", "1")
    drag_in(builder, "Void corsair", at(11, 3))
    assert len(dormant(builder.press("Make dormant").view)) == 3
    builder.press("Light").press("Give the party lights")
    builder.press("Props").press("Terminal").click(TERMINAL).press("Done")

    builder.press("Mission").press("Write your own")
    gm.select("Add an objective", "Use props")
    expect(gm.page.get_by_label("Required")).to_be_checked()
    builder.until(lambda view: view["mission"]).press("Events").press("Add an event")
    gm.select("When", "A prop is used").select("Then", "Change the lights").select("The map", "Lit")
    builder.press("Save the event")


def test_a_dark_ship_of_three_rooms_is_prepared_and_finished(open_table):
    table = open_table()
    visitor, guest = Visitor(table), Visitor(table)
    guest.join(visitor.set_up(SWN).copy_invite(), "Pat")
    draw_ship(visitor)
    prepare(visitor)
    heard = []
    guest.page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    gm, player = visitor.submit("Start the fight").at_table(), guest.at_table()
    hero = named(gm.view, "Line soldier")["id"]

    def explore():
        gm.press("Explore")
        player.until(lambda view: view["turn"]["free"]).click(hero)

    def meet(door, *crew):
        """The door opens on one room, whose crew wakes and is cut down."""
        assert not [name for name in crew if name in "".join(heard)]
        click_side(player.click(door[0]), *door).sees("opens a door")
        gm.until(lambda view: not view["turn"]["free"])
        slots = gm.view["turn"]["slots"]
        assert {gm.unit(slot["unit"])["name"] for slot in slots} >= {"Line soldier", *crew}
        player.until(lambda view: names(view) >= set(crew))
        for name in crew:
            hurt(gm, name, 99)

    assert names(player.view) == {"Line soldier"}
    assert [slot["unit"] for slot in gm.view["turn"]["slots"]] == [hero]
    explore()
    meet(HOLD_DOOR, "Dock tough 1", "Dock tough 2")
    assert dormant(gm.view) == {named(gm.view, "Void corsair")["id"]}
    explore()
    meet(BRIDGE_DOOR, "Void corsair")

    assert not gm.view["gm"]["decided"], "The terminal is still to be used."
    gm.press("Turns")
    explore()
    player.click(at(10)).click(TERMINAL).confirm().sees("The lights come on.")
    expect(tracker(player)).to_contain_text("Met")
    gm.press("Play").press("End the fight")
    assert gm.view["turn"]["winner"] == "players"
    expect(player.page.locator(".outcome")).to_contain_text(gm.view["mission"]["result"])
