from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from combat.missions.layout import outwards
from combat.missions.sitreps import SITREPS
from tests.support.fights import scenario
from tests.support.missions import GAMES, mission_fight, pass_rounds, zone

# A corridor, and a smaller piece of ground that a chasm cuts off from it.
CUT = {"radius": 9, "hexes": [{"at": (5, r), "terrain": "impassable"} for r in range(-9, 5)]}
CELL = {"radius": 6, "edges": [{"at": (0, 0), "direction": side} for side in range(6)]}
MAPS = [{"radius": 2}, {"radius": 12}, {"radius": 60}, CUT, CELL]


def prepared(enemies=2, ruleset="lancer", ground=None):
    units = [{"side": "enemies", "at": (index - 2, 1 + index // 4)} for index in range(enemies)]
    return scenario(
        ruleset=ruleset, turns=None, map=ground or {"radius": 12}, A={"at": (0, 0)}, units=units, start=False
    )


def add(fight, count, **fields):
    fight.do("add_units", units=[{"name": "Foe", "at": (0, 0), **fields}] * count)


def arrivals(fight):
    return Counter(unit.arrives for unit in fight.state.units.values() if unit.side == "enemies")


def deployment(fight, side):
    return {at for z in fight.state.zones if z.kind == "deployment" and z.side == side for at in z.hexes}


@pytest.mark.parametrize("name", SITREPS)
@pytest.mark.parametrize("ground", MAPS)
def test_every_sitrep_fits_every_map_on_ground_that_can_be_reached(name, ground):
    fight = prepared(ground=ground)
    fight.do("lay_out_sitrep", sitrep=name)
    state = fight.state
    reached = {at for at, steps in outwards(state.board, [fight.unit("A").at]) if steps <= 40}
    assert all(each.hexes and reached.issuperset(each.hexes) for each in state.zones)
    assert all(unit.at in reached and fight.scene.fits(unit) for unit in fight.scene.units)
    goals = [set(each.hexes) for each in state.zones if each.kind == "objective"]
    assert all(one.isdisjoint(other) for one, other in combinations(goals, 2))
    assert deployment(fight, "players").isdisjoint(deployment(fight, "enemies"))
    fight.do("start_combat")


@pytest.mark.parametrize(("name", "sizes"), [("control", [16] * 4), ("recon", [16] * 4), ("holdout", [50])])
def test_zones_have_their_full_size_on_open_ground(name, sizes):
    fight = prepared(ground={"radius": 20})
    fight.do("lay_out_sitrep", sitrep=name)
    goals = [each.hexes for each in fight.state.zones if each.kind == "objective"]
    assert [len(hexes) for hexes in goals] == sizes
    assert {len({at.r for at in hexes}) for hexes in goals} == {5 if name == "holdout" else 4}
    has_cover = any(cell.terrain == "barricade" for cell in fight.state.board.cells.values())
    assert has_cover == (name == "holdout")


def test_a_map_with_too_little_ground_is_refused():
    assert "too little open ground" in prepared(0, ground={"radius": 0}).refusal(
        "lay_out_sitrep", sitrep="control"
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("control", {None: 6}),
        ("escort", {None: 3, 2: 1, 3: 1, 4: 1}),
        ("extraction", {2: 2, 3: 2, 4: 2}),
        ("gauntlet", {None: 3, 2: 3}),
    ],
)
def test_enemies_are_deployed_and_held_back_whether_they_come_before_or_after(game, name, expected):
    before, after = prepared(6, game), prepared(0, game)
    for fight in (before, after):
        fight.do("lay_out_sitrep", sitrep=name)
    add(after, 2)
    add(after, 4)
    for fight in (before, after):
        assert arrivals(fight) == expected
        assert all(
            unit.at in deployment(fight, unit.side) for unit in fight.scene.units if unit.id != "objective"
        )


def test_four_grunts_come_in_place_of_one_npc():
    fight = prepared(0)
    fight.do("lay_out_sitrep", sitrep="escort")
    add(fight, 10, sheet={"npc": {"templates": ["grunt"]}})
    assert arrivals(fight) == {None: 5, 2: 4, 3: 1}


def test_it_is_one_step_to_undo_and_another_sitrep_replaces_it():
    fight = prepared(6)
    plain = fight.state
    fight.do("lay_out_sitrep", sitrep="extraction")
    fight.do("undo")
    assert replace(fight.state, redo=None) == plain
    fight.do("lay_out_sitrep", sitrep="extraction")
    fight.do("lay_out_sitrep", sitrep="control")
    assert (arrivals(fight), "objective" in fight.state.units) == ({None: 6}, False)


def test_reserves_can_be_changed_for_one_unit_or_for_all():
    fight = prepared(4)
    fight.do("lay_out_sitrep", sitrep="gauntlet")
    held = next(unit for unit in fight.state.units.values() if unit.arrives)
    fight.do("edit_unit", held.id, arrives=5)
    add(fight, 1)
    assert arrivals(fight) == {None: 3, 2: 1, 5: 1}
    mission = {"objectives": fight.state.mission.objectives, "reserves": {"held": "all", "first_round": 3}}
    fight.do("set_mission", mission=mission)
    assert arrivals(fight) == {3: 5}


def test_clearing_a_sitrep_takes_its_objective_and_recalls_its_reserves():
    fight = prepared(4)
    fight.do("lay_out_sitrep", sitrep="extraction")
    fight.do("set_mission", mission=None)
    assert (arrivals(fight), "objective" in fight.state.units) == ({None: 4}, False)


ENTRIES = [zone("north", (0, -8), (1, -8), kind="entry"), zone("south", (0, 8), (1, 8), kind="entry")]


@pytest.mark.parametrize(("mission", "rows"), [(None, [8, 8, 8]), ("escort", [8, -8, 8])])
def test_reinforcements_use_the_nearest_entry_but_in_escort_never_twice_running(mission, rows):
    reserves = {letter: {"at": (index, 5), "arrives": index + 2} for index, letter in enumerate("BCD")}
    zones = [*ENTRIES, zone("exit", (9, 0))]
    fight = mission_fight(mission, zones, A=(0, 0), **reserves)
    pass_rounds(fight, 3)
    assert [round(fight.unit(letter).at.r / 8) * 8 for letter in "BCD"] == rows
    assert fight.unit("B").at in ENTRIES[1]["hexes"]
