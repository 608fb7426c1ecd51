"""Before the fight: putting units in their deployment zones, and holding some of the enemy back."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.missions.entries import entries_for, place_in
from combat.engine.missions.presence import fighters_in
from combat.engine.scene import Scene, is_led
from combat.engine.state import PARTY, S, Unit, Zone
from combat.hexes.arcs import facing_towards
from combat.hexes.coords import Hex
from combat.missions.definition import Reserves
from combat.missions.layout import middle_of

_GRUNTS_A_ROUND = 4
_LAST_ROUND = 1000


def deploy(fight: Fight[S], unit_ids: Sequence[str]) -> None:
    """Those whom the GM has hidden, made dormant or given a round of arrival stay as they are."""
    mission = fight.state.mission
    if mission is None:
        return
    free = [unit for unit in map(fight.unit, unit_ids) if _is_free(fight, unit)]
    pending = {unit.id for unit in free}
    for unit in free:
        pending.remove(unit.id)
        if (arrives := _round_of_arrival(fight, unit, mission.reserves, pending)) is not None:
            _hold_back(fight, fight.update(unit, hidden=True, arrives=arrives), arrives)
        elif mission.deploys:
            _put_in_zone(fight, unit)


def is_deployed_by_mission(scene: Scene[S], unit: Unit[S]) -> bool:
    # An empty machine waits with its side; a turret or a barrier is where it was put.
    is_placed = is_led(scene, unit) or unit.dormant or unit.on_call or unit.aboard
    return not (is_placed or scene.defeated(unit) or scene.body(unit).inert)


def _is_free(scene: Scene[S], unit: Unit[S]) -> bool:
    return not unit.hidden and is_deployed_by_mission(scene, unit)


def _zones(scene: Scene[S], side: str) -> list[Zone]:
    return [
        zone for zone in scene.state.zones if zone.kind == "deployment" and zone.side == side and zone.hexes
    ]


def _round_of_arrival(scene: Scene[S], unit: Unit[S], reserves: Reserves, pending: set[str]) -> int | None:
    if reserves.held == "none" or unit.side == PARTY or unit.side in scene.state.settings.seated:
        return None
    if not _zones(scene, unit.side) and not any(
        zone.side == unit.side for zone in entries_for(scene, unit.side)
    ):
        return None
    force = [
        other
        for other in scene.state.units.values()
        if other.side == unit.side and other.id not in pending and is_deployed_by_mission(scene, other)
        if other.arrives is not None or not other.hidden
    ]
    held = [other for other in force if other.hidden]
    if reserves.held == "half" and len(held) >= len(force) // 2:
        return None
    if not reserves.per_round:
        return reserves.first_round

    def share(each: Unit[S]) -> float:
        return 1 / (_GRUNTS_A_ROUND if scene.ruleset._missions.weight(each) < 1 else reserves.per_round)

    taken: dict[int | None, float] = defaultdict(float)
    for other in held:
        taken[other.arrives] += share(other)
    rounds = range(reserves.first_round, _LAST_ROUND)
    return next((number for number in rounds if taken[number] + share(unit) < 1.001), _LAST_ROUND)


def _hold_back(fight: Fight[S], unit: Unit[S], arrives: int) -> None:
    """It waits in the entry that it will use, where the GM can see it and move it to another."""
    if zones := entries_for(fight, unit.side) or _zones(fight, unit.side):
        mission = fight.state.mission
        waiting = [other for other in fight.state.units.values() if other.hidden and other.id != unit.id]
        number = arrives if mission and mission.reserves.varies_entry else len(waiting)
        taken = frozenset(at for other in waiting for at in fight.hexes(other))
        _put(fight, unit, zones[number % len(zones)], taken)


def _put_in_zone(fight: Fight[S], unit: Unit[S]) -> None:
    zones = _zones(fight, unit.side)
    if zones and not any(set(zone.hexes).issuperset(fight.hexes(unit)) for zone in zones):
        _put(fight, unit, min(zones, key=lambda zone: len(fighters_in(fight, zone.hexes))))


def _put(fight: Fight[S], unit: Unit[S], zone: Zone, avoid: frozenset[Hex] = frozenset()) -> None:
    others = [at for other in fight.state.zones if other.hexes != zone.hexes for at in other.hexes]
    facing = facing_towards(middle_of(zone.hexes), middle_of(others), unit.facing) if others else unit.facing
    turned = replace(unit, facing=facing)
    if fight.fits(turned, at := place_in(fight, turned, zone.hexes, avoid)):
        fight.update(unit, at=at, facing=facing)
