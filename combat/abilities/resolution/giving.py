"""The effects that leave something behind: conditions, lasting effects, marks and areas."""

from typing import Any

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.uses import Triggered
from combat.abilities.queries.holding import lasting_on
from combat.abilities.queries.standing import filled_in
from combat.abilities.queries.testing import amount_of
from combat.abilities.records import Context, Lasting
from combat.abilities.resolution.conditions import give_condition, is_own_or_firm, lift
from combat.abilities.resolution.lasting import begin_lasting, end_lasting, timer_for
from combat.abilities.resolution.paying import set_counter
from combat.abilities.rules import rules_of
from combat.engine.fight import Fight
from combat.engine.gm.units import numbered
from combat.engine.state import Timer, Unit

_LARGEST_VALUE = 10_000


def condition(
    fight: Fight[Any], me: Unit[Any], context: Context, effect: simple.GiveCondition, unit: Unit[Any]
) -> None:
    lasts, timer = effect.lasts, None
    if effect.as_long_as:
        other = next((each for each in reversed(unit.timers) if each.condition == effect.as_long_as), None)
        timer = other and replace(other, condition=effect.condition, cause=context.name)
        lasts = "this_turn" if timer else "scene"
    if give_condition(
        fight,
        unit,
        effect.condition,
        lasts,
        me,
        turns=effect.turns,
        cause=context.name,
        timer=timer,
        kinds=rules_of(fight).kinds_of(context),
    ):
        label = rules_of(fight).vocabulary.conditions.get(effect.condition, effect.condition)
        fight.tell(unit, f" is now {label}.", tone="warn")


def apply(fight: Fight[Any], me: Unit[Any], context: Context, effect: parts.Apply, unit: Unit[Any]) -> None:
    """The figures in what it modifies are its own number, and otherwise its giver's as they are now."""
    name = effect.name or context.name
    same = [each for each in fight.state.lasting.values() if (each.name, each.source) == (name, me.id)]
    value = None
    if effect.value:
        before = sum(each.value or 0 for each in same if each.holder == unit.id and effect.stacks)
        value = before + fight.roll(amount_of(fight, context, effect.value), "effect").total
        value = max(-_LARGEST_VALUE, min(_LARGEST_VALUE, value))
    own = {} if value is None else {normalised(name): value}
    passive = Ability(
        name, when=effect.when, do=tuple(filled_in(fight, context, each, own) for each in effect.do)
    )
    for earlier in same if effect.exclusive else ():
        if earlier.holder not in context.targets:
            end_lasting(fight, earlier)
    lasting = Lasting(
        name,
        unit.id,
        me.id,
        me.side,
        context.name,
        (*[passive] * bool(effect.do), *effect.abilities, *_endings(name, effect)),
        timer_for(fight, effect.lasts, effect.turns, unit, me),
        value,
        effect.once,
        effect.dismissible,
        secret=context.is_secret,
    )
    if effect.tether is not None and context.anchor:
        lasting = replace(lasting, tether=(context.anchor, rules_of(fight).hexes(fight, effect.tether)))
    begin_lasting(fight, lasting)
    for counter in (each for ability in effect.abilities for each in ability.counters):
        set_counter(fight, unit, counter.name, counter.now)
    if name != context.name or unit.id != me.id or value is not None:
        words = f" now has {name}{'' if value is None else f' {value}'}."
        fight.tell(unit, words, tone="info", only_side=me.side if lasting.secret else None)
    for word in effect.conditions:
        timer = Timer(word, unit.id, 1, cause=name, held_by=lasting.key, firm=effect.firm)
        is_held = any(
            (each.condition, each.held_by) == (word, lasting.key) for each in fight.unit(unit.id).timers
        )
        kinds = rules_of(fight).kinds_of(context)
        if not is_held and give_condition(fight, unit, word, user=me, timer=timer, kinds=kinds):
            fight.tell(unit, f" is now {rules_of(fight).vocabulary.conditions.get(word, word)}.", tone="warn")


def _endings(name: str, effect: parts.Apply) -> list[Ability]:
    return [
        Ability(name, f"ends on {event}", use=Triggered(event), do=(simple.Clear(name, "me"),))
        for event in effect.ends_on
    ]


def allow(
    fight: Fight[Any], me: Unit[Any], context: Context, effect: simple.AllowAction, unit: Unit[Any]
) -> None:
    name = numbered(context.name[:76], {each.name for each in lasting_on(fight, unit.id)})
    timer = timer_for(fight, "this_turn", 1, unit, me)
    begin_lasting(
        fight, Lasting(name, unit.id, me.id, me.side, context.name, timer=timer, allows=effect.action)
    )
    fight.tell(unit, f" has {rules_of(fight).vocabulary.allowances[effect.action]} this turn.", tone="info")


def carry_out_clear(fight: Fight[Any], context: Context, effect: simple.Clear, unit: Unit[Any]) -> None:
    """A lasting effect that ends itself leaves alone one of the same name from another giver."""
    ends_itself = unit.id == context.me != context.source and any(
        normalised(each.name) == normalised(effect.name) and each.source == context.source
        for each in lasting_on(fight, unit.id)
    )
    giver = context.me if effect.mine else context.source if ends_itself else ""
    clear(fight, unit, effect.name, effect.unless_own, giver)


def clear(fight: Fight[Any], unit: Unit[Any], name: str, unless_own: bool = False, giver: str = "") -> bool:
    """End a lasting effect, from anyone or from `giver`, or a condition. Return whether the unit had it."""
    rules, wanted = rules_of(fight), normalised(name)
    ended = [
        each
        for each in lasting_on(fight, unit.id)
        if normalised(each.name) == wanted and giver in ("", each.source)
    ]
    for lasting in ended:
        end_lasting(fight, lasting)
    labels = [each.name for each in ended]
    for word, label in rules.vocabulary.conditions.items():
        if wanted in (normalised(word), normalised(label)) and rules.has_condition(fight.unit(unit.id), word):
            is_over = lift(fight, unit, word, lambda timer: unless_own and is_own_or_firm(unit, timer))
            labels += [label] * is_over
    if labels:
        fight.tell(unit, f": {labels[0]} ends.")
    return bool(labels)
