"""Looking before moving, laying out a move and an attack together, and the confirm card's Enter."""

import re

from playwright.sync_api import expect

from tests.browser.test_mecha import RACK, body_part, sure_shot
from tests.browser.test_table_play import ADA, DUEL, RAIDER, attacks

BEHIND_A_WALL = DUEL | {"map": {"radius": 6, "hexes": [{"at": [2, 0], "terrain": "barricade"}]}}
FALLEN = {"id": "bo", "name": "Bo", "side": "players", "at": [0, 1]}
FALLEN["sheet"] = {"hp": 0, "max_hp": 5, "statuses": ["dying"]}


def test_pointing_shows_the_forecast_and_a_plain_click_still_moves(open_table):
    player = open_table(scenario=BEHIND_A_WALL).player
    card = player.page.get_by_role("region", name="From there")
    [tag], [line] = (player.hover([1, 0]).highlights[key] for key in ("tags", "sightLines"))
    expect(card).to_contain_text("Sees you · heavy cover")
    expect(card).to_contain_text(tag["text"])
    assert (line["from"], line["to"], line["cover"]) == ([4, 0], [1, 0], 2)
    assert player.accessibility_findings() == []
    assert player.click([1, 0]).unit("ada")["at"] == [1, 0]
    assert player.choose("Laser rifle").highlights["tags"] == [tag]


def test_a_move_and_an_attack_are_confirmed_once_and_undone_once(open_table):
    table = open_table(scenario=DUEL)
    player, card = table.player, table.player.confirm_card
    player.press("Plan").click([1, 1]).click([1, 0])
    expect(card).to_contain_text("Up to 5 hexes. The path takes 1 movement")
    player.click("raider")
    expect(card.get_by_role("heading")).to_have_text("Move, then Laser rifle")
    expect(card).to_contain_text("before armour")
    assert player.accessibility_findings() == []
    player.keys("Escape", "Escape")
    expect(card).to_contain_text("From there")
    assert player.keys("1").click("raider").unit("ada")["at"] == [0, 0]
    assert player.keys("Enter").unit("ada")["at"] == [1, 0]
    expect(attacks(table.spectator)).to_have_count(1)
    gm = table.gm.keys("Control+z")
    assert (gm.unit("ada")["at"], gm.unit("raider")["health"]) == ([0, 0], 1)


def test_an_attack_from_the_search_box_keeps_the_move_that_is_laid_out(open_table):
    player = open_table(scenario=BEHIND_A_WALL).player
    [tag] = player.press("Plan").click([3, 1]).highlights["tags"]
    player.keys("Control+k").page.keyboard.type("laser raider")
    row = player.page.get_by_role("option", name="Laser rifle: Raider")
    expect(row).to_contain_text("After the move")
    expect(row).to_contain_text(tag["text"])
    player.keys("Enter")
    expect(player.confirm_card.get_by_role("heading")).to_have_text("Move, then Laser rifle")
    assert player.confirm().unit("ada")["at"] == [3, 1]


def test_on_a_phone_a_tap_lays_the_move_out(open_table):
    player = open_table(scenario=DUEL).sit("player", phone=True)
    player.click([1, 0]).press(player.confirm_card.get_by_role("button", name="Move, then attack Raider"))
    assert player.confirm().unit("ada")["at"] == [1, 0]
    assert player.offer("Laser rifle").get_attribute("aria-disabled") == "true"


def test_the_gm_sees_the_damage_on_the_health_bar(open_table):
    gm = open_table(scenario=DUEL | {"units": [ADA, RAIDER | {"sheet": {"hp": 6}}]}).gm
    [damage] = gm.choose("Laser rifle").click("raider").highlights["damage"]
    assert 0.5 < damage["share"] <= 1
    expect(gm.confirm_card).to_contain_text(re.compile(r"\d+% to take it down"))


def test_enter_confirms_after_a_click_on_a_part_or_a_stepper(open_table):
    player = open_table(scenario=sure_shot(RACK)).player
    player.choose("Rack").click("ogre").press(body_part(player, "Tail")).keys("Enter").sees("tail")
    player.choose("Rack").click("ogre").press("More: Extra modifier").keys("Enter")
    expect(attacks(player)).to_have_count(2)
    player.press(attacks(player).last)
    expect(attacks(player).last).to_contain_text(re.compile(r"Entered by hand\s*\+1"))


def test_the_card_does_not_promise_enter_while_another_button_has_it(open_table):
    player = open_table(scenario=DUEL).player
    card = player.choose("Laser rifle").click("raider").keys("Tab").confirm_card
    card.get_by_role("button", name="Cancel").focus()
    expect(card.locator(".primary .key")).to_have_count(0)
    player.keys("Enter")
    expect(card.locator(".primary")).to_have_count(0)
    expect(attacks(player)).to_have_count(0)


def test_a_called_part_is_forgotten_with_its_target(open_table):
    fight = sure_shot(RACK)
    fight["units"].append(fight["units"][1] | {"id": "troll", "name": "Troll", "at": [2, 2]})
    player = open_table(scenario=fight).player
    player.choose("Rack").click("ogre").press(body_part(player, "Tail")).click("troll")
    expect(player.confirm_card).to_contain_text("Troll")
    expect(player.confirm_card.get_by_label("Called shot")).to_have_value("")


def test_the_fallen_are_selected_by_the_gm_and_stabilised_from_a_card(open_table):
    table = open_table(scenario=DUEL | {"turns": ["raider", "ada"], "units": [ADA, RAIDER, FALLEN]})
    gm = table.gm.click("bo")
    expect(gm.unit_card.get_by_role("heading", name="Bo")).to_be_visible()
    assert gm.unit("raider")["at"] == [4, 0]
    gm.click("raider").end_turn()
    player = table.player.choose("Stabilise Bo")
    expect(player.confirm_card).to_contain_text("Medical and Intelligence against")
    player.confirm().sees("stabilise")
