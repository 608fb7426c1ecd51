"""Abilities at the table, and the hand tools for those that are only text. Grit of 20 leaves no attack to the dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_audience import replay_of

FREE = {"kind": "activated", "cost": "free"}
CHARGE = {"name": "Charge", "counts": "charges"}
TEXTS = [
    {
        "name": "Siphon",
        "text": "Deal 2 damage to an enemy and gain a charge.",
        "use": FREE,
        "counters": [CHARGE],
    },
    {"name": "Longshot", "text": "This shot has +5 range and AP.", "use": FREE, "limit": {"uses": 1}},
    {"name": "Vent", "text": "Clear 2 heat.", "use": FREE},
    {"name": "Hex", "text": "Whoever it looks at regrets it."},
]
# These come first, so that the rest are under More, which costs a click.
FILLERS = [{"name": f"Drill {number}", "use": {"kind": "activated", "cost": "full"}} for number in range(7)]
GUN = {"name": "Gun", "range": 3, "damage": {"kinetic": "4"}}


def duel(abilities, foe_at=(5, 0)):
    sheet = {"grit": 20, "heat": 3, "weapons": [GUN], "abilities": abilities}
    return {
        "ruleset": "lancer",
        "turns": ["ace", "foe"],
        "map": {"radius": 6},
        "units": [
            {"id": "ace", "name": "Ace", "side": "players", "at": [0, 0], "sheet": sheet},
            {"id": "foe", "name": "Foe", "at": list(foe_at), "sheet": {"npc": True, "hp": 30, "armor": 1}},
        ],
    }


def clicks(seat):
    """Since it was last asked."""
    counted, seat.clicks = seat.clicks, 0
    return counted


def button(holder, name):
    return holder.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("phone", [False, True])
def test_an_ability_that_is_only_text_takes_five_clicks_and_one_of_the_gms(open_table, phone):
    table = open_table(scenario=duel([*FILLERS, *TEXTS]))
    player, gm = table.sit("player", phone=phone), table.gm

    player.choose("Siphon").click("foe")
    assert player.accessibility_findings() == []
    player.confirm()
    expect(gm.page.get_by_role("region", name="Requests")).to_contain_text("Foe: 2 kinetic damage")
    assert gm.accessibility_findings() == []
    gm.press("Accept")
    assert (gm.meter("foe", "HP"), gm.meter("ace", "Charge")) == (29, 1)
    assert (clicks(player), clicks(gm)) == (4, 1)

    player.choose("Vent").confirm()
    assert (player.meter("ace", "Heat"), clicks(player)) == (1, 3)
    assert player.press("Undo").meter("ace", "Heat") == 3

    clicks(player)
    player.choose("Longshot").press(button(player.confirm_card, "Gun")).click("foe").confirm()
    gm.until(lambda view: gm.meter("foe", "HP") == 25)
    assert (clicks(player), clicks(gm)) == (5, 0)


def test_a_passive_whose_text_gives_no_clue_takes_five_clicks_too(open_table):
    table = open_table(scenario=duel([*FILLERS, *TEXTS]))
    player = table.player.choose("Hex")
    player.page.keyboard.type("3")
    player.click("foe").press("More: Charge").confirm()
    assert (player.meter("ace", "Charge"), clicks(player)) == (1, 5)
    expect(player.page.get_by_role("region", name="Requests")).to_contain_text("Foe: 3 kinetic damage")
    player.press("Withdraw").sees("withdraws a request")


def test_an_attack_out_of_range_and_out_of_actions_is_bent(open_table):
    table = open_table(scenario=duel([]))
    player = table.player.choose("Stabilize").confirm()
    player.offer("Gun").click(force=True)
    player.press("Attack at no cost").click("foe")
    expect(button(player.confirm_card, "Confirm")).to_be_disabled()
    player.press("More: More range").press("More: More range").confirm()
    player.sees("bends the attack by hand: range +2, at no cost")


def test_the_card_names_a_condition_sets_counters_and_gives_back_a_use(open_table):
    table = open_table(scenario=duel(TEXTS))
    player, card = table.player, table.player.unit_card
    player.press("Uses").press("More: Charge").press("Less: uses of Longshot")
    expect(player.offer("Longshot")).to_have_attribute("aria-disabled", "true")
    player.press("More: uses of Longshot").sees("give back a use of Longshot")

    gm = table.gm.click("foe").press("Status").press("Name your own")
    gm.unit_card.get_by_label("Name", exact=True).fill("Corroded")
    gm.unit_card.get_by_label("Add a modifier to").select_option("Evasion")
    gm.page.keyboard.type("-2")
    gm.unit_card.get_by_label("Lasts").select_option("To the end of its next turn")
    assert gm.accessibility_findings() == []
    gm.press("Give it")
    player.sees("-2 to Evasion").click("foe")
    expect(card.get_by_text("From the GM. Ends as Foe's next turn ends.")).to_be_visible()
    player.press("Status").press("End Corroded")
    gm.press("Accept")
    expect(card).not_to_contain_text("From the GM")


def test_a_pinned_ability_stays_on_the_bar(open_table):
    player = open_table(scenario=duel([*FILLERS, *TEXTS])).player
    player.press("More").press("Pin Vent to the bar")
    assert player.accessibility_findings() == []
    player.page.reload()
    player.settle().keys("1")
    expect(player.confirm_card).to_contain_text("Clear 2 heat")


def test_a_switch_changes_the_odds_and_an_area_shows_for_everyone(open_table):
    aim = {"kind": "triggered", "on": "attacking", "optional": True}
    smoke = {
        "name": "Smoke",
        "use": FREE,
        "choose": [{"kind": "area", "shape": "blast", "size": 1, "range": 5}],
        "do": [{"kind": "lasting_area", "do": [{"kind": "grant", "trait": "cover"}]}],
    }
    steady = {"name": "Steady", "use": aim, "do": [{"kind": "modify", "stat": "attack"}]}
    fight = duel([steady, smoke], foe_at=(3, 0))
    fight["units"][0]["sheet"]["grit"] = 0
    table = open_table(scenario=fight)
    player = table.player.choose("Gun").click("foe")
    chance = player.confirm_card.locator(".chance")
    before = chance.inner_text()
    player.press(player.confirm_card.get_by_label("Steady"))
    expect(chance).not_to_have_text(before)
    player.choose("Smoke").click([-2, 0]).confirm()
    expect(table.spectator.page.get_by_label("Legend")).to_contain_text(
        "Smoke. Ends as Ace's next turn ends."
    )
    replay_of(player).page.keyboard.press("End")
    expect(player.page.get_by_label("Legend")).to_contain_text("Smoke")


@pytest.mark.parametrize("phone", [False, True])
def test_a_prompt_is_answered_on_the_board_and_remembered(open_table, phone):
    blink = {
        "name": "Blink",
        "use": {"kind": "triggered", "on": "turn_end", "optional": True},
        "choose": [{"kind": "hex", "range": 2}],
        "do": [{"kind": "teleport"}],
    }
    player = open_table(scenario=duel([blink])).sit("player", phone=phone).end_turn()
    player.press(player.prompt.get_by_label("Always answer this way")).answer("yes")
    expect(player.prompt.get_by_role("button")).to_have_count(0)
    assert [2, 0] in player.highlights["overlays"][0]["hexes"]
    assert player.accessibility_findings() == []
    for _ in range(1 + phone):
        assert player.unit("ace")["at"] == [0, 0]
        player.click([2, 0])
    assert player.unit("ace")["at"] == [2, 0]
    assert player.unit("ace")["ability_orders"] == [{"ability": "Blink", "name": "Blink", "orders": "always"}]
