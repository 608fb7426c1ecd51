"""A rough worth for each effect, by which the autopilot uses an ability that it has never met.

The unit of worth is a share of one unit's health, and it is positive for what helps the user's side.
"""

from typing import Any

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability, Effect
from combat.abilities.definition.inspecting import is_harmful
from combat.abilities.queries.catching import caught_by
from combat.abilities.queries.holding import lasting_on
from combat.abilities.queries.testing import amount_of, has, holds, units_around, units_in_role, with_target
from combat.abilities.records import Context
from combat.abilities.rules import rules_of
from combat.dice.odds import average
from combat.engine.fog.knowledge import knows_defences
from combat.engine.scene import Scene
from combat.engine.state import Unit

_CONDITION = 0.08
_LASTING = 0.06
_PUSH = 0.02
_ATTACK = 0.2
_DEPLOYMENT = 0.1
_ACTION = 0.02
_REVIVAL = 1.0
# What is assumed of a unit whose defences are secret.
_BLIND_HARM, _BLIND_SAVE = 0.2, 0.5
# Hurting a friend costs this many times what the same harm to an enemy gains.
FRIENDLY_FIRE = 3


def worth(scene: Scene[Any], ability: Ability, context: Context) -> float:
    return _of_effects(scene, context, ability.do, is_harmful(ability))


def _of_effects(scene: Scene[Any], context: Context, effects: tuple[Effect, ...], harms: bool) -> float:
    return sum(_of_effect(scene, context, effect, harms) for effect in effects)


def _of_effect(scene: Scene[Any], context: Context, effect: Effect, harms: bool) -> float:
    match effect:
        case parts.Deploy():
            return 0 if effect.again else _DEPLOYMENT
        case parts.Trap():
            # Its own side could walk into it as well.
            return _PUSH
        case simple.Strike():
            return _ATTACK
        case parts.Catch():
            return _of_effects(scene, caught_by(scene, context, effect), effect.do, harms)
        case parts.AtHexes() | parts.EachPlaced():
            return _of_effects(scene, context, effect.do, harms)
        case parts.Ask():
            return _ACTION
        case simple.TakeAction():
            return _ACTION
        case parts.Around():
            return sum(
                _of_effects(scene, each, effect.do, harms) for each in units_around(scene, context, effect)
            )
        case parts.Roll():
            share = 1 if effect.against is None else 0.5
            passed, failed = (
                _of_effects(scene, context, each, harms) for each in (effect.passed, effect.failed)
            )
            return share * passed + (1 - share) * failed
        case parts.LeaveArea():
            return _of_effects(scene, context, effect.each_turn or effect.on_entering, harms)
        case parts.If():
            each_target = (with_target(context, unit) for unit in units_in_role(scene, context, "target"))
            return sum(
                _of_effects(
                    scene, one, effect.do if holds(scene, one, effect.when) else effect.otherwise, harms
                )
                for one in each_target
            )
    units = units_in_role(scene, context, effect.to) if hasattr(effect, "to") else []
    return sum(_on_unit(scene, context, effect, unit, harms) for unit in units)


def _on_unit(scene: Scene[Any], context: Context, effect: Effect, unit: Unit[Any], harms: bool) -> float:
    rules, is_ally = rules_of(scene), unit.side == context.side
    is_known = knows_defences(scene.state, context.side, unit)
    # A cost that the user pays counts as it stands.
    if_hurt = -1 if unit.id == context.me else -FRIENDLY_FIRE if is_ally else 1
    if_helped = 1 if is_ally else -1
    is_bad_for_it = harms and getattr(effect, "to", "") == "target"
    match effect:
        case parts.Save():
            source = scene.unit(context.me)
            passes = rules.save_chance(scene, unit, effect.save, source) if is_known else _BLIND_SAVE
            one = replace(context, targets=(unit.id,))
            failed, passed = (_of_effects(scene, one, each, harms) for each in (effect.failed, effect.passed))
            return (1 - passes) * failed + passes * (passed + failed / 2 * effect.half)
        case simple.Damage():
            kind = effect.type or next(iter(rules.vocabulary.damage_types))
            mean = average(amount_of(scene, context, effect.amount))
            return if_hurt * (rules.harm(scene, unit, kind, mean) if is_known else _BLIND_HARM)
        case simple.Heal():
            mean = average(amount_of(scene, context, effect.amount))
            restored = min(1 - rules.health(scene, unit), mean / 20) if is_ally else _BLIND_HARM
            return if_helped * (_REVIVAL if scene.defeated(unit) else restored)
        case simple.GiveCondition() if is_bad_for_it and not has(scene, unit, effect.condition):
            return if_hurt * _CONDITION
        case parts.Apply() if not has(scene, unit, effect.name or context.name):
            return _LASTING * (if_hurt if is_bad_for_it else if_helped)
        case simple.Move(steered=True) | simple.Teleport(steered=True) if not is_ally:
            return _PUSH
        case simple.Push():
            return if_hurt * _PUSH
        case simple.AllowAction():
            return if_helped * _ATTACK
        case simple.Clear() if any(
            each.name == effect.name and each.side != unit.side for each in lasting_on(scene, unit.id)
        ):
            return if_helped * _LASTING
        case simple.Attack():
            return if_hurt * _ATTACK
    return 0
