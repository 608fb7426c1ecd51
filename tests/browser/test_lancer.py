"""Lancer at the table, by real clicks. Grit of 20 and flat damage leave nothing to the dice."""

from playwright.sync_api import expect

NPC = {"npc": True, "hp": 4, "grit": 20}
WEAPONS = [
    {"name": "Sprayer", "pattern": {"shape": "cone", "size": 3}, "damage": {"energy": 4}},
    {"name": "Mortar", "range": 8, "pattern": {"shape": "blast", "size": 1}, "damage": {"explosive": 4}},
]
GLAIVE = {"name": "Glaive", "melee": True, "threat": 2, "damage": {"kinetic": 26}}
YARD = {
    "ruleset": "lancer",
    "map": {"radius": 7, "hexes": [{"at": [5, -1], "terrain": "woods"}]},
    "units": [
        {
            "id": "ace",
            "name": "Ace",
            "side": "players",
            "at": [0, 0],
            "sheet": {"grit": 20, "weapons": WEAPONS},
        },
        {"id": "pal", "name": "Pal", "side": "players", "at": [1, 1]},
        {"id": "one", "name": "One", "at": [3, -1], "sheet": NPC},
        {"id": "two", "name": "Two", "at": [3, -2], "sheet": NPC},
        {"id": "far", "name": "Far", "at": [5, -1], "sheet": NPC},
        {"id": "lurker", "name": "Lurker", "at": [6, 0], "hidden": True, "sheet": NPC},
        {"id": "guard", "name": "Guard", "at": [-2, 0], "sheet": NPC | {"weapons": [GLAIVE]}},
    ],
}


def pattern(seat):
    (hexes,) = [
        each["hexes"] for each in seat.highlights["overlays"] if each["tone"] in ("danger", "neutral")
    ]
    return {tuple(at) for at in hexes}


def tags(seat):
    return {tag["unit"]: tag["text"] for tag in seat.highlights["tags"]}


def test_a_cone_a_blast_overwatch_and_a_point_of_structure(open_table):
    table = open_table(scenario=YARD)
    player, gm = table.player, table.gm

    player.click("ace").choose("Sprayer").hover([1, 2])
    assert tags(player) == {"pal": "Ally 100%"}
    before = pattern(player)
    player.keys("r")
    assert len(pattern(player)) == 6
    assert pattern(player) != before
    player.keys("b")
    assert tags(player).keys() == {"one", "two"}
    player.confirm().sees("Two is destroyed")

    expect(player.offer("Mortar")).to_contain_text("Barrage")
    player.choose("Mortar").click([5, 0])
    assert (len(pattern(player)), list(tags(player))) == (7, ["far"])
    expect(player.confirm_card).to_contain_text("Soft cover (woods)")
    player.confirm().sees("Far is destroyed")
    gm.sees("Lurker is destroyed")
    expect(player.log).not_to_contain_text("Lurker")

    player.click([0, -2])
    expect(player.confirm_card).to_contain_text("Threat of Guard")
    player.confirm()
    expect(gm.prompt).to_contain_text("Overwatch?")
    gm.answer("yes")
    expect(player.prompt).to_contain_text("26 damage, which costs Structure. Use Brace?")
    player.answer("yes").sees("Ace loses 1 Structure")
    assert (player.meter("ace", "HP"), player.meter("ace", "Structure")) == (7, 3)


def test_on_a_phone_a_cone_is_placed_by_tap_and_turned_by_button(open_table):
    phone = open_table(scenario=YARD).sit("player", phone=True)
    phone.click("ace").choose("Sprayer").click([2, -1])
    before = pattern(phone)
    phone.press("Rotate")
    assert pattern(phone) != before
    phone.press(phone.page.get_by_role("button", name="Best placement")).confirm().sees("One is destroyed")


def test_an_illegal_placement_shows_its_hexes_and_its_reason(open_table):
    short = [WEAPONS[1] | {"range": 3}]
    player = open_table(
        scenario=YARD | {"units": [YARD["units"][0] | {"sheet": {"weapons": short}}, YARD["units"][4]]}
    ).player
    player.choose("Mortar").click("far")
    assert len(pattern(player)) == 7
    expect(player.confirm_card).to_contain_text("5 hexes away; the range is 3")
    expect(player.confirm_card.get_by_role("button", name="Confirm")).to_be_disabled()


def test_the_gm_raises_an_npcs_tier_and_its_figures_follow(open_table):
    ranked = {"id": "one", "name": "One", "at": [3, -1], "sheet": {"npc": 1, "hp": [10, 13, 16]}}
    gm = open_table(scenario=YARD | {"units": [YARD["units"][0], ranked]}).gm
    gm.click("one").press("Edit")
    tier = gm.page.get_by_label("Tier", exact=True)
    if not tier.is_visible():
        gm.press(gm.page.locator("summary", has_text="NPC rules"))
    tier.fill("3")
    gm.press("Save").sees("The GM edits One")
    assert gm.meter("one", "HP") == 16


def test_the_wheel_turns_a_cone_but_zooms_while_a_blast_is_in_hand(open_table):
    player = open_table(scenario=YARD).player
    rotate = player.page.get_by_role("button", name="Rotate")
    before, place = pattern(player.click("ace").choose("Sprayer").hover([1, 2])), player.point([3, 0])
    player.page.mouse.wheel(0, 120)
    player.until(lambda _: pattern(player) != before)
    assert player.point([3, 0]) == place

    player.choose("Mortar").hover([1, 2])
    expect(rotate).to_have_count(0)
    player.page.mouse.wheel(0, 120)
    player.until(lambda _: player.point([3, 0]) != place)
