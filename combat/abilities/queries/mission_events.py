"""Which of an encounter's events are due. They listen to the same announcements as abilities."""

from typing import Any

from combat.abilities.definition.predicates import Figure
from combat.abilities.queries.testing import holds
from combat.abilities.records import Context, Event
from combat.engine.missions.presence import is_named
from combat.engine.scene import Scene, outermost
from combat.engine.state import Unit
from combat.missions import events
from combat.missions.definition import Whom
from combat.missions.events import MissionEvent, Trigger


def due_events(scene: Scene[Any], event: Event | None) -> list[MissionEvent]:
    """Those that `event` sets off. Without one, those that are due by how things stand.

    The GM can place or defeat a unit with no announcement, so that is asked after every command.
    """
    state = scene.state
    if not state.events or state.phase == "setup":
        return []
    names = {name for name, _ in event.happenings} if event else None
    return [
        each
        for each in state.waiting_events
        if (names is None and each.id in state.event_statuses)
        or (
            (names is None or each.when.on in names)
            and _holds(scene, each.when, event.kinds if event else ())
        )
    ]


def _holds(scene: Scene[Any], trigger: Trigger, about: tuple[str, ...]) -> bool:
    match trigger:
        case events.RoundStarts():
            return scene.state.phase == "running" and scene.round >= trigger.round
        case events.DoorOpens():
            return trigger.door in about
        case events.PropIsUsed():
            return trigger.prop in about
        case events.GroupWakes():
            return trigger.group in about
        case events.ObjectiveIsMet():
            return trigger.objective in about
        case events.UnitsFall():
            units = [unit for unit in _units(scene, trigger.who) if unit.aboard is None]
            return bool(units) and all(map(scene.defeated, units))
        case events.UnitIsHurt():
            is_low = (Figure("health", at_most=trigger.health),)
            units = [unit for unit in _units(scene, trigger.who) if not unit.hidden]
            return any(holds(scene, Context(unit.id, unit.side, ""), is_low) for unit in units)
        case events.ZoneIsEntered():
            inside = {at for zone in scene.state.zones if zone.id == trigger.zone for at in zone.hexes}
            on_map = filter(scene.in_play, (outermost(scene, unit) for unit in _units(scene, trigger.who)))
            return any(not inside.isdisjoint(scene.hexes(unit)) for unit in on_map)


def _units(scene: Scene[Any], who: Whom) -> list[Unit[Any]]:
    return [
        unit
        for unit in scene.state.units.values()
        if is_named(unit, who) or (unit.side == who.side and not unit.deployed_by)
    ]
