"""The classes of a machine's parts, and the size of a person's."""

from combat.rulesets.mecha.sheet.fields import PartKind

CLASSES = (
    *("Superlight", "Lightweight", "Striker", "Medium striker", "Heavy striker", "Mediumweight"),
    *("Light heavy", "Medium heavy", "Armoured heavy", "Super heavy", "Mega heavy"),
)
STANDARD_CLASS = 6
STANDARD_PARTS: dict[str, PartKind] = {
    "head": "head",
    "torso": "torso",
    "right_arm": "arm",
    "left_arm": "arm",
    "right_leg": "leg",
    "left_leg": "leg",
    "sensor": "sensor",
}
_SENSOR = 2


def kills_of(kind: str, part_class: int) -> int:
    """Classes count from 1."""
    limb = part_class + 1
    by_kind = {"torso": 2 * part_class, "arm": limb, "leg": limb, "sensor": min(part_class, _SENSOR)}
    return by_kind.get(kind, part_class)


def class_of(kind: str, kills: int) -> int | None:
    """None for a sensor, whose Kills do not tell, and for Kills that no class has."""
    classes = range(1, len(CLASSES) + 1)
    return (
        None if kind == "sensor" else next((each for each in classes if kills_of(kind, each) == kills), None)
    )


def standard_size(kind: str, is_person: bool) -> int:
    """A sturdy person's Hits, or the Kills of a mediumweight machine."""
    return 9 if is_person and kind in ("arm", "leg") else kills_of(kind, STANDARD_CLASS)


def standard_body(is_person: bool) -> dict[str, int]:
    """What a sheet's `locations` are laid over."""
    return {name: standard_size(kind, is_person) for name, kind in STANDARD_PARTS.items()}
