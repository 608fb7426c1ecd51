"""What the mecha game tells missions: the objective's figures, and the price of a test."""

from typing import Any

from combat.engine.actions import Action
from combat.engine.fight import Fight
from combat.engine.missions.rules import MissionRules
from combat.engine.scene import Scene
from combat.rulesets.mecha.actions.costs import require_action, spend_action
from combat.rulesets.mecha.sheet.model import Sheet


class MechaMissions(MissionRules):
    full_action = "2 actions"

    def objective_sheet(self) -> dict[str, Any]:
        return {"ma": 0}

    def require_full_action(self, scene: Scene[Sheet], action: Action[Sheet], name: str) -> None:
        require_action(scene, scene.unit(action.unit), 2)

    def spend_full_action(self, fight: Fight[Sheet], action: Action[Sheet], name: str) -> bool:
        spend_action(fight, spend_action(fight, fight.unit(action.unit)))
        return True
