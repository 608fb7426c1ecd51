"""Choosing who is on foot, and getting in and out of a machine."""

from playwright.sync_api import expect

MECH = {"kind": "mech", "needs_pilot": True, "size": 2, "hp": 30, "weapons": ["anti-vehicle laser"]}
PILOT = {"attack_bonus": 2, "skills": {"gunnery": 1}, "weapons": ["rifle"]}
SCENARIO = {
    "ruleset": "swn",
    "turns": ["strider", "vex", "quill", "walker"],
    "map": {"radius": 6},
    "units": [
        {"id": "strider", "name": "Strider", "side": "players", "at": [-2, 0], "sheet": MECH},
        {"id": "vex", "name": "Vex", "side": "players", "at": [0, 0], "aboard": "strider", "sheet": PILOT},
        {"id": "quill", "name": "Quill", "side": "players", "at": [-4, 3], "sheet": PILOT},
        {"id": "walker", "name": "Walker", "at": [3, 0], "sheet": MECH},
        {"id": "cato", "name": "Cato", "at": [0, 0], "aboard": "walker", "sheet": PILOT},
    ],
}


def test_a_player_reads_their_pilot_and_ejects_and_the_gm_puts_them_back(open_table):
    table = open_table(scenario=SCENARIO)
    gm, player = table.gm, table.player
    player.press("Pilot: Vex")
    expect(player.bar).to_contain_text("Vex acts through Strider.")
    player.press("Aboard Strider")
    player.choose("attack:anti-vehicle laser").click("walker")
    expect(player.confirm_card).to_contain_text("Gunnery skill (Vex)")
    player.confirm().choose("eject").click([-4, 0])
    player.confirm().sees("Vex ejects from Strider")
    assert player.unit("vex")["at"] == [-4, 0]
    assert "Cato" not in str(player.view)

    gm.sees("Vex ejects").click("walker")
    gm.press("Crew")
    vex = gm.page.get_by_role("region", name="Crew").get_by_role("group", name="Where Vex is")
    gm.press(vex.get_by_role("button", name="In Strider"))
    player.until(lambda view: "vex" in view["pilots"])
    assert gm.accessibility_findings() == []

    gm.press(vex.get_by_role("button", name="On foot"))
    player.until(lambda view: "vex" in view["units"]).click("vex")
    gm.press(vex.get_by_role("button", name="In Strider"))
    expect(player.unit_card.get_by_role("heading", name="Strider")).to_be_visible()
