"""Prepare, which holds a quick action to take later as a reaction."""

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.kit import errands
from combat.rulesets.lancer.actions.costs import pay, require
from combat.rulesets.lancer.sheet.model import Mech, Sheet


class Prepare(errands.Ready[Sheet], frozen=True, tag="ready"):
    def check_price(self, scene: Scene[Sheet], unit: Mech) -> None:
        require(scene, self, "quick", "Prepare")

    def pay(self, fight: Fight[Sheet], unit: Mech) -> None:
        pay(fight, self, "quick", "Prepare")
