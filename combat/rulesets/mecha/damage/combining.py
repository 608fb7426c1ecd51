"""Damage and healing from two places, such as a fight and the roster, added up on one sheet."""

from typing import Any


def combined(sheet: dict[str, Any]) -> dict[str, Any]:
    """A leg that is lost in both places slows the machine once."""
    legs_lost = min(sheet["legs_lost"], 40)
    return sheet | {"ma": sheet["sound_ma"] // 2**legs_lost} if legs_lost > 0 else sheet
