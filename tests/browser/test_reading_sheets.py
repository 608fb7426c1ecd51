"""A sheet as it is read: its rolls, its gear, its notes and its portrait."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.visitors import Visitor

ENROL = """
from vtt.play import encounters, roster
encounters.move_table_to(campaign, None)
sheet = {"character_class": "expert", "skills": {"Computer": 1}, "scores": {"intelligence": 14}}
roster.enrol(campaign, "character", "Zed", sheet, seat=campaign.seats.get(role="player"))
"""
START = """
from tests.support.campaigns import draft_of
from vtt.play import encounters
encounters.put_on_table(draft_of(campaign))
"""


@pytest.fixture
def table(open_table):
    table = open_table(demo="swn")
    table.server.run_python(ENROL)
    return table


def own_sheet(table, **options):
    return Visitor(table, **options).open(table.server.link("player")).finds("Computer")


def from_the_roster(table):
    return Visitor(table).open(table.server.link("gm")).open(f"{table.server.home}roster/").follow("Zed")


def saved_as(visitor, name):
    visitor.page.locator("#id_name").fill(name)
    return visitor.submit("Save")


def test_a_roll_takes_a_modifier_and_an_abilitys_question_is_answered_on_the_sheet(table):
    ann = own_sheet(table, phone=True)
    rolls = ann.page.get_by_role("region", name="Rolls")
    ann.fill("Extra modifier", "20").select("Attribute", "Intelligence")
    ann.press(ann.page.get_by_role("button", name="Roll Computer"))
    expect(rolls).to_contain_text("Computer skill +1 · Intelligence +1 · Entered by hand +20")
    ann.sees("Zed passes a check (Computer)")
    expect(ann.field("Extra modifier")).to_have_value("0")
    ann.fill("Difficulty", "30")
    ann.press(ann.page.get_by_role("button", name="Roll Untrained"))
    ann.press(rolls.get_by_role("alert").get_by_role("button").last)
    expect(rolls).to_contain_text("Zed fails a check (Untrained)")
    assert ann.accessibility_findings() == []


def test_a_player_and_the_gm_change_one_sheet_at_once(table):
    ann, gm = own_sheet(table), from_the_roster(table)
    ann.fill("New counter", "Credits").fill("Count of the new counter", "1,000")
    ann.page.get_by_role("button", name="Add the counter").dblclick()
    gm.fill("Credits", "+250").keys("Enter")
    ann.page.get_by_role("button", name="Less: Credits").dblclick()
    for each in (ann, gm):
        expect(each.field("Credits")).to_have_value("1,248")

    for name in ("Rope", "Lamp"):
        ann.fill("New item", name).keys("Enter")
        expect(ann.field("New item")).to_have_value("")
    ann.fill("Note on Rope", "Frayed").keys("Enter")
    expect(gm.field("Note on Rope")).to_have_value("Frayed")
    ann.page.get_by_role("button", name="Remove Rope").dblclick(delay=80)
    expect(gm.field("Rope")).to_have_count(0)
    ann.press("Put it back")
    expect(gm.field("Note on Rope")).to_have_value("Frayed")
    expect(gm.field("Lamp")).to_have_value("1")

    notes = {each: each.page.get_by_role("textbox", name="Notes") for each in (ann, gm)}
    notes[ann].fill("Mine")
    notes[gm].fill("Theirs")
    with gm.page.expect_response("**/change/"):
        notes[gm].blur()
    notes[ann].blur()
    expect(ann.finds("Someone else has just changed this").page.locator("blockquote")).to_have_text("Theirs")
    ann.press("Save")
    expect(notes[gm]).to_have_value("Mine")


def test_the_sheet_opens_over_the_table_and_its_form_leads_back(table):
    ann = own_sheet(table)
    ann.page.get_by_role("textbox", name="Notes").fill("Half a thou")
    with ann.page.expect_navigation():
        table.server.run_python(START)
    ann.at_table().press("Sheet")
    dialog = ann.page.get_by_role("dialog", name="Sheet")
    expect(dialog.get_by_role("textbox", name="Notes")).to_have_value("Half a thou")
    saved_as(ann.follow("Edit sheet"), "Zed Okoye")
    ann.press(dialog.get_by_role("button", name="Roll Physical"))
    expect(dialog.get_by_role("region", name="Rolls")).to_contain_text("a Physical save")
    ann.keys("Escape").sees("a Physical save")
    expect(dialog).to_have_count(0)


def test_a_portrait_is_cropped_and_outlasts_a_refused_form(table):
    picture, content = Image.new("RGB", (900, 300), "red"), io.BytesIO()
    picture.paste("blue", (600, 150, 900, 300))
    picture.save(content, "PNG")
    gm = from_the_roster(table).follow("Edit sheet")
    file = {"name": "wide.png", "mimeType": "image/png", "buffer": content.getvalue()}
    gm.field("Token picture").set_input_files(file)
    frame = gm.page.get_by_role("application", name="Crop the picture")
    gm.page.get_by_role("button", name="Use no picture").wait_for()
    gm.fill("Zoom", "3")
    frame.hover()
    gm.page.mouse.down()
    box = frame.bounding_box()
    gm.page.mouse.move(box["x"] + 900, box["y"] + 110)
    gm.page.mouse.move(box["x"] - 900, box["y"] + 110, steps=5)
    gm.page.mouse.up()
    for _ in range(30):
        frame.press("ArrowUp")
    saved_as(gm, " ").finds("Not saved")
    gm.page.get_by_role("button", name="Use no picture").wait_for()
    saved_as(gm, "Zed")
    address = gm.page.locator(".character img").get_attribute("src")
    saved = Image.open(io.BytesIO(gm.page.request.get(table.server.url + address).body())).convert("RGB")
    (_, reddest), _, (least_blue, _) = saved.getextrema()
    assert (saved.size, reddest < 40, least_blue > 200) == ((100, 100), True, True)
