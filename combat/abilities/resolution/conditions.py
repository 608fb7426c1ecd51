"""Giving a unit one of its game's conditions, for a duration."""

from typing import Any

from combat.abilities.definition.fields import Duration
from combat.abilities.queries.standing import standing
from combat.abilities.resolution.lasting import clock_for
from combat.abilities.resolution.paying import count
from combat.abilities.rules import rules_of
from combat.engine.fight import Fight
from combat.engine.state import Unit


def give_condition(
    fight: Fight[Any],
    unit: Unit[Any],
    condition: str,
    lasts: Duration = "targets_next_turn",
    user: Unit[Any] | None = None,
    *,
    turns: int = 1,
    cause: str = "",
) -> bool:
    """Returns whether it applied. The caller tells of it, unless the unit is immune."""
    unit, rules = fight.unit(unit.id), rules_of(fight)
    protection = standing(fight, unit)
    if immunity := protection.immunity(condition):
        label = rules.vocabulary.conditions.get(condition, condition)
        fight.tell(unit, f" is immune to {label}, because of {immunity}.", ability=immunity)
        count(fight, protection)
        return False
    if (duration := rules.duration_of(fight, unit, condition, lasts)) is None:
        return False
    timers = tuple(timer for timer in unit.timers if timer.condition != condition)
    if timers == unit.timers and condition in getattr(unit.sheet, "statuses", ()):
        # A timer must not cut short a condition that had no end.
        return True
    if duration == "scene":
        fight.ruleset.set_condition(fight, fight.update(unit, timers=timers), condition, True)
    else:
        clock, turns, edge = clock_for(fight, duration, turns, unit, user)
        fight.time(unit, condition, turns=turns, edge=edge, clock=clock, cause=cause)
    return True
