"""What a unit does for its mission: whom it attacks and spares, and which goal falls to it."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.engine.advice import FRIENDLY_FIRE, Stakes
from combat.engine.fog.knowledge import visible
from combat.engine.missions.goals import Goal, Goals, goals_for
from combat.engine.missions.judging import tally_of
from combat.engine.missions.presence import fighters_in, objectives_of
from combat.engine.scene import Scene, is_idle
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex, gap, grown
from combat.missions.definition import Destroy, Reach, Use
from combat.tactics.obstacles import beside
from combat.tactics.policy import Policy

# What harm is multiplied by: to a unit whose defeat decides the mission, and to one that is in the mission's way.
_TARGET, _IN_THE_WAY = 4.0, 1.3
_GUARDS_REACH = 2
_HEXES_A_ROUND = 5
# Of those that take one unit each, the furthest beyond this many are left for later.
_GOALS_SHARED = 24
# A goal that is worth twice as much is worth going this much further for.
_HEXES_FOR_WORTH = 4


class Task(NamedTuple):
    """A goal, and the hexes in which the unit meets it. One that `can_wait` comes after any fight that is at hand."""

    goal: Goal
    hexes: frozenset[Hex]
    can_wait: bool = False

    @property
    def offer(self) -> str | None:
        """The id of the offer to take there."""
        kind, prop = self.goal.kind, self.goal.prop
        ids = {
            "test": "test_zone",
            "leave": "leave_map",
            "fetch": f"prop:take:{prop}",
            "use": f"prop:use:{prop}",
        }
        return ids.get(kind)


def known_goals(scene: Scene[S], unit: Unit[S], policy: Policy) -> Goals:
    return goals_for(scene, unit) if scene.state.mission and policy is Policy.FULL else Goals()


def stakes_for(scene: Scene[S], unit: Unit[S], goals: Goals) -> Stakes:
    priorities: dict[str, float] = {}
    for goal in goals.goals:
        if goal.kind == "attack" and goal.unit:
            priorities[goal.unit] = max(priorities.get(goal.unit, 0), 1 + (_TARGET - 1) * goal.worth)
        elif goal.kind == "guard" and goal.unit:
            priorities[goal.unit] = -FRIENDLY_FIRE * (1 + goal.worth)
        elif goal.kind in ("stand", "join"):
            inside = (each for each in scene.enemies_of(unit) if each.at in goal.hexes)
            priorities = {each.id: _IN_THE_WAY for each in inside if not scene.body(each).inert} | priorities
    priorities |= dict.fromkeys(goals.spare, -FRIENDLY_FIRE * _TARGET)
    return Stakes(unit.side, scene.ruleset._advice.usual_attack, priorities=priorities)


def is_guarded(unit: Unit[S], goals: Goals) -> bool:
    return any(goal.kind == "guard" and goal.unit == unit.id for goal in goals.goals)


def task_for(scene: Scene[S], unit: Unit[S], goals: Goals) -> Task | None:
    """Every unit of a side works out the same sharing of the goals, so that they spread out with no plan kept."""
    tasks = [task for goal in goals.goals if (task := _task(scene, unit, goal))]
    if leading := next((task for task in tasks if task.goal.kind == "lead"), None):
        return leading
    untested = {task.hexes for task in tasks if task.goal.kind == "test"}
    tasks = [task for task in tasks if not (task.goal.kind == "stand" and task.hexes in untested)]
    if carrying_out := next((task for task in tasks if task.goal.kind == "leave" and task.goal.unit), None):
        return carrying_out
    for_all = [task for task in tasks if task.goal.kind == "leave" or _is_for_all(task, tasks)]
    if task := _share_of(scene, unit, [task for task in tasks if task not in for_all]):
        return task
    # The rest go where they can still be of use, and fight on the way.
    spare = [task._replace(can_wait=True) for task in tasks if task.goal.kind != "guard"]
    pressing = [task for task in for_all if not task.can_wait]
    return min(pressing or spare, key=lambda task: _effort(unit, task) - _shortfall(task), default=None)


def to_clear(scene: Scene[S], unit: Unit[S], task: Task) -> list[Hex]:
    """Where an enemy contests the zone that the unit holds. While there is time, also where one might, unseen."""
    if task.goal.kind != "stand":
        return []
    if task.goal.foes:
        return [each.at for each in fighters_in(scene, task.hexes) if each.side != unit.side]
    in_sight = visible(scene, unit.side) if (task.goal.rounds_left or 0) > 1 else None
    return [] if in_sight is None else [at for at in sorted(task.hexes) if at not in in_sight]


def _task(scene: Scene[S], unit: Unit[S], goal: Goal) -> Task | None:
    hexes, other = goal.hexes, scene.state.units.get(goal.unit or "")
    objective = next(each for each in objectives_of(scene.state) if each.id == goal.objective)
    if goal.kind == "guard":
        is_other = other is not None and other.id != unit.id and scene.in_play(other)
        hexes = frozenset(grown(scene.hexes(other), _GUARDS_REACH)) if other and is_other else frozenset()
    elif goal.kind in ("fetch", "use"):
        hexes = frozenset(near for at in hexes for near in beside(scene, at))
    elif goal.kind == "lead" and other and unit.at in hexes:
        # It goes on until the one that it leads is inside too.
        hexes = frozenset(Hex(at.q + unit.at.q - other.at.q, at.r + unit.at.r - other.at.r) for at in hexes)
    elif goal.kind == "leave" and not objective.wins and _has_work_left(scene, unit, hexes):
        return None
    hexes = frozenset(at for at in hexes if at in scene.board.cells)
    # Standing in an enemy's way scores nothing.
    hinders = goal.kind == "stand" and goal.rounds_left is None and objective.side not in (None, unit.side)
    return Task(goal, hexes, hinders) if hexes and goal.kind != "attack" else None


def _has_work_left(scene: Scene[S], unit: Unit[S], exit_hexes: frozenset[Hex]) -> bool:
    """Whether the side has something to do before it leaves. What is only worth points is dropped as time runs out."""
    limit = scene.state.settings.round_limit
    has_time = limit is None or limit - scene.round > 1 + gap([unit.at], exit_hexes) / _HEXES_A_ROUND
    return any(
        isinstance(each, Destroy | Reach | Use)
        and each.side in (None, unit.side)
        and (each.required or (has_time and each.points > 0))
        and tally_of(scene.state.progress.of(each.id), unit.side).status == "open"
        for each in objectives_of(scene.state)
    )


def _is_for_all(task: Task, tasks: Sequence[Task]) -> bool:
    return task.goal.kind == "stand" and sum(each.goal.kind == "stand" for each in tasks) == 1


def _share_of(scene: Scene[S], unit: Unit[S], tasks: Sequence[Task]) -> Task | None:
    """The pair of a unit and a task that takes least effort is settled first, and so on."""
    team = [
        each
        for each in scene.units
        if each.id == unit.id
        or (each.side == unit.side and not (scene.body(each).inert or each.dormant or is_idle(scene, each)))
    ]
    tasks = tasks[:_GOALS_SHARED]
    pairs = sorted((_effort(each, task), index, each.id) for index, task in enumerate(tasks) for each in team)
    busy: set[str] = set()
    taken: set[int] = set()
    for _, index, key in pairs:
        if key not in busy and index not in taken and key != tasks[index].goal.unit:
            if key == unit.id:
                return tasks[index]
            busy.add(key)
            taken.add(index)
    return None


def _effort(unit: Unit[S], task: Task) -> float:
    return gap([unit.at], task.hexes) - _HEXES_FOR_WORTH * task.goal.worth


def _shortfall(task: Task) -> float:
    """A spare unit goes where the enemy is stronger."""
    return _HEXES_FOR_WORTH * min(2, task.goal.foes - task.goal.friends + (task.goal.foes > 0))
