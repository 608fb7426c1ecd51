"""The shield or the melee weapon that a unit has put in the way of a hit."""

from typing import NamedTuple

from msgspec.structs import replace

from combat.abilities.queries.standing import Standing
from combat.rulesets.mecha.sheet.body_parts import BodyPart, remaining_parts, shield_mount, with_kills
from combat.rulesets.mecha.sheet.model import Sheet, Shield


class Guard(NamedTuple):
    """`sp` is its stopping power, and `worn` is the sheet once it has taken one hit."""

    label: str
    sp: int
    worn: Sheet


def shield_in_use(sheet: Sheet) -> Shield | None:
    """None once it is worn through, or lost with the part that holds it."""
    shield = sheet.shield
    return shield if shield and shield.sp and sheet.locations[shield_mount(sheet, shield)].kills else None


def parrying_weapon(sheet: Sheet) -> BodyPart | None:
    """The melee weapon with the most Kills left, which are its stopping power."""
    melee = {weapon.name for weapon in sheet.weapons if weapon.is_melee}
    parts = (part for part in remaining_parts(sheet) if part.kind == "weapon" and part.label in melee)
    return max(parts, key=lambda part: part.kills, default=None)


def guard_of(sheet: Sheet, standing: Standing) -> Guard | None:
    """Only one thing takes a hit, and a shield comes before a weapon."""
    if standing.trait("blocks") and (shield := shield_in_use(sheet)):
        return Guard("shield", shield.sp, replace(sheet, shield=replace(shield, sp=shield.sp - 1)))
    if standing.trait("parries") and (weapon := parrying_weapon(sheet)):
        return Guard(weapon.label, weapon.kills, with_kills(sheet, weapon, weapon.kills - 1, 0))
    return None
