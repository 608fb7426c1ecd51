"""A GM brings a map and Lancer content, a player brings a pilot, and the pilot shoots an NPC from a pack."""

import json

from playwright.sync_api import expect

from combat.hexes.coords import Hex
from tests.browser.visitors import Visitor, drag_in
from tests.vtt.formats.lancer.files import NPCS, core_files, mech, pack, pilot, zipped

FLATS = "size 12 6\n" + 'hex 0101 0 "" ""\n' * 71 + 'hex 1206 0 "woods:1" ""\nend\n'


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def upload_pilot(player, **fields):
    content = json.dumps(pilot(mech(systems=["ms_satchel"]), **fields)).encode()
    player.follow("Upload a character").field("Pilot's file").set_input_files(file("reed.json", content))
    return player.submit("Preview")


def test_an_imported_pilot_attacks_on_an_imported_map(open_table):
    table = open_table()
    gm, player = Visitor(table), Visitor(table, phone=True)
    player.join(gm.set_up("Lancer").copy_invite(), "Pat")

    files = {"Flats.board": FLATS.encode(), "core.zip": zipped(core_files()), "marsh.lcp": pack(**NPCS)}
    gm.follow("Import").field("Choose files").set_input_files([file(*each) for each in files.items()])
    gm.finds("NPC classes: 1").submit("Import").finds("Use in a fight")
    fight_there = gm.page.get_by_role("link", name="Use in a fight").get_attribute("href")

    upload_pilot(player).finds("Heron · HP 9").finds("Kept as text")
    assert player.accessibility_findings() == []
    player.submit("Confirm").finds("played by Pat")
    upload_pilot(player, level=2, skills=(1, 0, 0, 1)).finds("Max. HP: 9 → 12").submit("Confirm")

    gm.follow("Import").follow("Build an NPC").follow("WARDEN").press(gm.field("Tier 2")).press(
        gm.field("Hulk")
    )
    expect(gm.page.get_by_label("The sheet")).to_contain_text("HP 17")
    gm.finds("Shoves 2 spaces")
    assert gm.accessibility_findings() == []
    gm.submit("Add to the roster").finds("Warden is on the roster")

    builder = gm.open(fight_there).submit("Place units").at_table()
    (wader,) = builder.view["units"].values()
    (warden,) = drag_in(builder, "Warden", Hex(7, 0))
    running, seated = gm.submit("Start the fight").at_table(), player.at_table()
    seated.until(lambda view: view["turn"]["phase"] == "running")

    # The gun is Reliable 7 and ignores Armor, so the dice do not matter.
    seated.click(wader["id"]).attack("Long Gun", warden["id"]).sees("Warden")
    running.click(warden["id"])
    expect(running.unit_card).to_contain_text("10/17")
