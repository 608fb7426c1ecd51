"""Prepare, which holds a quick action to take later as a reaction."""

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.kit import ready
from combat.rulesets.lancer.actions.costs import require_action, spend_action
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class Prepare(ready.Ready[Sheet], frozen=True, tag="ready"):
    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_action(scene, self, "quick", "Prepare")

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        spend_action(fight, self, "quick", "Prepare")
