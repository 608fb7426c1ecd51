"""The form's menus for what a published item leaves to its owner: the weapon that it is on, and its own choices."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from combat.dice.notation import parse
from combat.dice.rolling import Dice
from combat.engine.building import Task, TaskControl
from combat.rulesets.lancer.abilities.catalogue import Choice, entries, item_of, options_of, picked
from combat.rulesets.lancer.sheet.custom_weapons import as_built, uses_to_roll, with_roll
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon

_NOT_YET = "not chosen yet"


def choice_tasks(sheet: Sheet) -> Iterator[Task[Sheet]]:
    for field in ("features", "weapons"):
        for index, owner in enumerate(getattr(sheet, field)):
            if (entry := entries().get(owner.item)) is None:
                continue
            at = f"{field}.{index}"
            if isinstance(owner, Feature) and entry.needs_a_weapon and sheet.weapons:
                mounts = (each.mount for each in sheet.weapons if each.mount and entry.fits_a_mount)
                places = tuple(dict.fromkeys((*mounts, *(each.name for each in sheet.weapons))))
                control = TaskControl(at, "Fit it to", "choice", places, owner.fitted_to)
                yield Task(control, partial(_fitted, sheet, index))
            for choice in entry.choices:
                for slot in range(choice.count):
                    control = _control(at, choice, owner, slot)
                    yield Task(control, partial(_chosen, sheet, field, index, choice, slot))
            if isinstance(owner, Weapon) and (uses := uses_to_roll(owner)):
                yield Task(TaskControl(at, f"Roll {uses} for its uses"), partial(_rolled, sheet, index))


def choice_text(sheet: Sheet, owner: Feature | Weapon) -> str:
    """What has been chosen, or what is still to choose."""
    if (entry := entries().get(owner.item)) is None:
        return ""
    facts = []
    if isinstance(owner, Feature) and (entry.needs_a_weapon or owner.fitted_to):
        is_fitted = any(owner.fitted_to in (each.name, each.mount_name) for each in sheet.weapons)
        facts.append(f"On {owner.fitted_to}" if is_fitted else f"Weapon: {_NOT_YET}")
    for choice in entry.choices:
        facts.append(f"{choice.label}: {', '.join(picked(item_of(owner), choice)) or _NOT_YET}")
    if isinstance(owner, Weapon) and (uses := uses_to_roll(owner)):
        facts.append(f"Uses: {uses}, rolled at its first attack")
    return ". ".join(facts)


def with_fittings_followed(before: Sheet, after: Sheet) -> Sheet:
    """What is fitted to a weapon stays on it when that is renamed."""
    if len(before.weapons) != len(after.weapons):
        return after
    names = {each.name for each in after.weapons}
    pairs = zip(before.weapons, after.weapons, strict=True)
    renamed = {old.name: new.name for old, new in pairs if old.name not in names}
    features = (
        replace(each, fitted_to=renamed.get(each.fitted_to, each.fitted_to)) for each in after.features
    )
    return replace(after, features=tuple(features))


def unchosen(sheet: Sheet) -> list[str]:
    owners: tuple[Feature | Weapon, ...] = (*sheet.features, *sheet.weapons)
    return [each.name for each in owners if _NOT_YET in choice_text(sheet, each)]


def _control(at: str, choice: Choice, owner: Feature | Weapon, slot: int) -> TaskControl:
    item = item_of(owner)
    label = choice.label + f" {slot + 1}" * (choice.count > 1)
    shown = "".join(picked(item, choice)[slot : slot + 1])
    return TaskControl(at, label, "choice" if choice.options else "text", options_of(item, choice), shown)


def _fitted(sheet: Sheet, index: int, answer: str, dice: Dice) -> tuple[Sheet, str]:
    return _changed(sheet, "features", index, fitted_to=answer), ""


def _chosen(
    sheet: Sheet, field: str, index: int, choice: Choice, slot: int, answer: str, dice: Dice
) -> tuple[Sheet, str]:
    item = item_of(getattr(sheet, field)[index])
    now = picked(item, choice)
    others = (each for other in entries()[item.id].choices if other != choice for each in picked(item, other))
    chosen = dict.fromkeys(filter(None, (*now[:slot], answer.strip()[:80], *now[slot + 1 :])))
    return _changed(sheet, field, index, chosen=(*others, *chosen)), ""


def _rolled(sheet: Sheet, index: int, answer: str, dice: Dice) -> tuple[Sheet, str]:
    weapon = sheet.weapons[index]
    uses = parse(uses_to_roll(weapon))
    faces = (term.sign * dice.face(term.sides, "effect") for term in uses.terms for _ in range(term.number))
    weapon = with_roll(weapon, sum(faces) + uses.bonus)
    words = f"Rolled {weapon.rolled}. It is Limited {as_built(weapon).tags.limited} until a Full Repair."
    return _changed(sheet, "weapons", index, rolled=weapon.rolled), words


def _changed(sheet: Sheet, field: str, index: int, **fields: Any) -> Sheet:
    owners = list(getattr(sheet, field))
    owners[index] = replace(owners[index], **fields)
    return replace(sheet, **{field: tuple(owners)})
