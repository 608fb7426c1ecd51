"""Lasting effects as a printed sheet has them: its `boons`, and its features that are `running`."""

from combat.abilities.definition.ability import Ability
from combat.abilities.queries.holding import lasting_on
from combat.abilities.records import Lasting
from combat.abilities.resolution.lasting import begin_lasting, end_lasting
from combat.abilities.rules import rules_of
from combat.engine.fight import Fight
from combat.rulesets.lancer.abilities.converting import as_boon, boon_effect
from combat.rulesets.lancer.actions.uses import (
    change_feature,
)
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def feature_called(unit: Combatant, name: str) -> Feature | None:
    return next((each for each in unit.sheet.features if each.name == name), None)


def begin_printed_effects(fight: Fight[Sheet], unit: Combatant) -> None:
    """`boons` and `running` begin the lasting effects that they print. A burst ends with its feature."""
    sheet, held = unit.sheet, {each.name: each for each in lasting_on(fight, unit.id)}
    for boon in (each for each in sheet.boons if each.name not in held):
        effect = boon_effect(boon, "scene")
        passive = Ability(boon.name, when=effect.when, do=effect.do)
        begin_lasting(fight, Lasting(boon.name, unit.id, unit.id, unit.side, "", (passive,), once=boon.once))
    for name in (each.name for each in sheet.features if each.running and each.name not in held):
        begin_lasting(fight, Lasting(name, unit.id, unit.id, unit.side, name, dismissible=True))
    for each in held.values():
        is_burst = (
            each.dismissible and not each.abilities and (each.source, each.cause) == (unit.id, each.name)
        )
        if is_burst and all(ability.name != each.name for ability in rules_of(fight).abilities_of(unit)):
            end_lasting(fight, each)


def print_lasting(fight: Fight[Sheet], unit: Combatant, lasting: Lasting, on: bool) -> None:
    """A printed sheet goes on showing `running` and `boons`."""
    if (
        lasting.dismissible
        and (feature := feature_called(unit, lasting.name))
        and feature.effect
        and feature.effect.ongoing
    ):
        change_feature(fight, unit, feature.name, running=on)
    boons = tuple(filter(None, map(as_boon, lasting_on(fight, unit.id))))
    if boons != unit.sheet.boons:
        fight.write(unit, boons=boons)
