"""Changing how a body is built. Damage that its parts have taken is kept."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from combat.engine.building import moved_pool
from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal
from combat.rulesets.mecha.sheet.body_parts import (
    BodyPart,
    key_of,
    kind_named,
    locations,
    mount_of,
    shield_mount,
)
from combat.rulesets.mecha.sheet.classes import (
    STANDARD_CLASS,
    STANDARD_PARTS,
    class_of,
    kills_of,
    standard_size,
)
from combat.rulesets.mecha.sheet.model import Location, Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon


def commonest_class(sheet: Sheet) -> int:
    classes = Counter(class_of(part.kind, part.max_kills) for part in locations(sheet))
    return next((each for each, _ in classes.most_common() if each), STANDARD_CLASS)


def plated_parts(sheet: Sheet) -> list[BodyPart]:
    """Those that armour for the whole body covers."""
    return [part for part in locations(sheet) if part.kind != "sensor"]


def with_class(sheet: Sheet, parts: Iterable[BodyPart], part_class: int) -> Sheet:
    return _resized(sheet, {part.id: kills_of(part.kind, part_class) for part in parts})


def with_standard_sizes(sheet: Sheet) -> Sheet:
    return _resized(sheet, {part.id: standard_size(part.kind, sheet.is_person) for part in locations(sheet)})


def with_armour(sheet: Sheet, armour: int) -> Sheet:
    """Armour that was worn away stays so, and a lost part gains none."""
    body = dict(sheet.locations)
    for part in plated_parts(sheet):
        old = body[part.id]
        left = max(0, armour - (old.max_armor - old.armor))
        body[part.id] = replace(old, max_armor=armour, armor=left if old.kills else min(left, old.armor))
    return replace(sheet, locations=body)


def with_part(sheet: Sheet, name: str) -> Sheet:
    """It has the class of most of the body, and the torso's armour."""
    key = numbered(key_of(name), sheet.locations, "_")
    kind = kind_named(key) or "arm"
    kills = standard_size(kind, True) if sheet.is_person else kills_of(kind, commonest_class(sheet))
    armour = 0 if kind == "sensor" else sheet.locations["torso"].max_armor
    return _with_body(sheet, sheet.locations | {key: Location(kills, kills, armour, armour)})


def without_part(sheet: Sheet, key: str) -> Sheet:
    """What it carried moves to the torso."""
    body = {name: part for name, part in sheet.locations.items() if name != key}
    return _with_body(_remounted(sheet, key, "torso"), body)


def with_part_named(sheet: Sheet, part: BodyPart, name: str) -> Sheet:
    key = key_of(name)
    if not key:
        raise Refusal("malformed", "Type its new name first.")
    if key in sheet.locations:
        raise Refusal("malformed", "A part has that name already.")
    kind: Any = None if kind_named(key) == part.kind else part.kind
    body = {key if each == part.id else each: held for each, held in sheet.locations.items()}
    return _with_body(_remounted(sheet, part.id, key), body | {key: replace(body[key], kind=kind)})


def with_weapon_on(sheet: Sheet, weapon: Weapon, key: str) -> Sheet:
    """One of the sheet's own weapons moves there."""
    weapons = (replace(each, mount=key) if each is weapon else each for each in sheet.weapons)
    return replace(sheet, weapons=tuple(weapons))


def _resized(sheet: Sheet, sizes: dict[str, int]) -> Sheet:
    body = dict(sheet.locations)
    for key, most in sizes.items():
        old = body[key]
        body[key] = replace(old, max_kills=most, kills=moved_pool(old.kills, old.max_kills, most))
    return replace(sheet, locations=body)


def _remounted(sheet: Sheet, old: str, new: str) -> Sheet:
    weapons = (replace(each, mount=new) if mount_of(sheet, each) == old else each for each in sheet.weapons)
    shield = sheet.shield
    if shield and shield_mount(sheet, shield) == old:
        shield = replace(shield, mount=new)
    return replace(sheet, weapons=tuple(weapons), shield=shield)


def _with_body(sheet: Sheet, body: dict[str, Location]) -> Sheet:
    missing = tuple(name for name in STANDARD_PARTS if name not in body)
    return replace(sheet, locations=body, without=missing)
