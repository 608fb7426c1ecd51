"""Why a mission cannot be played."""

from collections import Counter
from collections.abc import Iterator

from combat.engine.missions.event_problems import event_problems
from combat.engine.missions.judging import tally_of
from combat.engine.missions.presence import members, objectives_of, sides_after, zones_named
from combat.engine.missions.wording import title_of
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S
from combat.missions.definition import (
    Destroy,
    Escort,
    Extract,
    Hold,
    Objective,
    Protect,
    Reach,
    Survive,
    Use,
    props_of,
    whom_of,
    zones_of,
)


def problems_of(scene: Scene[S], to_start: bool = True) -> list[str]:
    """Each is a sentence. Unless it is `to_start`, units may still be added to a side."""
    return [
        *(f"“{title_of(scene, each)}” {cause}" for each, cause in causes_of(scene, to_start)),
        *(
            f"Event {number}: {cause}"
            for number, event in enumerate(scene.state.events, 1)
            for _, cause in event_problems(scene, event)
        ),
    ]


def placed_problems_of(scene: Scene[S], to_start: bool = True) -> list[str]:
    """Each sentence follows its objective's path, by which a form shows it beside that objective."""
    objectives = objectives_of(scene.state)
    return [
        f"mission.objectives[{objectives.index(each)}]: “{title_of(scene, each)}” {cause}"
        for each, cause in causes_of(scene, to_start)
    ]


def require_playable(scene: Scene[S], to_start: bool = True) -> None:
    if problems := problems_of(scene, to_start):
        raise Refusal("unplayable", f"The mission cannot be played. {' '.join(problems[:3])}")


def require_still_playable(before: Scene[S], after: Scene[S]) -> None:
    """Refuse a change that brings a new problem, and name what it took away."""
    problems = list(causes_of(after, to_start=False))
    known = set(causes_of(before, to_start=False)) if problems else set()
    for objective, cause in problems:
        if (objective, cause) not in known:
            taken = [
                name for key, name in _needs(before, objective).items() if key not in _needs(after, objective)
            ]
            need = f"needs {taken[0]}." if taken else cause
            text = f"The objective “{title_of(before, objective)}” {need} Change the mission first."
            raise Refusal("breaks_mission", text)


def _needs(scene: Scene[S], objective: Objective) -> dict[tuple[str, str], str]:
    """The names of those of its zones, props and units that are there."""
    state, whom = scene.state, whom_of(objective)
    return (
        {("zone", zone.id): zone.label or "that zone" for zone in zones_named(state, zones_of(objective))}
        | {("prop", item.id): item.name for item in state.items if item.id in props_of(objective)}
        | {("unit", key): state.units[key].name for key in (whom.units if whom else ()) if key in state.units}
    )


def causes_of(scene: Scene[S], to_start: bool) -> Iterator[tuple[Objective, str]]:
    """An objective that is already met or failed needs nothing more."""
    objectives = objectives_of(scene.state)
    ids = Counter(each.id for each in objectives)
    for objective in objectives:
        progress, sides = scene.state.progress.of(objective.id), sides_after(scene, objective)
        if ids[objective.id] > 1:
            yield objective, f'shares the id "{objective.id}" with another objective.'
        elif not sides or any(tally_of(progress, side).status == "open" for side in sides):
            for check in (_zones, _props, _units, _clock):
                yield from ((objective, cause) for cause in check(scene, objective))
            if to_start and scene.state.phase == "setup":
                yield from ((objective, cause) for cause in _numbers(scene, objective))


def _zones(scene: Scene[S], objective: Objective) -> Iterator[str]:
    if isinstance(objective, Hold | Reach | Escort | Extract) and not objective.zones:
        yield "has no zone. Paint an objective zone and choose it."
    for key in zones_of(objective):
        zones = [zone for zone in scene.state.zones if zone.id == key]
        if not zones:
            yield f'needs the zone "{key}", which is not there.'
        elif len(zones) > 1:
            yield f'needs the zone "{key}", but several zones have that id.'
        elif zones[0].kind != "objective":
            yield f'needs "{zones[0].label or key}" to be an objective zone.'
        elif scene.board.cells.keys().isdisjoint(zones[0].hexes):
            yield f'needs the zone "{zones[0].label or key}", which has no hex on the map.'
    if (
        isinstance(objective, Hold)
        and objective.decoys
        and objective.true_zone not in (None, *objective.zones)
    ):
        yield "has a true zone that is not among its zones."


def _props(scene: Scene[S], objective: Objective) -> Iterator[str]:
    if isinstance(objective, Use) and not objective.props:
        yield "has no prop. Place one and choose it."
    elif isinstance(objective, Use) and objective.count > len(set(objective.props)):
        yield f"needs {objective.count} props, and has only {len(set(objective.props))}."
    for key in props_of(objective):
        prop = next((item for item in scene.state.items if item.id == key), None)
        if prop is None:
            yield f'needs the prop "{key}", which is not there.'
        elif isinstance(objective, Use) and not prop.use:
            yield f"needs {prop.name} to be a prop that can be used."
        elif isinstance(objective, Extract) and not prop.portable:
            yield f"needs {prop.name} to be a prop that can be carried."


def _units(scene: Scene[S], objective: Objective) -> Iterator[str]:
    if (whom := whom_of(objective)) is None:
        return
    units, counted = scene.state.units, scene.state.progress.of(objective.id).counted
    for key in whom.units:
        if key not in units and key not in counted:
            yield f'needs the unit "{key}", which is not there.'
    if whom.group and not counted and all(unit.group != whom.group for unit in units.values()):
        yield f'needs the group "{whom.group}", which has no units.'


def _clock(scene: Scene[S], objective: Objective) -> Iterator[str]:
    is_timed = isinstance(objective, Survive) or (
        isinstance(objective, Hold) and objective.judged == "at_the_end"
    )
    if is_timed and scene.state.settings.round_limit is None:
        yield "is judged when the last round ends, so it needs a round limit."


def _numbers(scene: Scene[S], objective: Objective) -> Iterator[str]:
    side = objective.side
    if side and all(unit.side != side for unit in scene.state.units.values()):
        yield f'is for the side "{side}", which has no units.'
    elif side and isinstance(objective, Reach | Extract | Destroy | Protect):
        found = len(members(scene, objective, side))
        if found < objective.count:
            yield (
                f"needs {objective.count} units, and has only {found}." if found else "has no units to count."
            )
        elif not found and objective.who.side:
            yield f'needs the side "{objective.who.side}", which has no units.'
