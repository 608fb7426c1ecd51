"""The two-worlds check for what lies in the dark."""

from typing import Any

from msgspec.structs import replace

from combat.conformance.playing import RandomPlay, require
from combat.conformance.two_worlds import (
    PLAYER,
    questions_about,
    questions_before,
    require_different_for_gm,
    require_same_replies,
    require_same_views,
    seen,
)
from combat.engine.state import PARTY, Item, State, Unit
from combat.hexes.board import Cell, Edge, Light
from combat.hexes.coords import Hex
from combat.hexes.hazards import Hazard
from combat.scenarios.scenario import Scenario

_LURKER = "unlit"
# Beyond any unit's sight, so that the fight goes the same way in both worlds.
_APART = 80


def darkened(scenario: Scenario) -> Scenario:
    """Dark, with lamps. Most units carry a light, and the others have dark sight."""
    state = scenario.state
    units = {
        key: replace(unit, light=3) if index % 3 else replace(unit, dark_sight=8)
        for index, (key, unit) in enumerate(state.units.items())
    }
    lamps = tuple(Light(at, 3) for at in sorted(state.board.cells)[::40][:50])
    board = state.board.with_light("dark", lamps)
    return scenario._replace(
        state=replace(state, board=board, units=units, settings=replace(state.settings, fog="sight"))
    )


def darkness_leaves_no_trace(scenario: Scenario, seed: int, commands: int) -> None:
    """Two worlds that differ in unlit ground, hazards, lamps, items and an enemy in line of sight look the same."""
    worlds = [_with_unlit_ground(darkened(scenario), variant) for variant in (0, 1)]
    by_day = [
        RandomPlay(each._replace(state=replace(each.state, board=each.state.board.with_light("lit"))), seed)
        for each in worlds
    ]
    require(seen(by_day[0], PLAYER) != seen(by_day[1], PLAYER), "It is not the darkness that hides them.")
    plays = [RandomPlay(each, seed) for each in worlds]
    require_different_for_gm(plays)
    for index, decision in plays[0].decisions(commands):
        require_same_replies(plays, "the unlit", questions_about(_LURKER) + questions_before(decision))
        for play in plays:
            play.send(index, decision)
        require_same_views(plays, "the unlit", decision.command)
    plays[0].require_action()


def _with_unlit_ground(scenario: Scenario, variant: int) -> Scenario:
    """A row of hexes beside the map, with a lookout of the party's at one end and the secrets at the other.

    No two of them touch, so nobody there moves.
    """
    state, board = scenario.state, scenario.state.board
    start = Hex(max(at.q for at in board.cells) + _APART, 0)
    strip = [Hex(start.q + step, 0) for step in range(0, 24, 2)]
    enemies = next(unit.side for unit in state.units.values() if unit.side != PARTY)
    lookout = _dormant(scenario, PARTY, "lookout", start)
    lurker = replace(
        _dormant(scenario, enemies, _LURKER, strip[5 + variant]), name=f"Lurker {variant}", sight_range=0
    )
    hazard = Hazard(f"Unlit hazard {variant}")
    cells = dict.fromkeys(strip, Cell())
    cells |= {strip[4]: Cell("rough" if variant else "clear"), strip[7]: Cell("hazard", hazard=hazard.name)}
    # One lamp is off in plain line of sight, and the other shines behind a wall.
    lamps = Light(strip[3 + variant], 2, on=False), Light(strip[11], 3, on=bool(variant))
    walls = Edge(strip[9], 0), Edge(strip[8], 0, "door" if variant else "wall")
    board = replace(
        board.with_cells({**board.cells, **cells}),
        edges=(*board.edges, *walls),
        lights=(*board.lights, *lamps),
        hazards=(*board.hazards, hazard),
    )
    changed: State[Any] = replace(
        state,
        board=board,
        units=state.units | {lookout.id: lookout, lurker.id: lurker},
        items=(*state.items, Item("crate", "Crate", strip[3 + variant])),
    )
    return scenario._replace(state=changed)


def _dormant(scenario: Scenario, side: str, unit_id: str, at: Hex) -> Unit[Any]:
    sheet = scenario.ruleset.read_sheet({})
    return Unit(id=unit_id, name=unit_id.title(), side=side, at=at, sheet=sheet, dormant=True)
