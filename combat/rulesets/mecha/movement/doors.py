"""Opening or shutting a door, for 1 MA."""

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.kit import doors
from combat.rulesets.mecha.actions.costs import require_able, spend_action
from combat.rulesets.mecha.conditions import current_ma
from combat.rulesets.mecha.movement.move import require_mobile
from combat.rulesets.mecha.sheet.model import Combatant, Sheet


def require_door_movement(scene: Scene[Sheet], unit: Combatant) -> None:
    (require_able if unit.sheet.spare_ma else require_mobile)(scene, unit)


class UseDoor(doors.UseDoor[Sheet], frozen=True, tag="door"):
    """A door costs 1 MA, from what the move just made left over or else from a new action."""

    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_door_movement(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        if fight.rationed(unit):
            spare = unit.sheet.spare_ma or current_ma(spend_action(fight, unit))
            fight.write(unit, spare_ma=spare - 1)
