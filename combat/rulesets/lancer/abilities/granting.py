"""Traits that a sheet has whatever happens, for the rules that are asked outside a fight."""

from collections.abc import Iterable

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.modifications import Grant
from combat.abilities.definition.uses import Passive
from combat.rulesets.lancer.abilities.automation import working_abilities
from combat.rulesets.lancer.abilities.catalogue import item_abilities
from combat.rulesets.lancer.sheet.model import Sheet


def granting(abilities: Iterable[Ability], trait: str) -> list[Ability]:
    wanted = Grant(trait)
    return [each for each in abilities if wanted in each.do and each.use == Passive() and not each.when]


def granting_on(sheet: Sheet, trait: str) -> list[Ability]:
    return granting((*item_abilities(sheet), *working_abilities(sheet)), trait)
