"""The items and psychic powers of format 1, which sheets still carry, as abilities."""

from functools import lru_cache

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.choices import Choose, ChooseArea, ChooseUnits
from combat.abilities.definition.uses import Activated, Limit
from combat.rulesets.swn.sheet.model import Power


@lru_cache(maxsize=1024)
def power_ability(power: Power) -> Ability:
    """Its id is the power's name. It changes no odds until it is used, so there is nothing to keep secret."""
    return Ability(
        power.name,
        text=power.effect,
        use=Activated("distracting" if power.distracting else "action"),
        choose=_choices(power),
        do=_effects(power),
        limit=Limit(power.uses, "mission") if power.uses else None,
        public=True,
    )


def _choices(power: Power) -> tuple[Choose, ...]:
    if not power.blast:
        return (ChooseUnits(range=power.range),) if power.range else ()
    if power.range:
        return (ChooseArea("blast", power.blast, power.range),)
    return (ChooseArea("burst", power.blast, affects="anyone" if power.does == "healing" else "others"),)


def _effects(power: Power) -> tuple[parts.Effect, ...]:
    effects: list[parts.Effect] = []
    if power.dice and power.does == "damage":
        effects.append(simple.Damage(power.dice, ignores_armor=power.ignores_armor))
    elif power.dice and power.does == "healing":
        effects.append(simple.Heal(power.dice))
    if power.condition:
        effects.append(
            simple.GiveCondition(power.condition, turns=power.turns)
            if power.turns
            else simple.GiveCondition(power.condition, lasts="scene")
        )
    if power.save != "none":
        effects = [parts.Save(power.save, failed=tuple(effects), half=power.save_halves)]
    rolled = (parts.Roll(power.dice),) if power.dice and power.does == "roll only" else ()
    return (*rolled, *effects)
