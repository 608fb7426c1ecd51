"""Opening or shutting a door, for 1 movement."""

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.kit import doors
from combat.rulesets.lancer.movement.move import require_movement, spend_movement
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class UseDoor(doors.UseDoor[Sheet], frozen=True, tag="door"):
    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_movement(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        spend_movement(fight, unit, 1)
