"""Aiming at scenery, and the GM's tools for it."""

from playwright.sync_api import expect

from combat.hexes.coords import Hex
from tests.browser.editors import Editor

GUN = {"name": "Cannon", "range": 10, "damage": {"kinetic": "6"}}
HOUSE = {
    "ruleset": "lancer",
    "turns": "free",
    "fog": "sight",
    "map": {
        "drawing": [
            ". . . . . . . .",
            " . . x . . . . .",
            ". . . . . . . .",
            " . . # . . . . .",
            ". . . . . . . .",
        ],
        "rooms": [
            ". . . . . a a a",
            " . . . . . a a a",
            ". . . . . a a a",
            " . . . . . a a a",
            ". . . . . a a a",
        ],
        "edges": [{"at": [3, 2], "direction": 0, "kind": "door", "material": "steel"}],
    },
    "units": [
        {"id": "ada", "side": "players", "at": [0, 2], "sheet": {"grit": 9, "weapons": [GUN]}},
        {"id": "lurker", "side": "enemies", "at": [5, 2]},
    ],
}


def door(seat):
    return next((edge for edge in seat.view["board"]["edges"] if edge["kind"] == "door"), None)


def test_a_door_is_shot_down_by_mouse_keyboard_and_finger(open_table):
    table = open_table(scenario=HOUSE)
    player = table.player.choose("Cannon").click((3, 2))
    expect(player.confirm_card).to_contain_text("Steel door: 10 of 10 HP, armour 2.")
    assert door(player.confirm())["damage"] == 4
    player.keys("1", *["ArrowRight"] * 3, "Enter")
    expect(player.page.locator(".readout")).to_contain_text("Steel door, 4 damage taken")
    assert door(player.keys("Enter"))["damage"] == 8

    table.gm.press("Walls").page.get_by_label("Scenery on this map can be broken").click()
    phone = table.sit("player", phone=True).until(lambda view: view["board"]["materials"])
    phone.choose("Cannon").click((4, 1)).press("Concrete wall, north-east")
    assert phone.highlights["edges"] == [{"at": [4, 1], "direction": 1}]
    assert phone.accessibility_findings() == []
    phone.press(phone.confirm_card.get_by_label("Cancel")).click((3, 2)).confirm().sees(
        "Steel door breaks open."
    )
    assert "lurker" in phone.view["units"]


def test_the_gm_remakes_breaks_and_takes_it_back(open_table):
    gm = open_table(scenario=HOUSE).gm

    def barricade():
        return next(cell for q, _, cell in gm.view["board"]["rows"]["1"] if q == 2)

    gm.press("Terrain").page.get_by_label("Made of").select_option("brick")
    gm.press("Set material").click((2, 1))
    assert barricade() == {"terrain": "barricade", "material": "brick"}
    gm.press("Break").click((2, 1))
    assert barricade() == {"terrain": "rough", "material": "rubble"}
    gm.keys("Control+z")
    assert barricade()["terrain"] == "barricade"


def test_a_map_is_given_its_materials_in_the_editor(browser, open_campaign):
    gm = Editor(browser, open_campaign(demo="swn")).create(name="Shack", columns=8, rows=6)
    side = Hex(2, 2), Hex(3, 2)
    gm.use("Walls", "Door").page.get_by_label("Made of").select_option("plywood")
    gm.page.mouse.click(*gm.side(*side))
    assert gm.board.edge_between(*side).material == "plywood"
    gm.page.get_by_label("Made of").select_option("steel")
    gm.page.get_by_label("A click only sets the material").check()
    gm.page.mouse.click(*gm.side(*side))
    gm.page.get_by_label("Scenery on this map can be broken").check()
    assert (gm.board.edge_between(*side).material, gm.board.materials.wall) == ("steel", "concrete")
    gm.page.context.close()
    assert gm.errors == []
