"""Opening or shutting a door, for one hex of movement."""

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.kit import doors
from combat.rulesets.swn.actions.costs import require_able, require_move, spend_move, update_turn
from combat.rulesets.swn.movement.distances import speed_in_hexes
from combat.rulesets.swn.sheet.model import Combatant, Sheet


def require_door_movement(scene: Scene[Sheet], unit: Combatant) -> None:
    require_able(scene, unit)
    if not unit.sheet.tally.spare:
        require_move(scene, unit)


class UseDoor(doors.UseDoor[Sheet], frozen=True, tag="door"):
    """A door costs one hex of movement, from what the last move left over or as the start of the next."""

    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_door_movement(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        if not fight.rationed(unit):
            return
        if unit.sheet.tally.spare:
            update_turn(fight, unit, spare=unit.sheet.tally.spare - 1)
        else:
            spend_move(fight, unit)
            update_turn(fight, unit, spare=speed_in_hexes(fight, unit) - 1, can_walk_on=True)
