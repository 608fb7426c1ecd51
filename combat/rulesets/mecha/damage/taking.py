"""One hit against one location's armour, and what a unit loses by it."""

from typing import NamedTuple

from combat.engine.checks import Harm
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.state import Unit
from combat.rulesets.mecha.conditions import come_down, is_flying, make_room
from combat.rulesets.mecha.damage.stun import roll_stun
from combat.rulesets.mecha.sheet.body_parts import (
    BodyPart,
    all_lost,
    is_destroyed,
    is_vital,
    locations,
    remaining,
    settled,
    with_kills,
)
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, counted


class Wound(NamedTuple):
    """`taken` is in the target's own measure. `spared` is whether a lethal hit would have ended it."""

    part: BodyPart
    taken: int
    working: str
    spared: bool = False

    def detail(self, label: str, unit: Unit[Sheet]) -> Detail:
        """The working is for those who may read the sheet: it tells the part's armour and what it has left."""
        outside = f"takes {counted(self.taken, unit.sheet.measure)}" if self.taken else "no damage"
        return Detail(label, self.working, of=unit.id, outside=outside)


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


def armor_after(part: BodyPart, in_hits: int) -> int:
    """A hit of a whole Kill or more wears away one point of armour."""
    return max(0, part.armor - (in_hits >= HITS_IN_A_KILL))


def damage_taken(sheet: Sheet, part: BodyPart, in_hits: int, ap: bool, lethal: bool) -> Wound:
    """What gets through the part's armour. A machine ignores whatever is short of a whole Kill."""
    amount = in_hits if sheet.is_person else in_hits // HITS_IN_A_KILL
    armor = part.armor // 2 if ap else part.armor
    through = max(0, amount - armor)
    taken = min(through, part.kills if lethal else part.kills - 1)
    worn = armor_after(part, in_hits)

    working = counted(amount, sheet.measure)
    if in_hits % HITS_IN_A_KILL and not sheet.is_person:
        working = f"{counted(in_hits, 'Hit')} make {working}"
    if part.armor:
        working += f" − armour {armor}{' (halved)' if ap else ''} = {through}"
    working += "; destroyed" if taken == part.kills else f"; {part.kills - taken} left"
    if worn < part.armor:
        working += f", armour now {worn}"
    return Wound(
        part, taken, working, spared=not lethal and through >= part.kills and is_vital(sheet, part.id)
    )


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


def aftermath(fight: Fight[Sheet], before: Unit[Sheet], wounds: list[Wound], knockout: bool = False) -> None:
    """Tell what the unit has lost since `before`, and roll for stun."""
    unit = fight.unit(before.id)
    if is_destroyed(before.sheet):
        return
    if is_destroyed(unit.sheet):
        fight.tell(unit, " is killed." if unit.sheet.is_person else " is destroyed.", tone="danger")
        return
    if losses := _losses(before, unit):
        fight.tell(unit, f" {listed(losses)}.", tone="danger")
    if knockout or (unit.sheet.is_person and any(wound.taken for wound in wounds)):
        was_reeling = "stunned" in before.sheet.statuses or any(wound.spared for wound in wounds)
        roll_stun(fight, unit, knocks_out=knockout and was_reeling)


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


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _losses(before: Unit[Sheet], unit: Unit[Sheet]) -> list[str]:
    left = {part.id for part in remaining(unit.sheet)}
    lost = [part.label for part in remaining(before.sheet) if part.id not in left]
    fell = "prone" in unit.sheet.statuses and "prone" not in before.sheet.statuses
    losses = (
        bool(lost) and f"loses the {listed(lost)}",
        is_flying(before) and not is_flying(unit) and "comes down",
        fell and ("falls, with no leg to stand on" if all_lost(unit.sheet, "leg") else "falls prone"),
        unit.sheet.ma < before.sheet.ma and f"slows to MA {unit.sheet.ma}",
    )
    return [loss for loss in losses if loss]
