"""Templates, whispers, copying units, the token menu and the search box."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_table_play import DUEL, RAIDER

PAIR = DUEL | {
    "units": [
        DUEL["units"][0],
        RAIDER | {"at": [3, 0], "group": "gang"},
        RAIDER | {"id": "thug", "name": "Thug", "at": [3, 2], "group": "gang"},
    ],
    "turns": ["ada", "raider", "thug"],
}


def menu_on(seat, place):
    x, y = seat.point(place)
    if seat.touch:
        finger = seat.page.context.new_cdp_session(seat.page)
        finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        expect(seat.page.get_by_role("menu")).to_be_visible()
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        seat.page.mouse.click(x, y, button="right")
    expect(seat.page.get_by_role("menu")).to_be_visible()
    return seat.page.get_by_role("menuitem")


def choose(seat, place, label):
    return seat.press(menu_on(seat, place).filter(has_text=re.compile(f"^{label}")))


def search(seat, text):
    """What is typed before the box has been fetched must reach it too."""
    seat.page.keyboard.type(f"/{text}")
    expect(seat.page.get_by_role("combobox", name="Search")).to_have_value(text)
    return seat.page.get_by_role("listbox", name="Results").get_by_role("option")


def shows(seat, label, count, inside):
    """Wait for a template with this label and number of hexes, one of which is `inside`."""

    def is_shown(_):
        drawn = seat.highlights
        return any(line.get("label", "").endswith(label) for line in drawn["lines"]) and any(
            len(each["hexes"]) == count and inside in each["hexes"] and each["tone"] == "danger"
            for each in drawn["overlays"]
        )

    return seat.until(is_shown)


def test_a_template_is_laid_sized_turned_moved_and_removed(open_table):
    table = open_table(scenario=PAIR)
    gm, player, spectator = table.gm, table.player, table.spectator
    player.press("Lay a template").press("Line").drag([-3, 0], [-1, 0])
    shows(spectator, "Line 3", 3, [-1, 0])
    player.drag([-1, 0], [-3, 3])
    shows(spectator, "Line 4", 4, [-3, 3])
    player.press("Cone").keys(",")
    shows(spectator, "Cone 3", 6, [-3, 2])
    player.keys("r")
    shows(spectator, "Cone 3", 6, [-1, 0])
    assert not player.accessibility_findings()

    gm.keys("a").drag([-3, 0], [3, 0])
    shows(player, "Cone 3", 6, [5, 0])
    gm.press("Select them")
    assert gm.highlights["selected"] == ["raider"]
    player.keys("Delete")
    spectator.until(lambda _: not spectator.highlights["lines"])
    player.keys("Control+z")
    shows(spectator, "Cone 3", 6, [5, 0])
    shows(player, "Cone 3", 6, [5, 0]).keys("Control+y")
    spectator.until(lambda _: not spectator.highlights["lines"])


def test_a_whisper_is_completed_and_an_unknown_command_is_kept(open_table):
    table = open_table(scenario=DUEL)
    gm, player = table.gm, table.player
    box = gm.page.get_by_label("Message")
    gm.page.get_by_label("Send to").select_option("gm")
    box.press_sequentially("/w ad")
    expect(gm.page.get_by_role("listbox")).to_contain_text("Played by")
    assert not gm.accessibility_findings()
    box.press("Enter")
    box.press_sequentially("the floor is rotten\n")
    player.sees("the floor is rotten").sees("(Ada)").say("/secret hello")
    expect(player.page.locator("#chat-refusal")).to_contain_text("/secret is not a command")
    expect(player.page.get_by_label("Message")).to_have_value("/secret hello")


def test_units_are_pasted_in_formation_as_a_new_group_and_undone_at_once(open_table):
    gm = open_table(scenario=PAIR).gm
    gm.click("raider").click("thug", shift=True).keys("Control+c")
    expect(gm.page.get_by_role("region", name="Clipboard")).to_contain_text("Copied 2 units")
    gm.page.reload()
    gm.settle().hover([-3, 0]).keys("Control+v").until(lambda view: len(view["units"]) == 5)
    added = [(each["name"], each["at"], each["secrets"]["group"]) for each in gm.view["units"].values()]
    assert sorted(each for each in added if each[0].endswith("2")) == [
        ("Raider 2", [-3, 0], "gang 2"),
        ("Thug 2", [-3, 2], "gang 2"),
    ]
    gm.keys("Control+z").until(lambda view: len(view["units"]) == 3)


def test_a_finger_copies_and_pastes(open_table):
    gm = open_table(scenario=PAIR).sit("gm", phone=True)
    choose(gm, "raider", "Copy").press("Paste").click([1, -2]).sees("adds Raider 2")
    choose(gm, [-1, 2], "Paste Raider").sees("adds Raider 3")
    assert {(1, -2), (-1, 2)} <= {tuple(unit["at"]) for unit in gm.view["units"].values()}


@pytest.mark.parametrize("phone", [False, True])
def test_the_token_menu_attacks_with_the_chance_that_the_card_shows(open_table, phone):
    player = open_table(scenario=DUEL).sit("player", phone=phone)
    items = menu_on(player, "raider")
    expect(items.filter(has_text=re.compile("Remove|Open the sheet"))).to_have_count(0)
    assert not player.accessibility_findings()
    chance = items.first.locator(".badge").inner_text()
    player.press(items.first)
    expect(player.confirm_card).to_contain_text(chance)
    player.confirm()
    expect(player.log.locator(".attack")).to_have_count(1)


def test_the_menu_key_reaches_the_gms_tools(open_table):
    gm = open_table(scenario=DUEL).gm
    gm.hover("raider").keys("ContextMenu")
    expect(gm.page.get_by_role("menuitem").first).to_be_focused()
    gm.keys("x", "d", "Enter")
    expect(gm.page.get_by_role("form", name="Damage or heal")).to_be_visible()
    gm.page.keyboard.type("1\n")
    gm.sees("Raider takes 1")
    assert gm.view["turn"]["active"] == "ada"


def test_the_search_box_finds_only_what_the_seat_knows(open_table):
    table = open_table(scenario=PAIR)
    gm, player = table.gm, table.player
    expect(search(gm, "hide thug").first).to_contain_text("Hide: Thug")
    assert not gm.accessibility_findings()
    gm.keys("Enter").sees("hides Thug")
    search(gm, "doors")
    gm.keys("Enter")
    expect(gm.page.get_by_role("region", name="Walls and doors")).to_be_visible()

    player.until(lambda view: "thug" not in view["units"])
    expect(search(player, "thug")).to_have_count(0)
    player.keys("Escape")
    search(player, "roll 3d1")
    player.keys("Enter").sees("rolls 3d1: 3")
