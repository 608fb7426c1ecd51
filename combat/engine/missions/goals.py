"""What a mission asks of one unit, for the autopilot."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from combat.engine.missions.actions import escorted_out
from combat.engine.missions.judging import tally_of, true_zone_of, zones_that_count
from combat.engine.missions.leading import led_by
from combat.engine.missions.presence import hexes_of, is_inside, members, objectives_of, strengths_in
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex, grown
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
)

# The worth of an objective that neither scores nor decides, and the share of one that merely hinders another side.
_SLIGHT = 0.2
_HINDERING = 0.5


class Goal(NamedTuple):
    """Something worth doing. `worth` is 1 for what decides the mission, and less for a share of its points.

    | `kind` | What to do |
    |---|---|
    | `stand` | Be in `hexes`. `friends` (without this unit) and `foes` are the known strength there now |
    | `test` | Be in `hexes`, and take the offer `test_zone` |
    | `leave` | Be in `hexes`, and take the offer `leave_map`, which ends the turn |
    | `join` | End the turn in `hexes`, beside `unit`, so as to lead it or to halt it |
    | `lead` | `unit` follows this turn's standard move, so take that towards `hexes` |
    | `fetch`, `use` | Pick up or use `prop`, which is at `hexes` |
    | `attack`, `guard` | Defeat `unit`, or keep it standing |

    It is judged after `rounds_left` more rounds than this one, or with None as soon as it is done.
    """

    kind: Literal["stand", "test", "leave", "join", "lead", "fetch", "use", "attack", "guard"]
    objective: str
    worth: float
    hexes: frozenset[Hex] = frozenset()
    unit: str | None = None
    prop: str | None = None
    rounds_left: int | None = None
    friends: float = 0
    foes: float = 0


class Goals(NamedTuple):
    """The unit must not harm those that it should `spare`."""

    goals: tuple[Goal, ...] = ()
    spare: frozenset[str] = frozenset()


def goals_for(scene: Scene[S], unit: Unit[S]) -> Goals:
    """`scene` holds what the unit's side knows. Stopping another side is a goal too."""
    objectives, progress = objectives_of(scene.state), scene.state.progress
    most = max((abs(each.points) for each in objectives), default=0) or 1
    goals: list[Goal] = []
    lasting: list[Goal] = []
    for each in () if progress.out_of_time else objectives:
        side = each.side or unit.side
        keeps_scoring = isinstance(each, Hold) and each.judged == "each_round" and each.points > 0
        if each.points < 0 or not (keeps_scoring or tally_of(progress.of(each.id), side).status == "open"):
            continue
        worth = 1 if each.wins or each.required else max(_SLIGHT, each.points / most)
        goals += _goals(scene, unit, each, side, Goal("stand", each.id, worth))
        if isinstance(each, Survive) and side == unit.side and (each.wins or each.required):
            lasting = [Goal("guard", each.id, worth, unit=unit.id)]
    # A side that only has to last has no reason to look for a fight.
    goals = goals or lasting
    escorts = (each for each in objectives if isinstance(each, Escort))
    spare = {each.unit for each in escorts if each.draw_if_destroyed or each.side in (None, unit.side)}
    return Goals(tuple(goals), frozenset(spare).union(g.unit for g in goals if g.kind == "guard" and g.unit))


def _goals(scene: Scene[S], unit: Unit[S], objective: Objective, side: str, goal: Goal) -> Iterator[Goal]:
    is_own, state = side == unit.side, scene.state
    hexes, counted = hexes_of(state, objective), state.progress.of(objective.id).counted
    concerned = [each for each in members(scene, objective, side) if scene.in_play(each)]
    is_concerned = any(each.id == unit.id for each in concerned)
    props = [item for item in state.items if item.id in props_of(objective) and side not in item.used_by]
    hindering = goal._replace(worth=goal.worth * _HINDERING)
    match objective:
        case Hold():
            yield from _holding(scene, unit, objective, goal)
        case Escort():
            for escorted in concerned:
                yield from _escorting(scene, unit, objective, escorted, goal._replace(hexes=hexes))
        case Destroy() | Protect():
            attacks = is_own == isinstance(objective, Destroy)
            for each in concerned:
                if not attacks or each.side != unit.side:
                    yield goal._replace(kind="attack" if attacks else "guard", unit=each.id)
        case Use() if is_own:
            yield from (goal._replace(kind="use", prop=item.id, hexes=frozenset([item.at])) for item in props)
        case Use():
            yield from (_standing(scene, unit, hindering, grown([item.at], 1)) for item in props)
        case Reach() | Extract() if not is_own:
            yield _standing(scene, unit, hindering, hexes)
        case Reach() if is_concerned and unit.id not in counted:
            yield _standing(scene, unit, goal, hexes)
        case Extract() if is_concerned:
            if objective.prop is None or any(item.carrier == unit.id for item in props):
                yield goal._replace(kind="leave", hexes=hexes)
            for item in props:
                if item.carrier is None:
                    yield goal._replace(kind="fetch", prop=item.id, hexes=frozenset([item.at]))
                elif item.carrier != unit.id and (carrier := state.units.get(item.carrier)):
                    yield goal._replace(kind="guard" if carrier.side == side else "attack", unit=carrier.id)


def _holding(scene: Scene[S], unit: Unit[S], objective: Hold, goal: Goal) -> Iterator[Goal]:
    state = scene.state
    limit, zones = state.settings.round_limit, zones_that_count(state, objective)
    rounds_left = 0 if objective.judged == "each_round" or limit is None else max(0, limit - scene.round)
    goal = goal._replace(rounds_left=rounds_left)
    is_unknown = objective.decoys and true_zone_of(state, objective) is None
    tested = state.progress.of(objective.id).tested.get(unit.side, ())
    areas = [frozenset(zone.hexes) for zone in zones if not (is_unknown and zone.id in tested)]
    if objective.by != "being_alone" and not is_unknown:
        areas = [frozenset().union(*areas)]
    for hexes in areas:
        share = goal._replace(worth=goal.worth / len(areas))
        yield _standing(scene, unit, share, hexes, weighed=objective.by == "outnumbering")
        if is_unknown and objective.side in (None, unit.side) and rounds_left:
            yield share._replace(kind="test", hexes=hexes, rounds_left=None)


def _escorting(
    scene: Scene[S], unit: Unit[S], objective: Escort, escorted: Unit[S], goal: Goal
) -> Iterator[Goal]:
    goal = goal._replace(unit=escorted.id)
    beside = grown(scene.hexes(escorted), 1).difference(scene.hexes(escorted))
    if objective.side not in (None, unit.side):
        if objective.follows:
            yield goal._replace(kind="join", hexes=beside)
        if not objective.draw_if_destroyed and escorted.side != unit.side:
            yield goal._replace(kind="attack", hexes=frozenset())
    elif escorted.id == unit.id:
        yield goal._replace(kind="leave") if objective.leaves else _standing(scene, unit, goal, goal.hexes)
    elif objective.leaves and is_inside(scene, unit, goal.hexes) and escorted_out(scene, objective, unit):
        yield goal._replace(kind="leave")
    elif any(each.id == escorted.id for each in led_by(scene, unit)):
        yield goal._replace(kind="lead")
    elif objective.follows:
        yield goal._replace(kind="join", hexes=beside)
    else:
        yield goal._replace(kind="guard", hexes=frozenset())


def _standing(
    scene: Scene[S], unit: Unit[S], goal: Goal, hexes: frozenset[Hex], weighed: bool = False
) -> Goal:
    friends, foes = strengths_in(scene, hexes, unit.side, weighed)
    own = (scene.ruleset._missions.weight(unit) if weighed else 1) * is_inside(scene, unit, hexes)
    return goal._replace(kind="stand", hexes=hexes, friends=max(0, friends - own), foes=foes)
