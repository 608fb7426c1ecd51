"""A dormant group leaves no trace until it wakes."""

from msgspec.structs import replace

from combat.conformance.playing import RandomPlay, require
from combat.conformance.two_worlds import (
    questions_about,
    questions_before,
    require_different_for_gm,
    require_same_replies,
    require_same_views,
)
from combat.engine.scene import Scene
from combat.engine.state import PARTY
from combat.hexes.coords import gap
from combat.scenarios.scenario import Scenario

_SLEEPER = "sleeper"


def dormant_groups_leave_no_trace(scenario: Scenario, seed: int, commands: int) -> None:
    """Two worlds that differ in who lies dormant in a sealed room look the same, until an area reaches in."""
    plays = empty, occupied = [RandomPlay(world, seed) for world in _worlds(scenario)]
    require_different_for_gm(plays)
    require_same_views(plays, "a dormant group", "The start")
    for index, decision in empty.decisions(commands):
        require_same_replies(plays, "a dormant group", questions_about(_SLEEPER) + questions_before(decision))
        empty.send(index, decision)
        entries = occupied.send(index, decision).entries
        if any(_SLEEPER in entry.places for entry in entries):
            return
        require(occupied.table.state.units[_SLEEPER].dormant, f"{decision.command} woke a sealed room.")
        require_same_views(plays, "a dormant group", decision.command)
    empty.require_action()


def _worlds(scenario: Scenario) -> tuple[Scenario, Scenario]:
    """Both have the room, as far from everyone as it can be. A fight that ended itself would tell them apart."""
    state, scene = scenario.state, Scene(scenario.ruleset, scenario.state)
    enemy = next(unit for unit in scene.units if unit.side != PARTY)
    everyone = [at for unit in state.units.values() for at in scene.hexes(unit)]
    spots = sorted(state.board.cells, key=lambda at: -gap([at], everyone))
    sleeper = replace(enemy, id=_SLEEPER, name=_SLEEPER.title(), group=_SLEEPER, dormant=True, light=0)
    sleeper = replace(sleeper, at=next(at for at in spots if scene.fits(sleeper, at)))
    board, room = state.board, scene.hexes(sleeper)
    for at in room:
        for direction in range(6):
            board = board if at.step(direction) in room else board.with_edge(at, direction, "wall")
    empty = replace(state, board=board, settings=replace(state.settings, fog="sight", ends_itself=False))
    occupied = replace(empty, units={_SLEEPER: sleeper, **state.units})
    return scenario._replace(state=empty), scenario._replace(state=occupied)
