"""What a unit loses by the damage that it has taken: parts, consciousness or the fight."""

from combat.engine.fight import Fight
from combat.rulesets.mecha.conditions import is_flying
from combat.rulesets.mecha.damage.calculation import DamageTaken
from combat.rulesets.mecha.damage.stun import roll_stun
from combat.rulesets.mecha.sheet.body_parts import all_lost, is_destroyed, remaining_parts
from combat.rulesets.mecha.sheet.model import Combatant, Sheet


def apply_losses(
    fight: Fight[Sheet], before: Combatant, hits_taken: list[DamageTaken], knockout: bool, attacker: str
) -> None:
    """Log what the unit has lost since `before`, and roll for stun."""
    unit = fight.unit(before.id)
    if is_destroyed(before.sheet):
        return
    if is_destroyed(unit.sheet):
        fight.tell(unit, " is killed." if unit.sheet.is_person else " is destroyed.", tone="danger")
        return
    if losses := _losses(before, unit):
        fight.tell(unit, f" {joined_with_and(losses)}.", tone="danger")
    if knockout or (unit.sheet.is_person and any(hit.taken for hit in hits_taken)):
        at_risk = "stunned" in before.sheet.statuses or any(hit.spared for hit in hits_taken)
        roll_stun(fight, unit, knockout and at_risk, attacker)


def joined_with_and(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _losses(before: Combatant, unit: Combatant) -> list[str]:
    left = {part.id for part in remaining_parts(unit.sheet)}
    lost = [part.label for part in remaining_parts(before.sheet) if part.id not in left]
    fell = "prone" in unit.sheet.statuses and "prone" not in before.sheet.statuses
    losses = (
        bool(lost) and f"loses the {joined_with_and(lost)}",
        is_flying(before) and not is_flying(unit) and "comes down",
        fell and ("falls, with no leg to stand on" if all_lost(unit.sheet, "leg") else "falls prone"),
        unit.sheet.ma < before.sheet.ma and f"slows to MA {unit.sheet.ma}",
    )
    return [loss for loss in losses if loss]
