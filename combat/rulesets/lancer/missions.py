"""What Lancer tells missions: how much each NPC counts for, the objective's figures, and the price of a test."""

from typing import Any

from combat.engine.actions import Action
from combat.engine.fight import Fight
from combat.engine.missions.rules import MissionRules
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.costs import require_action, spend_action
from combat.rulesets.lancer.conditions import takes_room
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_WEIGHTS = {"ultra": 4, "elite": 2, "grunt": 0.25}


class LancerMissions(MissionRules):
    full_action = "Full"

    def weight(self, unit: Combatant) -> float:
        templates = unit.sheet.npc.templates if unit.sheet.npc else ()
        return next((weight for template, weight in _WEIGHTS.items() if template in templates), 1)

    def is_present(self, unit: Combatant) -> bool:
        return takes_room(unit)

    def objective_sheet(self) -> dict[str, Any]:
        return {"kind": "deployable", "size": 1, "hp": 10, "evasion": 10, "e_defense": 10}

    def require_full_action(self, scene: Scene[Sheet], action: Action[Sheet], name: str) -> None:
        require_action(scene, action, "full", name)

    def spend_full_action(self, fight: Fight[Sheet], action: Action[Sheet], name: str) -> bool:
        spend_action(fight, action, "full", name)
        return True
