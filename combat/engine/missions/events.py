"""Keeping an encounter's events, and carrying one out. Abilities' announcements say when one is due."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from msgspec.structs import replace

from combat.engine import doors, groups, turns
from combat.engine.fight import Fight
from combat.engine.gm.lights import switch_lights
from combat.engine.missions.event_problems import door_named, require_playable_events
from combat.engine.refusals import Refusal
from combat.engine.state import State
from combat.missions.events import (
    ChangeDoor,
    ChangeLights,
    EventEffect,
    MissionEvent,
    Narrate,
    Reinforce,
    RoundStarts,
    ShowHandout,
    Wake,
)


def set_events(fight: Fight[Any], events: tuple[MissionEvent, ...]) -> None:
    """One that keeps its id does not happen again."""
    taken = {each.id for each in (*events, *fight.state.events)}
    free = (key for number in count(1) if (key := f"event-{number}") not in taken)
    events = tuple(each if each.id else replace(each, id=next(free)) for each in events)
    statuses = {each.id: status for each in events if (status := fight.state.event_statuses.get(each.id))}
    kept = fight.state.events
    fight.change(events=events, event_statuses=statuses)
    require_playable_events(fight, kept)
    hold_back_reinforcements(fight)
    fight.tell("The GM changes the events.", kind="gm", secret=True)


def hold_back_reinforcements(fight: Fight[Any]) -> None:
    """Once the fight has started, a unit that is in it stays there."""
    awaited = {
        effect.group: event.when.round if isinstance(event.when, RoundStarts) else None
        for event in fight.state.waiting_events
        for effect in event.do
        if isinstance(effect, Reinforce)
    }
    is_setup = fight.state.phase == "setup"
    for unit in fight.state.units.values():
        if unit.group in awaited and (is_setup or unit.hidden) and unit.id not in fight.state.progress.left:
            if not (unit.hidden and unit.on_call and unit.arrives == awaited[unit.group]):
                fight.update(unit, hidden=True, on_call=True, arrives=awaited[unit.group])
        elif unit.on_call:
            fight.update(unit, hidden=unit.hidden and not is_setup, on_call=False, arrives=None)


def run_by_hand(fight: Fight[Any], event_id: str) -> None:
    event = next((each for each in fight.state.events if each.id == event_id), None)
    if event is None:
        raise Refusal("no_event", "There is no such event.")
    if fight.state.phase == "setup":
        raise Refusal("not_started", "Events happen once the fight has started.")
    if fight.state.event_statuses.get(event_id) == "done":
        raise Refusal("stale", "That event has already happened.")
    set_off(fight, event)


def set_off(fight: Fight[Any], event: MissionEvent) -> None:
    status = "done" if fight.state.prompt is None else "due"
    fight.change(event_statuses=fight.state.event_statuses | {event.id: status})
    if status == "due":
        return
    fight.irreversible = True
    number = [each.id for each in fight.state.events].index(event.id) + 1
    fight.tell(f"Event {number} happens.", kind="gm", secret=True)
    for effect in event.do:
        _carry_out(fight, effect)


def shown_handouts(state: State[Any]) -> Iterator[ShowHandout]:
    for event in state.events:
        if state.event_statuses.get(event.id) == "done":
            yield from (each for each in event.do if isinstance(each, ShowHandout))


def _carry_out(fight: Fight[Any], effect: EventEffect) -> None:
    match effect:
        case Wake():
            groups.wake(fight, effect.group)
        case Reinforce():
            _bring_in(fight, effect.group)
        case ChangeLights():
            switch_lights(fight, effect.lighting, effect.lamps)
        case ShowHandout():
            fight.tell(f"The GM shows “{effect.name}”.", tone="info")
        case ChangeDoor():
            _change_door(fight, effect)
        case Narrate():
            fight.tell(effect.text, tone="info")


def _bring_in(fight: Fight[Any], group: str) -> None:
    """They join as a group that wakes does, which also ends exploring."""
    coming = [unit for unit in groups.members(fight, group) if unit.hidden and unit.on_call]
    for unit in coming:
        if unit.aboard is None:
            turns.arrive(fight, fight.unit(unit.id))
    groups.set_dormant(fight, coming, False)
    fight.change(woken=(*fight.state.woken, *(unit.id for unit in coming)))


def _change_door(fight: Fight[Any], effect: ChangeDoor) -> None:
    """A door that has been broken meanwhile stays so."""
    if (door := door_named(fight.board, effect.door)) is None:
        return
    if effect.to == "open":
        doors.open_door(fight, door)
    elif door.kind == "secret_door":
        doors.change_edge(fight, replace(door, lock=door.lock if effect.to == "locked" else None))
    elif effect.to == "locked" or door.kind == "locked_door":
        doors.change_edge(fight, replace(door, kind="locked_door" if effect.to == "locked" else "door"))
