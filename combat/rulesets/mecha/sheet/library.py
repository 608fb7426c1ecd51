"""What a GM can copy from: weapons, bodies and ready-made units."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from combat.abilities.definition.ability import Ability
from combat.engine.ruleset import ReadyMade

DATA = Path(__file__).parents[1] / "data"
_LIMBS = ("right_arm", "left_arm", "right_leg", "left_leg")
_CLASSES = range(1, 12)
_STANDARD_CLASS = 6
_SENSOR = 2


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


def standard_body(is_person: bool) -> dict[str, int]:
    """What a sheet's `locations` are laid over: a sturdy person's Hits, or the Kills of a class 6 machine."""
    return _body(head=6, torso=12, limb=9) if is_person else _of_class(_STANDARD_CLASS)


def body_presets() -> dict[str, dict[str, Any]]:
    machines = {f"class {size}": _preset(_of_class(size), armor=(size + 1) // 2) for size in _CLASSES}
    return machines | {"sturdy person": {"scale": "human"} | _preset(standard_body(is_person=True), armor=0)}


def _of_class(size: int) -> dict[str, int]:
    return _body(head=size, torso=2 * size, limb=size + 1)


def _body(head: int, torso: int, limb: int) -> dict[str, int]:
    return {"head": head, "torso": torso} | dict.fromkeys(_LIMBS, limb) | {"sensor": min(head, _SENSOR)}


def _preset(body: dict[str, int], armor: int) -> dict[str, Any]:
    parts = {
        name: {"kills": kills, "armor": 0 if name == "sensor" else armor} for name, kills in body.items()
    }
    return {"locations": parts}
