"""Taking damage to one part, and repairing it."""

from combat.engine.checks import Harm
from combat.engine.fight import Fight
from combat.rulesets.mecha.conditions import land_if_unable_to_fly, move_off_occupied_hex
from combat.rulesets.mecha.damage.calculation import DamageTaken, armor_after, damage_taken
from combat.rulesets.mecha.damage.defeat import apply_losses
from combat.rulesets.mecha.sheet.body_parts import (
    BodyPart,
    is_vital,
    locations,
    remaining_parts,
    with_kills,
    with_loss_effects,
)
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, counted


def take_damage(
    fight: Fight[Sheet],
    unit: Combatant,
    part: BodyPart,
    in_hits: int,
    *,
    ap: bool = False,
    lethal: bool = True,
) -> DamageTaken:
    """Take damage that is given in Hits off one part, and wear its armour down. The caller logs it."""
    unit = fight.unit(unit.id)
    now = next((each for each in remaining_parts(unit.sheet) if each.id == part.id), None)
    if now is None:
        return DamageTaken(part, 0, "wasted: the part is already destroyed")
    hit = damage_taken(unit.sheet, now, in_hits, ap, lethal)
    after = with_loss_effects(with_kills(unit.sheet, now, now.kills - hit.taken, armor_after(now, in_hits)))
    land_if_unable_to_fly(fight, fight.update(unit, sheet=after))
    return hit


def deal_damage(fight: Fight[Sheet], unit: Combatant, part: BodyPart, in_hits: int, cause: str = "") -> None:
    """Take and log damage that does not come from an attack."""
    hit = take_damage(fight, unit, part, in_hits)
    fight.tell(
        unit,
        f" takes {counted(hit.taken, unit.sheet.damage_unit)} to the {part.label}{cause}.",
        tone="danger" if hit.taken else "neutral",
        harm=Harm(unit.id, hit.taken),
        details=[hit.detail(part.label.capitalize(), unit)],
    )
    apply_losses(fight, unit, [hit])


def heal(fight: Fight[Sheet], unit: Combatant, in_hits: int) -> None:
    """Restore the vital parts first, and then the others in the sheet's order. Armour stays worn."""
    sheet = unit.sheet
    left = given = in_hits if sheet.is_person else in_hits // HITS_IN_A_KILL
    for part in sorted(locations(sheet), key=lambda part: not is_vital(sheet, part.id)):
        restored = min(left, part.max_kills - part.kills)
        sheet = with_kills(sheet, part, part.kills + restored, part.armor)
        left -= restored
    unit = move_off_occupied_hex(fight, fight.update(unit, sheet=with_loss_effects(sheet)))
    fight.tell(unit, f" regains up to {counted(given, sheet.damage_unit)}.", tone="good")
