"""The form's menus for what a published item leaves to its owner: the weapon that it is on, and its own choice."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from combat.dice.rolling import Dice
from combat.engine.building import Task, TaskControl
from combat.rulesets.lancer.abilities.catalogue import Choice, entries, item_of, options_of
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
            for slot in range(entry.choice.count if entry.choice else 0):
                assert entry.choice
                control = _control(at, entry.choice, owner, slot)
                yield Task(control, partial(_chosen, sheet, field, index, slot))


def choice_text(sheet: Sheet, owner: Feature | Weapon) -> str:
    """What has been chosen, or what is still to choose."""
    if (entry := entries().get(owner.item)) is None:
        return ""
    facts = []
    if isinstance(owner, Feature) and (entry.needs_a_weapon or owner.fitted_to):
        is_fitted = any(owner.fitted_to in (each.name, each.mount_name) for each in sheet.weapons)
        facts.append(f"On {owner.fitted_to}" if is_fitted else f"Weapon: {_NOT_YET}")
    if entry.choice:
        facts.append(f"{entry.choice.label}: {', '.join(item_of(owner).chosen) or _NOT_YET}")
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
    label, shown = choice.label + f" {slot + 1}" * (choice.count > 1), "".join(item.chosen[slot : slot + 1])
    return TaskControl(at, label, "choice" if choice.options else "text", options_of(item), shown)


def _fitted(sheet: Sheet, index: int, answer: str, dice: Dice) -> tuple[Sheet, str]:
    return _changed(sheet, "features", index, fitted_to=answer), ""


def _chosen(sheet: Sheet, field: str, index: int, slot: int, answer: str, dice: Dice) -> tuple[Sheet, str]:
    now = item_of(getattr(sheet, field)[index]).chosen
    chosen = dict.fromkeys(filter(None, (*now[:slot], answer.strip()[:80], *now[slot + 1 :])))
    return _changed(sheet, field, index, chosen=tuple(chosen)), ""


def _changed(sheet: Sheet, field: str, index: int, **fields: Any) -> Sheet:
    owners = list(getattr(sheet, field))
    owners[index] = replace(owners[index], **fields)
    return replace(sheet, **{field: tuple(owners)})
