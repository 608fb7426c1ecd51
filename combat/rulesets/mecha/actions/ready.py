"""Readying an action, to take it later on another unit's turn."""

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.kit import ready
from combat.rulesets.mecha.actions.costs import require_action, spend_action
from combat.rulesets.mecha.sheet.model import Combatant, Sheet


class Ready(ready.Ready[Sheet], frozen=True, tag="ready"):
    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_action(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        spend_action(fight, unit)
