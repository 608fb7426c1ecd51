"""Carrying out an ability's effects, in order. Whatever one sets off is over before the next begins."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability, Effect
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.inspecting import branches, every_effect
from combat.abilities.queries.catching import caught_by
from combat.abilities.queries.counters import counter_named
from combat.abilities.queries.destinations import require_first_move
from combat.abilities.queries.testing import amount_of, holds, units_around, units_in_role, with_target
from combat.abilities.records import Context, RolledDamage
from combat.abilities.resolution import giving, moving, placing, traps
from combat.abilities.resolution.amending import Amendment, amend
from combat.abilities.resolution.deeds import note_deeds
from combat.abilities.resolution.paying import set_counter
from combat.abilities.resolution.pending import Pending, put_back
from combat.abilities.resolution.scenery import caught_scenery, harm_scenery
from combat.abilities.rules import Blow, hooks_of, rules_of
from combat.dice.notation import parse
from combat.dice.rolling import RandomDice
from combat.engine.fight import Fight
from combat.engine.interruptions import has_queued
from combat.engine.refusals import Refusal, RulesFault
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.engine.steps import Step

# Besides attacks and damage, these wake a dormant enemy.
_DISTURBING = (parts.Save, simple.GiveCondition, simple.Push, simple.Move, simple.Teleport)


class RunEffects(Step[Any], frozen=True, tag="ability_effects"):
    context: Context
    effects: tuple[Effect, ...]

    def run(self, fight: Fight[Any]) -> None:
        context, effects = self.context, self.effects
        while effects and not has_queued(fight):
            first = effects[0]
            if isinstance(first, simple.Damage):
                blow = _same_blow(first, effects)
                context = replace(context, last_damage=_damage(fight, context, blow))
                effects = effects[len(blow) :]
                continue
            effects = effects[1:]
            try:
                context = _carry_out(fight, context, first)
            except RulesFault:
                raise
            except Refusal as refusal:
                # The effects before it stand, and those after it still happen.
                if me := fight.state.units.get(context.me):
                    fight.tell(me, f"'s {context.name} falls short. {refusal.text}", only_side=me.side)
        if effects:
            fight.then(replace(self, context=context, effects=effects))


def steps_for(context: Context, effects: tuple[Effect, ...]) -> list[Step[Any]]:
    return [RunEffects(unit=context.me, context=context, effects=effects)] if effects else []


def require_first_attack(scene: Scene[Any], ability: Ability, context: Context) -> None:
    """One that begins with a move, an attack or an action that cannot be made is refused before anything is spent."""
    require_first_move(scene, ability, context)
    if isinstance(first := next(iter(ability.do), None), simple.TakeAction):
        _actions(scene, context, first)
    elif isinstance(first, simple.Attack):
        trial = Fight(scene.ruleset, scene.state, RandomDice(0))
        me, targets = trial.unit(context.me), _affected(trial, context, first)
        if len(targets) == 1 and (targets[0].id != me.id or first.centred):
            rules_of(scene).attack(trial, context, first, targets[0])


def _actions(scene: Scene[Any], context: Context, effect: simple.TakeAction) -> list[Step[Any]]:
    target = next((each.id for each in units_in_role(scene, context, effect.to)), "")
    return [
        rules_of(scene).take_action(scene, context, unit, effect.action, target)
        for unit in units_in_role(scene, context, effect.by)
    ]


def with_damage_rolled(fight: Fight[Any], context: Context, effects: tuple[Effect, ...]) -> Context:
    """For several targets. The dice then join the entry that tells of the use, which no one target's can hide."""
    rolled = dict(context.rolled)
    for effect, place in _shared_rolls(effects):
        if (key := _roll_key(effect, place)) not in rolled:
            rolled[key] = _roll_for(fight, context, effect)
    return replace(context, rolled=rolled)


def _shared_rolls(effects: tuple[Effect, ...]) -> Iterator[tuple[simple.Damage | simple.Heal, int]]:
    """Each with its place in its blow."""
    while effects:
        first = effects[0]
        blow: Sequence[Effect] = (
            _same_blow(first, effects) if isinstance(first, simple.Damage) else effects[:1]
        )
        for place, effect in enumerate(blow):
            match effect:
                case simple.Damage(to="target") | simple.Heal(to="target", each=False):
                    yield effect, place
        # These roll for each place at which they happen.
        is_later = isinstance(first, parts.Catch | parts.AtHexes | parts.EachPlaced)
        for branch in () if is_later else branches(first).values():
            yield from _shared_rolls(branch)
        effects = effects[len(blow) :]


class AfterSaves(Step[Any], frozen=True, tag="ability_saves"):
    """It waits under the saves that an effect has called for, and each is recorded here."""

    context: Context
    save: parts.Save
    failed: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()

    def run(self, fight: Fight[Any]) -> None:
        save = self.save
        half = tuple(
            each for each in save.failed if isinstance(each, simple.Damage | simple.Heal) and save.half
        )
        for ids, effects, halved in ((self.passed, half, True), (self.failed, save.failed, False)):
            fight.then(*steps_for(replace(self.context, targets=ids, halved=halved), effects if ids else ()))
        fight.then(*steps_for(replace(self.context, targets=self.passed), save.passed if self.passed else ()))


def record_save(fight: Fight[Any], unit_id: str, passed: bool) -> None:
    """How the step that `AbilityRules.save` made ends."""
    for place, step in reversed(list(enumerate(fight.state.stack))):
        if isinstance(step, AfterSaves):
            name = "passed" if passed else "failed"
            put_back(fight, place, replace(step, **{name: (*getattr(step, name), unit_id)}))
            return


def _same_blow(first: simple.Damage, effects: tuple[Effect, ...]) -> list[simple.Damage]:
    def is_alike(each: Effect) -> bool:
        return isinstance(each, simple.Damage) and (each.to, each.ignores_armor) == (
            first.to,
            first.ignores_armor,
        )

    return [each for each in takewhile(is_alike, effects) if isinstance(each, simple.Damage)]


def _roll_key(effect: simple.Damage | simple.Heal, place: int) -> str:
    return f"{effect.__struct_config__.tag} {effect.amount} {effect.type} {place}"


def _roll_for(fight: Fight[Any], context: Context, effect: simple.Damage | simple.Heal) -> RolledDamage:
    rules, is_damage = rules_of(fight), isinstance(effect, simple.Damage)
    kind = effect.type or next(iter(rules.vocabulary.damage_types if is_damage else rules.vocabulary.healing))
    amount = amount_of(fight, context, effect.amount)
    dealer = fight.state.units.get(context.me) if is_damage and effect.to != "me" else None
    total, dice = fight.roll(
        rules.damage_dice(fight, dealer, amount) if dealer else amount,
        rules.damage_purpose(kind, effect.to == "me") if is_damage else "effect",
    )
    return RolledDamage(kind, str(amount), total, dice)


def _rolled(
    fight: Fight[Any], context: Context, effect: simple.Damage | simple.Heal, place: int = 0
) -> RolledDamage:
    """Dice that were rolled for all targets are kept, and the figures are read as they are now."""
    shared = context.rolled.get(_roll_key(effect, place)) if effect.to == "target" else None
    rolled, amount = shared or _roll_for(fight, context, effect), amount_of(fight, context, effect.amount)
    total = rolled.total - parse(rolled.notation).bonus + amount.bonus
    return replace(rolled, notation=str(amount), total=max(0, total))


def _affected(fight: Fight[Any], context: Context, effect: Any) -> list[Unit[Any]]:
    if isinstance(effect, simple.Special) and effect.does in rules_of(fight).vocabulary.revivals:
        return units_in_role(fight, context, effect.to)
    revives = isinstance(effect, simple.Heal | simple.Special | simple.ChangeCounter)
    return [
        unit
        for unit in units_in_role(fight, context, effect.to)
        if not fight.defeated(unit)
        or (revives and rules_of(fight).can_be_revived(unit))
        or (isinstance(effect, simple.Special) and unit.id == context.me)
        if not unit.is_scenery or isinstance(effect, simple.Damage)
        if rules_of(fight).can_affect(fight.state.units.get(context.me, unit), unit)
    ]


def _damage(fight: Fight[Any], context: Context, effects: list[simple.Damage]) -> int:
    """Returns what was rolled, before any save."""
    targets = _affected(fight, context, effects[0])
    if len(targets) > 1 and any("target " in each.amount for each in effects):
        context = with_damage_rolled(fight, context, tuple(effects))
        return max([_damage(fight, with_target(context, target), effects) for target in targets])
    if targets:
        rolled = tuple(_rolled(fight, context, effect, place) for place, effect in enumerate(effects))
        # What an enemy's lasting effect does to its holder is that enemy's doing.
        giver = fight.state.units.get(context.source)
        dealer = giver.id if giver and giver.side != context.side and effects[0].to == "me" else context.me
        blow = Blow(
            rolled,
            dealer,
            context.name,
            effects[0].ignores_armor,
            context.halved,
            bool(context.area or context.site),
            effects[0].unstoppable,
        )
        for target in targets:
            rules_of(fight).damage(fight, fight.unit(target.id), blow)
        return sum(each.total for each in rolled)
    return 0


def _carry_out(fight: Fight[Any], context: Context, effect: Effect) -> Context:
    if isinstance(effect, Amendment):
        return amend(fight, context, effect)
    rules, me = rules_of(fight), fight.state.units.get(context.me)
    if me is None:
        return context
    if isinstance(effect, _DISTURBING) or (isinstance(effect, parts.Apply) and effect.conditions):
        affected = _affected(fight, context, effect)
        fight.disturbed += [unit.id for unit in affected if unit.dormant and unit.side != me.side]
    match effect:
        case parts.If():
            _branch(fight, context, effect)
        case parts.Around():
            for near in units_around(fight, context, effect):
                fight.then(*steps_for(with_damage_rolled(fight, near, effect.do), effect.do))
        case parts.Roll():
            _roll(fight, me, context, effect)
        case parts.Save(contested=True):
            for unit in _affected(fight, context, effect):
                won = rules.contest(fight, me, unit, effect.save)
                fight.then(*steps_for(with_target(context, unit), effect.failed if won else effect.passed))
        case parts.Save():
            saves = [
                _forced(
                    fight,
                    context,
                    effect,
                    rules.check(fight, unit, effect.save, context.name)
                    if effect.check
                    else rules.save(fight, unit, effect.save, context.source or me.id, context.name),
                )
                for unit in _affected(fight, context, effect)
            ]
            if saves and effect.to != "me" and not effect.check:
                note_deeds(fight, me.id, "force save")
            fight.then(*saves, AfterSaves(unit=me.id, context=context, save=effect))
        case parts.Ask():
            inner = replace(context, them=next(iter(context.targets), context.them))
            for chooser in units_in_role(fight, context, effect.by)[:1]:
                if not fight.defeated(chooser):
                    fight.then(hooks_of(fight).asking(chooser.id, inner, effect))
        case simple.Remind():
            words = f": remember {context.name}. {effect.text}".strip()
            fight.tell(me, words, tone="warn", only_side=me.side)
        case simple.TakeAction():
            fight.then(*_actions(fight, context, effect))
        case parts.LeaveArea():
            placing.leave_area(fight, me, context, effect)
        case parts.Trap():
            placing.set_trap(fight, me, context, effect)
        case simple.Remove():
            placing.remove(fight, me, context, effect)
        case simple.SetOff():
            traps.set_off(fight, context)
        case parts.EachPlaced():
            traps.at_each(fight, me, context, effect)
        case parts.AtHexes():
            fight.then(traps.PickHexes(unit=me.id, context=context, effect=effect))
        case simple.Strike():
            fight.then(*rules.strike(fight, context, effect))
        case parts.Catch():
            _catch(fight, me, context, effect)
        case simple.Push() | simple.Move() | simple.Teleport():
            moving.carry_out(fight, context, effect, _affected(fight, context, effect))
        case parts.Deploy():
            return placing.deploy(fight, me, context, effect)
        case _:
            for unit in _affected(fight, context, effect):
                _do_to(fight, me, context, effect, fight.unit(unit.id))
    return context


def _forced(fight: Fight[Any], context: Context, effect: parts.Save, step: Step[Any]) -> Step[Any]:
    """The save, with who forces it and what it is against."""
    if not isinstance(step, Pending):
        return step
    against = [
        normalised(each.condition) if isinstance(each, simple.GiveCondition) else "knockback"
        for each in every_effect(effect.failed)
        if isinstance(each, simple.GiveCondition | simple.Push)
    ]
    kinds = (*step.event.kinds, *against, *rules_of(fight).kinds_of(context))
    return replace(step, event=replace(step.event, attacker=context.source or context.me, kinds=kinds))


def _do_to(fight: Fight[Any], me: Unit[Any], context: Context, effect: Effect, unit: Unit[Any]) -> None:
    rules = rules_of(fight)
    match effect:
        case simple.Heal():
            rolled = _rolled(fight, context, effect)
            rules.heal(fight, unit, rolled.total, rolled.type, context.halved)
        case simple.GiveCondition():
            giving.condition(fight, me, context, effect, unit)
        case parts.Apply():
            giving.apply(fight, me, context, effect, unit)
        case simple.Learn():
            read, labels = with_target(context, unit), rules.vocabulary.figures
            found = (
                f"{labels[each]} {amount_of(fight, read, each, 'target').bonus}" for each in effect.figures
            )
            fight.tell(unit, f" has {', '.join(found)}.", tone="info", only_side=me.side)
        case simple.AllowAction():
            giving.allow(fight, me, context, effect, unit)
        case simple.Clear():
            giving.carry_out_clear(fight, context, effect, unit)
        case simple.Attack() if (unit.id != me.id or effect.centred) and not fight.defeated(me):
            rules.attack(fight, context, effect, unit)
        case simple.ChangeCounter() if counter := counter_named(fight, unit, effect.counter):
            amount = fight.roll(amount_of(fight, context, effect.amount), "effect").total
            now = set_counter(fight, unit, counter.name, amount if effect.set else counter.now + amount)
            of_most = "" if counter.most is None else f" of {counter.most}"
            fight.tell(unit, f" has {counter.name} {now}{of_most}.", only_side=unit.side)
        case simple.ChangeCounter() if effect.counter not in rules.vocabulary.counters:
            fight.tell(unit, f" has no counter called {effect.counter}.", only_side=unit.side)
        case simple.Special():
            rules.special(fight, unit, effect.does, context)


def _catch(fight: Fight[Any], me: Unit[Any], context: Context, effect: parts.Catch) -> None:
    harm_scenery(fight, context, caught_scenery(fight, context, effect))
    context = caught_by(fight, context, effect)
    if context.targets and any(_shared_rolls(effect.do)):
        context = with_damage_rolled(fight, context, effect.do)
        fight.tell(me, f"'s {context.name} strikes an area.", area=context.area, ability=context.name)
    fight.then(*steps_for(context, effect.do if context.area else ()))


def _branch(fight: Fight[Any], context: Context, effect: parts.If) -> None:
    targets = units_in_role(fight, context, "target")
    if not targets:
        fight.then(*steps_for(context, effect.do if holds(fight, context, effect.when) else effect.otherwise))
    passing = {unit.id for unit in targets if holds(fight, with_target(context, unit), effect.when)}
    for wanted, effects in ((True, effect.do), (False, effect.otherwise)):
        if ids := tuple(unit.id for unit in targets if (unit.id in passing) == wanted):
            fight.then(*steps_for(replace(context, targets=ids), effects))


def _roll(fight: Fight[Any], me: Unit[Any], context: Context, effect: parts.Roll) -> None:
    purpose = "attack" if effect.as_attack else "effect"
    total, dice = fight.roll(amount_of(fight, context, effect.amount), purpose)
    context = replace(context, own_roll=(total, max(dice, default=0) - min(dice, default=0)))
    passed = effect.against is None or total >= amount_of(fight, context, effect.against).bonus
    verdict = "" if effect.against is None else ", which passes" if passed else ", which fails"
    fight.tell(me, f" rolls {total} for {context.name}{verdict}.", kind="roll")
    fight.then(*steps_for(context, effect.passed if passed else effect.failed))
