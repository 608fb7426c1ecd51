"""The autopilot's use of abilities: activated ones, switches on an attack, and reactions."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from combat.abilities.actions import UseAbility
from combat.abilities.queries.holding import all_abilities, pilots_abilities
from combat.abilities.queries.listeners import listeners
from combat.abilities.queries.worth import worth
from combat.abilities.resolution.attacks import AbilityAttack
from combat.abilities.resolution.pending import Pending
from combat.abilities.resolution.using import with_picks
from combat.abilities.rules import rules_of
from combat.engine.actions import Action
from combat.engine.display import NumberInput
from combat.engine.offers import Offer
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.tactics.attack_choice import RatedAttack, usable
from combat.work import checkpoint

_PICKS_TRIED = 12
_POINTS_ON_AN_ATTACK = 2


def best_ability(
    scene: Scene[S], unit: Unit[S], offers: Iterable[Offer[S]], free: bool
) -> RatedAttack[S] | None:
    """Among those that cost an action, or those that are `free`. It is of no use with no enemy known."""
    group = "free" if free else "action"
    fitting = usable(offer for offer in offers if offer.ability and offer.group == group)
    rated = (
        [each for offer in fitting for each in _rated(scene, unit, offer)]
        if fitting and scene.enemies_of(unit)
        else []
    )
    return max((each for each in rated if each.worth > 0), key=lambda each: each.worth, default=None)


def _rated(scene: Scene[S], unit: Unit[S], offer: Offer[S]) -> Iterator[RatedAttack[S]]:
    picks = sorted(
        offer.aiming.picks(scene, unit),
        key=lambda pick: unit.at.distance(scene.unit(pick.unit).at) if pick.unit else 0,
    )
    for pick in islice(picks, _PICKS_TRIED):
        checkpoint()
        try:
            action = offer.aiming.action(scene, unit, pick)
            preview = action.preview(scene)
            if not isinstance(action, UseAbility):
                return
            held = action.held(scene)
            limit = held.ability.limit
            # With nothing to stop it, it would use a free ability for ever.
            if offer.group == "free" and not (
                limit and (limit.uses or limit.recharge) and not limit.each_target
            ):
                return
            yield RatedAttack(
                worth(scene, held.ability, with_picks(scene, held, action.picks(scene))),
                offer,
                action,
                preview,
            )
        except Refusal:
            continue


def _has_abilities(scene: Scene[Any], unit: Unit[Any]) -> bool:
    return bool(unit.sheet.abilities or pilots_abilities(scene, unit))


def with_switches(scene: Scene[Any], action: Action[S]) -> Action[S]:
    """The attack with each of its optional abilities that can be paid for, unless its orders are never."""
    if not isinstance(action, AbilityAttack) or not _has_abilities(scene, scene.unit(action.unit)):
        return action
    unit, attack, rules = scene.unit(action.unit), action, rules_of(scene)
    barred = {each.key for each in all_abilities(scene, unit) if rules.orders(unit, each) == "never"}
    for field in action.inputs(scene):
        name, _, key = field.field.partition(".")
        if name == "switches" and key not in barred:
            points = min(field.maximum, _POINTS_ON_AN_ATTACK) if isinstance(field, NumberInput) else 1
            tried = replace(attack, switches=attack.switches | {key: points})
            attack = attack if _is_refused(scene, tried) else tried
    return attack


def _is_refused(scene: Scene[S], action: Action[S]) -> bool:
    return refusal_of(lambda: action.preview(scene)) is not None


def reaction_to_take(truth: Scene[Any]) -> str | None:
    """The first choice of an open prompt that uses a unit's own abilities, which it takes at the first chance."""
    step = truth.state.stack[-1] if truth.state.stack else None
    if not isinstance(step, Pending) or step.listening is None:
        return None
    basic = {
        each.held.ref for each in listeners(truth, step.event) if rules_of(truth).is_basic(each.held.ability)
    }
    offered = step.listening.offered.items()
    return next((choice for choice, taken in offered if basic.isdisjoint(each.ref for each in taken)), None)
