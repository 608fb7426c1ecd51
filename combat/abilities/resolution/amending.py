"""The effects by which a reaction changes the pending event."""

from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.modifications import Modification, Modify
from combat.abilities.definition.simple_effects import AddToRoll, Reroll, SetOutcome
from combat.abilities.queries.standing import filled_in
from combat.abilities.queries.testing import amount_of
from combat.abilities.records import Applied, Context, Result
from combat.abilities.resolution.pending import open_events, put_back
from combat.abilities.rules import rules_of
from combat.engine.fight import Fight
from combat.engine.interruptions import release_rolls

Amendment = Modification | Reroll | AddToRoll | SetOutcome


def added_to(result: Result, amount: int) -> Result:
    return replace(result, total=result.total + amount, margin=result.margin + amount)


def with_outcome(result: Result, effect: SetOutcome) -> Result:
    return replace(
        result, fixed=effect.succeeds, critical_at=result.total if effect.critical else result.critical_at
    )


def kept(effect: Reroll, first: Result, second: Result) -> Result:
    if effect.keep == "second":
        return second
    best = max if effect.keep == "higher" else min
    return best(first, second, key=lambda result: (result.succeeds, result.margin))


def amend(fight: Fight[Any], context: Context, effect: Amendment) -> Context:
    if not (events := open_events(fight)):
        return context
    place, step, listening = events[-1]
    event, result = step.event, step.event.result
    roller = fight.state.units.get(event.attacker if event.phase == "rolled" else event.target)
    if isinstance(effect, Modification):
        event = replace(event, effects=(*event.effects, _applied(fight, context, effect)))
    elif result is None or roller is None:
        return context
    elif isinstance(effect, SetOutcome):
        event = replace(event, result=with_outcome(result, effect))
    elif isinstance(effect, AddToRoll):
        amount = fight.roll(amount_of(fight, context, effect.amount), "effect").total
        fight.tell(roller, f"'s roll changes by {amount:+}.", kind="roll")
        event = replace(event, result=added_to(result, amount))
    else:
        release_rolls(fight, listening.rolls)
        second, listening = step.roll(fight), replace(listening, rolls=())
        fight.tell(roller, f" rolls again: {result.face}, then {second.face}.", kind="roll")
        event = replace(event, result=kept(effect, result, second))
    put_back(fight, place, replace(step, event=event, listening=listening))
    return replace(context, event=event)


def _applied(fight: Fight[Any], context: Context, effect: Modification) -> Applied:
    """Dice are rolled now, unless the game rolls them with the damage."""
    rules, effect = rules_of(fight), filled_in(fight, context, effect)
    if isinstance(effect, Modify) and "d" in effect.amount:
        stat = rules.vocabulary.stats[effect.stat]
        if not stat.takes_dice:
            total = fight.roll(effect.amount, "effect").total
            fight.tell(fight.unit(context.me), f" rolls {total:+} to {stat.label}.", kind="roll")
            effect = replace(effect, amount=str(total))
    return Applied(context.name, effect, rules.modifier_id)
