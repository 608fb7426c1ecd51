"""Which enemies to suggest as dormant, before a fight starts: those out of sight, in a group for each room."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import astuple, replace

from combat.engine.contact import in_sight_of_enemies
from combat.engine.scene import Scene, is_idle
from combat.engine.state import PARTY, S, Unit
from combat.hexes.coords import Hex
from combat.hexes.nearby import same_room

# Outdoors and in a large hall, those who are further than this from each other are separate groups.
_STEPS_APART = 8
# How many hexes of the deployment zone stand in for a party that has not been placed.
_VIEWPOINTS = 12


def suggested_groups(scene: Scene[S]) -> dict[str, str]:
    """The group for each unit, by its id."""
    if scene.state.phase != "setup":
        return {}
    enemies = [
        unit
        for unit in scene.units
        if unit.side not in scene.state.settings.seated
        and not (unit.dormant or scene.body(unit).inert or is_idle(scene, unit))
    ]
    if not enemies or (watched := _with_party(scene, enemies[0])) is None:
        return {}
    in_sight = set(in_sight_of_enemies(watched, enemies))
    if len(in_sight) == len(enemies):
        return {}
    taken = {unit.group for unit in scene.state.units.values()}
    free = (name for number in count(1) if (name := f"Room {number}") not in taken)
    named = set(_groups_named((scene.state.mission, scene.state.events)))
    suggested: dict[str, str] = {}
    for room in _rooms(scene, enemies):
        keys = [unit.id for unit in room]
        if in_sight.isdisjoint(keys):
            elsewhere = {unit.group for unit in scene.units if unit.id not in keys}
            own = (unit.group for unit in room if unit.group and unit.group not in elsewhere)
            suggested |= dict.fromkeys(keys, next(own, None) or next(free))
            suggested |= {unit.id: unit.group for unit in room if unit.group in named}
    return suggested


def _groups_named(part: object) -> Iterator[str]:
    """Objectives and events rest on these groups, so their members stay in them."""
    if isinstance(part, Struct):
        yield from filter(None, [getattr(part, "group", "")])
        part = astuple(part)
    for each in part if isinstance(part, tuple) else ():
        yield from _groups_named(each)


def _with_party(scene: Scene[S], model: Unit[S]) -> Scene[S] | None:
    if any(unit.side == PARTY for unit in scene.units):
        return scene
    zones = (zone for zone in scene.state.zones if zone.kind == "deployment" and zone.side == PARTY)
    hexes = [at for zone in zones for at in zone.hexes if at in scene.board.cells]
    stand_ins = {
        key: Unit(id=key, name=key, side=PARTY, at=at, sheet=model.sheet)
        for at in hexes[:: len(hexes) // _VIEWPOINTS + 1]
        for key in [f"viewpoint {at}"]
    }
    return Scene(scene.ruleset, replace(scene.state, units=scene.state.units | stand_ins)) if hexes else None


def _rooms(scene: Scene[S], units: Sequence[Unit[S]]) -> Iterator[list[Unit[S]]]:
    left = list(units)
    while left:
        room = [left.pop(0)]
        for unit in room:
            if not left:
                break
            hexes = _around(scene, unit.at)
            near = {other.id for other in left if other.side == unit.side and other.at in hexes}
            room += [other for other in left if other.id in near]
            left = [other for other in left if other.id not in near]
        yield room


def _around(scene: Scene[S], at: Hex) -> set[Hex]:
    """Kept with the board, since the GM places one unit at a time."""
    rooms: dict[Hex, set[Hex]] = scene.board.remember("rooms", dict)
    if at not in rooms:
        rooms[at] = same_room(scene.board, at, _STEPS_APART)
    return rooms[at]
