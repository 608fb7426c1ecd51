"""Whether one objective is met, has failed or is still open, and what it has scored."""

from typing import NamedTuple

from combat.engine.missions.presence import (
    has_left,
    hexes_of,
    holder_of,
    is_inside,
    members,
    sides_after,
    strengths_in,
    zones_named,
)
from combat.engine.scene import Scene, outermost
from combat.engine.sides import standing_sides
from combat.engine.state import S, State, Zone
from combat.missions.definition import Destroy, Escort, Extract, Hold, Objective, Protect, Reach, Survive, Use
from combat.missions.progress import ObjectiveProgress, Status, Tally


class Count(NamedTuple):
    """How many are `done` and `needed`, and the `most` that can still be."""

    done: int
    needed: int
    most: int


def tally_of(progress: ObjectiveProgress, side: str) -> Tally:
    tally = progress.at_the_end.get(side) or progress.tallies.get(side) or Tally()
    return Tally(progress.ruled[side], tally.points) if side in progress.ruled else tally


def points_of(objective: Objective, tally: Tally) -> int:
    return tally.points if isinstance(objective, Hold) else objective.points * (tally.status == "met")


def counted_now(scene: Scene[S], objective: Objective) -> tuple[str, ...]:
    """The units that have reached the zones or have fallen. One that the GM has since removed still counts."""
    before = scene.state.progress.of(objective.id).counted
    if not isinstance(objective, Reach | Destroy | Protect):
        return before
    units = [unit for side in sides_after(scene, objective) for unit in members(scene, objective, side)]
    if isinstance(objective, Reach):
        hexes = hexes_of(scene.state, objective)
        inside = (unit for unit in units if is_inside(scene, unit, hexes) and not unit.dormant)
        return tuple(dict.fromkeys((*before, *(u.id for u in inside if scene.in_play(outermost(scene, u))))))
    removed = (key for key in before if key not in scene.state.units)
    return tuple(dict.fromkeys((*removed, *(unit.id for unit in units if scene.defeated(unit)))))


def count_of(scene: Scene[S], objective: Reach | Extract | Destroy | Protect | Use, side: str) -> Count:
    state = scene.state
    if isinstance(objective, Use):
        props = [item for item in state.items if item.id in objective.props]
        total = len(set(objective.props))
        return Count(sum(side in item.used_by for item in props), objective.count or total, total)
    counted, units = state.progress.of(objective.id).counted, members(scene, objective, side)
    done = sum(key not in state.units for key in counted) + sum(unit.id in counted for unit in units)
    rest = [unit for unit in units if unit.id not in counted]
    if isinstance(objective, Protect):
        return Count(len(rest), objective.count or len(rest) + done, len(rest))
    able = sum(not scene.defeated(unit) and unit.id not in state.progress.left for unit in rest)
    if isinstance(objective, Destroy):
        return Count(done, objective.count or done + len(rest), done + able)
    if isinstance(objective, Extract) and objective.prop:
        return Count(done, 1, done + able)
    return Count(done, objective.count or max(1, done + able), done + able)


def status_now(scene: Scene[S], objective: Objective, side: str) -> Status:
    """By what can happen at any moment. Zones are judged only as a round ends."""
    match objective:
        case Hold():
            return "open"
        case Survive():
            return "failed" if is_wiped_out(scene, side) and _had_units(scene, side) else "open"
        case Escort():
            return _escort_status(scene, objective, side)
        case Protect():
            count = count_of(scene, objective, side)
            has_lost_any = bool(scene.state.progress.of(objective.id).counted)
            return "failed" if has_lost_any and count.done < count.needed else "open"
    count = count_of(scene, objective, side)
    if count.done >= max(1, count.needed):
        return "met"
    units, left = members(scene, objective, side), scene.state.progress.left
    # Until one is gone, too few only means that the GM has more to add.
    is_any_gone = any(
        u.id in left or (scene.defeated(u) and not isinstance(objective, Destroy)) for u in units
    )
    return "failed" if count.most < count.needed and is_any_gone else "open"


def after_a_round(scene: Scene[S], objective: Hold, side: str) -> Tally:
    before = scene.state.progress.of(objective.id).tallies.get(side, Tally())
    held = holding(scene, objective, side)
    is_met = held.status == "met" and (objective.wins or objective.required)
    return Tally("met" if is_met else before.status, before.points + held.points)


def at_the_end(scene: Scene[S], objective: Objective, side: str) -> Tally:
    """As it would be judged if the last round ended now."""
    tallies = scene.state.progress.of(objective.id).tallies
    tally = tallies.get(side, Tally())
    if tally.status != "open":
        return tally
    if isinstance(objective, Hold) and objective.judged == "at_the_end":
        return holding(scene, objective, side)
    if isinstance(objective, Hold):
        best_other = max((each.points for other, each in tallies.items() if other != side), default=0)
        leads = tally.points > best_other and not (objective.wins or objective.required)
        return Tally("met" if leads else "failed", tally.points)
    return Tally(
        "met" if isinstance(objective, Protect | Survive) and not is_wiped_out(scene, side) else "failed"
    )


def holding(scene: Scene[S], objective: Hold, side: str) -> Tally:
    """Whether the side holds the zones at this moment, and what that scores."""
    zones = zones_that_count(scene.state, objective)
    if objective.by == "being_alone":
        held = sum(holder_of(scene, zone) == side for zone in zones)
        holds = held == len(zones) > 0
        return Tally("met" if holds else "failed", objective.points * held + objective.bonus * holds)
    hexes = {at for zone in zones for at in zone.hexes}
    own, others = strengths_in(scene, hexes, side, weighed=objective.by == "outnumbering")
    if objective.by == "outnumbering":
        return Tally("met", objective.points) if own > others else Tally("failed")
    margin = objective.overrun_by - int(others)
    margin = margin if side in standing_sides(scene) else min(0, margin)
    return Tally("met" if margin > 0 else "failed", objective.points * margin)


def zones_that_count(state: State[S], objective: Hold) -> list[Zone]:
    true_zone = true_zone_of(state, objective)
    return zones_named(state, [true_zone] if true_zone else objective.zones)


def true_zone_of(state: State[S], objective: Hold) -> str | None:
    """None if every zone counts, or if this state does not know which does."""
    return (objective.true_zone or state.progress.of(objective.id).true_zone) if objective.decoys else None


def is_wiped_out(scene: Scene[S], side: str) -> bool:
    return side not in standing_sides(scene) and not has_left(scene, side)


def is_destroyed(scene: Scene[S], objective: Escort) -> bool:
    unit = scene.state.units.get(objective.unit)
    return unit is None or scene.defeated(unit)


def _escort_status(scene: Scene[S], objective: Escort, side: str) -> Status:
    state = scene.state
    if taken_by := state.progress.of(objective.id).counted:
        return (
            "met"
            if any(key in state.units and state.units[key].side == side for key in taken_by)
            else "failed"
        )
    if is_destroyed(scene, objective):
        return "failed"
    unit = scene.unit(objective.unit)
    has_arrived = not unit.hidden and is_inside(scene, unit, hexes_of(state, objective))
    return "met" if has_arrived and not objective.leaves and side == (objective.side or unit.side) else "open"


def _had_units(scene: Scene[S], side: str) -> bool:
    return any(unit.side == side and scene.defeated(unit) for unit in scene.state.units.values())
