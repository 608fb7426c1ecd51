"""How much of one hit gets through one part's armour."""

from typing import NamedTuple

from combat.engine.log import Detail
from combat.rulesets.mecha.sheet.body_parts import BodyPart, is_vital
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, counted


class DamageTaken(NamedTuple):
    """`taken` is in the target's Hits or Kills. `spared` says that a lethal hit would have destroyed it."""

    part: BodyPart
    taken: int
    working: str
    spared: bool = False

    def detail(self, label: str, unit: Combatant) -> Detail:
        """The working is for those who may read the sheet: it tells the part's armour and what it has left."""
        outside = f"takes {counted(self.taken, unit.sheet.damage_unit)}" if self.taken else "no damage"
        return Detail(label, self.working, of=unit.id, outside=outside)


def damage_taken(sheet: Sheet, part: BodyPart, in_hits: int, ap: bool, lethal: bool) -> DamageTaken:
    """What gets through the part's armour. A machine ignores whatever is short of a whole Kill."""
    amount = in_hits if sheet.is_person else in_hits // HITS_IN_A_KILL
    armor = part.armor // 2 if ap else part.armor
    through = max(0, amount - armor)
    taken = min(through, part.kills if lethal else part.kills - 1)
    worn = armor_after(part, in_hits)

    working = counted(amount, sheet.damage_unit)
    if in_hits % HITS_IN_A_KILL and not sheet.is_person:
        working = f"{counted(in_hits, 'Hit')} make {working}"
    if part.armor:
        working += f" − armour {armor}{' (halved)' if ap else ''} = {through}"
    working += "; destroyed" if taken == part.kills else f"; {part.kills - taken} left"
    if worn < part.armor:
        working += f", armour now {worn}"
    return DamageTaken(
        part, taken, working, spared=not lethal and through >= part.kills and is_vital(sheet, part.id)
    )


def armor_after(part: BodyPart, in_hits: int) -> int:
    """A hit of a whole Kill or more wears away one point of armour."""
    return max(0, part.armor - (in_hits >= HITS_IN_A_KILL))
