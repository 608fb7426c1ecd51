"""Two characters through three fights, with a fork, a death, a rest, a level and a restart."""

from playwright.sync_api import expect

from tests.browser.test_audience import press, replay_of
from tests.browser.test_campaigns import SWN, named
from tests.browser.visitors import Visitor, drag_in


def make(player, name, hp):
    player.follow("Make your character").press(player.page.locator(".starters button", has_text="Warrior"))
    player.fill("Name", name).fill("Most hit points", hp).fill("Hit points", hp)
    return player.submit("Save").finds("played by")


def hurt(gm, name, amount):
    gm.settle().click(named(gm.view, name)["id"], shift=False).press("Health")
    gm.page.get_by_label("Amount").fill(str(amount))
    return gm.press("Damage").sees(f"{name} takes {amount} damage")


def health(seat, name):
    meter = named(seat.view, name)["card"]["meters"][0]
    return meter["value"], meter["maximum"]


def end(gm):
    gm.press("Turns").press("End the fight")
    expect(gm.page.get_by_role("heading", name="The fight is over")).to_be_visible()


def test_the_sheets_are_right_after_three_fights_and_a_restart(open_table):
    table = open_table()
    gm, pat, sam = Visitor(table), Visitor(table, phone=True), Visitor(table)
    invite = gm.set_up(SWN).copy_invite()
    make(pat.join(invite, "Pat"), "Juno", "20")
    make(sam.join(invite, "Sam"), "Bo", "8")
    gm.follow("New encounter").page.locator("[name=seed]").evaluate("(field) => (field.value = 7)")
    builder = gm.submit("Place units").at_table()
    drag_in(builder, "Dock tough", builder.view["zones"][1]["hexes"][0])
    draft = gm.page.url

    # The first fight goes badly, and is played on from before it did.
    first = hurt(hurt(gm.submit("Start the fight").at_table(), "Juno", 3), "Juno", 11)
    replay = replay_of(first)
    while not replay.view or named(replay.view, "Juno")["health"] == 1:
        press(replay, "Next action")
        replay.settle()
    press(replay, "Fork")
    with gm.page.expect_navigation():
        press(replay, "Play on from here")
    end(hurt(gm.at_table(), "Juno", 2))
    gm.submit("Carry back to the roster")
    pat.finds("Between fights").finds("15/20")

    # Bo dies in the second, and the GM is asked about it on the way to the third.
    second = hurt(hurt(gm.open(draft).submit("Start the fight").at_table(), "Juno", 4), "Bo", 8)
    end(second.press("Status").press("Dead"))
    gm.open(draft).submit("Start the fight").finds("Hit points: 15 → 11").finds("Conditions: gains dead")
    third = hurt(gm.submit("Carry back and go on").at_table(), "Juno", 5)
    assert "Bo" not in {unit["name"] for unit in third.view["units"].values()}

    # Juno gains a level in the middle of it.
    pat.open(f"{pat.page.url.partition('#')[0]}sheets/1/").finds("is in the fight on the table")
    pat.page.get_by_placeholder("HP gained").fill("6")
    pat.press("Gain a level").finds("Level 2").submit("Save")
    third.until(lambda view: health(third, "Juno") == (12, 26))
    end(third)
    gm.follow("Review the results…").finds("Hit points: 17 →").submit("Carry back to the roster")

    pat.finds("Between fights").follow("Rest").finds("12 → 14").submit("Confirm").finds("14/26")
    gm.follow("Roster").follow("Rest the party").finds("No rest raises the dead")

    for visitor in (pat, sam):
        visitor.page.goto("about:blank")
    table.server.restart()
    gm.open("/campaigns/1/roster/")
    tiles = gm.page.locator(".tile")
    expect(tiles.filter(has_text="Juno")).to_contain_text("14/26")
    expect(tiles.filter(has_text="Bo").first).to_contain_text("Dead")
    gm.open("/campaigns/1/roster/1/history/")
    expect(gm.page.locator(".sheet-history b")).to_have_text(
        [
            "Night's rest",
            "The fight “Encounter 1”",
            "Edited",
            "The fight “Encounter 1”",
            "The fight “Encounter 1 (fork)”",
            "Created",
        ]
    )
