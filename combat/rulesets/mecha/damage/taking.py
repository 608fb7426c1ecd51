"""Taking damage to one part, and repairing it."""

from combat.engine.checks import Harm
from combat.engine.fight import Fight
from combat.engine.state import Unit
from combat.rulesets.mecha.conditions import come_down, make_room
from combat.rulesets.mecha.damage.calculation import Wound, armor_after, damage_taken
from combat.rulesets.mecha.damage.defeat import aftermath
from combat.rulesets.mecha.sheet.body_parts import (
    BodyPart,
    is_vital,
    locations,
    remaining,
    settled,
    with_kills,
)
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, counted


def strike(
    fight: Fight[Sheet],
    unit: Unit[Sheet],
    part: BodyPart,
    in_hits: int,
    *,
    ap: bool = False,
    lethal: bool = True,
) -> Wound:
    """Take damage that is given in Hits off one part, and wear its armour down. The caller logs it."""
    unit = fight.unit(unit.id)
    now = next((each for each in remaining(unit.sheet) if each.id == part.id), None)
    if now is None:
        return Wound(part, 0, "wasted: the part is already destroyed")
    wound = damage_taken(unit.sheet, now, in_hits, ap, lethal)
    after = settled(with_kills(unit.sheet, now, now.kills - wound.taken, armor_after(now, in_hits)))
    come_down(fight, fight.update(unit, sheet=after))
    return wound


def suffer(fight: Fight[Sheet], unit: Unit[Sheet], part: BodyPart, in_hits: int, cause: str = "") -> None:
    """Damage that comes from no attack roll."""
    wound = strike(fight, unit, part, in_hits)
    fight.tell(
        unit,
        f" takes {counted(wound.taken, unit.sheet.measure)} to the {part.label}{cause}.",
        tone="danger" if wound.taken else "neutral",
        harm=Harm(unit.id, wound.taken),
        details=[wound.detail(part.label.capitalize(), unit)],
    )
    aftermath(fight, unit, [wound])


def mend(fight: Fight[Sheet], unit: Unit[Sheet], in_hits: int) -> None:
    """Vital parts first, and then the others in the sheet's order. Armour stays worn."""
    sheet = unit.sheet
    left = given = in_hits if sheet.is_person else in_hits // HITS_IN_A_KILL
    for part in sorted(locations(sheet), key=lambda part: not is_vital(sheet, part.id)):
        mended = min(left, part.max_kills - part.kills)
        sheet = with_kills(sheet, part, part.kills + mended, part.armor)
        left -= mended
    unit = make_room(fight, fight.update(unit, sheet=settled(sheet)))
    fight.tell(unit, f" regains up to {counted(given, sheet.measure)}.", tone="good")
