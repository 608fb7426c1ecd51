"""Beginning and ending lasting effects, marks and areas."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from combat.abilities.definition.fields import Duration
from combat.abilities.records import Lasting
from combat.abilities.rules import rules_of
from combat.engine.fight import Fight, new_timer
from combat.engine.refusals import Refusal
from combat.engine.state import Timer, Unit

MOST_ON_A_UNIT = 30


def clock_for(
    fight: Fight[Any], lasts: Duration, turns: int, unit: Unit[Any], user: Unit[Any] | None
) -> tuple[Unit[Any], int, Literal["start", "end"]]:
    """Whose turns a duration counts, how many, and which edge of the last."""
    if lasts == "this_turn":
        return fight.state.units.get(fight.state.turn.active or "", unit), 0, "end"
    return (
        (user or unit) if "users" in lasts else unit,
        turns,
        "start" if lasts.startswith("start") else "end",
    )


def timer_for(
    fight: Fight[Any], lasts: Duration, turns: int, unit: Unit[Any], user: Unit[Any] | None
) -> Timer | None:
    return None if lasts == "scene" else new_timer(fight, "", *clock_for(fight, lasts, turns, unit, user))


def begin_lasting(fight: Fight[Any], lasting: Lasting) -> None:
    others = {key: each for key, each in fight.state.lasting.items() if key != lasting.key}
    if sum(each.holder == lasting.holder for each in others.values()) >= MOST_ON_A_UNIT:
        raise Refusal("past_limit", f"The limit for one unit is {MOST_ON_A_UNIT} lasting effects and areas.")
    fight.change(lasting=others | {lasting.key: lasting})
    if not lasting.is_placed:
        rules_of(fight).lasting_changed(fight, lasting, True)


def end_lasting(fight: Fight[Any], lasting: Lasting) -> None:
    """The caller tells of it."""
    fight.change(lasting={key: each for key, each in fight.state.lasting.items() if key != lasting.key})
    if not lasting.is_placed and lasting.holder in fight.state.units:
        _release_conditions(fight, fight.unit(lasting.holder), lasting.key)
        rules_of(fight).lasting_changed(fight, lasting, False)


def _release_conditions(fight: Fight[Any], unit: Unit[Any], key: str) -> None:
    if held := {each.condition for each in unit.timers if each.held_by == key}:
        left = fight.update(unit, timers=tuple(each for each in unit.timers if each.held_by != key)).timers
        for condition in sorted(held - {each.condition for each in left}):
            fight.clear(unit, condition)


def run_timers(fight: Fight[Any], ticks: Callable[[Timer], bool]) -> None:
    for lasting in fight.state.lasting.values():
        if (timer := lasting.timer) is None or not ticks(timer):
            continue
        if timer.turns > 1:
            later = replace(lasting, timer=replace(timer, turns=timer.turns - 1))
            fight.change(lasting=fight.state.lasting | {lasting.key: later})
            continue
        end_lasting(fight, lasting)
        if (holder := fight.state.units.get(lasting.holder)) and (
            lasting.hexes or not fight.defeated(holder)
        ):
            words = f"'s {lasting.name} ends." if lasting.hexes else f": {lasting.name} ends."
            fight.tell(holder, words, only_side=lasting.side if lasting.secret else None)
