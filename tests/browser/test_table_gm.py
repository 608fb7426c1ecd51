"""The GM's tools, each checked by what a player's page is then told."""

from playwright.sync_api import expect

AMBUSH = {
    "format": 1,
    "name": "Ambush",
    "ruleset": "swn",
    "turns": ["ada", "raider", "thug"],
    "map": {"radius": 5},
    "units": [
        {
            "id": "ada",
            "name": "Ada",
            "side": "players",
            "at": [0, 0],
            "sheet": {"hp": 50, "weapons": ["rifle"]},
        },
        {"id": "raider", "name": "Raider", "at": [3, 0], "sheet": {"hp": 20, "weapons": ["revolver"]}},
        {"id": "thug", "name": "Thug", "at": [3, 1], "sheet": {"hp": 20}},
    ],
}


def cell(view, q, r):
    runs = view["board"]["rows"].get(str(r), [])
    return next((cell for first, count, cell in runs if first <= q < first + count), None)


def test_units_are_added_placed_hidden_and_removed(open_table):
    table = open_table(scenario=AMBUSH)
    gm, player = table.gm, table.player

    gm.drag("raider", [2, -3])
    player.until(lambda view: view["units"]["raider"]["at"] == [2, -3])

    gm.click("thug", shift=True).drag("thug", [2, 2])
    player.until(lambda view: [view["units"][unit]["at"] for unit in ("raider", "thug")] == [[1, -2], [2, 2]])

    gm.press("Hide")
    player.until(lambda view: list(view["units"]) == ["ada"])
    gm.press("Reveal")
    player.until(lambda view: len(view["units"]) == 3)
    gm.press("Remove")
    assert list(gm.view["units"]) == ["ada"]
    gm.press("Undo")
    assert len(gm.view["units"]) == 3

    gm.press("Add").press(gm.page.locator(".roster-units button").nth(1))
    gm.page.get_by_label("Name").fill("Guard")
    gm.page.get_by_label("How many").select_option(label="2")
    gm.click([-3, 0])
    player.until(lambda view: sum(unit["name"].startswith("Guard") for unit in view["units"].values()) == 2)


def test_damage_and_conditions_reach_every_selected_unit(open_table):
    gm = open_table(scenario=AMBUSH).gm
    gm.click("raider").click("thug", shift=True).press("Health")
    gm.page.get_by_label("Amount").fill("lots")
    gm.press("Damage")
    expect(gm.unit_card.get_by_role("alert")).to_be_visible()
    gm.page.get_by_label("Amount").fill("10")
    gm.press("Damage").press("Health")
    gm.page.get_by_label("Amount").fill("5")
    gm.press("Heal")
    assert [gm.unit(unit)["health"] for unit in ("ada", "raider", "thug")] == [1, 0.75, 0.75]

    def surprised():
        units = gm.view["units"].values()
        return [
            unit["id"] for unit in units if any("Surprised" in b["label"] for b in unit["card"]["badges"])
        ]

    gm.press("Status").press("Surprised").press("Surprised")
    assert surprised() == []
    gm.page.get_by_label("Lasts").select_option("2")
    gm.press("Surprised")
    assert surprised() == ["raider", "thug"]


def test_a_refused_sheet_keeps_what_was_typed_and_a_saved_one_changes_nothing_else(open_table):
    table = open_table(scenario=AMBUSH)
    gm = table.gm.click("raider").press("Edit")
    form = gm.page.get_by_role("form", name="Edit Raider")
    move = form.get_by_label("Move").first
    move.fill("-5")
    form.get_by_label("Name", exact=True).fill("Captain")
    gm.press("Save")
    expect(move).to_have_attribute("aria-invalid", "true")
    expect(move).to_have_value("-5")
    expect(form.get_by_role("alert")).to_contain_text("at least")

    with table.server.connect("gm") as other:
        assert other.command("damage", units=["raider"], amount="4") is None
        move.fill("30")
        form.get_by_label("Add from the catalogue").first.select_option(label="monoblade")
        gm.press("Save").until(lambda view: view["units"]["raider"]["name"] == "Captain")
        sheet = other.ask("sheet", unit="raider")["sheet"]
    assert (sheet["hp"], sheet["move"]) == (16, 30)
    assert [weapon["name"] for weapon in sheet["weapons"]] == ["revolver", "monoblade"]


def test_the_map_is_painted(open_table):
    table = open_table(scenario=AMBUSH)
    gm, player = table.gm, table.player

    gm.press("Terrain").press("Water").drag([-3, 2], [0, 2])
    player.until(lambda view: all(cell(view, q, 2) == {"terrain": "water"} for q in range(-3, 1)))
    assert cell(player.view, 1, 2) == {}
    gm.choose("Rifle")
    expect(gm.offer("Rifle"), "Picking up a weapon puts the brush down.").to_have_attribute(
        "aria-pressed", "true"
    )

    gm.press("Walls").press("Door")
    x, y = gm.point([-2, 0])
    for kind in ("door", "open_door"):
        gm.page.mouse.click(x + (gm.point([-1, 0])[0] - x) * 0.4, y)
        door = {"at": [-2, 0], "direction": 0, "kind": kind}
        player.until(lambda view, door=door: view["board"]["edges"] == [door])

    gm.press("Zones").drag([0, -2], [1, -2])
    player.until(lambda view: [zone["hexes"] for zone in view["zones"]] == [[[0, -2], [1, -2]]])

    gm.press("Fog").press("Painted").press("Cover all")
    player.until(lambda view: list(view["units"]) == ["ada"])
    gm.click("thug")
    player.until(lambda view: list(view["units"]) == ["ada", "thug"])


def test_the_gm_runs_the_turns_and_overrides_them(open_table):
    table = open_table(scenario=AMBUSH)
    gm, player = table.gm, table.player

    gm.click([1, 1])
    assert gm.unit("ada")["at"] == [0, 0], "A stray click spent the player's move."
    gm.click("raider")
    expect(gm.offer("Revolver")).to_be_disabled()
    gm.press("Override").attack("Revolver", "ada").press("Override").press("Back to Ada")
    expect(player.log.locator(".attack")).to_have_count(1)
    assert gm.view["turn"]["active"] == "ada"

    gm.press("Turns").press("Thug earlier").press("Give Thug the turn")
    player.until(lambda view: view["turn"]["active"] == "thug")
    assert [slot["unit"] for slot in player.view["turn"]["slots"]] == ["ada", "thug", "raider"]
    gm.press("Pause")
    expect(player.page.get_by_text("The GM has paused the fight")).to_be_visible()
    gm.press(gm.page.get_by_role("button", name="Resume").first)

    gm.press("Rules")
    before = gm.view["gm"]["house_rules"]
    gm.page.get_by_label("Round limit").fill("9")
    gm.page.locator("h3 + .fields").get_by_role("checkbox").first.click()
    gm.press("Save").until(lambda view: view["gm"]["house_rules"] != before)
    assert sum(before[rule] != value for rule, value in gm.view["gm"]["house_rules"].items()) == 1
    expect(player.page.get_by_text("Round 1 of 9")).to_be_visible()

    gm.press("Play").click("raider").click("thug", shift=True).press("Health")
    gm.page.get_by_label("Amount").fill("99")
    gm.press("Damage").press("End the fight")
    expect(player.page.get_by_role("heading", name="The fight is over")).to_be_visible()
    gm.press("Turns").press("Start combat")
    player.until(lambda view: view["turn"]["phase"] == "running")


def test_the_autopilot_suggests_a_turn_plays_it_and_takes_a_side(open_table):
    gm = open_table(scenario=AMBUSH).gm
    gm.press("Auto")
    expect(gm.page.get_by_role("list", name="Suggested turn")).to_contain_text("ifle")
    assert any(line["tone"] == "danger" for line in gm.highlights["lines"])
    gm.press("Play it").until(lambda view: view["turn"]["active"] == "raider")
    expect(gm.log.locator(".attack")).to_have_count(1)

    gm.press(gm.page.get_by_role("checkbox", name="Enemies"))
    gm.until(lambda view: (view["turn"]["round"], view["turn"]["active"]) == (2, "ada"))
    assert gm.press("Stop").view["gm"]["piloting"]["sides"] == []


def test_free_play_becomes_combat_with_a_surprise_check(open_table):
    table = open_table(scenario=AMBUSH | {"turns": "free"})
    gm, player = table.gm, table.player
    player.click("ada").click([-3, 0]).click([2, -2])
    assert player.unit("ada")["at"] == [2, -2]
    gm.press("Turns").press(gm.page.get_by_label("Enemies", exact=True)).press("Start combat")
    gm.sees("for surprise")
    player.until(lambda view: not view["turn"]["free"] and view["turn"]["round"] >= 1)


def test_a_dragged_box_selects_the_units_in_it(open_table):
    gm = open_table(scenario=AMBUSH).gm
    gm.page.keyboard.down("Shift")
    gm.drag([3, -1], [3, 2])
    gm.page.keyboard.up("Shift")
    expect(gm.unit_card).to_contain_text("2 units")
    expect(gm.unit_card).not_to_contain_text("Ada")


def test_an_objective_is_marked_and_removed(open_table):
    table = open_table(scenario=AMBUSH)
    gm, player = table.gm.press("Zones"), table.player
    gm.page.get_by_label("Label").fill("Relay mast")
    gm.drag([-2, 2], [0, 2])
    [zone] = player.until(lambda view: view["zones"]).view["zones"]
    assert (zone["kind"], zone["label"]) == ("objective", "Relay mast")
    assert zone["hexes"] == [[-2, 2], [-1, 2], [0, 2]]
    gm.press("Remove Relay mast")
    player.until(lambda view: not view["zones"])
