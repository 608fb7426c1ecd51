"""Counters, uses and lasting effects, changed by hand."""

from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability, Apply
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.counters import Counter
from combat.abilities.definition.modifications import Modify
from combat.abilities.definition.sheet import Usage
from combat.abilities.definition.uses import Activated, Limit
from combat.abilities.queries.counters import counter_named
from combat.abilities.queries.holding import held_by, usage_of
from combat.abilities.records import Context, Lasting
from combat.abilities.resolution import giving
from combat.abilities.resolution.lasting import end_lasting
from combat.abilities.resolution.paying import set_counter, set_usage
from combat.abilities.rules import rules_of
from combat.engine.commands import EndEffect, GiveEffect, HandCommand, SetCounter, SetUses
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Unit

_DURATIONS = {
    "this_turn": "to the end of this turn",
    "targets_next_turn": "to the end of its next turn",
    "users_next_turn": "to the end of the giver's next turn",
    "start_of_targets_turn": "to the start of its next turn",
    "start_of_users_turn": "to the start of the giver's next turn",
    "scene": "for the rest of the fight",
}


def describe(scene: Scene[Any], command: HandCommand, unit: Unit[Any]) -> str:
    match command:
        case SetCounter():
            name = _counter(scene, unit, command).name
            return f"set {name} to {command.amount}" if command.set else f"{name} {command.amount:+}"
        case SetUses():
            ability, _ = _limited(scene, unit, command.ability)
            return f"{'spend' if command.spend else 'give back'} a use of {ability.name}"
        case EndEffect():
            return f"end {_running(scene, unit, command.name)[0].name}"
        case GiveEffect():
            effect, stats = _as_apply(scene, command), rules_of(scene).vocabulary.stats
            numbers = ", ".join(
                f"{amount:+} to {stats[stat].label}" for stat, amount in command.modifiers.items()
            )
            counts_turns = command.turns > 1 and command.lasts not in ("this_turn", "scene")
            lasts = _DURATIONS[command.lasts]
            return (
                " ".join(filter(None, (effect.name, effect.value, numbers and f"({numbers})")))
                + f", {lasts.replace('turn', f'{command.turns} turns') if counts_turns else lasts}"
            )
    raise TypeError(command)


def apply(fight: Fight[Any], command: HandCommand, unit: Unit[Any], who: str) -> None:
    match command:
        case SetCounter():
            counter = _counter(fight, unit, command)
            set_counter(fight, unit, counter.name, command.amount + (0 if command.set else counter.now))
        case SetUses():
            _set_uses(fight, unit, command)
        case EndEffect():
            for lasting in _running(fight, unit, command.name):
                end_lasting(fight, lasting)
        case GiveEffect():
            effect, source = _as_apply(fight, command), fight.state.units.get(command.source or "")
            # An effect that no unit gave has no source, and the person as its cause.
            giver = source or replace(unit, id="", side="")
            giving.apply(
                fight, giver, Context(unit.id, unit.side, effect.name if source else who), effect, unit
            )


def _counter(scene: Scene[Any], unit: Unit[Any], command: SetCounter) -> Counter:
    if (counter := counter_named(scene, unit, command.counter)) is None:
        raise Refusal("no_counter", f'{unit.name} has no counter called "{command.counter}".')
    return counter


def _limited(scene: Scene[Any], unit: Unit[Any], key: str) -> tuple[Ability, Limit]:
    for ability, *_ in held_by(scene, unit):
        if ability.limit and key in (ability.key, ability.name):
            return ability, ability.limit
    raise Refusal("no_ability", f'{unit.name} has no ability with limited uses that is called "{key}".')


def _set_uses(fight: Fight[Any], unit: Unit[Any], command: SetUses) -> None:
    ability, limit = _limited(fight, unit, command.ability)
    before = usage_of(fight, unit, ability)
    if command.spend:
        usage = Usage(min(limit.uses, before.used + 1), limit.per, bool(limit.recharge), before.targets)
    else:
        usage = Usage(max(0, before.used - 1), limit.per, False, before.targets[:-1])
    set_usage(fight, unit, ability, usage)


def _running(scene: Scene[Any], unit: Unit[Any], name: str) -> list[Lasting]:
    held = (each for each in scene.state.lasting.values() if each.holder == unit.id)
    if not (running := [each for each in held if normalised(each.name) == normalised(name)]):
        raise Refusal("not_running", f'{unit.name} has no lasting effect or area called "{name}".')
    return running


def _as_apply(scene: Scene[Any], command: GiveEffect) -> Apply:
    rules, name = rules_of(scene), command.name.strip()
    if not name:
        raise Refusal("malformed", "Give the condition a name.")
    if command.source is None and "users" in command.lasts:
        raise Refusal("no_source", "That duration needs a unit that gives it. Choose another.")
    for stat in command.modifiers.keys() - rules.vocabulary.stats.keys():
        raise Refusal(
            "no_stat", f'There is no stat "{stat}". Choose from: {", ".join(rules.vocabulary.stats)}.'
        )
    effect = Apply(
        name,
        lasts=command.lasts,
        turns=command.turns,
        do=tuple(Modify(stat, str(amount)) for stat, amount in command.modifiers.items()),
        value=None if command.value is None else str(command.value),
    )
    rules.reader.require_sound(Ability(name, use=Activated(), do=(effect,)), "condition")
    return effect
