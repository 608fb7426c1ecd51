"""Attacks and areas on walls, doors and cover, in every game."""

import msgspec
import pytest
from msgspec.structs import replace

from combat.battlefields import KINDS, generate
from combat.conformance import CHECKS
from combat.conformance.playing import RandomPlay
from combat.engine.copies import for_preparing
from combat.engine.registry import ruleset_named
from combat.engine.storage.encoding import decode_state, encode_state
from combat.hexes.board import MapMaterials
from combat.hexes.coords import Hex
from combat.scenarios.scenario import scenario_from
from tests.support.fights import PLAYER, scenario
from vtt.formats.encounters import scenario_file

DOOR = "edge:2,0,0"
RAY = {"shape": "line", "size": 6}
# For each game: a gun, a line, dice that hit, and what the gun then takes off a steel door.
GAMES = {
    "swn": (
        {"name": "gun", "damage": "12", "skill": "projectile", "range": 50, "max_range": 50, "magazine": 9},
        {"name": "ray", "damage": "9", "skill": "energy", "pattern": RAY},
        {"attack": [19] * 4},
        4,
    ),
    "lancer": (
        {"name": "gun", "range": 10, "damage": {"kinetic": "6"}},
        {"name": "ray", "damage": {"energy": "6"}, "pattern": RAY},
        {"attack": [15] * 4},
        4,
    ),
    "mecha": (
        {"name": "gun", "range": 10, "damage": 3, "ammo": 9},
        {"name": "ray", "damage": 1, "pattern": RAY},
        {"attack": [9] * 4, "defence": [1] * 4},
        2,
    ),
}
in_every_game = pytest.mark.parametrize("game", GAMES)


def corridor(game, material="steel", kind="door", weapons=None, ground=None, **fields):
    """A is two hexes short of a door that shuts the corridor, and B stands right behind it."""
    edges = [{"at": [2, 0], "direction": 0, "kind": kind, "material": material}]
    sheet = {"weapons": weapons or list(GAMES[game][:2])} | fields.pop("sheet", {})
    sheet |= {"kind": "suit_mech"} if game == "swn" else {}
    ground = {"edges": edges} | (ground or {})
    return scenario("A . . B . .", ruleset=game, map=ground, A={"sheet": sheet}, **fields)


def door(fight, actor=None):
    board = fight.view(actor).board if actor else fight.state.board
    return board.edge_between(Hex(2, 0), Hex(3, 0))


def shoot(fight, target=DOOR, weapon="gun", **fields):
    return fight.do("attack", "A", weapon=weapon, target=target, dice=GAMES[fight.ruleset.id][2], **fields)


def sweep(fight):
    return fight.do("attack", "A", weapon="ray", aim=[5, 0], dice=GAMES[fight.ruleset.id][2])


@in_every_game
def test_a_door_keeps_its_damage_until_it_breaks_and_undo_puts_it_back(game):
    fight = corridor(game, fog="sight")
    odds = fight.preview_of("attack", "A", weapon="gun", target=DOOR).attack
    rolled = shoot(fight).attack
    assert (rolled["modifiers"], rolled["chance"]) == (odds["modifiers"], odds["chance"])
    assert rolled["damage"] == door(fight, PLAYER).damage == GAMES[game][3]
    assert (list(fight.state.units), list(fight.view(PLAYER).units)) == (["A", "B"], ["A"])
    for _ in range(4):
        if door(fight):
            shoot(fight)
    assert fight.log(PLAYER)[-1] == "Steel door breaks open."
    assert "B" in fight.view(PLAYER).units
    fight.do("undo")
    assert door(fight).damage


@in_every_game
def test_it_costs_what_any_attack_does(game):
    fights = [corridor(game, "glass", "window", turns=["A", "B"]) for _ in range(2)]
    for fight, target in zip(fights, (DOOR, "B"), strict=True):
        shoot(fight, target)
    assert fights[0].sheet("A") == fights[1].sheet("A") != corridor(game, turns=["A", "B"]).sheet("A")


@in_every_game
def test_the_card_has_the_odds_and_the_list_of_targets_has_only_units(game):
    fight = corridor(game)
    offer = next(
        each.id for each in fight.ask("offers", PLAYER, unit="A").offers if each.label.lower() == "gun"
    )
    assert [each.unit for each in fight.ask("aim", PLAYER, unit="A", offer=offer).targets] == ["B"]
    plan = fight.ask("plan", PLAYER, unit="A", offer=offer, pick={"unit": DOOR})
    assert plan.notes[0].startswith("Steel door: ")
    assert 0 < plan.attacks[0].chance <= 1
    assert not isinstance(fight.send(plan.command, fight._dice({}), PLAYER), Exception)


@in_every_game
def test_what_cannot_be_broken_or_reached_is_refused_with_the_cause(game):
    def refusal(fight, target=DOOR):
        return fight.refusal("attack", "A", weapon="gun", target=target)

    assert refusal(corridor(game, "")) == "That door cannot be broken."
    assert refusal(corridor(game, "adamant")) == "That adamant door cannot be broken."
    assert refusal(corridor(game), "hex:1,0") == "There is no wall, door or cover there."
    assert refusal(corridor(game), "edge:900,0,1") == "There is no wall, door or cover there."
    assert "at a hex" in corridor(game).refusal("attack", "A", weapon="ray", target=DOOR)
    beyond = {"materials": {"barricade": "wood"}, "hexes": [{"at": [4, 0], "terrain": "barricade"}]}
    assert "Wood barricade" in refusal(corridor(game, ground=beyond), "hex:4,0")


@in_every_game
def test_an_area_reaches_what_is_behind_a_door_only_if_it_breaks_it(game):
    flimsy, stout = corridor(game, "plywood"), corridor(game, "hull plate")
    assert [each["target"] for each in sweep(flimsy)["attacks"]] == ["B"]
    assert (door(flimsy), sweep(stout)["attacks"]) == (None, [])
    assert "Plywood door breaks open." in flimsy.log()
    assert door(stout).kind == "door"


@in_every_game
def test_a_map_without_materials_plays_as_it_did(game):
    cover = {"hexes": [{"at": [1, 0], "terrain": "barricade", "material": "plywood"}]}
    before, after = corridor(game, "", ground=cover), corridor(game, "", ground=cover | {"materials": {}})
    board = before.state.board
    sweep(before), sweep(after)
    assert before.state.board is board
    assert not any(entry.rolls for entry in before.commits[-1].entries)
    assert after.state.board.cells[1, 0].material == "rubble"


@in_every_game
def test_a_secret_door_is_attacked_exactly_as_its_wall(game):
    def seen(kind):
        materials = {"materials": {"wall": "steel", "door": "plywood"}}
        fight, views = corridor(game, "", kind, ground=materials, fog="sight"), []
        sweep(fight)
        while door(fight):
            shoot(fight)
            views.append(msgspec.json.encode(fight.view(PLAYER)))
        return views, fight.lines(PLAYER)

    assert seen("secret_door") == seen("wall")


@in_every_game
def test_a_building_becomes_rubble_and_whoever_stood_on_it_comes_down(game):
    tower = {
        "materials": {"building": "glass"},
        "hexes": [{"at": [3, 0], "terrain": "building", "height": 3}],
    }
    fight = corridor(game, kind="none", ground=tower)
    shoot(fight, "hex:3,0")
    assert (fight.state.board.cells[3, 0].terrain, fight.scene.level(fight.unit("B"))) == ("rough", 0)
    assert ("B falls." if game == "lancer" else "B comes down with the building.") in fight.log()
    assert game != "lancer" or fight.sheet("B").hp == 7


@in_every_game
def test_an_abilitys_area_harms_scenery_unless_it_picks_out_one_side(game):
    def blasted(affects):
        area = {"kind": "area", "shape": "blast", "size": 2, "range": 8, "affects": affects}
        bomb = {"name": "Bomb", "use": {"kind": "activated"}, "choose": [area]}
        fight = corridor(
            game, "plywood", sheet={"abilities": [bomb | {"do": [{"kind": "damage", "amount": "5"}]}]}
        )
        sheet = fight.sheet("B")
        fight.do("use", "A", ability="Bomb", aim=[2, 0])
        return door(fight) is None, fight.sheet("B") != sheet

    assert (blasted("others"), blasted("enemies")) == ((True, True), (False, False))


@in_every_game
def test_a_prompt_in_the_middle_survives_a_restart_and_shows_no_stand_in(game):
    luck = {"name": "Luck", "use": {"kind": "triggered", "on": "about_to_miss", "optional": True}}
    luck["do"] = [{"kind": "outcome", "succeeds": True}]
    fight = corridor(game, sheet={"abilities": [luck]})
    assert fight.do("attack", "A", weapon="gun", target=DOOR, modifier=-9, dice={"attack": [1]})["prompt"]
    assert list(fight.view().units) == ["A", "B"]
    assert decode_state(fight.ruleset, encode_state(fight.state)) == fight.state
    assert list(for_preparing(fight.ruleset, fight.state).units) == ["A", "B"]
    fight.do("answer", choice="yes")
    assert (list(fight.state.units), door(fight).damage) == (["A", "B"], GAMES[game][3])


def test_damage_out_of_sight_is_not_told_or_shown():
    edges = [{"at": [q, 0], "direction": 0, "material": made} for q, made in ((0, ""), (2, "steel"))]
    gun = {"sheet": {"weapons": list(GAMES["lancer"][:2])}}
    fight = scenario("A . . . B", ruleset="lancer", map={"edges": edges}, B=gun, fog="sight")
    fight.do("paint_fog", hexes=[[2, 0], [3, 0]], revealed=True)
    lines = fight.log(PLAYER)
    fight.do("attack", "B", weapon="gun", target=DOOR, dice={"attack": [15]})
    fight.do("attack", "B", weapon="ray", aim=[2, 0])
    assert (door(fight).damage, door(fight, PLAYER).damage) == (8, 0)
    assert fight.log(PLAYER) == [*lines, "Someone uses ray: Line 6."]


@in_every_game
def test_scenery_that_is_only_remembered_is_refused_alike_whether_or_not_it_still_stands(game):
    fight = corridor(game, fog="sight")
    fight.do("switch_lights", lighting="dark")
    refusals = [fight.refusal("attack", "A", by=PLAYER, weapon="gun", target=DOOR)]
    fight.do("set_edge", at=[2, 0], direction=0, kind=None)
    refusals.append(fight.refusal("attack", "A", by=PLAYER, weapon="gun", target=DOOR))
    assert door(fight, PLAYER) is not None
    assert refusals == ["A cannot see that."] * 2


def test_a_rocket_goes_through_a_plywood_door_and_a_bullet_does_not():
    weapons = ["rocket launcher", "rifle"]
    fight = corridor("swn", "plywood", weapons=weapons)
    assert "no line of sight" in fight.refusal("attack", "A", weapon="rifle", target="B")
    report = shoot(fight, "B", "rocket launcher")
    assert (report.modifier("through"), report.attack["hit"], door(fight)) == (0, True, None)
    steel = corridor("swn", weapons=weapons)
    assert "no line of sight" in steel.refusal("attack", "A", weapon="rocket launcher", target="B")


def test_a_rocket_at_a_plywood_door_attacks_whoever_is_unseen_behind_it():
    fight = corridor("swn", "plywood", weapons=["rocket launcher"], fog="sight")
    assert len(fight.preview_of("attack", "A", weapon="rocket launcher", target=DOOR)["attacks"]) == 1
    assert [each["target"] for each in shoot(fight, weapon="rocket launcher")["attacks"]] == [DOOR, "B"]


def test_a_grenade_bursts_a_door_with_the_damage_that_it_rolled():
    fight = corridor("swn", "plywood", weapons=["grenade"])
    fight.do(
        "attack", "A", weapon="grenade", aim=[2, 0], dice={"attack": [20], "damage": [2, 2], "check": [1, 1]}
    )
    assert (door(fight), fight.sheet("B").hp) == (None, 6)


def test_a_blade_reaches_a_wall_only_from_beside_it():
    fight = corridor("swn", "wood", weapons=["monoblade"])
    fight.do("place", "A", at=[1, 0])
    assert "2 hexes away" in fight.refusal("attack", "A", weapon="monoblade", target=DOOR)
    fight.do("place", "A", at=[2, 0])
    assert shoot(fight, weapon="monoblade").attack["hit"]


def test_a_reactor_that_explodes_breaks_scenery():
    fight = corridor("lancer", "plywood", turns=["B", "A"], B={"sheet": {"meltdown": 1}})
    fight.do("end_turn", dice={"damage": [2] * 4})
    assert door(fight) is None


def test_the_gm_breaks_repairs_and_remakes_by_hand():
    fight, side = corridor("lancer"), {"at": [3, 0], "direction": 3}
    shoot(fight)
    fight.do("change_scenery", change="repair", **side)
    assert door(fight).damage == 0
    fight.do("change_scenery", change="material", material="brick", **side)
    assert door(fight).material == "brick"
    assert fight.refusal("change_scenery", by=PLAYER, change="break", **side) == "Only the GM can do that."
    fight.do("change_scenery", change="break", **side)
    assert "no wall" in fight.refusal("change_scenery", change="repair", **side)
    fight.do("undo")
    assert door(fight).material == "brick"


def test_a_door_that_breaks_counts_as_opened(monkeypatch):
    fight, heard = corridor("lancer", "plywood"), []
    monkeypatch.setattr(fight.ruleset._abilities, "happened", lambda _, *told: heard.append(told))
    shoot(fight)
    assert [(name, unit.id, about) for name, unit, about in heard] == [("opened_door", "A", "2,0,0")]


@in_every_game
def test_a_generated_battlefield_is_made_of_materials_that_the_game_has(game):
    for kind in KINDS:
        usual = msgspec.structs.astuple(generate(kind, 1, 12, 12).board.materials)
        assert set(usual) <= set(ruleset_named(game)._scenery.materials)


@in_every_game
def test_the_design_checks_hold_while_scenery_breaks(game):
    demo = scenario_from(msgspec.json.decode(ruleset_named(game).demo.read_bytes()), "demo")
    board = replace(demo.state.board, materials=MapMaterials("plywood", "plywood", "glass", "wood", "wood"))
    for unit in demo.state.units.values():
        board = board.with_edge(unit.at, 4, "wall").with_edge(unit.at, 2, "wall")
    demo = demo._replace(state=replace(demo.state, board=board))
    for check in CHECKS:
        check(demo, 1, 40)
    play = RandomPlay(demo, 1)
    for index, decision in play.decisions(40):
        play.send(index, decision)
    assert any("Plywood" in str(commit.entries) for commit in play.table.commits)


def test_materials_and_damage_go_out_to_a_scenario_file_and_come_back():
    cover = {"materials": {"barricade": "steel"}, "hexes": [{"at": [1, 0], "terrain": "barricade"}]}
    fight = corridor("lancer", ground=cover)
    sweep(fight)
    board = scenario_from(msgspec.json.decode(scenario_file(fight.ruleset, fight.state)), "file").state.board
    assert board == fight.state.board
    assert (board.cells[1, 0].damage, board.edges[0].damage) == (4, 4)
