"""Fair fights, for judging the autopilot: the same builds on both sides of a map that is its own mirror image."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from combat.engine.state import PARTY
from combat.hexes.coords import Hex
from combat.scenarios.scenario import Scenario, scenario_from

RIVALS = "rivals"

_RADIUS = 9
_STARTS = (Hex(-6, 0), Hex(-8, 4), Hex(-4, -4), Hex(-5, 4))
_TERRAIN = {
    "woods": [Hex(-3, 1), Hex(-3, 2), Hex(-2, -3), Hex(-5, 6)],
    "barricade": [Hex(-2, 0), Hex(-4, -1)],
    "building": [Hex(0, -2), Hex(1, -3)],
}
# The middles of the two zones on the party's half. Nobody starts in one.
_ZONES = (Hex(0, -5), Hex(-5, 7))


def _opposite(at: Hex) -> Hex:
    return Hex(-at.q, -at.r)


@cache
def mirrored(game: str, rivals_first: bool, mission: str | None = None) -> Scenario:
    """The game's four builds against their twins, taking turns in pairs."""
    builds = json.loads(Path(__file__).with_name("builds.json").read_bytes())[game]
    units = []
    for build, at in zip(builds, _STARTS, strict=True):
        ours = build | {"side": PARTY, "at": at, "facing": 0}
        theirs = build | {"id": f"{build['id']}-twin", "side": RIVALS, "at": _opposite(at), "facing": 3}
        units += [theirs, ours] if rivals_first else [ours, theirs]
    hexes = [
        {"at": each, "terrain": terrain}
        for terrain, places in _TERRAIN.items()
        for at in places
        for each in (at, _opposite(at))
    ]
    raw: dict[str, Any] = {
        "ruleset": game,
        "map": {"radius": _RADIUS, "hexes": hexes},
        "units": units,
        "turns": [unit["id"] for unit in units],
    }
    if mission:
        middles = [*_ZONES, *map(_opposite, _ZONES)]
        raw |= {
            "mission": mission,
            "zones": [{"kind": "objective", "hexes": list(at.within(1))} for at in middles],
        }
    return scenario_from(json.loads(json.dumps(raw)), "mirror")
