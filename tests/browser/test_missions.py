"""Missions by real clicks: preparing one, its briefing and tracker, and how it was won."""

from playwright.sync_api import expect

from tests.browser.visitors import Visitor, drag_in

RELAY = {
    "name": "Relay",
    "ruleset": "skirmish",
    "turns": ["ada", "raider"],
    "map": {"radius": 6},
    "units": [
        {"id": "ada", "name": "Ada", "side": "players", "at": [-3, 0]},
        {"id": "raider", "name": "Raider", "at": [3, 0]},
    ],
}


def tracker(seat):
    return seat.page.get_by_role("region", name="Objectives", exact=True)


def tool(seat):
    return seat.page.get_by_role("region", name="Mission", exact=True)


def test_a_control_sitrep_is_prepared_in_twenty_actions_and_won(open_table):
    table = open_table()
    gm, player = Visitor(table), Visitor(table, phone=True)
    player.join(gm.set_up("Lancer").copy_invite(), "Pat")

    gm.clicks = 0
    gm.follow("New encounter")
    # The battlefield is random. Fixing its seed is the test's doing, and no action of a GM's.
    gm.page.locator("[name=seed]").evaluate("(field) => (field.value = 7)")
    builder = gm.submit("Place units").at_table().press("Mission")
    builder.press(tool(builder).get_by_role("button", name="Control"))
    zones = builder.until(lambda view: view["mission"]).view["zones"]
    assert builder.accessibility_findings() == []
    starts = {zone["side"]: zone["hexes"] for zone in zones if zone["kind"] == "deployment"}
    [ours] = drag_in(builder.press("Add enemies"), "Starting mech", starts["players"][0])
    gm.select("How many", "6")
    enemies = drag_in(builder, "Picket", starts["enemies"][0])
    assert [unit["side"] for unit in (ours, *enemies)] == ["players", *["enemies"] * 6]
    running, seated = gm.submit("Start the fight").at_table(), player.at_table()
    assert gm.clicks + builder.clicks == 9

    expect(tracker(seated)).to_contain_text("As each round ends, a side scores 1")
    assert seated.accessibility_findings() == []
    seated.until(lambda view: view["turn"]["phase"] == "running").page.reload()
    expect(tracker(seated.settle())).to_have_count(0)

    first = next(zone for zone in zones if zone["kind"] == "objective")
    running.press("Place").drag(ours["id"], first["hexes"][5]).press("Play")
    expect(tracker(running)).to_contain_text("Zone A players")
    while not running.view["gm"]["decided"]:
        turn = running.view["turn"]
        if turn["choosing"] == "enemies":
            running.press("Pass all 6")
        else:
            seated.until(lambda view, turn=turn: view["turn"]["choosing"] == turn["choosing"])
            seated.press("Take the turn").end_turn()
        running.until(
            lambda view, turn=turn: (
                view["turn"]["slots"] != turn["slots"] or view["turn"]["round"] > turn["round"]
            )
        )
    expect(running.page.locator(".heading b")).to_have_text("Overtime")
    running.press("End the fight")
    how = running.view["mission"]["result"]
    assert (running.view["turn"]["winner"], running.view["mission"]["scores"]["players"]) == ("players", 6)
    expect(seated.page.locator(".outcome")).to_contain_text(how)
    gm.follow("Recap")
    expect(gm.page.get_by_role("dialog")).to_contain_text(how)
    assert gm.accessibility_findings() == []
    gm.open("/campaigns/1/encounters/").finds(f"Mission: Control · {how}")


def test_a_gm_writes_a_mission_moves_its_zone_and_overrides_it(open_table):
    table = open_table(scenario=RELAY)
    gm, player = table.gm.press("Mission").press("Write your own"), table.player
    gm.page.get_by_label("Add an objective").select_option(label="Reach a zone")
    expect(tool(gm).locator("details").get_by_role("alert")).to_contain_text("has no zone")
    gm.page.get_by_label("Title").fill("Get to the mast")
    gm.page.get_by_label("Points").fill("2")
    assert gm.accessibility_findings() == []
    assert gm.view["mission"] is None

    gm.page.reload()
    gm.settle().press("Mission")
    expect(gm.page.get_by_label("Title")).to_have_value("Get to the mast")
    gm.press("Add a new zone").drag([0, 2], [1, 2])
    expect(tracker(player)).to_contain_text("Get to the mast")
    [before] = player.view["zones"]
    zone_tool = gm.page.get_by_role("region", name="Zones")
    gm.press(zone_tool.get_by_role("button", name="Move", exact=True)).drag([0, 2], [0, -2])
    player.until(lambda view: view["zones"] == [before | {"hexes": [[0, -2], [1, -2]]}])

    gm.press("Back to the mission").page.get_by_label("Add an objective").select_option(label="Destroy units")
    boss = tool(gm).locator(".panel-body > .group").last
    gm.press(boss.get_by_label("Secret"))
    boss.get_by_label("Add a unit, group or side").select_option(label="Raider")
    gm.until(lambda view: view["mission"]["objectives"][-1]["units"] == ["raider"])
    expect(tracker(player)).not_to_contain_text("Defeat")

    gm.press("Back to play").press("Override the mission").press("Reveal: Defeat Raider")
    expect(tracker(player)).to_contain_text("Defeat Raider")
    gm.page.get_by_label("State of: Get to the mast").select_option(label="Met")
    expect(tracker(player)).to_contain_text("Get to the mast Met")
    gm.page.get_by_label("Enemies: score").fill("5")
    gm.keys("Enter")
    player.until(lambda view: view["mission"]["scores"] == {"players": 2, "enemies": 5})
    assert gm.accessibility_findings() == []
    gm.page.get_by_label("Winner").select_option(label="Players")
    gm.press("End the fight now")
    assert player.until(lambda view: view["turn"]["phase"] == "ended").view["turn"]["winner"] == "players"
    expect(gm.page.get_by_role("button", name="End the fight now")).to_have_count(0)
    tracker(gm).get_by_label("Winner").select_option(label="Enemies")
    expect(tracker(player)).to_contain_text("The GM gives the win to the enemies.")


def test_a_mission_that_cannot_be_played_keeps_the_gm_in_the_builder(open_table):
    gm = Visitor(open_table())
    gm.set_up("Lancer").follow("New encounter").press(gm.page.get_by_text("Open ground"))
    builder = gm.submit("Place units").at_table().press("Mission")
    address = gm.page.url
    builder.press(tool(builder).get_by_role("button", name="Holdout")).press("Back to play")
    expect(builder.press("Start the fight").refusal).to_contain_text("which has no units")

    builder.press("Objectives").page.get_by_label("Add an objective").select_option(label="Use props")
    builder.settle().page.reload()
    expect(builder.settle().press("Put on the table").refusal).to_contain_text("is not saved yet")
    expect(tool(builder)).to_contain_text("has no prop")
    assert gm.page.url == address
