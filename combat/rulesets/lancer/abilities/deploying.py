"""The sheets of drones and deployables, and the systems that carry them."""

from typing import Any

from combat.abilities.definition.ability import Deploy
from combat.abilities.sheets import described_by
from combat.engine.fight import Fight
from combat.rulesets.lancer.actions.uses import change_feature, change_weapon
from combat.rulesets.lancer.sheet.features import WEAPON_FIGURES, Feature
from combat.rulesets.lancer.sheet.library import library
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_SHAREABLE = ("evasion", "e_defense", "speed", "flies", "sensors", "save_target")


def carriers(owner: Combatant, name: str) -> list[Feature]:
    return [
        each
        for each in owner.sheet.features
        if not each.destroyed and any(thing.name == name for thing in each.deployables)
    ]


def _of_a_weapon(owner: Combatant, name: str) -> dict[str, Any]:
    """A weapon that can be deployed keeps those figures among its names, as "deployable.0.hp"."""
    names = next((each.names for each in owner.sheet.weapons if each.names.get("deployable.0") == name), {})
    figures = {field: names.get(f"deployable.0.{field}", "") for field in WEAPON_FIGURES}
    return {field: int(value) for field, value in figures.items() if value.isdecimal()}


def sheet_for(deploy: Deploy, owner: Combatant) -> dict[str, Any]:
    """The upload's figures, under whatever the definition sets."""
    if deploy.like:
        return described_by(deploy, library())
    things = (thing for each in carriers(owner, deploy.name) for thing in each.deployables)
    uploaded = next((thing.as_sheet() for thing in things if thing.name == deploy.name), None)
    uploaded = uploaded or _of_a_weapon(owner, deploy.name)
    own = deploy.sheet | {name: getattr(owner.sheet, name) for name in deploy.shares if name in _SHAREABLE}
    tier = {"npc": {"tier": owner.sheet.npc.tier}} if owner.sheet.npc else {}
    return {"kind": "drone", "grit": owner.sheet.grit} | tier | uploaded | own


def lose_carrier(fight: Fight[Sheet], owner: Combatant, name: str) -> bool:
    systems = [each for each in carriers(fight.unit(owner.id), name) if each.kind == "system"]
    if systems:
        change_feature(fight, owner, systems[-1].name, destroyed=True)
    weapons = [
        each for each in owner.sheet.weapons if each.names.get("deployable.0") == name and not each.destroyed
    ]
    if weapons and not systems:
        change_weapon(fight, owner, weapons[0].name, destroyed=True)
    return bool(systems or weapons)
