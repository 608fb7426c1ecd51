"""The mechanics of published items, by their ids. Names, text and base figures come from a sheet, which has them
from the GM's upload.

In a definition, `{name}` is the item's name, `{weapon}` that of the weapon that it is or is fitted to, and `{heat}`
its own heat. `{quick.0}` is the name of its first quick action, and so on for each kind of action, `deployable`,
`counter` and `profile`.
"""

import re
from functools import cache, lru_cache
from textwrap import shorten
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from combat.abilities.definition.ability import Ability
from combat.rulesets.lancer.sheet.library import DATA
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.reading import READER

Automation = Literal["full", "partly", "manual"]

_PLACEHOLDER = re.compile(r"\{([\w.]+)\}")
# A step that waits for an answer stores its ability.
_LONGEST_TEXT = 300


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """It is `full` only if nothing in a fight is left to the table. Otherwise `by_hand` says what is.

    What is `in_figures` has been counted on the sheet by the import, from the item's own fields.
    """

    automation: Automation
    abilities: tuple[dict[str, Any], ...] = ()
    by_hand: str = ""
    in_figures: bool = False


class Item(NamedTuple):
    """A catalogued item as one sheet has it."""

    id: str
    name: str
    text: str
    weapon: str
    heat: str
    names: tuple[tuple[str, str], ...]


@cache
def entries() -> dict[str, Entry]:
    files = sorted((DATA / "items").glob("*.json"))
    return {
        key: entry
        for file in files
        for key, entry in msgspec.json.decode(file.read_bytes(), type=dict[str, Entry]).items()
    }


def items_on(sheet: Sheet) -> list[Item]:
    """A destroyed one does nothing."""
    features = (
        Item(each.item, each.name, each.text, each.fitted_to, each.heat, tuple(each.names.items()))
        for each in sheet.features
        if each.item and not each.destroyed
    )
    weapons = (
        Item(each.item, each.name, each.text, each.name, each.tags.heat, tuple(each.names.items()))
        for each in sheet.weapons
        if each.item and not each.destroyed
    )
    return [each for each in (*features, *weapons) if each.id in entries()]


def item_abilities(sheet: Sheet) -> list[Ability]:
    return [ability for item in items_on(sheet) for ability in abilities_of(item)]


@lru_cache(maxsize=4096)
def abilities_of(item: Item) -> tuple[Ability, ...]:
    """The first has the item's id, and the others add "#" and their own or their place. A weapon's add its name."""
    found = []
    for place, written in enumerate(entries()[item.id].abilities):
        own = written.get("id") or (str(place + 1) if place else "")
        key = item.id + f"#{own}" * bool(own) + f"@{item.weapon}" * bool(item.weapon)
        text = shorten(item.text, _LONGEST_TEXT, placeholder="…")
        raw = _filled_in({"name": "{name}"} | written, item) | {
            "id": key[:120],
            "item": item.id,
            "text": text,
        }
        found.append(msgspec.convert(READER.spelled_out([raw], item.id)[0], Ability))
    return tuple(found)


def _filled_in(value: Any, item: Item, field: str = "") -> Any:
    if isinstance(value, str):
        return _PLACEHOLDER.sub(lambda found: _name(item, found[1]), value)[:80]
    if isinstance(value, list):
        return [_filled_in(each, item, field) for each in value]
    if not isinstance(value, dict):
        return value
    granted = {"name": item.name, "item": item.id} if field == "abilities" else {}
    return granted | {key: _filled_in(each, item, key) for key, each in value.items()}


def _name(item: Item, placeholder: str) -> str:
    known = dict(item.names) | {
        "name": item.name,
        "weapon": item.weapon or item.name,
        "heat": item.heat or "0",
    }
    return known.get(placeholder) or f"{item.name[:60]} ({placeholder.replace('.', ' ')})"
