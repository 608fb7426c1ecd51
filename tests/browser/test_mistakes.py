"""Undo and redo as people meet them, and the slips of a hand that must cost nothing."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.test_ability_editor import Editor
from tests.browser.test_audience import replay_of
from tests.browser.visitors import Visitor

CHARGE = {"name": "Charge", "counts": "charges"}
ACE = {
    "grit": 20,
    "weapons": [{"name": "Gun", "range": 5, "damage": {"kinetic": "3d6"}}],
    "abilities": [{"name": "Siphon", "text": "Gain a charge.", "counters": [CHARGE]}],
}
DUEL = {
    "ruleset": "lancer",
    "turns": ["ace", "foe"],
    "map": {"radius": 6},
    "units": [
        {"id": "ace", "name": "Ace", "side": "players", "at": [0, 0], "sheet": ACE},
        {"id": "foe", "name": "Foe", "at": [3, 0], "sheet": {"npc": True, "hp": 60}},
    ],
}


@pytest.fixture
def table(open_table):
    return open_table(scenario=DUEL)


def struck(seat):
    return seat.page.locator(".line .undone")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def damage_form(gm):
    gm.click("foe").press(gm.unit_card.get_by_role("button", name="Health"))
    form = gm.page.get_by_role("form", name="Damage or heal")
    form.get_by_role("textbox").fill("5")
    return form


def test_an_undone_attack_is_struck_out_for_everyone_and_redone_with_its_dice(table):
    gm, player, spectator = table.gm, table.player, table.spectator
    player.attack("Gun", "foe")
    left = gm.sees("Ace").until(lambda _: gm.meter("foe", "HP") < 60).meter("foe", "HP")
    gm.press("Undo")
    for seat in (gm, player, spectator):
        seat.sees("The GM undoes the last action: Ace")
        expect(struck(seat).first).to_have_css("text-decoration-line", "line-through")
    assert (gm.meter("foe", "HP"), player.accessibility_findings()) == (60, [])
    spectator.page.reload()
    expect(struck(spectator).first).to_contain_text("Ace")

    for key in ("Control+Shift+Z", "Control+y"):
        assert gm.keys(key).meter("foe", "HP") == left
        expect(struck(spectator)).to_have_count(0)
        gm.keys("Control+z")
    replay = replay_of(spectator)
    replay.page.keyboard.press("End")
    expect(struck(replay).first).to_contain_text("Ace")


@pytest.mark.parametrize("phone", [False, True])
def test_a_player_takes_a_move_back_and_redoes_it(table, phone):
    player = table.sit("player", phone=phone).click([0, 1])
    if phone:
        player.confirm()
    assert player.press("Take back").unit("ace")["at"] == [0, 0]
    assert player.press("Redo").unit("ace")["at"] == [0, 1]


def test_a_double_click_and_a_held_key_apply_once_but_a_counter_counts_every_click(table):
    gm = table.gm
    gm.page.mouse.dblclick(*middle(damage_form(gm).get_by_role("button", name="Damage")), delay=60)
    assert gm.settle().meter("foe", "HP") == 55

    gm.click("ace").press(gm.unit_card.get_by_role("button", name="Uses"))
    gm.page.get_by_role("button", name="More: Charge").click(click_count=3)
    assert gm.until(lambda _: gm.meter("ace", "Charge") == 3)

    undo = gm.page.get_by_role("button", name="Undo", exact=True)
    undo.focus()
    for _ in range(4):
        gm.page.keyboard.down("Enter")
        gm.settle()
    assert gm.meter("ace", "Charge") == 2


def test_enter_twice_while_reconnecting_deals_damage_once(open_table):
    table = open_table(scenario=DUEL, own_server=True)
    gm = table.gm
    damage_form(gm)
    table.server.stop()
    for _ in range(2):
        gm.page.keyboard.press("Enter")
        # Longer than a double press.
        gm.page.wait_for_timeout(600)
    table.server.start()
    gm.sees("The GM damages Foe")
    assert gm.meter("foe", "HP") == 55
    gm.errors[:] = [error for error in gm.errors if "WebSocket" not in error]


def test_with_the_pen_in_hand_undo_and_redo_are_about_the_stroke(table):
    gm = table.gm
    gm.attack("Gun", "foe")
    left = gm.meter("foe", "HP")
    gm.keys("s").drag([0, -2], [3, -2])
    for key, strokes in (("Control+z", 0), ("Control+z", 0), ("Control+y", 1)):
        gm.keys(key).until(lambda _, strokes=strokes: len(gm.highlights["drawings"]) == strokes)
    assert gm.meter("foe", "HP") == left < 60


@pytest.mark.parametrize("held", [{"ctrlKey": True, "altKey": True}, {"altKey": True}])
def test_brackets_that_are_typed_with_altgr_or_option_go_through_the_units(table, held):
    gm = table.gm
    for key, name in (("]", "Foe"), ("[", "Ace")):
        gm.canvas.dispatch_event("keydown", {"key": key, **held})
        expect(gm.unit_card.get_by_role("heading").first).to_contain_text(name)


def test_a_form_that_was_left_unsaved_is_offered_again_and_then_saved_once(open_table):
    table = open_table(demo="swn")
    gm = Visitor(table, phone=True).open(table.server.link("gm"))
    address = f"{table.server.home}roster/new/character/"
    gm.open(address).page.locator("#id_name").fill("Zed")
    gm.fill("Level", "4").settle()
    # As on iOS, nothing asks before the page goes.
    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.open(address).finds("changes that were not saved")
    assert gm.accessibility_findings() == []
    gm.press("Restore them")
    expect(gm.page.locator("#id_name")).to_have_value("Zed")
    expect(gm.field("Level")).to_have_value("4")

    expect(gm.page.locator(".sheet-form")).to_have_attribute("aria-busy", "false")
    with gm.page.expect_navigation():
        were_sent = gm.page.locator("form[data-guarded]").evaluate(
            """(form) => {
                const sent = [];
                addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
                form.requestSubmit();
                form.requestSubmit();
                return sent;
            }"""
        )
    assert were_sent == [True, False]
    expect(gm.open(address).page.get_by_role("button", name="Restore them")).to_have_count(0)


def test_an_ability_that_was_left_unsaved_is_offered_again(table):
    gm = Visitor(table).open(table.server.link("gm")).open(f"{table.server.home}abilities/")
    gm.page.on("dialog", lambda dialog: dialog.accept())
    editor = Editor(gm.press("New ability"))
    editor.press("Start from nothing").field("Name").fill("Thorns")
    gm.page.reload()
    gm.press("New ability").press("Restore them")
    expect(editor.field("Name")).to_have_value("Thorns")


@pytest.mark.parametrize("phone", [False, True])
def test_a_double_click_or_tap_on_undo_undoes_once(table, phone):
    gm = table.sit("gm", phone=phone)
    with table.server.connect("gm") as other:
        for _ in range(3):
            assert other.command("damage", units=["foe"], amount="1") is None
    gm.until(lambda _: gm.meter("foe", "HP") == 57)
    if phone:
        gm.press("Tools")
    undo = gm.page.get_by_role("button", name="Undo", exact=True)
    undo.scroll_into_view_if_needed()
    x, y = middle(undo)
    # The second press comes after the first one's receipt, and its own time says that it was quick.
    devtools, now = gm.page.context.new_cdp_session(gm.page), time.time()
    for count in (1, 2):
        timestamp = now + count / 10
        if phone:
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                devtools.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": timestamp}
                )
        else:
            click = {"x": x, "y": y, "button": "left", "clickCount": count, "timestamp": timestamp}
            for kind in ("mousePressed", "mouseReleased"):
                devtools.send("Input.dispatchMouseEvent", click | {"type": kind})
        gm.until(lambda _: gm.meter("foe", "HP") >= 58)
    assert gm.settle().meter("foe", "HP") == 58
