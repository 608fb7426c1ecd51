"""Making and editing a sheet in its form."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import Visitor

SWN = "Stars Without Number"


def making(open_table, game, starter, phone=False):
    table = open_table()
    player = Visitor(table, phone=phone).join(Visitor(table).set_up(game).copy_invite(), "Pat")
    player.clicks = 0
    player.follow("Make your character").press(player.page.locator(".starters button", has_text=starter))
    player.page.keyboard.type("Juno")
    return player


def reopened(player):
    return player.open(f"{player.page.url.partition('#')[0]}sheets/1/")


@pytest.mark.parametrize(
    ("game", "starter", "weapon"),
    [
        (SWN, "Warrior", "Combat rifle"),
        ("Lancer", "Starting mech", "Cleaver"),
        ("Mecha", "Gemini", "Heat blade"),
    ],
)
def test_a_first_character_takes_three_taps_and_a_name(open_table, game, starter, weapon):
    player = making(open_table, game, starter, phone=True)
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390
    assert player.accessibility_findings() == []
    player.submit("Save")
    expect(player.page.get_by_role("region", name="Juno")).to_contain_text(weapon)
    assert player.clicks == 3


def test_figures_follow_a_near_miss_is_caught_and_a_folded_error_is_shown(open_table):
    player = making(open_table, SWN, "Warrior")
    page = player.page
    player.fill("Dexterity", "18").finds("3 with Dexterity")
    page.get_by_placeholder("HP gained").fill("4")
    player.press("Gain a level").finds("Level 2: most hit points 9 → 13")
    player.fill("New entry in Skills", "Percepton").press("Use Perception").fill("Perception", "2")
    player.fill("New entry in Skills", "Stelth").keys("Enter").finds("Not one of the book's")
    expect(player.press("Use Stealth").field("Stealth")).to_have_value("0")

    player.press(page.locator("summary", has_text="monoblade")).fill("Damage", "sharp")
    player.submit("Save")
    expect(player.field("Damage")).to_have_attribute("aria-invalid", "true")
    expect(player.field("Damage")).to_be_in_viewport()
    expect(player.field("Damage")).to_have_value("sharp")
    player.fill("Damage", "2d6")
    expect(page.locator("#generated [role=alert]")).to_have_count(0)

    # Saving at once still waits for what follows from the level.
    player.fill("Level", "4").submit("Save")
    reopened(player)
    for label, value in {"Attack bonus": "3", "Most hit points": "25", "Perception": "2"}.items():
        expect(player.field(label)).to_have_value(value)


def test_a_mech_is_built_on_its_diagram(open_table):
    player = making(open_table, "Mecha", "Gemini")
    diagram = player.page.locator(".diagram")
    player.select("Class of all parts", "Class 8: medium heavy")
    expect(diagram).to_contain_text("16/16 A2")
    player.select("Add a part", "Tail").select("Mount a new weapon", "Chain gun")
    expect(diagram.get_by_role("button", name="Tail")).to_contain_text("Chain gun")
    player.press(diagram.get_by_role("button", name="L arm")).press("Remove this part")
    expect(diagram.get_by_role("button", name="Torso")).to_contain_text("Left laser")
    player.press(diagram.get_by_role("button", name="Head")).fill("Kills left", "-1").submit("Save")
    expect(player.field("Kills left")).to_have_attribute("aria-invalid", "true")
    player.fill("Kills left", "5").submit("Save")
    reopened(player)
    expect(diagram.get_by_role("button", name="Head")).to_contain_text("5/8")
    expect(diagram).not_to_contain_text("L arm")
