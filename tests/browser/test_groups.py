"""A ship's crew, from being added together to the boss's turn."""

from playwright.sync_api import expect

from tests.browser.visitors import Visitor, drag_in


def dormant(view):
    return {key for key, unit in view["units"].items() if unit["secrets"]["dormant"]}


def far_from(view, at):
    rows = view["board"]["rows"].items()
    deck = [[first, int(r)] for r, runs in rows for first, _, cell in runs if not cell.get("terrain")]
    return max(deck, key=lambda each: abs(2 * (each[0] - at[0]) + each[1] - at[1]) - 3 * abs(each[1] - at[1]))


def test_a_group_is_made_dormant_edited_explored_to_passed_and_handed_over(open_table):
    visitor = Visitor(open_table())
    visitor.set_up("Stars Without Number").follow("New encounter")
    visitor.page.locator("[name=seed]").evaluate("(field) => (field.value = 7)")
    gm = visitor.press(visitor.page.get_by_text("Ship interior")).submit("Place units").at_table()
    start = gm.view["zones"][0]["hexes"][0]
    [hero] = drag_in(gm, "Line soldier", start)
    visitor.select("How many", "3")
    crew = {unit["id"] for unit in drag_in(gm, "Dock tough", far_from(gm.view, start))}
    boss, *others = sorted(crew)
    assert {gm.unit(key)["secrets"]["group"] for key in crew} == {"Dock tough group"}
    assert dormant(gm.press("Make dormant").view) == crew

    gm.press("Play").click(boss)
    gm.press("Dock tough group").press("Edit")
    visitor.fill("Group", "Crew").fill("Dark sight", "4")
    gm.press("Save").press("Close")
    assert {gm.unit(key)["secrets"]["group"] for key in crew} == {"Crew"}

    gm = visitor.submit("Start the fight").at_table()
    assert [slot["unit"] for slot in gm.view["turn"]["slots"]] == [hero["id"]]
    assert gm.press("Explore").view["turn"]["free"]
    gm.press("Turns").press("Wake: Crew")
    assert (gm.view["turn"]["round"], len(gm.view["turn"]["slots"])) == (2, 4)
    if gm.view["turn"]["active"] == hero["id"]:
        gm.end_turn()
    gm.press("Pass all 3")
    assert gm.view["turn"]["active"] == hero["id"]

    gm.press("Auto").press(gm.page.get_by_text("Or only for chosen units"))
    for key in others:
        gm.press(visitor.field(gm.unit(key)["name"]))
    expect(gm.page.get_by_text("Autopilot: 2 units")).to_be_visible()
    assert gm.accessibility_findings() == []
    gm.press("Stop").press("Resume")
    assert gm.view["gm"]["groups"]["autopiloted"] == [key for key in gm.view["units"] if key in others]
