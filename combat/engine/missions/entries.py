"""Where a reinforcement comes in."""

from combat.engine.fight import Fight
from combat.engine.missions.tracking import change_progress
from combat.engine.scene import Scene
from combat.engine.state import PARTY, S, Unit, Zone
from combat.hexes.coords import Hex, gap
from combat.missions.layout import middle_of, outwards

_FURTHEST_OVERFLOW = 20


def entries_for(scene: Scene[S], side: str) -> list[Zone]:
    """The side's own. Any side but the players' can also use the others."""
    cells = scene.board.cells.keys()
    entries = [
        zone for zone in scene.state.zones if zone.kind == "entry" and not cells.isdisjoint(zone.hexes)
    ]
    return [zone for zone in entries if zone.side == side] or ([] if side == PARTY else entries)


def enter(fight: Fight[S], unit: Unit[S]) -> Unit[S]:
    """Move a hidden unit to the entry that is nearest to where it waits, if there is any."""
    entries = {zone.id or str(zone.hexes[0]): zone for zone in entries_for(fight, unit.side)}
    if not entries or unit.aboard is not None:
        return unit
    mission, last = fight.state.mission, fight.state.progress.last_entry
    varies = mission is not None and mission.reserves.varies_entry
    keys = [*entries]
    if varies and last:
        # Those who come in one round come together.
        keys = [key for key in keys if (key == last[1]) == (last[0] == fight.round)] or keys
    key = min(keys, key=lambda key: gap([unit.at], entries[key].hexes))
    if varies:
        change_progress(fight, last_entry=(fight.round, key))
    hexes = entries[key].hexes
    return fight.update(
        unit, at=unit.at if unit.at in hexes and fight.fits(unit) else place_in(fight, unit, hexes)
    )


def place_in(
    scene: Scene[S], unit: Unit[S], hexes: tuple[Hex, ...], avoid: frozenset[Hex] = frozenset()
) -> Hex:
    """Where the unit fits nearest to the middle of an area, or else as near as it could walk. Failing that it stays."""
    inside = frozenset(at for at in hexes if at in scene.board.cells)
    if not inside:
        return unit.at
    middle = middle_of(inside)
    ordered = sorted(inside, key=lambda at: (at.distance(middle), at))

    def is_free(at: Hex) -> bool:
        return avoid.isdisjoint(scene.hexes(unit, at)) and scene.fits(unit, at)

    for at in ordered:
        if inside.issuperset(scene.hexes(unit, at)) and is_free(at):
            return at
    for at, steps in outwards(scene.board, ordered):
        if steps > _FURTHEST_OVERFLOW:
            break
        if is_free(at):
            return at
    return unit.at
