"""Fair fights, for judging the autopilot: the same units on both sides of a map that is its own mirror image."""

from msgspec.structs import replace

from combat.engine.state import PARTY, Turn
from combat.hexes.board import Cell
from combat.hexes.coords import ORIGIN, Hex
from combat.scenarios.scenario import Scenario

RIVALS = "rivals"

_RADIUS = 9
_STARTS = (Hex(-6, 0), Hex(-8, 4), Hex(-4, -4), Hex(-4, 4), Hex(-1, -6))
_TERRAIN = {
    Cell("woods"): [(-3, 1), (-3, 2), (-2, -3), (-5, 6)],
    Cell("barricade"): [(-2, 0), (-4, -1)],
    Cell("building"): [(0, -2), (1, -3)],
}


def mirrored(scenario: Scenario, rivals_first: bool, each_side: int = 4) -> Scenario:
    """The scenario's first player units against their twins, taking turns in pairs."""
    state = scenario.state
    cells = dict.fromkeys(ORIGIN.within(_RADIUS), Cell())
    for cell, hexes in _TERRAIN.items():
        cells |= {Hex(q * sign, r * sign): cell for q, r in hexes for sign in (1, -1)}
    party = [unit for unit in state.units.values() if unit.side == PARTY][:each_side]
    units = {}
    for unit, at in zip(party, _STARTS, strict=False):
        ours = replace(unit, at=at, facing=0)
        theirs = replace(unit, id=f"{unit.id}-twin", side=RIVALS, at=Hex(-at.q, -at.r), facing=3)
        units |= {each.id: each for each in ((theirs, ours) if rivals_first else (ours, theirs))}
    return scenario._replace(
        state=replace(
            state,
            board=replace(state.board.with_cells(cells), edges=(), labels=()),
            units=units,
            turn=Turn(mode="fixed", order=tuple(units)),
            settings=replace(state.settings, fog="off", surprise=(), round_limit=None),
        )
    )
