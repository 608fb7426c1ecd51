"""Lancer's rarer actions, by real clicks. Grit of 20 leaves no attack to the dice."""

from playwright.sync_api import expect


def duel(foe_at, **sheet):
    return {
        "ruleset": "lancer",
        "map": {"radius": 7, "hexes": [{"at": [0, 0], "terrain": "woods"}]},
        "units": [
            {"id": "ace", "name": "Ace", "side": "players", "at": [0, 0], "sheet": {"grit": 20, **sheet}},
            {"id": "foe", "name": "Foe", "at": foe_at, "sheet": {"npc": True, "hp": 30}},
        ],
    }


def take_turn(seat, unit, side):
    seat.until(lambda view: view["turn"]["choosing"] == side or view["turn"]["active"] == unit).click(unit)
    return seat if seat.view["turn"]["active"] == unit else seat.press("Take the turn")


def foes_turn(table):
    table.player.end_turn()
    return take_turn(table.gm, "foe", "enemies")


def next_round(table):
    foes_turn(table).end_turn()
    return take_turn(table.player, "ace", "players")


def test_a_grapple_is_let_go_and_a_rammed_mech_stands_up(open_table):
    table = open_table(scenario=duel([1, 0]))
    player = table.player.click("ace").attack("Grapple", "foe").sees("Foe is Immobilized")
    player.choose("break_grapple").sees("Ace ends the grapple")
    player.attack("Ram", "foe").sees("Foe is knocked back")
    assert player.unit("foe")["at"] == [2, 0]
    foes_turn(table).choose("Stand up")
    player.sees("Foe stands up")


def test_a_mech_hides_is_searched_for_and_takes_its_prepared_action(open_table):
    table = open_table(scenario=duel([4, 0]))
    player = table.player.click("ace").choose("Hide").sees("Ace hides").choose("Prepare").confirm()
    foes_turn(table).choose("Search").click("ace")
    player.sees("Foe rolls Systems").click("ace").choose("Lock On").click("foe").sees("Ace locks on to Foe")
    assert player.view["turn"]["active"] == "foe"


def test_a_mech_cools_shuts_down_boots_up_and_slips_away(open_table):
    table = open_table(scenario=duel([1, 0], heat=3))
    player = table.player.click("ace")
    assert player.meter("ace", "Heat") == 3
    player.choose("Stabilize").confirm()
    assert player.meter("ace", "Heat") == 0

    next_round(table).choose("Shut down").confirm()
    expect(next_round(table).offer("Boost")).to_have_attribute("aria-disabled", "true")
    player.choose("Boot up")
    next_round(table).attack("Improvised attack", "foe")
    assert 24 <= table.gm.sees("with Improvised attack").meter("foe", "HP") <= 29
    next_round(table).choose("Disengage").sees("Ace disengages")


def test_a_pilot_ejects_and_the_empty_mech_blows_up(open_table):
    table = open_table(scenario=duel([1, 0]))
    player = table.player.click("ace").choose("Self-destruct").confirm()
    player.choose("Eject").click([-5, 0]).confirm().sees("Ace's pilot ejects")
    next_round(table).end_turn().sees("Ace is destroyed")
    assert table.gm.sees("Ace is destroyed").meter("foe", "HP") < 30
    assert player.unit("ace-pilot")["at"] == [-5, 0]
    assert player.view["turn"]["phase"] == "running"


def test_a_wreck_is_selected_in_the_turn_strip_and_its_pilot_climbs_out(open_table):
    fight = duel([4, 0], statuses=["destroyed"])
    fight["units"].append({"id": "pal", "name": "Pal", "side": "players", "at": [-3, 0]})
    player = open_table(scenario=fight).sit("player", phone=True)
    player.press(player.page.locator(".slot[title=Ace]")).choose("Leave the wreck").click([1, 0]).confirm()
    assert player.sees("Ace's pilot climbs out").unit("ace-pilot")["at"] == [1, 0]


def test_a_pilot_jockeys_and_a_mech_hands_over_control_and_flies(open_table):
    jets = {"name": "Jets", "do": [{"kind": "grant", "trait": "may_fly"}]}
    scenario = duel([3, 0], abilities=[jets], features=[{"name": "Friend", "kind": "system", "tags": ["ai"]}])
    pilot = {
        "id": "pip",
        "name": "Pip",
        "side": "players",
        "at": [2, 0],
        "sheet": {"kind": "pilot", "grit": 20},
    }
    scenario["units"].append(pilot)
    player = open_table(scenario=scenario | {"turns": ["pip", "ace", "foe"]}).player
    player.click("pip").choose("Jockey").click("foe")
    player.confirm_card.get_by_label("Option").select_option(label="Damage")
    expect(player.confirm_card).to_contain_text("It takes 4 kinetic damage.")
    player.settle().confirm().sees("Pip climbs onto Foe").sees("Foe takes 4").end_turn()

    player.click("ace").choose("Hand over control").confirm().sees("Ace is now Self-driving")
    player.choose("Move, flying").click([-2, 0]).choose("Climb or dive").confirm()
    assert (player.unit("ace")["at"], player.unit("ace")["altitude"]) == ([-2, 0], 1)
