"""Walls drawn by dragging, kinds of hazard and the scale, at the table and in the map editor."""

from playwright.sync_api import expect

from combat.hexes.coords import Hex
from combat.hexes.hazards import Hazard
from tests.browser.editors import Editor

YARD = {
    "ruleset": "swn",
    "turns": ["ada", "raider"],
    "map": {"radius": 7},
    "units": [
        {"id": "ada", "side": "players", "at": [-4, 4]},
        {"id": "raider", "side": "enemies", "at": [3, 4]},
    ],
}


def use(gm, tool, *choices):
    gm.press(gm.page.get_by_role("navigation").get_by_role("button", name=tool, exact=True))
    for choice in choices:
        gm.press(gm.page.get_by_role("button", name=choice, exact=True))
    return gm


def test_the_gm_drags_rooms_writes_a_hazard_and_sets_the_scale(open_table):
    table = open_table(scenario=YARD)
    gm = use(table.gm, "Walls", "Room").drag((-1, -4), (0, 0))
    first = len(gm.view["board"]["edges"])
    gm.drag((2, -4), (3, 0))
    assert len(gm.view["board"]["edges"]) == 2 * first - 7

    use(gm, "Terrain", "Hazard", "New kind")
    gm.page.get_by_label("Name", exact=True).fill("Coolant")
    gm.page.get_by_label("Damage", exact=True).fill("lots")
    expect(gm.press("Save").page.get_by_text("Write the damage as a number or as dice")).to_be_visible()
    gm.page.get_by_label("Damage", exact=True).fill("3")
    gm.page.get_by_label("Look").select_option("cold")
    assert gm.accessibility_findings() == []
    painted = gm.press("Save").click((-3, 4)).view["board"]["rows"]
    table.player.until(lambda view: view["board"]["rows"] == painted)
    expect(table.player.hover((-3, 4)).page.get_by_text("Coolant: 3 damage.")).to_be_visible()
    table.player.click((-3, 4)).confirm().sees("Coolant strikes")

    use(gm, "Rules").page.get_by_label("Metres to a hex").fill("1.5")
    gm.press("Save")
    table.player.sees("The GM sets the scale to 1.5 m a hex.")


def test_the_editor_paints_impassable_ground_and_a_ready_made_hazard(browser, open_campaign):
    gm = Editor(browser, open_campaign(demo="swn")).create(columns=8, rows=6)
    gm.use("Terrain", "Impassable").click(Hex(1, 1)).use("Terrain", "Hazard", "Acid").click(Hex(2, 2))
    gm.press("Change it").page.get_by_label("Damage", exact=True).fill("2d6")
    expect(gm.press("Save").page.locator(".tool")).to_contain_text("2d6 damage")
    gm.saved().page.reload()
    assert gm.opened().hexes(terrain="impassable") == {Hex(1, 1)}
    assert gm.hexes(hazard="acid") == {Hex(2, 2)}
    assert gm.board.hazards == (Hazard("acid", "acid", "both", "2d6", ignores_armor=True),)
    gm.page.context.close()
