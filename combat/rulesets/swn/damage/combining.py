"""Damage and healing from two places, such as a fight and the roster, added up on one sheet."""

from typing import Any


def combined(sheet: dict[str, Any]) -> dict[str, Any]:
    """Hit points raise the fallen but not the dead. Whoever the sum alone brings down has had time to be stabilised."""
    statuses = sheet["statuses"]
    if "dead" in statuses:
        return sheet | {"hp": 0}
    if sheet["hp"] > 0:
        return sheet | {"statuses": [each for each in statuses if each not in ("dying", "stable")]}
    if sheet["kind"] == "person" and not {"dying", "stable", "unconscious"} & {*statuses}:
        return sheet | {"statuses": [*statuses, "stable"]}
    return sheet
