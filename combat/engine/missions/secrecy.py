"""A mission as one side knows it."""

from typing import Any

from msgspec.structs import replace

from combat.engine.state import S, State
from combat.missions.definition import Hold, Objective, zones_of
from combat.missions.progress import ObjectiveProgress, Progress


def known_mission(state: State[S], side: str) -> dict[str, Any]:
    """The fields of a state that a mission's secrets change. A side that the GM plays knows its own objectives."""
    mission, progress = state.mission, state.progress
    if mission is None:
        return {}
    is_the_gms = side not in state.settings.seated
    known = [
        each for each in mission.objectives if not each.secret or (is_the_gms and each.side in (None, side))
    ]
    secret_zones = {key for each in mission.objectives for key in zones_of(each)}
    secret_zones -= {key for each in known for key in zones_of(each)}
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
        "zones": tuple(zone for zone in state.zones if zone.id not in secret_zones),
    }


def _known_progress(
    objective: Objective, progress: ObjectiveProgress, side: str, is_over: bool
) -> ObjectiveProgress:
    if not isinstance(objective, Hold):
        return progress
    true_zone, tested = objective.true_zone or progress.true_zone, progress.tested.get(side, ())
    is_found = is_over or true_zone in tested or set(objective.zones).difference(tested) == {true_zone}
    return replace(progress, true_zone=true_zone if is_found else None, tested={side: tested})
