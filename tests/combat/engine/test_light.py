"""Darkness, lamps, carried lights and dark sight."""

import json
import random

import pytest

from combat.engine.fog.knowledge import seen_units
from combat.hexes.coords import ORIGIN, Hex
from combat.hexes.region import Region
from combat.projection.audiences import Audience
from combat.projection.projecting import view_for
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import scenario_from
from tests.support.fights import PLAYER, SPECTATOR, scenario
from vtt.formats.encounters import scenario_file

ROW = "A . . . . . B . . . ."


def dark(drawing=ROW, *, lights=(), edges=(), ruleset="lancer", fog="sight", **fields):
    lamps = [{"at": [q, 0], "radius": radius} for q, radius in lights]
    sides = [{"at": [q, 0], "direction": 0, "kind": kind} for q, kind in edges]
    ground = {"dark": True, "lights": lamps, "edges": sides}
    return scenario(drawing, ruleset=ruleset, fog=fog, map=ground, **fields)


def columns(region):
    return sorted(at.q for at in region.hexes if at.r == 0)


def seen(fight):
    return columns(fight.view(PLAYER).fog.visible)


def row(*qs):
    return [[q, 0] for q in qs]


def test_a_dark_map_shows_only_neighbours_and_what_is_lit():
    assert seen(dark()) == [0, 1]
    fight = dark(lights=[(7, 1)])
    assert seen(fight) == [0, 1, 6, 7, 8]
    assert list(fight.view(SPECTATOR).units) == ["A", "B"]
    assert fight.view(PLAYER).board.cells[Hex(3, 0)].terrain == "unexplored"


def test_a_light_lights_its_radius_and_dark_sight_lights_nothing():
    assert seen(dark(A={"light": 3})) == [0, 1, 2, 3]
    assert seen(dark(B={"light": 1})) == [0, 1, 5, 6, 7]
    fight = dark(A={"dark_sight": 6})
    assert seen(fight) == [0, 1, 2, 3, 4, 5, 6]
    assert seen_units(fight.scene, "enemies") == {"B"}


def test_the_sight_range_still_ends_sight():
    assert seen(dark(lights=[(5, 1)], A={"sight_range": 4, "dark_sight": 2})) == [0, 1, 2, 4]
    assert seen(dark(A={"sight_range": 2, "dark_sight": 9})) == [0, 1, 2]


@pytest.mark.parametrize(
    ("kind", "lit"),
    [("wall", False), ("door", False), ("secret_door", False), ("open_door", True), ("window", True)],
)
def test_what_blocks_sight_blocks_light(kind, lit):
    assert ("B" in dark(lights=[(8, 3)], edges=[(7, kind)]).view(PLAYER).units) is lit


def test_a_building_and_a_thicket_block_light_and_a_wall_hides_a_neighbour():
    assert "B" not in dark("A . . B # .", lights=[(5, 4)]).view(PLAYER).units
    assert "B" not in dark("A . . B w w w .", lights=[(7, 4)]).view(PLAYER).units
    assert "B" in dark("A . . B w w . .", lights=[(7, 4)]).view(PLAYER).units
    assert seen(dark(edges=[(0, "wall")])) == [0]


def test_a_door_lets_light_out_as_it_opens_and_undo_shuts_it_in():
    fight = dark(lights=[(8, 3)], edges=[(7, "door")])
    fight.do("set_edge", at=[7, 0], direction=0, kind="open_door")
    assert seen(fight) == [0, 1, 5, 6, 7, 8, 9, 10]
    fight.do("undo")
    assert seen(fight) == [0, 1]


def test_enemies_do_not_see_in_the_dark_either():
    gun = {"sheet": {"weapons": [{"name": "gun", "range": 20, "damage": {"kinetic": "1"}}]}}
    assert "no such unit" in dark(B=gun).refusal("attack", "B", weapon="gun", target="A")
    assert dark(B=gun, A={"light": 1}).preview_of("attack", "B", weapon="gun", target="A").attack
    assert dark(B=gun | {"dark_sight": 6}).preview_of("attack", "B", weapon="gun", target="A").attack


@pytest.mark.parametrize("side", ["players", "enemies"])
def test_a_large_or_flying_unit_is_seen_only_if_light_reaches_it(side):
    other = "enemies" if side == "players" else "players"

    def is_seen(lights, drawing=None, **unit):
        fight = dark(drawing, lights=lights, A={"at": [0, 0], "side": side}, B={"side": other} | unit)
        return "B" in seen_units(fight.scene, side)

    large = {"at": [6, 0], "sheet": {"size": 3}}
    assert not is_seen([], **large)
    assert is_seen([(7, 0)], **large)
    assert not is_seen([], ROW, altitude=5)
    # The building's shadow covers the ground, and not the air above it.
    assert is_seen([(10, 4)], "A . . . . . B # . . .", altitude=5)
    assert not is_seen([(10, 4)], "A . . . . . B # . . .")


@pytest.mark.parametrize("absent", [{"hidden": True}, {"arrives": 3}, {"light_on": False}])
def test_a_light_that_is_out_of_play_or_off_lights_nothing(absent):
    assert seen(dark(B={"light": 2} | absent)) == [0, 1]


def test_a_pilots_light_stays_inside_the_machine():
    pilot = {"id": "p", "side": "players", "at": [0, 0], "aboard": "A", "light": 4, "dark_sight": 4}
    fight = dark(ruleset="swn", A={"sheet": {"kind": "mech", "needs_pilot": True}}, units=[pilot])
    assert max(seen(fight)) < 3


def test_a_fallen_carriers_light_shines_on():
    fight = dark(ruleset="swn", B={"light": 1})
    fight.do("damage", units=["B"], amount="99")
    assert fight.view(PLAYER).units["B"].defeated


def test_neither_an_unseen_lamp_nor_a_carrier_round_a_corner_is_sent():
    drawing = """
        A . . . . . .
         # # # # . # #
        . . . . B . .
    """
    fight = scenario(
        drawing, fog="sight", map={"dark": True, "lights": [{"at": [0, 2], "radius": 1}]}, B={"light": 3}
    )
    view = fight.view(PLAYER)
    assert Hex(5, 0) in view.fog.light.lit
    assert view.fog.light.lit.hexes <= view.fog.visible.hexes
    assert (list(view.units), view.board.lights, view.fog.light.lamps, view.fog.light.carried) == (
        ["A"],
        (),
        (),
        (),
    )
    assert (view.fog.sees_all, fight.view().fog.sees_all) == (False, True)
    gm = fight.view().fog.light
    assert (len(gm.lamps), len(gm.carried), Hex(0, 2) in gm.lit) == (1, 1, True)


def test_with_the_fog_lifted_all_of_the_light_shows():
    fight = dark(lights=[(9, 1)], edges=[(3, "wall")])
    assert columns(view_for(fight.ruleset, fight.state, Audience("lifted")).fog.light.lit) == [8, 9, 10]


def test_a_walk_is_seen_where_it_is_lit_and_all_of_it_by_the_walkers_own_light():
    fight = dark(lights=[(8, 0)])
    fight.do("move", "B", path=row(7, 8, 9, 10))
    assert [cue.path for cue in fight.lines(PLAYER, last=1)[0].cues] == [(Hex(8, 0),)]
    assert fight.view(PLAYER).ghosts["B"].hexes == (Hex(8, 0),)
    fight = dark(B={"light": 1})
    fight.do("move", "B", path=row(7, 8, 9, 10))
    assert len(fight.lines(PLAYER, last=1)[0].cues[0].path) == 5
    fight = dark()
    fight.do("move", "B", path=row(7, 8))
    assert fight.log(PLAYER, last=1) == []


def test_a_walker_remembers_all_of_the_way():
    fight = dark("A . . . . . . . . . B")
    fight.do("move", "A", path=row(1, 2, 3, 4, 5, 6))
    assert seen(fight) == [5, 6, 7]
    assert columns(fight.state.memories["players"].explored) == [0, 1, 2, 3, 4, 5, 6, 7]


def test_a_player_puts_out_their_own_light_and_nobody_elses():
    fight = dark(A={"light": 2}, B={"light": 1})
    assert "Light off" in [offer.label for offer in fight.ask("offers", PLAYER, unit="A").offers]
    fight.do_as(PLAYER, "light", "A", on=False)
    assert seen(fight) == [0, 1, 5, 6, 7]
    assert seen_units(fight.scene, "enemies") == {"B"}
    assert "off already" in fight.refusal("light", "A", on=False)
    assert "do not command" in fight.refusal("light", "B", by=PLAYER, on=False)
    fight.do("light", "B", on=False)
    assert fight.log(PLAYER, last=1) == ["B puts a light out."]
    assert list(fight.view(PLAYER).ghosts) == ["B"]
    assert "carries no light" in dark().refusal("light", "A")


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_a_sheet_keeps_a_light_and_dark_sight(game):
    fight = dark(ruleset=game, A={"sheet": {"light": 2}})
    assert seen(fight) == [0, 1, 2]
    fight.do("edit_unit", "A", sheet={"dark_sight": 4})
    assert seen(fight) == [0, 1, 2, 3, 4]
    after = fight.ruleset.after_fight(fight.sheet("A"))
    assert (after.light, after.dark_sight) == (2, 4)


def test_darkness_keeps_a_group_dormant_until_a_light_comes_on():
    fight = dark(turns=["A", "B"], A={"light": 1, "light_on": False}, B={"dormant": True})
    assert fight.unit("B").dormant
    fight.do("light", "A")
    assert not fight.unit("B").dormant


def test_the_gm_switches_the_lights_in_mid_fight():
    fight = scenario(ROW, fog="sight", map={"lights": [{"at": [9, 0], "radius": 1}]})
    fight.do("switch_lights", lighting="dark")
    assert fight.log(PLAYER, last=1) == ["The lights go out."]
    assert (seen(fight), list(fight.view(PLAYER).ghosts)) == ([0, 1, 8, 9, 10], ["B"])
    assert fight.view(PLAYER).board.lighting == "dark"
    fight.do("switch_lights", lamps=False)
    assert (seen(fight), fight.log(PLAYER, last=1)) == ([0, 1], [])
    fight.do("set_lamp", at=[6, 0], radius=0)
    assert seen(fight) == [0, 1, 6]
    fight.do("set_lamp", at=[6, 0], radius=None)
    assert seen(fight) == [0, 1]
    assert "no lamp" in fight.refusal("set_lamp", at=[6, 0], radius=None)
    assert "not on the map" in fight.refusal("set_lamp", at=[60, 0], radius=1)
    assert "Only the GM" in fight.refusal("switch_lights", by=PLAYER, lighting="lit")


def test_choosing_dark_with_the_fog_off_starts_fog_and_the_map_is_remembered():
    fight = scenario(ROW)
    fight.do("switch_lights", lighting="dark")
    assert (fight.state.settings.fog, seen(fight)) == ("sight", [0, 1])
    assert fight.view(PLAYER).board.cells[Hex(9, 0)].terrain == "clear"


def test_without_sight_fog_a_dark_map_hides_nothing():
    assert list(dark(fog="off").view(PLAYER).units) == ["A", "B"]


def test_light_survives_a_scenario_file():
    fight = dark(lights=[(9, 1)], A={"light": 2, "light_on": False, "dark_sight": 3})
    fight.do("switch_lights", lamps=False)
    again = scenario_from(json.loads(scenario_file(fight.ruleset, fight.state)), "again").state
    unit = again.units["A"]
    assert (again.board, unit.light, unit.light_on, unit.dark_sight) == (fight.state.board, 2, False, 3)


@pytest.mark.parametrize(
    ("ground", "cause"),
    [
        ({"dark": True, "dim": True}, 'only one of "dark" and "dim"'),
        ({"lights": [{"at": [99, 0], "radius": 1}]}, r"map.lights\[0\]: .* is not on the map"),
        ({"lights": [{"at": [0, 0], "radius": 61}]}, r"map.lights\[0\].radius"),
        ({"lights": [{"at": [0, 0], "radius": 1}] * 501}, "500"),
    ],
)
def test_a_bad_lamp_is_refused_with_the_cause(ground, cause):
    with pytest.raises(BadInput, match=cause):
        scenario_from({"ruleset": "swn", "map": ground}, "test")


def test_regions_intersect_as_sets_do():
    chooser, hexes = random.Random(0), list(ORIGIN.within(5))
    for _ in range(50):
        one, other = (set(chooser.sample(hexes, 60)) for _ in range(2))
        assert Region.of(one).intersection(Region.of(other)) == Region.of(one & other)


def test_light_among_thousands_of_walls_falls_as_among_a_few():
    walls = [{"at": list(at), "direction": index % 3} for index, at in enumerate(ORIGIN.within(24))]
    near = [wall for wall in walls if ORIGIN.distance(Hex(*wall["at"])) <= 4]
    lamp = {"dark": True, "lights": [{"at": [0, 0], "radius": 3}]}
    many, few = (scenario(map=lamp | {"edges": edges}).view().fog.light.lit for edges in (walls, near))
    assert many == few
    assert 1 < len(few.hexes) < 37


def test_a_teleport_into_the_unexplored_dark_is_refused_for_sight_and_not_for_room():
    blink = {"name": "Blink", "use": {"kind": "activated"}, "do": [{"kind": "teleport", "to": "me"}]}
    sheet = {"abilities": [blink | {"choose": [{"kind": "hex", "range": 5}]}]}
    table = scenario("A . . . . . B", ruleset="lancer", fog="sight", map={"dark": True}, A={"sheet": sheet})
    assert table.refusal("use", "A", ability="Blink", aim=[3, 0]) == "A cannot see that hex."
