"""A GM who begins with an empty server, and the players who join."""

import pytest
from playwright.sync_api import expect

from combat.hexes.coords import Hex
from tests.browser.visitors import Visitor, drag_in
from tests.support.campaigns import png

SWN = "Stars Without Number"


def upload():
    return {"name": "a.png", "mimeType": "image/png", "buffer": png().read()}


def named(view, name):
    return next(unit for unit in view["units"].values() if unit["name"] == name)


def names(view):
    return {unit["name"] for unit in view["units"].values()}


def beside(seat, unit):
    """A hex next to a unit, out of the deployment zone, on the same open ground."""
    zone = {Hex(*at) for at in seat.view["zones"][0]["hexes"]}
    return next(at for at in Hex(*unit["at"]).neighbours() if at not in zone and at.q > unit["at"][0])


def strike(seat, target):
    """Attack with the first weapon on the bar."""
    seat.press(seat.bar.locator('[data-group="attack"][aria-disabled="false"]').first)
    return seat.click(target["id"]).confirm()


@pytest.mark.parametrize(
    ("game", "hero", "villain"),
    [
        (SWN, "Line soldier", "Void corsair"),
        ("Lancer", "Starting mech", "Picket"),
        ("Mecha", "Kestrel", "Bulwark"),
    ],
)
def test_from_an_empty_server_to_a_first_attack_in_twenty_actions(open_table, game, hero, villain):
    table = open_table()
    gm, player = Visitor(table), Visitor(table, phone=True)
    player.join(gm.set_up(game).copy_invite(), "Pat")
    gm.follow("New encounter")
    # The battlefield is random. Fixing its seed is the test's doing, and no action of a GM's.
    gm.page.locator("[name=seed]").evaluate("(field) => (field.value = 7)")
    builder = gm.submit("Place units").at_table()

    front = max(builder.view["zones"][0]["hexes"], key=lambda at: 2 * at[0] + at[1])
    [ours] = drag_in(builder, hero, front)
    [theirs] = drag_in(builder, villain, beside(builder, ours))
    assert (ours["side"], theirs["side"]) == ("players", "enemies")
    player.finds("Between fights")

    running, seated = gm.submit("Start the fight").at_table(), player.at_table()
    seated.until(lambda view: view["turn"]["phase"] == "running")
    turn = running.view["turn"]
    is_ours = turn["active"] == ours["id"] or turn["choosing"] == "players"
    strike(*((seated, theirs) if is_ours else (running, ours)))
    seated.sees(villain)
    expect(running.log.locator(".attack").or_(running.prompt).first).to_be_visible()
    assert sum(each.clicks for each in (gm, player, builder, running, seated)) == 19
    if running.prompt.count():
        # The twentieth: whether a mech takes the hit on its shield.
        running.answer("no")
    expect(running.log.locator(".attack").first).to_be_visible()


def test_a_map_and_an_ambush_are_built_sprung_and_paid_for(open_table):
    table = open_table()
    gm, player = Visitor(table), Visitor(table)
    player.join(gm.set_up(SWN).copy_invite(), "Pat").follow("Make your character")
    player.select("Start from a ready-made", "Line soldier").fill("Name", "Juno").fill("Hit points", "30")
    player.fill("Most hit points", "30").submit("Save").finds("played by Pat")

    gm.follow("Maps").follow("New map").fill("Columns", "14").fill("Rows", "7").fill("Name", "Yard")
    gm.submit("Create map")._wait(lambda: gm._read("draft()"))
    gm.press("Building").drag([5, 0], [2, 6])
    expect(gm.page.locator(".save-state")).to_have_text("Saved")

    gm.open("/campaigns/1/encounters/new/").fill("Name", "The yard").press(gm.field("By line of sight"))
    builder = gm.submit("Place units").at_table()
    gm.select("How many", "2")
    toughs = drag_in(builder, "Dock tough", [8, 3])
    assert [unit["name"] for unit in toughs] == ["Dock tough 1", "Dock tough 2"]
    gm.select("How many", "1").press(gm.field("Hidden"))
    [sniper] = drag_in(builder, "Marksman", [2, 1])
    gm.press(gm.field("Hidden")).fill("Arrives in round", "2")
    drag_in(builder, "Void corsair", [0, 6])
    builder.press("Play").click(sniper["id"]).press("Edit")
    gm.fill("Name", "Beggar").fill("Secret name", "Captain Voss")
    builder.press("Save").press("Close").press("Menu")
    assert names(gm.follow("View as players").at_table().view) == {"Juno"}

    heard = []
    player.page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    running = gm.follow("Back to your view").submit("Put on the table").at_table()
    seated = player.at_table()
    juno = named(seated.view, "Juno")
    spot = next(at for at in seated.view["zones"][0]["hexes"] if at != juno["at"])
    seated.drag(juno["id"], spot)
    running.until(lambda view: named(view, "Juno")["at"] == spot).press("Start the fight")
    seated.until(lambda view: view["turn"]["phase"] == "running")
    assert (names(seated.view), [slot["unit"] for slot in seated.view["turn"]["slots"]]) == (
        {"Juno"},
        [juno["id"]],
    )

    running.click(sniper["id"]).press("Reveal").press("Override")
    running.press(running.bar.locator('[data-group="attack"]').first).click(juno["id"])
    running.confirm_card.get_by_label("Outcome").select_option("hit")
    running.settle().confirm().press("Override")
    seated.sees("Beggar hits Juno")
    while (turn := running.view["turn"])["round"] == 1:
        running.end_turn().until(lambda view, turn=turn: view["turn"]["token"] != turn["token"])
    seated.sees("Void corsair appears")
    assert "Beggar" in "".join(heard)
    assert not [word for word in ("voss", "tough") if word in "".join(heard).lower()]

    running.press("Turns").press("End the fight")
    expect(player.page.get_by_role("heading", name="The fight is over")).to_be_visible()
    left = named(running.view, "Juno")["card"]["meters"][0]["value"]
    gm.submit("Carry back to the roster").finds("Between fights")
    player.finds("Between fights").finds(f"{left}/30")
    gm.follow("Rest the party").follow("Heal everything").submit("Confirm")
    player.finds("30/30").finds("rests Juno (Heal everything)")


def test_the_lobby_has_chat_rolls_and_handouts_and_a_removed_player_is_out_at_once(open_table):
    table = open_table()
    gm, player = Visitor(table), Visitor(table, phone=True)
    player.join(gm.set_up(SWN).copy_invite(), "Pat")
    gm.submit("Add a sample cast").follow("Handouts").follow("New handout").fill("Title", "<b>Chart</b>")
    gm.field("Picture").set_input_files(upload())
    gm.submit("Save and show")
    expect(player.page.get_by_role("img", name="<b>Chart</b>")).to_have_js_property("naturalWidth", 40)

    gm.follow("Lobby")
    player.say("/roll 2d6 # luck").press(player.page.get_by_role("button", name="Roll Physical"))
    gm.finds("rolls 2d6 (luck)")
    expect(gm.log).to_contain_text("Physical save")
    assert "The GM adds" not in gm.log.inner_text()
    gm.press("Put away")
    expect(player.page.get_by_role("article")).to_have_count(0)

    gm.follow("Campaign").follow("Players").follow("Manage Pat").submit("Remove", confirm=True)
    player.finds("This link no longer opens the table")


def test_a_refused_sheet_shows_why_beside_the_field_and_keeps_the_rest(open_table):
    gm = Visitor(open_table()).set_up(SWN).follow("New character")
    gm.fill("Name", "Juno").fill("Hit points", "-4").fill("Attack bonus", "3").submit("Save")
    expect(gm.field("Hit points")).to_have_attribute("aria-invalid", "true")
    expect(gm.field("Attack bonus")).to_have_value("3")
    gm.fill("Hit points", "4").submit("Save").finds("4/10")


def test_each_games_sheet_takes_a_catalogue_weapon_and_a_token_picture(open_table):
    gm = Visitor(open_table()).set_up(SWN)
    for game in (SWN, "Lancer", "Mecha"):
        gm.open("/").fill("Campaign name", game).press(gm.field(game)).submit("Create campaign")
        gm.follow("New character").fill("Name", "Juno").field("Token picture").set_input_files(upload())
        weapons = gm.page.get_by_role("group", name="Weapons")
        catalogue = weapons.get_by_label("Add from the catalogue").first
        weapon = catalogue.locator("option").nth(2).inner_text()
        catalogue.select_option(index=2)
        gm.page.get_by_role("button", name="Use no picture").wait_for()
        gm.submit("Save").follow("Lobby")
        expect(gm.page.get_by_role("region", name="Juno")).to_contain_text(weapon, ignore_case=True)
        expect(gm.page.locator(".members img")).to_have_js_property("naturalWidth", 30)


def test_on_a_phone_a_unit_is_picked_and_tapped_onto_the_map(open_table):
    gm = Visitor(open_table(), phone=True).set_up(SWN).follow("New encounter")
    builder = gm.press(gm.page.get_by_label("Open ground")).submit("Place units").at_table()
    builder.press(gm.page.locator(".roster-units button", has_text="Marksman")).click([10, 10])
    assert named(builder.view, "Marksman")["side"] == "enemies"


@pytest.mark.parametrize("phone", [False, True], ids=["desktop, dark", "phone, light"])
def test_every_page_is_accessible_and_fits_the_screen(open_table, phone):
    table = open_table()
    gm = Visitor(table, phone=phone)

    def check(*pages):
        for page in pages or [None]:
            if page is not None:
                gm.open(page if page.startswith("/") else f"/campaigns/1/{page}")
            assert gm.accessibility_findings() == [], gm.page.url
            assert gm.page.evaluate("document.documentElement.scrollWidth") <= gm.page.viewport_size["width"]

    check("/")
    if phone:
        gm.press("Light theme")
    invite = gm.set_up(SWN, "A campaign with a name that goes on for quite some time").copy_invite()
    Visitor(table).join(invite, "W" * 40)
    check("", "encounters/", "roster/", "handouts/", "handouts/new/", "bin/", "encounters/new/")
    gm.open("/campaigns/1/").submit("Add a sample cast").submit("Delete Corsair", confirm=True).follow(
        "Lobby"
    )
    gm.finds("Saving throws")
    check()
    gm.open("/campaigns/1/").submit("Open a sample").at_table()
    check()
    gm.submit("Put on the table")
    check(
        "",
        "encounters/",
        "encounters/2/",
        "roster/",
        "roster/1/",
        "roster/1/edit/",
        "players/",
        "players/1/",
        "settings/",
        "bin/",
    )
    check("/", "/account/", "/sign-in/", invite.removeprefix(gm.server.url))
