"""Pings, the ruler, drawings and shared aiming, by mouse, touch and keyboard."""

from playwright.sync_api import expect

from tests.browser.test_small_tools import choose
from tests.browser.test_table_play import ADA, DUEL, RAIDER

LURKER = {"id": "lurker", "name": "Lurker", "at": [-2, 3], "hidden": True, "sheet": RAIDER["sheet"]}
FIGHT = DUEL | {"units": [ADA, RAIDER, LURKER], "turns": ["ada", "raider", "lurker"]}


def labels(seat):
    return [line["label"] for line in seat.highlights["lines"] if line.get("label")]


def strokes(seat):
    return [stroke["points"] for stroke in seat.highlights["drawings"]]


def strip(seat):
    return seat.page.get_by_role("region", name="Pointing")


def hears(seat, text):
    expect(seat.page.get_by_text(text)).to_be_attached()


def swipe(seat, *places, rest_ms=0):
    """Drag one finger through these places, after resting it on the first."""
    points = [dict(zip("xy", seat.point(place), strict=True)) for place in places]
    session = seat.page.context.new_cdp_session(seat.page)
    for index, point in enumerate(points):
        kind = "touchMove" if index else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        seat.page.wait_for_timeout(0 if index else rest_ms)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return seat.settle()


def test_by_mouse_and_the_gm_chooses_what_players_see(open_table):
    table = open_table(scenario=FIGHT)
    gm, player, spectator = table.gm, table.player, table.spectator
    expect(spectator.page.get_by_role("button", name="Measure")).to_have_count(0)

    player.choose("Laser rifle").hover("raider")
    odds = player.highlights["tags"][0]["text"]
    gm.until(lambda _: {"unit": "raider", "text": odds, "tone": "info"} in gm.highlights["tags"])
    spectator.until(lambda _: [line["hexes"] for line in spectator.highlights["lines"]] == [[[0, 0], [4, 0]]])
    assert spectator.highlights["tags"] == []
    player.keys("Escape").press("Measure")
    spectator.until(lambda _: not spectator.highlights["lines"])

    player.click("ada").click([3, 0]).hover([3, -2])
    expect(strip(player)).to_contain_text("5 hexes · 10 m")
    spectator.until(lambda _: labels(spectator) == ["3", "Player: 5 hexes · 10 m"])
    assert player.press("Put the tool down").unit("ada")["at"] == [0, 0]
    spectator.until(lambda _: not labels(spectator))

    gm.press("Measure").drag("raider", "ada").press("Draw").press("Everyone").drag("lurker", "ada")
    assert gm.highlights["drawings"][0]["dashed"]
    gm.press("GM only").drag([1, -3], [4, -3])
    player.until(lambda _: strokes(player))
    assert [[round(each) for each in stroke[0]] for stroke in strokes(player)] == [[1, -3]]
    assert labels(player) == []
    assert gm.accessibility_findings() == []
    gm.press("Measure").press("GM only").drag("raider", "ada")
    player.until(lambda _: labels(player) == ["GM: 4 hexes · 8 m"])

    # A ruler that is no longer repeated goes by itself.
    gm.page.goto("about:blank")
    player.until(lambda _: not labels(player))
    gm.page.go_back()
    gm.settle().until(lambda _: len(strokes(gm)) == 2)
    gm.press("Draw").press("Eraser").click([2, -3])
    player.until(lambda _: not strokes(player))
    gm.press("Erase all").press("Sure?").until(lambda _: not strokes(gm))

    player.page.keyboard.down("Alt")
    player.click("raider")
    hears(spectator, "Player pings Raider.")


def test_the_broadcast_layout_shows_drawings(open_table):
    table = open_table(scenario=FIGHT)
    player, screen = table.player, table.spectator
    screen.page.goto(f"{table.server.link('spectator')}broadcast/")

    def is_inked():
        """Whether the pen's yellow lies on the middle of a hex."""
        red, green, blue = screen.canvas.evaluate(
            """(canvas) => {
                const {x, y} = canvas.hexfront.pointOf([2, -1]);
                return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)];
            }"""
        )
        return red > 220 and green > 170 and blue < 110

    screen.settle()
    assert not is_inked()
    player.press("Draw").drag([0, -1], [4, -1])
    screen.until(lambda _: is_inked())
    screen.page.reload()
    screen.settle().until(lambda _: is_inked())


def test_by_touch_and_by_keyboard(open_table):
    table = open_table(scenario=FIGHT)
    phone, typist = table.sit("player", phone=True), table.player

    phone.press("Ping").click("raider")
    hears(typist, "Player pings Raider.")
    choose(phone, "ada", "Ping")
    hears(typist, "Player pings Ada.")
    phone.press("Measure").click("ada").click([2, 0]).click([2, 1])
    expect(strip(phone)).to_contain_text("3 hexes · 6 m")
    swipe(phone.press("Draw"), [0, -2], [1, -2], [2, -2], [2, -1])
    typist.until(lambda _: strokes(typist))
    assert phone.accessibility_findings() == []
    swipe(phone.press("Eraser"), [2, -4], [1, -2], [0, -1], rest_ms=700)
    typist.until(lambda _: not strokes(typist))

    typist.keys("l", "ArrowRight", "Enter", "ArrowRight", "ArrowRight", "Enter", "ArrowDown")
    phone.until(lambda _: labels(phone) == ["2", "Player: 3 hexes · 6 m"])
    typist.keys("s", "Enter", "ArrowLeft", "ArrowLeft", "Enter", "Enter")
    phone.until(lambda _: strokes(phone) == [[[3, 1], [1, 1]]])
    typist.keys("Shift+S", "Enter")
    phone.until(lambda _: not strokes(phone))
    typist.keys("Escape", "p")
    hears(phone, "Player pings the map at 1, 1.")
    expect(strip(typist)).to_have_count(0)
    assert typist.unit("ada")["at"] == [0, 0]
