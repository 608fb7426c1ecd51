"""Giving a unit one of its game's conditions, for a duration."""

from typing import Any

from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.fields import Duration
from combat.abilities.queries.standing import standing
from combat.abilities.records import Event
from combat.abilities.resolution.lasting import clock_for
from combat.abilities.resolution.paying import count
from combat.abilities.rules import hooks_of, rules_of
from combat.engine.fight import Fight
from combat.engine.state import Timer, Unit


def give_condition(
    fight: Fight[Any],
    unit: Unit[Any],
    condition: str,
    lasts: Duration = "targets_next_turn",
    user: Unit[Any] | None = None,
    *,
    turns: int = 1,
    cause: str = "",
    timer: Timer | None = None,
) -> bool:
    """Returns whether it applied. The caller tells of it, unless the unit is immune. A `timer` replaces `lasts`."""
    unit, rules = fight.unit(unit.id), rules_of(fight)
    protection = standing(fight, unit)
    if immunity := protection.immunity(condition, user is not None and user.id != unit.id):
        label = rules.vocabulary.conditions.get(condition, condition)
        fight.tell(unit, f" is immune to {label}, because of {immunity}.", ability=immunity)
        count(fight, protection)
        return False
    if (duration := rules.duration_of(fight, unit, condition, lasts)) is None:
        return False
    timers = tuple(timer for timer in unit.timers if timer.condition != condition)
    # A timer must not cut short a condition that had no end.
    if timers == unit.timers and condition in getattr(unit.sheet, "statuses", ()):
        pass
    elif duration == "scene":
        fight.ruleset.set_condition(fight, fight.update(unit, timers=timers), condition, True)
    elif timer:
        fight.ruleset.set_condition(fight, fight.update(unit, timers=(*unit.timers, timer)), condition, True)
    else:
        clock, turns, edge = clock_for(fight, duration, turns, unit, user)
        fight.time(unit, condition, turns=turns, edge=edge, clock=clock, cause=cause)
    hooks_of(fight).announce(
        fight, Event("condition", unit.id, user.id if user else "", (normalised(condition),))
    )
    return True
