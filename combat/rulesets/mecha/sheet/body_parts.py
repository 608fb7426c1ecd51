"""The parts of a body, and what losing each one does."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from combat.rulesets.mecha.sheet.fields import PartKind, Status
from combat.rulesets.mecha.sheet.model import Location, Sheet, Shield
from combat.rulesets.mecha.sheet.weapons import Weapon

TargetKind = PartKind | Literal["weapon"]

_KINDS: dict[str, PartKind] = {
    "head": "head",
    "torso": "torso",
    "arm": "arm",
    "limb": "arm",
    "leg": "leg",
    "wing": "wing",
    "tail": "tail",
    "sensor": "sensor",
    "eye": "sensor",
    "thruster": "thruster",
    "fan": "thruster",
}


class BodyPart(NamedTuple):
    """Something that a hit can land on: a location, or a weapon, whose `id` is "weapon:" and its name."""

    id: str
    kind: TargetKind
    label: str
    kills: int
    max_kills: int
    armor: int = 0

    @property
    def location(self) -> str:
        return "weapon" if self.kind == "weapon" else self.id


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """ "Left arm" and "left_arm" name the same part."""
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


@lru_cache(maxsize=1024)
def kind_named(name: str) -> PartKind | None:
    """The last word that names a kind decides, so a "tail fan" is a fan."""
    words = (word.rstrip("0123456789").removesuffix("s") for word in reversed(key_of(name).split("_")))
    return next((_KINDS[word] for word in words if word in _KINDS), None)


def side_of(name: str) -> str | None:
    return next((word for word in key_of(name).split("_") if word in ("left", "right")), None)


def locations(sheet: Sheet, *kinds: PartKind) -> list[BodyPart]:
    """The parts of these kinds, or of every kind if none is given. Lost parts are included."""
    return [
        _part(sheet, name, location)
        for name, location in sheet.locations.items()
        if not kinds or _kind(name, location) in kinds
    ]


def remaining_parts(sheet: Sheet) -> list[BodyPart]:
    """The locations and weapons that can still be hit."""
    weapons = [
        BodyPart(f"weapon:{weapon.name}", "weapon", weapon.name, weapon.kills, weapon.max_kills)
        for weapon in sheet.weapons
        if why_lost(sheet, weapon) is None
    ]
    return [part for part in locations(sheet) if part.kills] + weapons


def label_of(sheet: Sheet, name: str) -> str:
    return "eyes" if sheet.is_person and name == "sensor" else name.replace("_", " ")


def mount_of(sheet: Sheet, weapon: Weapon) -> str:
    return weapon.mount or ("right_arm" if "right_arm" in sheet.locations else "torso")


def shield_mount(sheet: Sheet, shield: Shield) -> str:
    return shield.mount or ("left_arm" if "left_arm" in sheet.locations else "torso")


def why_lost(sheet: Sheet, weapon: Weapon) -> str | None:
    mount = mount_of(sheet, weapon)
    if not sheet.locations[mount].kills:
        return f"lost with the {label_of(sheet, mount)}"
    return None if weapon.kills else "destroyed"


def is_vital(sheet: Sheet, name: str) -> bool:
    """A mech fights on without its head. Whoever is inside a powersuit does not."""
    return name == "torso" or (name == "head" and sheet.scale != "mech")


def is_destroyed(sheet: Sheet) -> bool:
    head = sheet.locations.get("head")
    return not sheet.locations["torso"].kills or bool(head and not head.kills and is_vital(sheet, "head"))


def all_lost(sheet: Sheet, kind: PartKind) -> bool:
    """Whether it had parts of this kind and has none left."""
    parts = locations(sheet, kind)
    return bool(parts) and not any(part.kills for part in parts)


def lost_flight_part(sheet: Sheet) -> BodyPart | None:
    """One lost wing or thruster is enough to end flight."""
    return next((part for part in locations(sheet, "wing", "thruster") if not part.kills), None)


def is_built_to_fly(sheet: Sheet) -> bool:
    return bool(locations(sheet, "wing", "thruster") if sheet.flight_ma is None else sheet.flight_ma)


def health(sheet: Sheet) -> float:
    """The mean of the share of the torso that is left and the share of the whole body."""
    if is_destroyed(sheet):
        return 0
    torso, parts = sheet.locations["torso"], sheet.locations.values()
    whole = sum(part.kills for part in parts) / sum(part.max_kills for part in parts)
    return (torso.kills / torso.max_kills + whole) / 2


def with_kills(sheet: Sheet, part: BodyPart, kills: int, armor: int) -> Sheet:
    if part.kind == "weapon":
        weapons = (replace(each, kills=kills) if each.name == part.label else each for each in sheet.weapons)
        return replace(sheet, weapons=tuple(weapons))
    changed = replace(sheet.locations[part.id], kills=kills, armor=armor)
    return replace(sheet, locations=sheet.locations | {part.id: changed})


def with_loss_effects(sheet: Sheet) -> Sheet:
    """The sheet with the effects of its lost parts, however they came to be lost or repaired."""
    if all_lost(sheet, "head"):
        for sensor in locations(sheet, "sensor"):
            sheet = with_kills(sheet, sensor, 0, sensor.armor)
    statuses: list[Status] = list(sheet.statuses)
    legs_lost = sum(not leg.kills for leg in locations(sheet, "leg"))
    if "flying" in statuses and (lost_flight_part(sheet) or is_destroyed(sheet)):
        statuses.remove("flying")
    if legs_lost > sheet.legs_lost or all_lost(sheet, "leg"):
        statuses.append("prone")
    if "flying" in statuses:
        statuses = [status for status in statuses if status not in ("prone", "braced")]
    if legs_lost != sheet.legs_lost:
        sound = sheet.sound_ma if sheet.legs_lost else sheet.ma
        sheet = replace(sheet, ma=sound // 2**legs_lost, sound_ma=sound if legs_lost else 0)
    return replace(sheet, statuses=tuple(dict.fromkeys(statuses)), legs_lost=legs_lost)


def _kind(name: str, location: Location) -> PartKind:
    return location.kind or kind_named(name) or "arm"


def _part(sheet: Sheet, name: str, location: Location) -> BodyPart:
    kind = _kind(name, location)
    return BodyPart(name, kind, label_of(sheet, name), location.kills, location.max_kills, location.armor)
