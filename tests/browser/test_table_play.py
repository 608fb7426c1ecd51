"""A turn at the table, by mouse, by touch and by keyboard, and what happens when the connection fails."""

import re

import pytest
from playwright.sync_api import expect

from combat.hexes.coords import Hex

ADA = {"id": "ada", "name": "Ada", "side": "players", "at": [0, 0]}
ADA["sheet"] = {"hp": 90, "weapons": ["laser rifle"]}
RAIDER = {"id": "raider", "name": "Raider", "side": "enemies", "at": [4, 0], "facing": 3}
RAIDER["sheet"] = {"hp": 90, "weapons": ["revolver"]}
DUEL = {"format": 1, "name": "Duel", "ruleset": "swn", "turns": ["ada", "raider"], "map": {"radius": 6}}
DUEL["units"] = [ADA, RAIDER]
# The raider moves first, and starts within reach of Ada's blade.
STANDOFF = DUEL | {
    "turns": ["raider", "ada"],
    "units": [
        ADA | {"sheet": {"weapons": ["monoblade"], "skills": {"melee": 1}}},
        RAIDER | {"at": [1, 0]},
    ],
}


def attacks(seat):
    return seat.log.locator(".attack")


def test_a_turn_by_mouse(open_table):
    table = open_table(scenario=DUEL)
    player, spectator = table.player, table.spectator
    expect(player.page).to_have_title(re.compile("Your turn"))
    expect(spectator.bar).to_have_count(0)

    assert player.hover([2, 0]).highlights["path"]["hexes"] == [[0, 0], [1, 0], [2, 0]]
    player.click([0, -2], shift=True).click([2, -2])
    spectator.until(lambda view: view["units"]["ada"]["at"] == [2, -2])
    assert player.press("Take back").unit("ada")["at"] == [0, 0]
    assert player.drag("ada", [1, 1]).unit("ada")["at"] == [1, 1]

    (x, y), (ahead_x, ahead_y) = (
        player.point("ada"),
        player.point(Hex(1, 1).step(player.unit("ada")["facing"])),
    )
    player.drag_from((x + ahead_x) / 2, (y + ahead_y) / 2, to=[-1, 1])
    assert (player.unit("ada")["at"], player.unit("ada")["facing"]) == ([1, 1], 3)

    player.click("raider")
    expect(player.unit_card.get_by_role("heading")).to_have_text("Raider")
    player.choose("Laser rifle").hover("raider")
    [tag] = player.highlights["tags"]
    expect(player.confirm_card).to_contain_text(tag["text"])
    player.click("raider").click("raider")
    attacks(spectator).click()
    expect(attacks(spectator)).to_contain_text("d20")

    player.press("End turn").until(lambda view: view["turn"]["active"] == "raider")
    expect(player.page).not_to_have_title(re.compile("Your turn"))


def test_a_wrong_click_says_why_and_ending_early_asks_once(open_table):
    player = open_table(scenario=DUEL).player
    player.click([-6, 0])
    expect(player.refusal).to_be_visible()
    assert player.unit("ada")["at"] == [0, 0]
    assert player.press("End turn").view["turn"]["active"] == "ada"
    assert player.press("Actions left. End turn?").view["turn"]["active"] == "raider"


def test_a_turn_by_touch(open_table):
    player = open_table(scenario=DUEL).sit("player", phone=True)
    assert player.click([1, -1]).unit("ada")["at"] == [0, 0]
    assert player.click([1, -1]).unit("ada")["at"] == [1, -1]
    player.choose("Laser rifle").click("raider")
    expect(attacks(player)).to_have_count(0)

    sizes = player.page.locator("button:visible").evaluate_all(
        "(all) => all.map((each) => [each.innerText || each.ariaLabel, each.offsetWidth, each.offsetHeight])"
    )
    assert len(sizes) > 8
    assert [size for size in sizes if min(size[1:]) < 44] == []
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390

    player.click("raider").press("Log")
    expect(attacks(player)).to_be_in_viewport()
    assert player.press("End turn").view["turn"]["active"] == "raider"


@pytest.mark.parametrize("size", [(844, 390), (667, 375)], ids=str)
def test_a_phone_on_its_side_keeps_the_map_in_sight(open_table, size):
    width, height = size
    player = open_table(scenario=DUEL).sit("player", phone=True, viewport={"width": width, "height": height})
    expect(player.bar.locator(".offer").nth(3)).to_be_visible()
    player.choose("Laser rifle").click("raider")
    uncovered, card = player.page.locator(".uncovered").bounding_box(), player.confirm_card.bounding_box()
    assert uncovered["height"] > 0.75 * height
    assert uncovered["x"] + uncovered["width"] <= card["x"]
    expect(player.confirm_card.get_by_role("button", name="Confirm")).to_be_in_viewport(ratio=1)
    player.confirm().press("Log")
    expect(attacks(player)).to_be_in_viewport()
    assert player.press("End turn").view["turn"]["active"] == "raider"


def test_the_longest_name_stays_on_a_phones_screen(open_table):
    gm = open_table(scenario=DUEL | {"units": [ADA | {"name": "W" * 60}, RAIDER]}).sit("gm", phone=True)
    gm.click([1, 0]).click([1, 0]).click("raider")
    for part in (gm.page.locator(".recent-lines p"), gm.page.get_by_role("button", name="Back to")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_beaten_party_is_told_what_it_is_waiting_for(open_table):
    table = open_table(scenario=DUEL)
    table.gm.press("Health").page.get_by_label("Amount").fill("500")
    table.gm.press("Damage")
    expect(table.player.page.get_by_text("Your whole side is down")).to_be_visible()


def test_ending_the_turn_without_a_connection_asks_once_and_overtakes_no_click(open_table):
    table = open_table(scenario=DUEL, own_server=True)
    player, page = table.player, table.player.page
    question = page.get_by_role("button", name="Actions left")
    table.server.kill()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    page.keyboard.press("x")
    expect(question).to_be_visible()

    page.mouse.click(*player.point([2, 0]))
    page.keyboard.press("x")
    table.server.start()
    assert player.settle().unit("ada")["at"] == [2, 0]
    assert player.press(question).view["turn"]["active"] == "raider"
    player.errors[:] = [error for error in player.errors if not re.search("WebSocket|net::ERR", error)]


def test_a_turn_by_keyboard(open_table):
    player = open_table(scenario=DUEL).player
    player.keys("?")
    expect(player.page.get_by_role("dialog")).to_contain_text("hex cursor")
    player.keys("Escape")
    expect(player.page.get_by_role("dialog")).to_have_count(0)

    assert player.keys("ArrowRight", "ArrowRight", "Enter").unit("ada")["at"] == [2, 0]
    assert player.keys("q").unit("ada")["facing"] == 1
    player.keys("1", "Tab", "Enter")
    expect(player.confirm_card).to_contain_text("Raider")
    player.keys("Enter")
    expect(attacks(player)).to_have_count(1)
    assert player.keys("x").view["turn"]["active"] == "raider"
    assert player.clicks == 0


def test_an_open_prompt_outlasts_a_reload_and_a_killed_server(open_table):
    table = open_table(scenario=STANDOFF, own_server=True)
    gm, player, spectator = table.gm, table.player, table.spectator
    gm.click([4, 0])
    expect(gm.confirm_card).to_contain_text("provokes")
    gm.confirm()
    expect(player.prompt).to_contain_text("%")
    expect(gm.prompt).to_contain_text("You can answer for them")
    expect(spectator.page.get_by_text("Waiting for Ada")).to_be_visible()

    player.page.reload()
    expect(player.settle().prompt).to_be_visible()

    table.server.kill()
    player.prompt.locator('[data-choice="yes"]').click()
    expect(player.page.get_by_text("Reconnecting… 1 command will be sent.")).to_be_visible()
    table.server.start()

    for seat in table.seats:
        seat.until(lambda view: view["units"]["raider"]["at"] == [4, 0])
        expect(attacks(seat)).to_have_count(1)
        expect(seat.refusal).to_have_count(0)
        # The browser itself reports each attempt to reach the dead server.
        seat.errors[:] = [
            error
            for error in seat.errors
            if not error.startswith("WebSocket connection to") and "ERR_CONNECTION_REFUSED" not in error
        ]


def test_chat_stays_text_and_a_whisper_stays_private(open_table):
    table = open_table(scenario=DUEL)
    gm, player, spectator = table.gm, table.player, table.spectator
    player.page.get_by_label("Send to").select_option("gm")
    player.say("I hide the key")
    gm.sees("I hide the key").say("<img src=x> /roll")
    spectator.sees("<img src=x> /roll")
    expect(spectator.log).not_to_contain_text("the key")

    gm.say("/roll 3d1+4")
    expect(player.log.locator(".roll")).to_contain_text("7")
    gm.say("/roll 3x")
    expect(gm.page.locator("#chat-refusal")).to_be_visible()
    expect(gm.page.get_by_label("Message")).to_have_value("/roll 3x")


def test_the_log_pages_back_to_its_start(open_table):
    table = open_table(scenario=DUEL)
    with table.server.connect("gm") as gm:
        for number in range(100):
            assert gm.command("say", text=f"Line {number}.") is None
    spectator = table.spectator
    expect(spectator.log.get_by_text("Line 99.")).to_be_in_viewport()
    expect(spectator.log).not_to_contain_text("Line 0.")
    spectator.press("Show earlier").sees("Line 0.")
    expect(spectator.log.locator(".chat")).to_have_count(100)


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_nothing_serious(open_table, theme, phone):
    table = open_table(scenario=STANDOFF)
    gm = table.sit("gm", phone=phone)
    findings = []

    def look():
        findings.extend(gm.accessibility_findings())

    gm.press("Menu")
    if theme == "light":
        gm.press("Light theme")
    look()
    gm.press("Help and keys")
    look()
    gm.press("Close").press("More")
    look()
    gm.press("More").choose("Revolver").click("ada")
    look()
    gm.keys("Escape", "Escape").click([4, 0]).confirm()
    look()
    gm.answer("yes")
    if phone:
        gm.press("Log")
        look()
        gm.press(gm.page.locator(".phone-bar button").first)
    look()
    gm.press("Edit")
    look()
    if phone:
        gm.press("Tools")
    for tool in ("Add", "Terrain", "Turns", "Rules"):
        gm.press(tool)
        look()
    assert findings == []


def test_danger_is_shown_on_request(open_table):
    player = open_table(scenario=DUEL).player
    legend = player.page.get_by_role("list", name="Legend")
    plain = legend.inner_text()
    player.press("Danger")
    assert legend.inner_text() != plain
    player.keys("d")
    assert legend.inner_text() == plain


def test_a_phone_keeps_the_legend_folded_until_it_is_tapped(open_table):
    player = open_table(scenario=DUEL).sit("player", phone=True)
    legend = player.page.get_by_role("list", name="Legend")
    expect(legend).to_be_hidden()
    player.press(player.page.get_by_text("Legend"))
    expect(legend).to_contain_text("Can move here")


def test_an_action_that_the_bar_has_no_room_for_moves_to_the_menu_and_keeps_its_key(open_table):
    player = open_table(scenario=DUEL).player
    step = player.bar.locator('.offers [data-offer="step"]')
    expect(step).to_be_visible()
    player.page.set_viewport_size({"width": 780, "height": 768})
    last = player.bar.locator(".offers .offer").last
    expect(last).to_be_hidden()
    labels = player.bar.locator(".offers b")
    assert labels.evaluate_all("(all) => all.filter((b) => b.scrollWidth > b.clientWidth).length") == 0
    key, offer = last.get_attribute("aria-keyshortcuts"), last.get_attribute("data-offer")
    player.press("More")
    expect(player.page.locator(f'.more-menu [data-offer="{offer}"]')).to_be_visible()
    player.press("More").keys(key)
    expect(last).to_have_attribute("aria-pressed", "true")


def test_a_standing_order_takes_the_reaction_without_a_prompt(open_table):
    table = open_table(scenario=STANDOFF)
    table.player.click("ada").press("Always")
    table.gm.click([4, 0]).confirm()
    expect(attacks(table.player)).to_contain_text("Ada")
    assert not table.gm.view.get("prompt")
