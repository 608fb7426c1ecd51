"""The mecha game, by real clicks."""

import re

from playwright.sync_api import expect

BODY = {name: {"kills": 40} for name in ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg")}
RACK = {"name": "Rack", "kind": "missile", "range": 8, "damage": 1, "fire": "salvo", "burst": 4, "ammo": 10}
LASER = {"kind": "beam", "range": 8, "damage": 50, "link": "Twin lasers"}


def fight(sheet, target):
    return {
        "ruleset": "mecha",
        "turns": ["lark", "ogre"],
        "map": {"radius": 8, "hexes": [{"at": [0, 0], "terrain": "woods"}]},
        "units": [
            {"id": "lark", "name": "Lark", "side": "players", "at": [-3, 0], "sheet": sheet},
            {"id": "ogre", "name": "Ogre", "side": "enemies", "at": [3, 0], "sheet": target},
        ],
    }


def sure_shot(*weapons):
    """An edge of 150, which the defender's die beats only with fifteen tens in a row."""
    skills = {"gunnery": 50, "missiles": 50}
    target = {"reflexes": -50, "statuses": ["prone", "dodging"], "locations": BODY | {"tail": {"kills": 40}}}
    return fight({"reflexes": 50, "skills": skills, "weapons": weapons}, target)


def body_part(seat, name):
    return seat.confirm_card.locator(".diagram").get_by_role("button", name=re.compile(f"^{name}"))


def test_a_called_salvo(open_table):
    table = open_table(scenario=sure_shot(RACK))
    player, card = table.player, table.player.confirm_card

    player.choose("Rack")
    assert {"+1", "+2"} <= {overlay["mark"] for overlay in player.highlights["overlays"]}
    player.click("ogre")
    for reason in (
        "Missile at ¾ range",
        "Partial cover: behind woods",
        "Dodging: no effect while prone",
        "4 hits",
    ):
        expect(card).to_contain_text(reason)
    player.press(body_part(player, "Tail"))
    expect(card).to_contain_text("Called shot: tail")
    player.press("Less: Salvo size")
    expect(card).not_to_contain_text("4 hits")
    player.confirm()

    table.spectator.sees("Lark hits Ogre three times with the Rack: 3 Kills to the tail")
    player.press(player.log.locator("summary", has_text="three times"))
    expect(player.log).to_contain_text("Hit 1: tail")
    expect(player.unit_card).to_contain_text("7 of 10 left")


def test_a_linked_pair_on_a_phone(open_table):
    table = open_table(scenario=sure_shot(LASER | {"name": "Left"}, LASER | {"name": "Right"}))
    player = table.sit("player", phone=True)

    player.choose("Twin lasers").click("ogre")
    expect(player.confirm_card.locator(".odds")).to_have_count(2)
    player.press(body_part(player, "L leg")).confirm()

    table.gm.sees("Lark hits Ogre with the Left: 40 Kills to the left leg.")
    table.gm.sees("Ogre loses the left leg and slows to MA 2.").sees("Lark hits Ogre with the Right")
    expect(player.bar).to_contain_text("1/2")
    # The second shot may have destroyed it, and a click on a wreck is a move.
    table.gm.press(table.gm.page.locator(".slot", has_text="Ogre"))
    expect(table.gm.unfold_card().unit_card.locator(".part.lost", has_text="L leg")).to_be_visible()


def test_taking_off_clears_cover_and_the_diagram_shows_each_chance(open_table):
    player = open_table(scenario=fight({"weapons": ["pulse laser"], "flight_ma": 6}, {})).player

    player.choose("Take off").confirm().sees("Lark takes off to altitude 2.")
    player.choose("Pulse laser").click("ogre")
    expect(player.confirm_card).to_contain_text("no effect, the shot comes from higher up")
    expect(body_part(player, "Torso")).to_contain_text("45%")
    player.confirm_card.get_by_label("Knockout").check()
    expect(body_part(player, "Torso")).to_contain_text("24%")


def test_the_gm_changes_a_modifier_and_a_location_table(open_table):
    table = open_table(scenario=fight({"weapons": ["pulse laser"]}, {}))
    gm, page = table.gm, table.gm.page

    gm.press("Rules").press(page.get_by_text("Attack modifiers"))
    page.get_by_label("Partial cover").fill("-9")
    gm.press(page.get_by_text("Hit locations: mech"))
    for face in range(1, 11):
        page.get_by_label(str(face), exact=True).first.fill("sensor")
    gm.press("Save").press("Play")

    gm.choose("Pulse laser").click("ogre")
    expect(gm.confirm_card).to_contain_text("d10 − 9")
    gm.confirm_card.get_by_label("Outcome").select_option("hit")
    gm.settle().confirm()
    table.player.sees("Ogre loses the sensor.")


def test_a_shield_is_asked_for_once_against_a_salvo(open_table):
    target = {"reflexes": 50, "skills": {"melee": 50, "piloting": -50}, "shield": {"sp": 6}}
    table = open_table(scenario=fight({"reflexes": 50, "weapons": [RACK]}, target))

    table.player.attack("Rack", "ogre")
    expect(table.gm.page.get_by_text("Lark is about to hit Ogre four times with the Rack")).to_be_visible()
    table.gm.answer("yes")
    table.player.sees("Lark hits Ogre four times with the Rack, but the shield holds.")
    table.gm.press(table.gm.page.locator(".slot", has_text="Ogre"))
    assert table.gm.meter("ogre", "Shield SP") == 2


def test_a_parry_on_a_phone(open_table):
    blade = {"name": "Blade", "kind": "melee", "range": 6, "damage": 2}
    sheet = {
        "reflexes": 50,
        "skills": {"melee": 50, "piloting": -50},
        "weapons": [blade],
        "abilities": ["parry"],
    }
    table = open_table(
        scenario=fight(sheet, {"reflexes": 50, "weapons": [blade]}) | {"turns": ["ogre", "lark"]}
    )
    player = table.sit("player", phone=True)

    table.gm.attack("Blade", "lark")
    expect(player.page.get_by_text("Use Parry?")).to_be_visible()
    player.answer("yes")
    table.gm.sees("Ogre hits Lark with the Blade, but the Blade holds.")


def test_pool_points_and_cover_are_set_on_the_card(open_table):
    player = open_table(scenario=fight({"weapons": ["pulse laser"], "abilities": ["pool_attack"]}, {})).player
    card = player.confirm_card

    player.choose("Pulse laser").click("ogre")
    expect(card).to_contain_text("d10 − 5")
    card.get_by_label("Cover").select_option("none")
    expect(card).to_contain_text("No cover: set by hand")
    player.press("More: Pool: attack").press("More: Pool: attack")
    expect(card).to_contain_text("d10 + 2")
    player.confirm().sees("Lark uses Pool: attack.")
    assert player.meter("lark", "Manoeuvre Pool") == 1
