"""Who counts for a mission, and who is in its zones."""

from collections import defaultdict
from collections.abc import Iterable

from combat.engine.scene import Scene, is_due_later, is_led, outermost, units_on, units_within
from combat.engine.sides import is_inert
from combat.engine.state import PARTY, S, State, Unit, Zone
from combat.hexes.coords import Hex
from combat.missions.definition import Destroy, Objective, Whom, whom_of, zones_of


def objectives_of(state: State[S]) -> tuple[Objective, ...]:
    return state.mission.objectives if state.mission else ()


def zones_named(state: State[S], ids: Iterable[str]) -> list[Zone]:
    by_id = {zone.id: zone for zone in state.zones}
    return [by_id[key] for key in dict.fromkeys(ids) if key in by_id]


def hexes_of(state: State[S], objective: Objective) -> frozenset[Hex]:
    return frozenset(at for zone in zones_named(state, zones_of(objective)) for at in zone.hexes)


def is_inside(scene: Scene[S], unit: Unit[S], hexes: frozenset[Hex]) -> bool:
    return not hexes.isdisjoint(scene.hexes(outermost(scene, unit)))


def is_fighting(scene: Scene[S], unit: Unit[S]) -> bool:
    """Only such a unit holds a zone, contests one or leads another."""
    is_idle = unit.dormant or unit.is_scenery or is_inert(scene, unit)
    return scene.in_play(unit) and not is_idle and scene.ruleset._missions.is_present(unit)


def fighters_in(scene: Scene[S], hexes: Iterable[Hex]) -> list[Unit[S]]:
    return [unit for unit in units_on(scene, hexes) if is_fighting(scene, unit)]


def holder_of(scene: Scene[S], zone: Zone) -> str | None:
    sides = {unit.side for unit in fighters_in(scene, zone.hexes)}
    return sides.pop() if len(sides) == 1 else None


def strengths_in(scene: Scene[S], hexes: Iterable[Hex], side: str, weighed: bool) -> tuple[float, float]:
    """The side's own, and that of all others."""
    totals: dict[bool, float] = defaultdict(float)
    for unit in fighters_in(scene, hexes):
        totals[unit.side == side] += scene.ruleset._missions.weight(unit) if weighed else 1
    return totals[True], totals[False]


def touching(scene: Scene[S], unit: Unit[S]) -> list[Unit[S]]:
    """The fighters beside a unit, with no wall between."""
    return [
        other
        for other in units_within(scene, unit, 1)
        if other.id != unit.id
        and is_fighting(scene, other)
        and scene.distance(unit, other) <= 1
        and _share_an_open_side(scene, unit, other)
    ]


def is_contested(scene: Scene[S], unit: Unit[S]) -> bool:
    return len({other.side for other in touching(scene, unit)}) > 1


def contenders(scene: Scene[S]) -> tuple[str, ...]:
    """The sides that take part, beaten or not. Players see their order, so it does not follow the units'."""

    def find() -> tuple[str, ...]:
        named = (each.side for each in objectives_of(scene.state) if each.side)
        fielded = (unit.side for unit in scene.state.units.values() if _is_combatant(scene, unit))
        return tuple(sorted({*fielded, *named}, key=lambda side: (side != PARTY, side)))

    return scene.state.remember("contenders", find)


def sides_after(scene: Scene[S], objective: Objective) -> tuple[str, ...]:
    return (objective.side,) if objective.side else contenders(scene)


def has_left(scene: Scene[S], side: str) -> bool:
    """Whether any of its units got away."""
    units = scene.state.units
    return any(key in units and units[key].side == side for key in scene.state.progress.left)


def is_named(unit: Unit[S], whom: Whom) -> bool:
    """By its id or its group. A group's pilots and drones are not counted with it."""
    is_own = unit.aboard is None and not unit.deployed_by
    return unit.id in whom.units or (is_own and unit.group == whom.group != "")


def members(scene: Scene[S], objective: Objective, side: str) -> list[Unit[S]]:
    """The units that an objective is about, for a side that is after it. The fallen are among them."""
    whom = whom_of(objective)
    if whom is None:
        return []

    def is_meant(unit: Unit[S]) -> bool:
        if is_named(unit, whom):
            return True
        by_default = whom == Whom() and (unit.side == side) != isinstance(objective, Destroy)
        return (by_default or unit.side == whom.side) and _is_combatant(scene, unit)

    return [unit for unit in scene.state.units.values() if is_meant(unit)]


def _is_combatant(scene: Scene[S], unit: Unit[S]) -> bool:
    """One that the GM keeps hidden, and who is not due to arrive, is not in the fight."""
    if unit.hidden and not is_due_later(unit) and unit.id not in scene.state.progress.left:
        return False
    if unit.aboard is not None or unit.is_scenery or is_led(scene, unit):
        return False
    return not is_inert(scene, unit) or (scene.defeated(unit) and not unit.deployed_by)


def _share_an_open_side(scene: Scene[S], one: Unit[S], other: Unit[S]) -> bool:
    closed = scene.board.closed
    return any(
        first.distance(second) <= 1 and (first, second) not in closed
        for first in scene.hexes(one)
        for second in scene.hexes(other)
    )
