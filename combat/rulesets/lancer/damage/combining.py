"""Damage and healing from two places, such as a fight and the roster, added up on one sheet."""

from typing import Any


def combined(sheet: dict[str, Any]) -> dict[str, Any]:
    """Damage past 0 HP costs Structure as usual, with no check. Structure given back past its most is HP."""
    hp, structure, max_hp = sheet["hp"], sheet["structure"], max(1, sheet["max_hp"])
    if (surplus := structure - sheet["max_structure"]) > 0:
        hp, structure = hp + surplus * max_hp, structure - surplus
    if hp <= 0 and "destroyed" not in sheet["statuses"] and not sheet.get("outlasts"):
        lost = 1 + -hp // max_hp
        hp, structure = hp + lost * max_hp, structure - lost
    return sheet | {
        "hp": hp if structure > 0 else 0,
        "structure": structure,
        "heat": min(sheet["heat"], sheet["heat_cap"]),
    }
