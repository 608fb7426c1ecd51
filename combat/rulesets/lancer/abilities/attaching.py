"""A sheet's copies of the abilities that a GM has attached to its items."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.engine.gm.units import numbered
from combat.rulesets.lancer.sheet.model import Sheet

# The id of an attached ability's copy on a sheet begins with this.
ATTACHED = "attached:"

_MOST_ABILITIES = 150


def with_attached(sheet: Sheet, attached: Mapping[str, Sequence[Ability]]) -> Sheet:
    """With today's copy of what is attached to each of its items, and no other copy. What they have spent stays."""
    abilities = [each for each in sheet.abilities if not each.id.startswith(ATTACHED)]
    items = [each.item for each in sheet.features] + [each.item for each in sheet.weapons]
    for item in dict.fromkeys(filter(None, items)):
        for each in attached.get(item, ()):
            key = numbered(f"{ATTACHED}{item[:50]}#{each.name[:50]}", [other.id for other in abilities])
            abilities.append(replace(each, id=key, item=item))
    if len(abilities) == len(sheet.abilities) and all(each in sheet.abilities for each in abilities):
        return sheet
    return replace(sheet, abilities=tuple(abilities[:_MOST_ABILITIES]))
