"""Clicking doors and props, and the GM's tools for locks, props and pins."""

from playwright.sync_api import expect

from combat.hexes.board import Pin
from combat.hexes.challenges import Challenge, Lock
from combat.hexes.coords import Hex
from tests.browser.editors import Editor

VAULT = {
    "ruleset": "swn",
    "turns": "free",
    "map": {
        "theme": "deck",
        "drawing": [". . . . . . .", " . . . . . . .", ". . . . . . .", " . . . . . . .", ". . . . . . ."],
        "rooms": ["a a a a b b b", " a a a a b b b", "a a a a b b b", " a a a a b b b", "a a a a b b b"],
        "edges": [{"at": [3, 0], "direction": 0, "kind": "window"}],
    },
    "units": [
        {"id": "ada", "side": "players", "at": [2, 2], "sheet": {"skills": {"computer": 2, "perception": 2}}},
        {"id": "guard", "side": "enemies", "at": [5, 2]},
    ],
}


def click_side(seat, first, second):
    (x, y), (other_x, other_y) = seat.point(first), seat.point(second)
    click = seat.page.touchscreen.tap if seat.touch else seat.page.mouse.click
    click(x + (other_x - x) * 0.55, y + (other_y - y) * 0.55)
    return seat.settle()


def kinds(seat):
    return sorted(edge["kind"] for edge in seat.view["board"]["edges"] if edge["kind"] != "wall")


def write(seat, label, text):
    field = seat.page.get_by_label(label, exact=True)
    field.fill(text)
    return field


def test_the_gm_furnishes_a_room_and_a_player_uses_it(open_table):
    table = open_table(scenario=VAULT)
    gm, player = table.gm, table.player
    gm.press("Walls").press("Locked door").page.get_by_label("Check").select_option(label="No check")
    write(gm, "Key", "Red card")
    click_side(gm, (2, 2), (3, 2))
    gm.press("Secret door").page.get_by_label("To find by searching").select_option(label="Needs 1")
    click_side(gm, (1, 4), (2, 4))

    gm.press("Props").press("Key").click((1, 2))
    write(gm, "Name", "Red card")
    gm.press("Done").press("Terminal").click((2, 1))
    gm.page.get_by_label("Check").select_option(label="Hack")
    gm.settle().page.get_by_label("Difficulty").select_option(label="Needs 1")
    write(gm, "What its user learns", "<b>Cells</b> are empty.")
    assert gm.accessibility_findings() == []
    gm.press("Done").press("Pin").click((5, 1))
    write(gm, "Your notes", "The floor is weak.")
    gm.keys("Escape").press("Play").until(lambda view: view["board"]["pins"][0]["notes"])

    player.until(lambda view: len(view["items"]) == 2)
    assert (player.view["board"]["pins"], kinds(player)) == ([], ["locked_door", "window"])
    expect(click_side(player, (2, 2), (3, 2)).refusal).to_contain_text("needs a key")
    player.click((1, 2)).confirm().sees("picks up Red card")
    expect(player.unit_card).to_contain_text("Red card")
    click_side(player, (2, 2), (3, 2)).sees("unlocks and opens a door")
    expect(player.click((2, 1)).confirm_card).to_contain_text("Computer skill: +2")
    player.confirm().sees("Terminal: <b>Cells</b> are empty.")

    phone = table.sit("player", phone=True)
    click_side(phone, (2, 2), (3, 2)).confirm().sees("shuts a door")
    phone.choose("search_area").confirm().sees("finds a secret door")
    assert kinds(phone) == ["door", "door", "window"]


def test_a_library_map_keeps_its_locks_windows_and_pins(browser, open_campaign):
    gm = Editor(browser, open_campaign(demo="skirmish")).create(name="Vault", columns=10, rows=8)
    gm.use("Walls", "Window").page.mouse.click(*gm.side(Hex(2, 2), Hex(3, 2)))
    gm.use("Walls", "Locked door").page.get_by_label("Difficulty").select_option(label="Hard")
    gm.page.mouse.click(*gm.side(Hex(2, 3), Hex(3, 3)))
    gm.use("Pins").click(Hex(4, 2))
    write(gm, "Title", "Trap")
    gm.click(Hex(5, 2)).press("Remove the pin")
    gm.saved().page.reload()
    board = gm.opened().board
    assert [(edge.kind, edge.lock) for edge in board.edges] == [
        ("window", None),
        ("locked_door", Lock(Challenge("pick", "hard"))),
    ]
    assert board.pins == (Pin(Hex(4, 2), "Trap"),)
    assert gm.errors == []
    gm.page.context.close()
