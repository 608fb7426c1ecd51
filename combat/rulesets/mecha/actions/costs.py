"""What actions cost. A turn has two actions, and a stunned unit has none."""

from combat.abilities.queries.standing import refuse_if_forbidden
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, require_piloted
from combat.rulesets.mecha.sheet.model import Combatant, Sheet


def require_able(scene: Scene[Sheet], unit: Combatant) -> None:
    require_piloted(scene, unit)
    if "stunned" in unit.sheet.statuses and unit.id != scene.unrationed:
        raise Refusal("stunned", f"{unit.name} is stunned, and has no actions until a stun roll passes.")


def require_action(scene: Scene[Sheet], unit: Combatant, actions: int = 1) -> None:
    require_able(scene, unit)
    if scene.rationed(unit) and unit.sheet.actions < actions:
        if unit.sheet.actions:
            raise Refusal("no_action", f"That takes both actions, and {unit.name} has used one.")
        raise Refusal("no_action", f"{unit.name} has used both actions. End the turn.")


def require_reaction(scene: Scene[Sheet], unit: Combatant) -> None:
    """Reactions are not rationed."""
    require_able(scene, unit)
    refuse_if_forbidden(scene, unit, "react")


def spend_action(fight: Fight[Sheet], unit: Combatant) -> Combatant:
    return fight.write(unit, actions=unit.sheet.actions - 1, spare_ma=0) if fight.rationed(unit) else unit


def require_not_entangled(unit: Combatant) -> None:
    if "entangled" in unit.sheet.statuses:
        raise Refusal("entangled", f"{unit.name} is entangled, and must break free first.")
