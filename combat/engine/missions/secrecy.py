"""A mission as one side knows it."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from combat.engine.missions.presence import objectives_of
from combat.engine.state import S, State, Zone
from combat.missions.definition import Hold, Objective, zones_of
from combat.missions.events import ZoneIsEntered
from combat.missions.progress import ObjectiveProgress, Progress


def known_mission(state: State[S], side: str) -> dict[str, Any]:
    """The fields of a state that a mission's secrets change. A side that the GM plays knows its own objectives."""
    mission, progress = state.mission, state.progress
    is_the_gms = side not in state.settings.seated
    known = [
        each for each in objectives_of(state) if not each.secret or (is_the_gms and each.side in (None, side))
    ]
    zones = _zones_but(state, _named_zones(state) - _zones_of(known))
    if mission is None:
        return {"zones": zones}
    is_over = state.phase == "ended" and progress.verdict is not None and progress.verdict.settled
    return {
        "mission": replace(
            mission,
            objectives=tuple(
                replace(each, true_zone=None) if isinstance(each, Hold) else each for each in known
            ),
        ),
        "progress": Progress(
            objectives={
                each.id: _known_progress(each, progress.of(each.id), side, is_over) for each in known
            },
            adjustments=progress.adjustments,
            left=progress.left,
            led=progress.led,
            out_of_time=progress.out_of_time,
        ),
        "zones": zones,
    }


def without_unused_secret_zones(before: State[S], after: State[S]) -> State[S]:
    """A secret zone goes with the last event or objective that names it, or the players would then see it."""
    public = _zones_of(each for each in objectives_of(before) if not each.secret)
    return replace(after, zones=_zones_but(after, _named_zones(before) - public - _named_zones(after)))


def _named_zones(state: State[S]) -> set[str]:
    triggers = (event.when for event in state.events)
    return _zones_of(objectives_of(state)) | {
        each.zone for each in triggers if isinstance(each, ZoneIsEntered)
    }


def _zones_of(objectives: Iterable[Objective]) -> set[str]:
    return {key for each in objectives for key in zones_of(each)}


def _zones_but(state: State[S], ids: set[str]) -> tuple[Zone, ...]:
    """Deployment and entry zones have their own rules, even if an event names them."""
    return tuple(zone for zone in state.zones if zone.kind != "objective" or zone.id not in ids)


def _known_progress(
    objective: Objective, progress: ObjectiveProgress, side: str, is_over: bool
) -> ObjectiveProgress:
    if not isinstance(objective, Hold):
        return progress
    true_zone, tested = objective.true_zone or progress.true_zone, progress.tested.get(side, ())
    is_found = is_over or true_zone in tested or set(objective.zones).difference(tested) == {true_zone}
    return replace(progress, true_zone=true_zone if is_found else None, tested={side: tested})
