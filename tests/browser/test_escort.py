"""Leading an objective out, by real clicks."""

from playwright.sync_api import expect

ESCORT = {
    "name": "Convoy",
    "ruleset": "lancer",
    "turns": ["ada", "raider"],
    "ends_itself": True,
    "map": {"radius": 7},
    "mission": "escort",
    "zones": [{"kind": "objective", "hexes": [[2, 0], [3, 0], [2, 1], [3, -1]]}],
    "units": [
        {"id": "ada", "name": "Ada", "side": "players", "at": [-1, 0]},
        {"id": "raider", "name": "Raider", "at": [0, 5]},
    ],
}


def test_a_player_leads_the_objective_to_the_exit_and_leaves_with_it(open_table):
    table = open_table(scenario=ESCORT)
    player = table.player
    start = player.unit("objective")["at"]
    player.click([2, 0])
    player.until(lambda view: view["units"]["objective"]["at"] == [start[0] + 3, start[1]])
    expect(player.bar.get_by_role("button", name="Leave the map")).to_be_visible()
    expect(player.choose("Leave the map").confirm_card).to_contain_text("Objective goes too.")
    player.confirm().sees("The players win: Extract the objective.")
    expect(table.gm.page.locator(".side-summary")).to_contain_text("Players1 unhurt")
