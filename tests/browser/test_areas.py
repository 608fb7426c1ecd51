"""Mines, areas and drones at the table."""

from tests.support.lancer_items import built

ITEMS = ("ms_pattern_b_hex_charges", "ms_pattern_a_smoke_charges", "mf_hydra:core")


def minefield(*more):
    units = {
        "ace": built(0, 0, *ITEMS, *more, side="players", orders="ask"),
        "foe": built(5, -2, "ms_pattern_b_hex_charges", side="enemies", npc={}),
    }
    listed = [each | {"id": key, "name": key.title()} for key, each in units.items()]
    return {"ruleset": "lancer", "turns": list(units), "map": {"radius": 7}, "units": listed}


def mines(view):
    return [each["hexes"] for each in view["areas"] if each["mark"] == "Explosive Mine"]


def test_a_player_lays_a_mine_moves_a_drone_and_is_not_shown_the_enemys_mine(open_table):
    table = open_table(scenario=minefield())
    player, gm = table.player, table.gm
    player.choose("Explosive Mine").click([-1, 0]).confirm()
    player.choose("Guardian OROCHI Drone").click([0, 2]).confirm()
    player.click("ace-drone").choose("Move").click([2, 2])
    player.until(lambda view: view["units"]["ace-drone"]["at"] == [2, 2])
    player.end_turn()
    gm.choose("Explosive Mine").click([4, -2]).confirm()
    gm.until(lambda view: len(mines(view)) == 2)
    assert mines(player.view) == [[[-1, 0]]]
