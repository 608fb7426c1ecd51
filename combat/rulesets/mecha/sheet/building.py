"""The form of a sheet: its layout, and building the body on its diagram."""

from collections.abc import Callable, Iterator
from functools import partial
from types import MappingProxyType

from msgspec.structs import replace

from combat.abilities.editor.building import SHARED_SECTIONS, line, shared_hints
from combat.engine.building import (
    FormSection,
    Hint,
    SheetBuilder,
    Task,
    TaskControl,
    fix,
    moved_pool,
    whole_number,
)
from combat.engine.display import Part, capitalised
from combat.rulesets.mecha.display.diagram import diagram_of
from combat.rulesets.mecha.sheet import refits
from combat.rulesets.mecha.sheet.body_parts import BodyPart, label_of, locations, mount_of, shield_mount
from combat.rulesets.mecha.sheet.classes import CLASSES, class_of
from combat.rulesets.mecha.sheet.library import catalogue
from combat.rulesets.mecha.sheet.model import Location, Sheet
from combat.rulesets.mecha.sheet.reading import catalogue_weapon
from combat.rulesets.mecha.sheet.weapons import Weapon

_SHEET = (
    FormSection("Unit", ("model", "scale", "needs_pilot")),
    FormSection("Body", ("locations",)),
    FormSection("Weapons", ("weapons", "shield")),
    FormSection("Figures", ("reflexes", "maneuver", "initiative", "ma", "flight_ma", "stun")),
    FormSection("Skills", ("skills",)),
    *SHARED_SECTIONS,
    FormSection("Conditions", ("statuses",), folded=True),
    FormSection("More", folded=True),
)
_WEAPON = (
    FormSection("", ("name", "kind", "damage", "range", "accuracy", "mount", "fire", "burst")),
    FormSection("More about this weapon", ("ammo", "max_ammo", "kills", "max_kills"), folded=True),
)
_NEW_PARTS = (
    *(f"{side} {kind}" for kind in ("arm", "leg", "wing", "thruster") for side in ("Right", "Left")),
    *("Head", "Sensor", "Tail"),
)
_NUMBERED_CLASSES = tuple(f"Class {number}: {name.lower()}" for number, name in enumerate(CLASSES, 1))


class MechaBuilder(SheetBuilder[Sheet]):
    layouts = MappingProxyType({Sheet: _SHEET, Weapon: _WEAPON})

    def followed(self, before: Sheet, after: Sheet) -> Sheet:
        if before.is_person != after.is_person and before.locations == after.locations:
            return refits.with_standard_sizes(after)
        body = {key: _grown(before.locations.get(key, part), part) for key, part in after.locations.items()}
        return replace(after, locations=body)

    def hints(self, sheet: Sheet) -> Iterator[Hint]:
        yield from shared_hints(sheet)
        for index, weapon in enumerate(sheet.weapons):
            reach = f"range {weapon.range}" if weapon.range else "melee" * weapon.is_melee
            mount = label_of(sheet, mount_of(sheet, weapon))
            yield line(f"weapons.{index}", weapon.damage_text, reach, mount, *weapon.traits)
        if sheet.shield:
            yield line("shield", f"SP {sheet.shield.sp}", label_of(sheet, shield_mount(sheet, sheet.shield)))
        for key in sheet.locations:
            yield line(f"locations.{key}", *_carried(sheet, key))

    def diagram(self, sheet: Sheet) -> tuple[Part, ...]:
        parts = diagram_of(sheet, with_figures=True, with_weapons=False)
        return tuple(replace(part, note="\n".join((part.note, *_carried(sheet, part.id)))) for part in parts)

    def tasks(self, sheet: Sheet) -> Iterator[Task[Sheet]]:
        if not sheet.is_person:
            yield _class_menu(sheet, "locations", "Class of all parts", locations(sheet))
        yield _menu("locations", "Add a part", _NEW_PARTS, partial(refits.with_part, sheet))
        armours = sorted({sheet.locations[part.id].max_armor for part in refits.plated_parts(sheet)})
        now = f"Now {armours[0]}" + f" to {armours[-1]}" * (len(armours) > 1)
        yield Task(
            TaskControl("locations", "Armour all parts", "number", shown=now),
            lambda answer, dice: (refits.with_armour(sheet, whole_number(answer, 0, 9999)), ""),
        )
        for part in locations(sheet):
            yield from _part_tasks(sheet, part)


def _part_tasks(sheet: Sheet, part: BodyPart) -> Iterator[Task[Sheet]]:
    at = f"locations.{part.id}"

    def with_new(name: str) -> Sheet:
        return replace(sheet, weapons=(*sheet.weapons, replace(catalogue_weapon(name), mount=part.id)))

    if not sheet.is_person and part.kind != "sensor":
        yield _class_menu(sheet, at, "Class of this part", [part])
    yield _menu(at, "Mount a new weapon", tuple(each["name"] for each in catalogue().values()), with_new)
    if others := {each.name: each for each in sheet.weapons if mount_of(sheet, each) != part.id}:
        move = "Move a weapon here"
        yield _menu(at, move, tuple(others), lambda name: refits.with_weapon_on(sheet, others[name], part.id))
    if part.id != "torso":
        yield Task(
            TaskControl(at, "Rename", "text", shown=capitalised(part.label)),
            lambda name, dice: (refits.with_part_named(sheet, part, name), ""),
        )
        yield fix(at, "Remove this part", partial(refits.without_part, sheet, part.id))


def _menu(
    at: str, label: str, choices: tuple[str, ...], choose: Callable[[str], Sheet], shown: str = ""
) -> Task[Sheet]:
    return Task(TaskControl(at, label, "choice", choices, shown), lambda answer, dice: (choose(answer), ""))


def _class_menu(sheet: Sheet, at: str, label: str, parts: list[BodyPart]) -> Task[Sheet]:
    servos = [part for part in parts if part.kind not in ("sensor", "thruster")] or parts
    first, *others = {class_of(part.kind, part.max_kills) for part in servos}
    return _menu(
        at,
        label,
        _NUMBERED_CLASSES,
        lambda answer: refits.with_class(sheet, parts, _NUMBERED_CLASSES.index(answer) + 1),
        _NUMBERED_CLASSES[first - 1] if first and not others else "",
    )


def _carried(sheet: Sheet, key: str) -> list[str]:
    shield = ["Shield"] if sheet.shield and shield_mount(sheet, sheet.shield) == key else []
    return [*(weapon.name for weapon in sheet.weapons if mount_of(sheet, weapon) == key), *shield]


def _grown(old: Location, new: Location) -> Location:
    """What is left rises with a maximum that was typed. A lost part gains nothing."""
    if new.kills == old.kills and new.max_kills > old.max_kills:
        new = replace(new, kills=moved_pool(old.kills, old.max_kills, new.max_kills))
    if new.armor == old.armor and new.max_armor > old.max_armor and new.kills:
        new = replace(new, armor=old.armor + new.max_armor - old.max_armor)
    return new
