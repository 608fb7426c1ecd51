"""Silhouettes, the looks of the fallen, and choosing a silhouette."""

import re

from playwright.sync_api import expect

from tests.browser.visitors import Visitor


def unit(name, side, at, **sheet):
    return {"id": name.lower(), "name": name, "side": side, "at": at, "sheet": sheet}


AFTERMATH = {
    "ruleset": "swn",
    "map": {"radius": 6},
    "units": [
        unit("Ada", "players", [-2, 0], silhouette="astronaut-helmet", weapons=["laser rifle"]),
        unit("Bo", "players", [-2, 1], silhouette="spy", hp=0, max_hp=9, statuses=["dying"], rounds_dying=2),
        unit("Cy", "players", [-2, -1], silhouette="barbute", hp=0, max_hp=9, statuses=["stable"]),
        unit("Sniper", "enemies", [0, -1], statuses=["dead"]),
        unit("Thug", "enemies", [0, 0], statuses=["routed"]),
        unit("Truck", "enemies", [0, 1], kind="vehicle", hp=0, max_hp=9),
        unit("Rioters", "enemies", [3, -1], kind="mob", mob_size="large"),
    ],
}


def shows(portrait, silhouette):
    expect(portrait.locator("img").first).to_have_attribute("src", re.compile(rf"/{silhouette}\.svg$"))


def test_the_fallen_keep_their_faces_and_a_page_loads_only_the_silhouettes_in_use(open_table):
    table, asked = open_table(scenario=AFTERMATH), set()
    player = table.sit(
        "player", prepare=lambda page: page.on("request", lambda request: asked.add(request.url))
    )
    portrait = player.unit_card.locator(".portrait")
    for key, title, silhouette in [
        ("bo", "Dying: 4 rounds left", "spy"),
        ("sniper", "Dead", "hood"),
        ("thug", "Routed", "brute"),
        ("truck", "Wrecked", "truck"),
    ]:
        player.click(key, shift=True)
        expect(portrait).to_have_attribute("title", title)
        shows(portrait, silhouette)
    loaded = {url.rpartition("/")[2] for url in asked if "/silhouettes/" in url}
    assert loaded == {f"{each['look']['silhouette']}.svg" for each in player.view["units"].values()}
    assert player.accessibility_findings() == []


def test_a_gm_finds_a_silhouette_at_the_table_with_the_keyboard(open_table):
    table = open_table(scenario=AFTERMATH)
    gm = table.gm.click("ada").press("Edit").press("Choose a silhouette")
    gm.page.keyboard.type("teapot")
    expect(gm.page.get_by_text("No silhouette matches")).to_be_visible()
    gm.page.get_by_label("Search the silhouettes").fill("medic")
    expect(gm.page.get_by_role("radio", name="Doctor face")).to_be_visible()
    assert gm.accessibility_findings() == []
    gm.keys("Enter").press("Save")
    table.player.until(lambda view: view["units"]["ada"]["look"]["silhouette"] == "doctor-face")
    assert gm.unit("ada")["look"]["silhouette"] == "doctor-face"


def test_a_silhouette_chosen_in_the_sheets_form_shows_on_the_roster(open_table):
    table = open_table(demo="swn")
    table.server.run_python('from vtt.play import roster\nroster.enrol(campaign, "opponent", "Sniper", {})')
    roster = f"{table.server.home}roster/"
    gm = Visitor(table).open(table.server.link("gm")).open(roster)
    avatar = gm.page.locator(".person", has_text="Sniper").locator(".avatar")
    shows(avatar, "hood")
    gm.follow("Sniper").follow("Edit sheet")
    shows(gm.page.locator("#silhouette .portrait"), "hood")
    gm.page.get_by_role("button", name="Choose a silhouette").click()
    gm.page.get_by_role("radio", name="Bandit").check()
    gm.submit("Save").open(roster)
    shows(avatar, "bandit")
