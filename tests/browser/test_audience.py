"""Spectator links, the broadcast layout and replays, as their users meet them."""

import io
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.visitors import Visitor

CANYON = {
    "name": "Canyon",
    "ruleset": "skirmish",
    "turns": ["ada", "raider"],
    "fog": "sight",
    "map": {"radius": 30},
    "units": [
        {"id": "ada", "name": "Ada", "side": "players", "at": [-20, 0], "sight_range": 4},
        {"id": "raider", "name": "Raider", "at": [20, 0]},
        {"id": "lurker", "name": "Lurker", "at": [0, 5], "hidden": True},
    ],
}


@pytest.fixture
def table(open_table):
    return open_table(scenario=CANYON)


def play_a_round(table):
    with table.server.connect("gm") as gm:
        refusals = [
            gm.command("move", unit="ada", path=[[-19, 0], [-18, 0]]),
            gm.command("end_turn"),
            gm.command("move", unit="raider", path=[[19, 0]]),
            gm.command("end_turn"),
            gm.command("damage", units=["ada"], amount="3"),
            gm.command("say", text="<img src=x> *ouch*"),
        ]
    assert refusals == [None] * 6


def press(seat, name, role="button"):
    seat.page.get_by_role(role, name=name, exact=True).click()


def replay_of(seat):
    press(seat, "Menu")
    press(seat, "Replay and recap", "link")
    expect(seat.page.get_by_role("region", name="Playback")).to_be_visible()
    return seat.settle()


def is_in_shot(seat, at):
    point = seat.canvas.evaluate("(canvas, at) => canvas.hexfront.pointOf(at)", at)
    size = seat.page.viewport_size
    return 0 < point["x"] < size["width"] and 0 < point["y"] < size["height"]


def test_a_gm_makes_a_link_for_a_stream_sees_it_watched_and_revokes_it(table):
    gm, pages = table.gm, table.sit("gm").page
    pages.goto(table.server.home)
    pages.get_by_role("link", name="Spectators", exact=True).click()
    pages.get_by_label("Name").fill("Stream")
    pages.get_by_label("The whole map").check()
    pages.get_by_label("Delay in seconds").fill("1")
    pages.get_by_role("button", name="Make the link").click()
    pages.get_by_role("link", name="Stream or edit Stream").click()

    stream = table.spectator
    assert list(stream.view["units"]) == ["ada"]
    stream.page.goto(pages.get_by_role("textbox", name="Broadcast link").input_value())
    assert list(stream.settle().view["units"]) == ["ada", "raider"]
    expect(gm.page.get_by_role("button", name="and watching: 1")).to_be_visible()

    acting = stream.page.get_by_role("region", name="Now acting")
    expect(acting).to_contain_text("Ada")
    stream.until(lambda _: (is_in_shot(stream, [-20, 0]), is_in_shot(stream, [20, 0])) == (True, False))
    with table.server.connect("player") as player:
        assert player.command("end_turn") is None
    expect(acting).to_contain_text("Raider")
    stream.until(lambda _: (is_in_shot(stream, [-20, 0]), is_in_shot(stream, [20, 0])) == (False, True))

    pages.get_by_role("button", name="Revoke Stream").click()
    pages.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(stream.page.get_by_role("heading", name="This link no longer opens the table")).to_be_visible()


def test_a_links_expiry_lasts_through_an_edit_until_it_is_lifted(open_table):
    gm = Visitor(open_table()).set_up("Lancer").follow("Spectators")
    gm.fill("Name", "Stream").select("Expires", "In a day").submit("Make the link").finds("Expires in 23")
    gm.follow("Stream or edit Stream").submit("Save").finds("Expires in 23")
    gm.follow("Stream or edit Stream").select("Expires", "Never").submit("Save").finds("is saved")
    expect(gm.page.get_by_role("region", name="Links")).not_to_contain_text("Expires in")


def test_the_overlay_is_transparent_but_for_its_panels(table):
    page = table.spectator.page
    page.goto(f"{table.server.link('spectator')}broadcast/?overlay")
    box = page.get_by_role("region", name="Now acting").bounding_box()
    alpha = Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA").getchannel("A")
    assert alpha.getpixel((683, 384)) == 0
    assert alpha.getpixel((box["x"] + 20, box["y"] + box["height"] / 2)) == 255


def test_a_replay_that_takes_long_shows_how_far_it_is(table):
    play_a_round(table)
    page, requests = table.player.page, []
    page.route("**/reel/?progress*", lambda route: requests.append(route))
    press(table.player, "Menu")
    press(table.player, "Replay and recap", "link")
    for count, percent in enumerate((20, 70), 1):
        while len(requests) < count:
            page.wait_for_timeout(10)
        requests[-1].fulfill(status=202, json={"percent": percent})
        expect(page.get_by_role("progressbar", name="Loading the replay")).to_have_attribute(
            "value", str(percent)
        )
    page.unroute("**/reel/?progress*")
    expect(page.get_by_role("region", name="Playback")).to_be_visible()


def test_a_player_scrubs_plays_links_and_downloads_a_replay(table):
    play_a_round(table)
    player = replay_of(table.player)
    page, moment = player.page, player.page.get_by_role("slider", name="Moment")
    assert player.unit("ada")["at"] == [-20, 0]
    press(player, "Next action")
    player.until(lambda view: view["units"]["ada"]["at"] == [-18, 0])
    press(player, "Next round")
    assert (player.view["turn"]["round"], list(player.view["units"])) == (2, ["ada"])
    # The raider's walk in the dark is no moment of theirs.
    expect(moment).to_have_value("3")

    press(player, "Link to this moment")
    link = page.get_by_role("textbox", name="Link to this moment").input_value()
    assert urlsplit(table.server.link("player")).path not in link
    page.keyboard.press("Escape")
    table.gm.page.goto(link)
    expect(table.gm.page.get_by_role("slider", name="Moment")).to_have_value("4")
    assert table.gm.settle().unit("raider")["at"] == [19, 0]

    moment.fill("0")
    moment.press("Shift+ArrowRight")
    expect(moment).to_have_value("3")
    moment.fill("0")
    page.get_by_label("Speed").select_option("8")
    press(player, "Play")
    expect(player.log).to_contain_text("<img src=x> *ouch*")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(player.log).not_to_contain_text("ouch")
    page.wait_for_url(lambda url: "?at=" in url)

    with page.expect_download() as download:
        press(player, "Download as Markdown", "link")
    assert download.value.suggested_filename == "canyon.md"
    assert r"\<img src=x\> \*ouch\*" in download.value.path().read_text(encoding="utf-8")
    press(player, "Recap")
    expect(page.get_by_role("row", name="Ada")).to_contain_text("3")
    expect(page.get_by_role("img", name="Damage taken so far, by round. Players: 0, 3")).to_be_visible()
    expect(page.get_by_role("button", name="Fork")).to_have_count(0)


def test_the_gm_forks_a_fight_and_the_table_follows(table):
    play_a_round(table)
    player, gm = table.player, replay_of(table.gm)
    press(gm, "Next action")
    press(gm, "The players", "link")
    gm.until(lambda view: view and list(view["units"]) == ["ada"])
    press(gm, "Fork")
    press(gm, "Play on from here")
    for seat in (gm, player):
        expect(seat.page.get_by_role("heading", name="Canyon (fork)")).to_be_attached()
        assert (seat.settle().view["turn"]["round"], seat.unit("ada")["at"]) == (1, [-18, 0])
    assert "lurker" in gm.view["units"]


@pytest.mark.parametrize(("is_light", "phone"), [(False, True), (True, False)])
def test_axe_finds_nothing_serious(table, is_light, phone):
    play_a_round(table)
    gm = table.sit("gm", phone=phone)
    if is_light:
        press(gm, "Menu")
        press(gm, "Light theme")
        gm.page.keyboard.press("Escape")
    replay_of(gm).page.keyboard.press("End")
    findings = gm.accessibility_findings()
    for dialog in ("Recap", "Fork", "Link to this moment"):
        press(gm, dialog)
        expect(gm.page.get_by_role("dialog")).to_be_visible()
        findings += gm.accessibility_findings()
        press(gm, "Close")
    watch, links = table.server.link("spectator"), f"{table.server.home}spectators/"
    link = table.server.run_python("print(campaign.spectator_links.get().pk)").strip()
    for address in (
        f"{watch}replays/",
        links,
        f"{links}{link}/",
        f"{watch}broadcast/",
        f"{watch}broadcast/?overlay",
    ):
        gm.page.goto(address)
        expect(
            gm.page.get_by_role("log") if "broadcast" in address else gm.page.locator("h1")
        ).to_be_visible()
        findings += gm.accessibility_findings()
    assert findings == []
