"""Giving a unit one of its game's conditions, for a duration."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.fields import Duration
from combat.abilities.queries.standing import standing
from combat.abilities.records import Event
from combat.abilities.resolution.lasting import clock_for
from combat.abilities.resolution.paying import count
from combat.abilities.rules import hooks_of, rules_of
from combat.engine.fight import Fight, new_timer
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
    kinds: tuple[str, ...] = (),
) -> bool:
    """Returns whether it applied. The caller tells of it, unless the unit is immune. A `timer` replaces `lasts`."""
    unit, rules = fight.unit(unit.id), rules_of(fight)
    protection = standing(fight, unit, Event("condition", unit.id, user.id if user else ""))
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
    else:
        timer = timer or new_timer(fight, condition, *clock_for(fight, duration, turns, unit, user), cause)
        timer = replace(timer, giver=user.id if user else "", kinds=kinds)
        fight.ruleset.set_condition(fight, unit, condition, True)
        fight.update(unit, timers=(*fight.unit(unit.id).timers, timer))
    hooks_of(fight).announce(
        fight, Event("condition", unit.id, user.id if user else "", (normalised(condition),))
    )
    return True


def is_own_or_firm(unit: Unit[Any], timer: Timer) -> bool:
    return timer.firm or timer.giver == unit.id


def lift(fight: Fight[Any], unit: Unit[Any], condition: str, keeps: Callable[[Timer], bool]) -> bool:
    """End a condition but for the causes that it `keeps`, and return whether it is over."""
    timers = fight.unit(unit.id).timers
    if any(each.condition == condition and keeps(each) for each in timers):
        fight.update(
            unit, timers=tuple(each for each in timers if each.condition != condition or keeps(each))
        )
        return False
    fight.clear(unit, condition)
    return True
