"""The sheets of drones and deployables, and the systems that carry them."""

from typing import Any

from combat.abilities.definition.ability import Deploy
from combat.abilities.sheets import described_by
from combat.engine.fight import Fight
from combat.rulesets.lancer.actions.uses import change_feature
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.library import library
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_SHARED = "as owner"


def carriers(owner: Combatant, name: str) -> list[Feature]:
    return [
        each
        for each in owner.sheet.features
        if not each.destroyed and any(thing.name == name for thing in each.deployables)
    ]


def sheet_for(deploy: Deploy, owner: Combatant) -> dict[str, Any]:
    """The upload's figures, under whatever the definition sets. That can give a figure "as owner"."""
    if deploy.like:
        return described_by(deploy, library())
    things = (thing for each in carriers(owner, deploy.name) for thing in each.deployables)
    uploaded = next((thing.as_sheet() for thing in things if thing.name == deploy.name), {})
    own = {
        name: getattr(owner.sheet, name, value) if value == _SHARED else value
        for name, value in deploy.sheet.items()
    }
    tier = {"npc": {"tier": owner.sheet.npc.tier}} if owner.sheet.npc else {}
    return {"kind": "drone", "grit": owner.sheet.grit} | tier | uploaded | own


def lose_carrier(fight: Fight[Sheet], owner: Combatant, name: str) -> bool:
    systems = [each for each in carriers(fight.unit(owner.id), name) if each.kind == "system"]
    if systems:
        change_feature(fight, owner, systems[-1].name, destroyed=True)
    return bool(systems)
