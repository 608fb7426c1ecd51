"""Why an event could not happen as it is written."""

from collections.abc import Iterator
from typing import Any

from combat.engine import groups
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.hexes.board import Board, Edge, door_id
from combat.missions.definition import Whom
from combat.missions.events import ChangeLights, EventEffect, MissionEvent, Trigger


def require_playable_events(scene: Scene[Any], kept: tuple[MissionEvent, ...]) -> None:
    """Those that are `kept` as they were may have problems, so that the GM can mend one at a time."""
    ids = [each.id for each in scene.state.events]
    for index, event in enumerate(scene.state.events):
        if event.id in ids[:index]:
            raise Refusal("id_taken", f'events[{index}].id: Two events have the id "{event.id}".')
        for place, cause in () if event in kept else event_problems(scene, event):
            raise Refusal("bad_event", f"events[{index}].{place}: {cause}")


def event_problems(scene: Scene[Any], event: MissionEvent) -> Iterator[tuple[str, str]]:
    """Each with its place in the event. One that has happened has none."""
    if scene.state.event_statuses.get(event.id) != "done":
        for place, part in (("when", event.when), *((f"do[{at}]", each) for at, each in enumerate(event.do))):
            yield from ((f"{place}.{field}", cause) for field, cause in _problems(scene, part))


def door_named(board: Board, name: str) -> Edge | None:
    doors = board.remember("doors", lambda: {door_id(edge): edge for edge in board.edges if edge.is_door})
    return doors.get(name)


def _problems(scene: Scene[Any], part: Trigger | EventEffect) -> Iterator[tuple[str, str]]:
    state = scene.state
    objectives = state.mission.objectives if state.mission else ()
    if (door := getattr(part, "door", None)) and door_named(scene.board, door) is None:
        yield "door", f'There is no door at "{door}".'
    if (group := getattr(part, "group", None)) and not groups.members(scene, group):
        yield "group", f'No unit is in the group "{group}".'
    for field, things in (("prop", state.items), ("zone", state.zones), ("objective", objectives)):
        if (key := getattr(part, field, None)) and all(each.id != key for each in things):
            yield field, f'There is no {field} with the id "{key}".'
    if who := getattr(part, "who", None):
        yield from (("who", cause) for cause in _problems_of_units(scene, who))
    if part == ChangeLights():
        yield "lighting", "Choose how the lights change."


def _problems_of_units(scene: Scene[Any], who: Whom) -> Iterator[str]:
    yield from (f'No unit has the id "{key}".' for key in who.units if key not in scene.state.units)
    if who.group and not groups.members(scene, who.group):
        yield f'No unit is in the group "{who.group}".'
    if who == Whom():
        yield "Choose a unit, a group or a side."
