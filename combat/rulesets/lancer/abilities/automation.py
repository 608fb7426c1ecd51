"""How much of a published item on a sheet is carried out, in the words that a card and an import use."""

from combat.abilities.definition.ability import Ability
from combat.rulesets.lancer.abilities.catalogue import Automation, abilities_of, entries, item_of
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon

# The import ends an item's text with this.
COUNTED = "Its plain bonuses are already in the sheet's figures."
LABELS: dict[Automation, str] = {"full": "Automated", "partly": "Partly automated", "manual": "By hand"}


def automation_of(sheet: Sheet, owner: Feature | Weapon) -> Automation | None:
    """None for what was written by hand, the pilot's own things, and a plain weapon."""
    if not owner.item or (isinstance(owner, Feature) and (owner.on_foot or owner.kind == "reserve")):
        return None
    has_abilities = any(each.item == owner.item and each.do for each in sheet.abilities)
    if entry := entries().get(owner.item):
        return "partly" if entry.automation == "manual" and has_abilities else entry.automation
    if isinstance(owner, Weapon):
        return "partly" if has_abilities else None
    has_effect = any(each.effect for each in sheet.features if owner.name in (each.name, each.part_of))
    return "partly" if has_abilities or has_effect or COUNTED in owner.text else "manual"


def automation_text(sheet: Sheet, owner: Feature | Weapon) -> str:
    if (automation := automation_of(sheet, owner)) is None:
        return ""
    left = entry.by_hand if (entry := entries().get(owner.item)) else ""
    if automation == "manual":
        return f"By hand: {left}" if left else "By hand."
    return f"{LABELS[automation]}." + f" By hand: {left}" * bool(left)


def catalogued_abilities(owner: Feature | Weapon) -> tuple[Ability, ...]:
    return abilities_of(item_of(owner)) if owner.item in entries() else ()


def working_abilities(sheet: Sheet) -> tuple[Ability, ...]:
    """The sheet's own, but for those of an item that is destroyed or that needs the pilot on foot."""
    if not any(each.item for each in sheet.abilities):
        return sheet.abilities
    owners: tuple[Feature | Weapon, ...] = (*sheet.features, *sheet.weapons)
    lost = {each.item for each in owners if each.item and each.destroyed}
    lost -= {each.item for each in owners if not each.destroyed}
    lost |= {each.item for each in sheet.features if each.item and sheet.is_stowed(each)}
    return tuple(each for each in sheet.abilities if each.item not in lost)
