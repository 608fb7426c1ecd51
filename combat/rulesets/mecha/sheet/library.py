"""What a GM can copy from: weapons, bodies and ready-made units."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from combat.abilities.definition.ability import Ability
from combat.engine.ruleset import ReadyMade

DATA = Path(__file__).parents[1] / "data"


@cache
def catalogue() -> dict[str, dict[str, Any]]:
    """Weapons, by their names in lower case."""
    entries = msgspec.json.decode((DATA / "weapons.json").read_bytes(), type=list[dict[str, Any]])
    return {entry["name"].casefold(): entry for entry in entries}


def ability_entries() -> tuple[dict[str, Any], ...]:
    return msgspec.json.decode((DATA / "abilities.json").read_bytes(), type=tuple[dict[str, Any], ...])


def ability_catalogue() -> dict[str, Ability]:
    return {each.key: each for each in msgspec.convert(ability_entries(), list[Ability])}


@cache
def ready_made() -> tuple[ReadyMade, ...]:
    return msgspec.json.decode((DATA / "ready_made.json").read_bytes(), type=tuple[ReadyMade, ...])
