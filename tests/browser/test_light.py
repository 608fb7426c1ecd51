"""Darkness and lamps, at the table and in the map editor."""

from playwright.sync_api import expect

from combat.hexes.board import Light
from combat.hexes.coords import Hex
from tests.browser.editors import Editor

FIELD = {
    "ruleset": "swn",
    "turns": "free",
    "map": {"radius": 7},
    "units": [
        {"id": "ada", "name": "Ada", "side": "players", "at": [-4, 0]},
        {"id": "raider", "name": "Raider", "at": [4, 0]},
    ],
}
_PIXEL = """([x, y]) => {
    const canvas = document.querySelector("canvas.map"), box = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - box.left, y - box.top, 1, 1).data.slice(0, 3)];
}"""


def red(seat, point):
    return seat.page.evaluate(_PIXEL, point)[0]


def test_the_gm_darkens_the_map_and_lights_a_lamp_and_a_player_puts_out_a_light(open_table):
    table = open_table(scenario=FIELD)
    gm, player = table.gm, table.player
    gm.press("Light").press("Dark")
    player.sees("The lights go out.").until(lambda view: list(view["units"]) == ["ada"])
    gm.click([4, -2])
    player.until(lambda view: "raider" in view["units"])

    player.press("Show the whole map")
    lit, remembered = player.point([3, -1]), player.point([0, 5])
    player.until(lambda _: red(player, lit) > 2 * red(player, remembered))
    gm.press("Switch").click([4, -2])
    player.until(lambda view: "raider" in view["ghosts"] and view["fog"]["light"]["lamps"] == [])

    gm.press("Give the party lights")
    expect(player.unit_card).to_contain_text("Light 4")
    player.choose("Light off").sees("Ada puts a light out.")
    assert player.view["fog"]["light"]["lit"]["rows"] == {}


def test_a_map_keeps_its_lighting_and_lamps(browser, open_campaign):
    gm = Editor(browser, open_campaign(demo="skirmish")).create(name="Hold", columns=12, rows=8)
    gm.use("Light", "Dark").click([2, 2]).click([6, 4]).click([4, 1])
    gm.use("Light", "Switch").click([6, 4]).use("Light", "Remove").click([4, 1]).saved()
    gm.page.reload()
    board = gm.opened().board
    assert (board.lighting, board.lights) == ("dark", (Light(Hex(2, 2), 4), Light(Hex(6, 4), 4, on=False)))
    assert gm.errors == []
    gm.page.context.close()
