"""The weapons, armour, powers and ready-made units that a GM can copy, read from the data files."""

from pathlib import Path
from typing import Any

import msgspec

from combat.rulesets.swn.sheet.model import Power
from combat.rulesets.swn.sheet.weapons import Weapon

DATA = Path(__file__).parents[1] / "data"


def data_file(name: str) -> bytes:
    return (DATA / f"{name}.json").read_bytes()


def as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


WEAPONS = {each.name: each for each in msgspec.json.decode(data_file("weapons"), type=list[Weapon])}
POWERS = {each.name: each for each in msgspec.json.decode(data_file("powers"), type=list[Power])}
UNARMED = WEAPONS["unarmed"]
