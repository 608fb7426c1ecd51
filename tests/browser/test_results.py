"""An attack's dice in the log, and the table's sounds."""

import pytest
from playwright.sync_api import expect

DUEL = {
    "name": "Duel",
    "ruleset": "lancer",
    "turns": "free",
    "map": {"radius": 5},
    "units": [
        {"id": "ada", "name": "Ada", "side": "players", "at": [-2, 0], "orders": "never",
         "sheet": {"weapons": [{"name": "gun", "range": 10, "damage": {"energy": "1"}}]}},
        {"id": "foe", "name": "Foe", "at": [2, 0], "orders": "never", "sheet": {"evasion": 12}},
    ],
}  # fmt: skip

# As in Safari, a context runs only once it has been resumed within a gesture.
SAFARI = """
window.heard = { contexts: 0, tones: 0 };
window.AudioContext = class extends AudioContext {
  constructor() { super(); heard.contexts++; }
  get state() { return this.allowed ? "running" : "suspended"; }
  async resume() { this.allowed ||= Boolean(window.event?.isTrusted && /click|key|touch/.test(window.event.type)); }
};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.tones++; start.call(this, at); };
"""


@pytest.fixture
def table(open_table):
    return open_table(scenario=DUEL)


def shoot(table, seat):
    """Returns what the seat's page has heard by the time that it shows the dice."""
    dice = seat.log.get_by_role("img", name="on d20, needs 12+")
    before = dice.count()
    with table.server.connect("gm") as gm:
        assert gm.command("attack", unit="ada", weapon="gun", target="foe") is None
    expect(dice).to_have_count(before + 1)
    return seat.page.evaluate("window.heard")


def test_sound_is_off_until_turned_on_and_comes_back_with_the_first_gesture(table):
    player = table.sit("player", prepare=lambda page: page.add_init_script(SAFARI))
    player.press("Menu")
    assert shoot(table, player) == {"contexts": 0, "tones": 0}
    player.page.get_by_role("combobox", name="Sound").select_option("On")
    player.page.get_by_role("slider", name="Volume").fill("40")
    assert player.accessibility_findings() == []

    player.page.reload()
    assert shoot(table, player.settle())["tones"] == 0
    player.press("Menu")
    expect(player.page.get_by_role("slider", name="Volume")).to_have_value("40")
    assert shoot(table, player)["tones"] > 0


def test_any_key_or_click_skips(table):
    # With the clock stopped, the dice would stay on the board for good.
    page = table.player.page
    page.evaluate("() => { const now = performance.now() + 9000; performance.now = () => now }")
    picture = "canvas => { drawNow(); return canvas.toDataURL() }"
    for skip in (lambda: page.keyboard.press("F9"), lambda: page.get_by_role("heading", name="Duel").click()):
        shoot(table, table.player)
        playing = table.player.settle().canvas.evaluate(picture)
        assert table.player.canvas.evaluate(picture) == playing
        skip()
        assert table.player.canvas.evaluate(picture) != playing


def test_the_broadcast_has_dice_and_sound(table):
    spectator = table.sit("spectator", prepare=lambda page: page.add_init_script(SAFARI))
    spectator.page.goto(table.server.link("spectator") + "broadcast/?sound=50")
    spectator.settle().page.get_by_title("Sound and animations").click()
    expect(spectator.page.get_by_role("slider", name="Volume")).to_have_value("50")
    assert shoot(table, spectator)["tones"] > 0
    assert spectator.accessibility_findings() == []


def test_a_moment_link_in_a_new_browser_says_what_to_do(table, browser):
    page = table.player.press("Menu").page
    page.get_by_role("link", name="Replay and recap").click()
    page.get_by_role("button", name="Link to this moment").click()
    link = page.get_by_role("textbox", name="Link to this moment").input_value()
    with browser.new_context() as context:
        stranger = context.new_page()
        stranger.goto(link)
        expect(stranger.get_by_role("heading", name="Open your own link first")).to_be_visible()
        stranger.goto(table.server.link("spectator"))
        stranger.goto(link)
        expect(stranger.get_by_role("region", name="Playback")).to_be_visible()
