"""The mechanics of published items, by their ids. Names, text and base figures come from a sheet, which has them
from the GM's upload.

In a definition, `{name}` is the item's name, `{weapon}` that of the weapon that it is or is fitted to, and `{heat}`
its own heat. `{quick.0}` is the name of its first quick action, and so on for each kind of action, `deployable`,
`counter`, `profile` and `ammo`. `{heading.0}` is the first name that opens a paragraph of its text, before a colon.
`{chosen}` is what its owner has chosen on the sheet, and a definition with `if_chosen`
counts only while that option is.
"""

import re
from functools import cache, lru_cache
from textwrap import shorten
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from combat.abilities.definition.ability import Ability
from combat.hexes.patterns import Pattern
from combat.rulesets.lancer.abilities.exempting import not_with
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.library import DATA
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.reading import READER
from combat.rulesets.lancer.sheet.weapons import Weapon

Automation = Literal["full", "partly", "manual"]

_PLACEHOLDER = re.compile(r"\{([\w.]+)(?:\|([\w. ]+))?\}")
_HEADING = re.compile(r"^([^:\n]{1,30}): ", re.MULTILINE)
# A step that waits for an answer stores its ability.
_LONGEST_TEXT = 500


class Choice(Struct, frozen=True, forbid_unknown_fields=True):
    """What an item's owner chooses on the sheet. With no `options`, it is typed. `usual` holds until then.

    One that `sets` a weapon's type or its type of damage is carried out by sheet/custom_weapons.py.
    """

    label: str
    options: tuple[str, ...] = ()
    count: int = 1
    usual: tuple[str, ...] = ()
    sets: Literal["", "type", "damage"] = ""


class ExtraProfile(Struct, frozen=True, forbid_unknown_fields=True):
    """A pattern that an option adds to a melee weapon or to a ranged one, for more `heat`."""

    if_chosen: str
    pattern: Pattern
    melee: bool = False
    heat: str = ""


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """It is `full` only if nothing in a fight is left to the table. Otherwise `by_hand` says what is.

    What is `in_figures` has been counted on the sheet by the import, from the item's own fields. Any other
    entry with abilities does that work itself, and the import leaves its `bonuses` out. A weapon does
    `without` some kinds of feature, such as talents, and a system that a talent brings `counts_as` one.
    """

    automation: Automation
    abilities: tuple[dict[str, Any], ...] = ()
    by_hand: str = ""
    in_figures: bool = False
    without: tuple[str, ...] = ()
    counts_as: str = ""
    # Those of one item have no option in common.
    choices: tuple[Choice, ...] = ()
    profiles: tuple[ExtraProfile, ...] = ()
    fits_a_mount: bool = False
    # Those that its text gives it, and that some version of the data leaves out.
    tags: tuple[str, ...] = ()
    # The items that do nothing on a sheet that has this one.
    replaces: tuple[str, ...] = ()

    @property
    def needs_a_weapon(self) -> bool:
        return "{weapon}" in str(self.abilities)


class Item(NamedTuple):
    """A catalogued item as one sheet has it."""

    id: str
    name: str
    text: str
    weapon: str
    heat: str
    names: tuple[tuple[str, str], ...]
    chosen: tuple[str, ...] = ()


@cache
def entries() -> dict[str, Entry]:
    files = sorted((DATA / "items").glob("*/*.json"))
    return {
        key: entry
        for file in files
        for key, entry in msgspec.json.decode(file.read_bytes(), type=dict[str, Entry]).items()
    }


def item_of(owner: Feature | Weapon) -> Item:
    weapon, heat = (
        (owner.fitted_to, owner.heat) if isinstance(owner, Feature) else (owner.name, owner.tags.heat)
    )
    item = Item(owner.item, owner.name, owner.text, weapon, heat, tuple(owner.names.items()), owner.chosen)
    usual = [option for choice in entries()[item.id].choices for option in choice.usual]
    return item._replace(chosen=tuple(_filled_in(usual, item))) if usual and not item.chosen else item


def options_of(item: Item, choice: Choice) -> tuple[str, ...]:
    return tuple(_filled_in([*choice.options], item))


def picked(item: Item, choice: Choice) -> tuple[str, ...]:
    options = options_of(item, choice)
    return tuple(each for each in item.chosen if each in options or not options)


def items_on(sheet: Sheet) -> list[Item]:
    """A destroyed one does nothing. One that is fitted to a mount counts once for each weapon there."""
    owners: tuple[Feature | Weapon, ...] = (*sheet.features, *sheet.weapons)
    items = []
    for item in (item_of(each) for each in owners if each.item in entries() and not each.destroyed):
        talent = item.id.partition(":")[0]
        if item.id.startswith("t_") and not (item.chosen or entries()[item.id].choices):
            # What was chosen for one rank of a talent holds for the others.
            item = item._replace(
                chosen=next(
                    (each.chosen for each in owners if each.chosen and each.item.partition(":")[0] == talent),
                    (),
                )
            )
        mounted = [each.name for each in sheet.weapons if each.mount == item.weapon] if item.weapon else []
        is_on_mount = mounted and entries()[item.id].fits_a_mount
        items += [item._replace(weapon=name) for name in mounted] if is_on_mount else [item]
    return items


def item_abilities(sheet: Sheet) -> list[Ability]:
    exempt = [(each.name, entries()[each.item].without) for each in sheet.weapons if each.item in entries()]
    kinds = {each.item: each.kind for each in sheet.features}
    found: list[Ability] = []
    items = items_on(sheet)
    replaced = {key for item in items for key in entries()[item.id].replaces}
    for item in (each for each in items if each.id not in replaced):
        kind = entries()[item.id].counts_as or kinds.get(item.id)
        weapons = tuple(name for name, without in exempt if kind in without)
        found += (not_with(each, weapons) if weapons else each for each in abilities_of(item))
    return found


@lru_cache(maxsize=4096)
def abilities_of(item: Item) -> tuple[Ability, ...]:
    """The first has the item's id, and the others add "#" and their own or their place. A weapon's add its name."""
    found = []
    for place, written in enumerate(entries()[item.id].abilities):
        if (option := written.get("if_chosen")) and _filled_in(option, item) not in item.chosen:
            continue
        own = written.get("id") or (str(place + 1) if place else "")
        key = item.id + f"#{own}" * bool(own) + f"@{item.weapon}" * bool(item.weapon)
        raw = _filled_in({"name": "{name}"} | written, item)
        raw = {"text": _text_of(item, raw["name"])} | raw | {"id": key[:120], "item": item.id}
        raw.pop("if_chosen", None)
        _add_reminders(raw, entries()[item.id].by_hand)
        found.append(msgspec.convert(READER.spelled_out([raw], item.id)[0], Ability))
    return tuple(found)


def _text_of(item: Item, action: str) -> str:
    """An action's own paragraph, if the item's text has one."""
    _, found, own = f"\n{item.text}".partition(f"\n{action}: ")
    return shorten(own if found else item.text, _LONGEST_TEXT, placeholder="…")


def _add_reminders(value: Any, text: str) -> None:
    if isinstance(value, dict) and value.get("kind") == "remind":
        value.setdefault("text", text)
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _add_reminders(each, text)


def _filled_in(value: Any, item: Item, field: str = "") -> Any:
    if isinstance(value, str):
        return _PLACEHOLDER.sub(lambda found: _name(item, found[1], found[2]), value)[
            : 600 if field == "text" else 80
        ]
    if isinstance(value, list):
        return [_filled_in(each, item, field) for each in value]
    if not isinstance(value, dict):
        return value
    granted = {"name": _name(item, "name"), "item": item.id} if field in ("abilities", "actions") else {}
    return granted | {key: _filled_in(each, item, key) for key, each in value.items()}


def _name(item: Item, placeholder: str, otherwise: str | None = None) -> str:
    """`{a|b}` is for a name that one version of the data lacks. `b` is another placeholder, or plain words."""
    known: dict[str, str] = (
        {"name": item.name}
        | dict(item.names)
        | {f"heading.{place}": each for place, each in enumerate(_HEADING.findall(item.text))}
        | {
            "weapon": item.weapon or item.name,
            "heat": item.heat or "0",
            "chosen": next(iter(item.chosen), ""),
        }
    )
    if otherwise and not known.get(placeholder):
        return known.get(otherwise, otherwise)
    return (
        known.get(placeholder) or f"{known['name'][:60]} ({placeholder.removesuffix('.0').replace('.', ' ')})"
    )
