"""Two actions a turn."""

from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.rulesets.mecha.sheet.model import Sheet


def require_awake(scene: Scene[Sheet], unit: Unit[Sheet]) -> None:
    if "stunned" in unit.sheet.statuses and unit.id != scene.unrationed:
        raise Refusal("stunned", f"{unit.name} is stunned, and has no actions until a stun roll passes.")


def require_action(scene: Scene[Sheet], unit: Unit[Sheet]) -> None:
    require_awake(scene, unit)
    if scene.rationed(unit) and unit.sheet.actions < 1:
        raise Refusal("no_action", f"{unit.name} has used both actions. End the turn.")


def spend_action(fight: Fight[Sheet], unit: Unit[Sheet]) -> Unit[Sheet]:
    return fight.write(unit, actions=unit.sheet.actions - 1, spare_ma=0) if fight.rationed(unit) else unit


def require_loose(unit: Unit[Sheet]) -> None:
    if "entangled" in unit.sheet.statuses:
        raise Refusal("entangled", f"{unit.name} is entangled, and must break free first.")
