"""The simple effects of format 1, which features and weapons still carry, as abilities."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.choices import Choose, ChooseArea, ChooseHex, ChooseUnits
from combat.abilities.definition.fields import Duration, Relation
from combat.abilities.definition.modifications import Modification, Modify
from combat.abilities.definition.predicates import OnTurn, Test, Using
from combat.abilities.definition.uses import Activated, AttackRoll, Limit, Passive, Triggered
from combat.abilities.records import Lasting
from combat.rulesets.lancer.sheet.features import Effect, Feature
from combat.rulesets.lancer.sheet.fields import RollKind
from combat.rulesets.lancer.sheet.model import Boon
from combat.rulesets.lancer.sheet.weapons import Affliction

Effects = tuple[parts.Effect, ...]

_AFFECTED: dict[str, Relation] = {"ally": "allies", "enemy": "enemies"}
_KINDS: tuple[RollKind, ...] = ("melee", "ranged", "tech")


def feature_abilities(feature: Feature) -> tuple[Ability, ...]:
    """The first has the feature's name as its id. They are obvious to enemies, as these effects have always been."""
    if feature.action == "passive" and feature.effect is None:
        return ()
    return _converted(msgspec.msgpack.encode(feature))


def affliction_effects(affliction: Affliction | None, boon: Effects = ()) -> Effects:
    if affliction is None:
        return ()
    effects = (*(simple.GiveCondition(each, lasts=affliction.lasts) for each in affliction.conditions), *boon)
    return (parts.Save(affliction.save, failed=effects),) if affliction.save and effects else effects


def boon_effect(boon: Boon, lasts: Duration) -> parts.Apply:
    when, do = _boon_rules(boon)
    return parts.Apply(boon.name, lasts=lasts, do=do, when=when, once=boon.once)


def as_boon(lasting: Lasting) -> Boon | None:
    """How format 1 would have printed a lasting effect, if it could have."""
    first = next((each for each in lasting.abilities if each.use == Passive()), None)
    amounts = {each.stat: each.amount for each in first.do if isinstance(each, Modify)} if first else {}
    if first is None or not amounts.keys() & {"attack", "check", "damage"}:
        return None
    kind = next(
        (kind for kind in _KINDS if Using(kind) in first.when), "checks" if "check" in amounts else "attacks"
    )
    accuracy = max(-20, min(20, int(amounts.get("attack", amounts.get("check", 0)))))
    return Boon(lasting.name, accuracy, amounts.get("damage", "")[:40], kind, lasting.once)


@lru_cache(maxsize=4096)
def _converted(encoded: bytes) -> tuple[Ability, ...]:
    feature = msgspec.msgpack.decode(encoded, type=Feature)
    effect, name = feature.effect or Effect(), feature.name
    boon = Boon(name, effect.accuracy, effect.bonus_damage, effect.applies_to, effect.once)
    found = [] if feature.action == "passive" else [_activated(feature, effect, boon)]
    when, do = _boon_rules(boon)
    if feature.destroyed:
        return tuple(found)
    if effect.ongoing and effect.pattern and (feature.running or not found):
        affects, size = _AFFECTED.get(effect.target, "anyone"), effect.pattern.size
        found.append(
            Ability(
                name, f"{name} aura" * bool(found), use=Passive(affects, size), when=when, do=do, public=True
            )
        )
        if each_turn := _on_targets(effect, ()):
            found.append(
                Ability(
                    name,
                    f"{name} turn",
                    use=Triggered("turn_start", affects, size),
                    do=each_turn,
                    public=True,
                )
            )
    elif not found:
        found.append(Ability(name, when=when, do=do, public=True))
    return tuple(found)


def _boon_rules(boon: Boon) -> tuple[tuple[Test, ...], tuple[Modification, ...]]:
    accuracy = str(boon.accuracy or "")
    amounts = (
        {"check": accuracy, "save": accuracy}
        if boon.applies_to == "checks"
        else {"attack": accuracy, "damage": boon.bonus_damage}
    )
    when = (Using(boon.applies_to),) if boon.applies_to in _KINDS else ()
    return when, tuple(Modify(stat, amount) for stat, amount in amounts.items() if amount)


def _activated(feature: Feature, effect: Effect, boon: Boon) -> Ability:
    given = (
        (boon_effect(boon, effect.lasts),)
        if (boon.accuracy or boon.bonus_damage) and not effect.ongoing
        else ()
    )
    attack, do = None, _on_targets(effect, given)
    if effect.tech_attack:
        attack = AttackRoll(effect.attack_bonus, effect.attack_accuracy)
        riders = affliction_effects(Affliction(effect.conditions, effect.lasts, effect.save), given)
        do = (*_damage(effect), *riders, *_knockback(effect))
    elif thing := effect.deploys:
        do = (parts.Deploy(thing.name, sheet=thing.as_sheet()),)
    elif effect.ongoing:
        do = (parts.Apply(to="me", lasts=effect.lasts, dismissible=True), *do)
    heat = (simple.Damage(feature.heat, "heat", "me"),) if feature.heat not in ("", "0") else ()
    return Ability(
        feature.name,
        text=feature.text,
        use=Activated(feature.action, attack),
        choose=tuple(_choices(effect)),
        do=(*do, *heat),
        limit=Limit(feature.uses, feature.per, recharge=feature.recharge)
        if feature.uses or feature.recharge
        else None,
        public=True,
    )


def _choices(effect: Effect) -> Iterator[Choose]:
    affects = _AFFECTED.get(effect.target, "anyone")
    if effect.deploys and not effect.tech_attack:
        yield ChooseHex(1 if effect.range is None else effect.range)
    elif effect.pattern:
        yield ChooseArea(
            effect.pattern.shape, effect.pattern.size, None if effect.ongoing else effect.range, affects
        )
    elif effect.tech_attack or effect.target != "self":
        yield ChooseUnits("anyone" if effect.tech_attack else affects, effect.range)


def _damage(effect: Effect) -> Effects:
    return tuple(simple.Damage(dice, kind, ignores_armor=effect.ap) for kind, dice in effect.damage.items())


def _knockback(effect: Effect) -> Effects:
    return (simple.Push(effect.knockback),) if effect.knockback else ()


def _on_targets(effect: Effect, boon: Effects) -> Effects:
    conditions = affliction_effects(Affliction(effect.conditions, effect.lasts))
    if effect.ongoing and conditions:
        # What an ongoing burst inflicts is renewed each turn, so it must not outlast the stay inside.
        now, next_turn = Affliction(effect.conditions, "this_turn"), Affliction(effect.conditions)
        conditions = (parts.If((OnTurn("target"),), affliction_effects(now), affliction_effects(next_turn)),)
    amounts = {"overshield": effect.overshield, "hp": effect.repair}
    healing: Effects = tuple(
        simple.Heal(amount, kind, each=True) for kind, amount in amounts.items() if amount
    )
    if not effect.save:
        return (*_damage(effect), *conditions, *boon, *healing, *_knockback(effect))
    # A save halves only the damage.
    healing = (parts.If((), healing),) if healing else ()
    failed = (*_damage(effect), *conditions, *boon, *healing, *_knockback(effect))
    return (
        (parts.Save(effect.save, failed=failed, half=bool(effect.damage)),)
        if failed or not effect.ongoing
        else ()
    )
