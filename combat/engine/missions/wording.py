"""An objective in words: its title, what it is worth, and how far it has come."""

from collections.abc import Sequence

from combat.engine.fog.knowledge import is_secret_from
from combat.engine.missions.judging import count_of, holding, is_destroyed, true_zone_of, zones_that_count
from combat.engine.missions.presence import hexes_of, holder_of, is_contested, strengths_in, zones_named
from combat.engine.scene import Scene, outermost
from combat.engine.state import PARTY, S, State, Zone
from combat.hexes.coords import gap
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
    Whom,
    props_of,
    zones_of,
)

_MOST_NAMES = 3


def label_of(zone: Zone) -> str:
    return zone.label or "the zone"


def title_of(truth: Scene[S], objective: Objective) -> str:
    """The same for everyone, so it names no group, and no unit that is secret from the players."""
    if objective.title:
        return objective.title
    state = truth.state
    where = _listed([zone.label for zone in zones_named(state, zones_of(objective))], "zone")
    props = _listed(
        ["" if item.hidden else item.name for item in state.items if item.id in props_of(objective)], "prop"
    )
    match objective:
        case Hold(decoys=True):
            return "Find and hold the true zone"
        case Hold():
            verbs = {"being_alone": "Hold", "outnumbering": "Outnumber the enemy in", "keeping_out": "Defend"}
            return f"{verbs[objective.by]} {where}"
        case Reach():
            return f"Reach {where}"
        case Escort():
            who = _whom(state, Whom(units=(objective.unit,)), "", "objective")
            return f"Take {who} out by {where}" if objective.leaves else f"Bring {who} to {where}"
        case Extract():
            return f"Carry {props} out by {where}" if objective.prop else f"Leave by {where}"
        case Destroy():
            return f"Defeat {_whom(state, objective.who, 'the enemy', 'target')}"
        case Protect():
            return f"Protect {_whom(state, objective.who, 'each other', 'unit')}"
        case Survive():
            return "Survive to the end"
        case Use():
            return f"Use {props}"


def worth_of(objective: Objective) -> str:
    points = _plural(objective.points, "point") if objective.points else ""
    if isinstance(objective, Hold) and (points or objective.bonus):
        if objective.by == "keeping_out":
            points = f"{objective.points * objective.overrun_by}, less {points} for each enemy inside"
        elif objective.by == "being_alone" and len(objective.zones) > 1 and not objective.decoys:
            points = f"{points or '0 points'} a zone" + f", and {objective.bonus} more for all" * bool(
                objective.bonus
            )
        points += ", each round" if objective.judged == "each_round" else ", at the end"
    parts = ["Wins at once." * objective.wins, "Required." * objective.required, points and f"{points}."]
    return " ".join(filter(None, parts))


def progress_of(truth: Scene[S], known: Scene[S], objective: Objective, side: str) -> str:
    """Positions come from what is `known`. Totals are given only where the objective itself states them."""
    match objective:
        case Hold():
            return _holding(known, objective, side)
        case Escort():
            return _escorting(truth, known, objective)
        case Survive():
            limit = truth.state.settings.round_limit or 0
            return f"{_plural(max(0, limit - max(1, truth.round) + 1), 'round')} to go."
        case Extract(prop=str()):
            carrier = next((item.carrier for item in known.state.items if item.id == objective.prop), None)
            unit = known.state.units.get(carrier or "")
            return f"{unit.name} carries it." if unit else "It has to be picked up."
    count = count_of(truth, objective, side)
    verb = {Reach: "there", Extract: "out", Destroy: "defeated", Protect: "standing", Use: "used"}[
        type(objective)
    ]
    is_stated = (
        isinstance(objective, Use) or objective.count or not (objective.who.group or objective.who.side)
    )
    is_every_enemy = isinstance(objective, Destroy) and objective.who == Whom() and not objective.count
    is_public = known is truth or (is_stated and not is_every_enemy and side == PARTY)
    if isinstance(objective, Protect):
        lost = len(truth.state.progress.of(objective.id).counted)
        return f"{lost or 'None'} lost." + f" At least {objective.count} must last." * bool(objective.count)
    return f"{count.done} of {count.needed} {verb}." if is_public else f"{count.done} {verb}."


def _holding(known: Scene[S], objective: Hold, side: str) -> str:
    state = known.state
    zones = zones_that_count(state, objective)
    if objective.decoys and not true_zone_of(state, objective):
        return f"{len(state.progress.of(objective.id).tested.get(side, ()))} of {_plural(len(zones), 'zone')} tested."
    found = f"The true zone is {label_of(zones[0])}. " if objective.decoys and zones else ""
    if objective.by == "being_alone":
        held = sum(holder_of(known, zone) == side for zone in zones)
        if len(zones) == 1:
            return f"{found}The {side} {'hold' if held else 'do not hold'} it."
        return f"The {side} hold {held} of {len(zones)}."
    hexes = {at for zone in zones for at in zone.hexes}
    own, others = strengths_in(known, hexes, side, weighed=objective.by == "outnumbering")
    if objective.by == "outnumbering":
        return f"{found}Inside, the {side} count {own:g} against {others:g}."
    worth = f" That leaves {_plural(holding(known, objective, side).points, 'point')}." * bool(
        objective.points
    )
    return f"{found}Enemies inside: {others:g}. It falls to {objective.overrun_by}.{worth}"


def _escorting(truth: Scene[S], known: Scene[S], objective: Escort) -> str:
    if truth.state.progress.of(objective.id).counted:
        return "It is out."
    unit, hexes = known.state.units.get(objective.unit), hexes_of(known.state, objective)
    if unit is None or not hexes:
        return "It is out of sight."
    if is_destroyed(known, objective):
        return "It is destroyed."
    distance = gap(known.hexes(outermost(known, unit)), hexes)
    where = f"{distance} {'hex' if distance == 1 else 'hexes'} to go." if distance else "It is in the zone."
    if objective.follows and is_contested(known, unit):
        return f"{where} Both sides touch it, so it cannot move."
    is_ready = objective.leaves and distance <= 1
    return "Whoever is beside it in the exit can leave with it." if is_ready else where


def _whom(state: State[S], whom: Whom, by_default: str, noun: str) -> str:
    if whom == Whom():
        return by_default
    if whom.group or (whom.side and whom.units):
        return f"the {noun}s"
    if whom.side:
        return f"the {whom.side}"
    units = [state.units.get(key) for key in whom.units]
    return _listed(
        [
            u.name if u and (u.id in state.progress.left or not is_secret_from(PARTY, u)) else ""
            for u in units
        ],
        noun,
    )


def _listed(names: Sequence[str], noun: str) -> str:
    if not names or not all(names) or len(names) > _MOST_NAMES:
        return f"the {noun}" + "s" * (len(names) > 1)
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _plural(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)
