"""A mission without the objectives and events that can no longer be played."""

from msgspec.structs import replace

from combat.engine.missions.event_problems import event_problems
from combat.engine.missions.problems import causes_of
from combat.engine.missions.secrecy import without_unused_secret_zones
from combat.engine.missions.wording import title_of
from combat.engine.scene import Scene
from combat.engine.state import S, State


def playable_part(scene: Scene[S]) -> tuple[State[S], list[str]]:
    """With a sentence for each thing that was left out. An event keeps those of its effects that it can have."""
    state, faults = scene.state, list(causes_of(scene, to_start=False))
    told = [f"“{title_of(scene, objective)}” {cause}" for objective, cause in faults]
    if state.mission and faults:
        unplayable = {objective.id for objective, _ in faults}
        objectives = tuple(each for each in state.mission.objectives if each.id not in unplayable)
        state = replace(state, mission=replace(state.mission, objectives=objectives))
    events, remaining = [], Scene(scene.ruleset, state)
    for number, event in enumerate(state.events, 1):
        problems = list(event_problems(remaining, event))
        told += (f"Event {number}: {cause}" for _, cause in problems)
        parts = {place.partition(".")[0] for place, _ in problems}
        effects = tuple(each for at, each in enumerate(event.do) if f"do[{at}]" not in parts)
        if effects and "when" not in parts:
            events.append(replace(event, do=effects))
    return without_unused_secret_zones(scene.state, replace(state, events=tuple(events))), told
