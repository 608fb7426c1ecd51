"""Opening or shutting a door, for one hex of movement."""

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.kit import errands
from combat.rulesets.swn.actions.costs import note, require_move, require_wits, spend_move
from combat.rulesets.swn.movement.distances import pace
from combat.rulesets.swn.sheet.model import Fighter, Sheet


def require_door_price(scene: Scene[Sheet], unit: Fighter) -> None:
    require_wits(scene, unit)
    if not unit.sheet.tally.spare:
        require_move(scene, unit)


class UseDoor(errands.UseDoor[Sheet], frozen=True, tag="door"):
    """One hex of movement: from what the last move left over, or as the start of the next."""

    def check_price(self, scene: Scene[Sheet], unit: Fighter) -> None:
        require_door_price(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Fighter) -> None:
        if not fight.rationed(unit):
            return
        if unit.sheet.tally.spare:
            note(fight, unit, spare=unit.sheet.tally.spare - 1)
        else:
            spend_move(fight, unit)
            note(fight, unit, spare=pace(fight, unit) - 1, can_walk_on=True)
