"""The weapons, armour, abilities, classes and ready-made units that a GM can copy, read from the data files."""

from pathlib import Path
from typing import Any

import msgspec

from combat.abilities.definition.ability import Ability
from combat.engine.ruleset import ReadyMade
from combat.rulesets.swn.sheet.model import Power
from combat.rulesets.swn.sheet.weapons import Weapon

DATA = Path(__file__).parents[1] / "data"


def data_file(name: str) -> bytes:
    return (DATA / f"{name}.json").read_bytes()


def as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


WEAPONS = {each.name: each for each in msgspec.json.decode(data_file("weapons"), type=list[Weapon])}
ABILITIES = {each.key: each for each in msgspec.json.decode(data_file("abilities"), type=list[Ability])}
READY_MADE = msgspec.json.decode(data_file("ready_made"), type=tuple[ReadyMade, ...])
PRESETS = msgspec.json.decode(data_file("presets"), type=dict[str, dict[str, dict[str, Any]]])
# The names that a sheet's `powers` may give.
POWERS = {each.name: each for each in msgspec.json.decode(data_file("powers"), type=list[Power])}
UNARMED = WEAPONS["unarmed"]
