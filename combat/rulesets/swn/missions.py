"""What Stars Without Number tells missions: the objective's figures, and the price of a test."""

from typing import Any

from combat.engine.actions import Action
from combat.engine.fight import Fight
from combat.engine.missions.rules import MissionRules
from combat.engine.scene import Scene
from combat.rulesets.swn.actions.costs import require_action, spend_action
from combat.rulesets.swn.sheet.model import Sheet


class SwnMissions(MissionRules):
    full_action = "Action"

    def objective_sheet(self) -> dict[str, Any]:
        return {"hp": 10, "ac": 9, "move": 0, "character": "npc"}

    def require_full_action(self, scene: Scene[Sheet], action: Action[Sheet], name: str) -> None:
        require_action(scene, scene.unit(action.unit))

    def spend_full_action(self, fight: Fight[Sheet], action: Action[Sheet], name: str) -> bool:
        spend_action(fight, fight.unit(action.unit))
        return True
