"""A sheet in a scenario or a roster that names items of the content."""

import re
from typing import Any, NamedTuple, get_args

import msgspec

from combat.engine.refusals import Refusal
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.fields import Skill
from combat.rulesets.lancer.sheet.library import ability_catalogue, library
from combat.rulesets.lancer.sheet.reading import read_sheet
from vtt.formats.lancer.bonuses import MOST_ARMOR, Bonuses
from vtt.formats.lancer.compendium import Compendium, Kind
from vtt.formats.lancer.entries import UNSCALED, JsonEntry, Scaling, clamped
from vtt.formats.lancer.items import NamedItem, armed, features_for, in_force, is_in_figures, item_named
from vtt.formats.lancer.sheet_builder import SheetBuilder
from vtt.formats.lancer.weapons import MountedWeapon

_ARMS: tuple[Kind, ...] = ("weapons", "npc_features")
_FIGURES = ("armor", "evasion", "e_defense", "speed", "sensors", "save_target", "tech_attack", "heat_cap")
_POOLS = ("hp", "structure", "stress", "repairs")
# Our own catalogue's weapons are named in words.
_ID = re.compile(r"[\w-]+_[\w:-]+")


class ListedWeapon(NamedTuple):
    """A weapon as the sheet has it `written`. Its `entry` is empty unless it is the content's."""

    written: Any
    entry: JsonEntry = JsonEntry({})
    fitted: tuple[NamedItem, ...] = ()


def with_items(sheet: dict[str, Any], compendium: Compendium) -> dict[str, Any]:
    """The sheet with a feature or a weapon for each id of the content that it names, and their bonuses counted."""
    if not all(isinstance(sheet.get(key, []), list | tuple) for key in ("abilities", "weapons", "features")):
        return sheet
    scaling = _scaling(JsonEntry(sheet))
    listed = [(each, _item(each, compendium, scaling)) for each in sheet.get("abilities", ())]
    items = [item for _, item in listed if item]
    arms = [_listed_weapon(each, compendium, scaling) for each in sheet.get("weapons", ())]
    had = {each.entry.id for each in arms} | {item.key for item in items}
    parts = ("integrated", "special_equipment")
    built_in = (part.id for item in in_force(items) for name in parts for part in item.entry.entries(name))
    for key in [key for key in dict.fromkeys(built_in) if key not in had]:
        if weapon := _weapon(key, compendium, scaling):
            arms.append(ListedWeapon(key, weapon))
        elif system := item_named(key, compendium, scaling):
            items.append(system)

    carried = (*in_force(items), *(item for each in arms for item in each.fitted))
    bonuses = [one for item in carried for one in item.bonuses]
    bonuses += (one for each in arms if is_in_figures(each.entry.id) for one in each.entry.entries("bonuses"))
    builder = SheetBuilder(compendium, Bonuses(bonuses), sensors=JsonEntry(sheet).whole("sensors", 10))
    builder.limited_bonus = builder.bonuses.applied("limited_bonus")
    features = [each for item in items for each in features_for(item, builder)]
    weapons, on_weapons = _armed(arms, builder)
    lists = {
        "abilities": [*(each for each, item in listed if not item), *_plain(builder.abilities)],
        "weapons": weapons,
        "features": [*sheet.get("features", ()), *_plain(features + on_weapons)],
    }
    return sheet | _figures(sheet, builder.bonuses) | lists


def _scaling(sheet: JsonEntry) -> Scaling:
    tier = sheet.entry("npc").whole("tier") or sheet.whole("npc", 1)
    figures = {name: sheet.whole(name) for name in get_args(Skill)} | {"size": sheet.number("size") or 1}
    return Scaling(2 * sheet.whole("grit"), clamped(tier, 1, 3)).with_figures(figures)


def _item(written: Any, compendium: Compendium, scaling: Scaling) -> NamedItem | None:
    """None for a whole definition, or one of our own."""
    if not isinstance(written, str):
        return None
    found = item_named(written, compendium, scaling)
    if not found and _ID.fullmatch(written) and written not in ability_catalogue():
        raise _unknown(written, "abilities", compendium)
    return found


def _listed_weapon(written: Any, compendium: Compendium, scaling: Scaling) -> ListedWeapon:
    given = JsonEntry(written if isinstance(written, dict) else {"id": _weapon_id(written, compendium)})
    if not (entry := _weapon(given.id, compendium, scaling)):
        if _ID.fullmatch(given.id):
            raise _unknown(given.id, "weapons", compendium)
        return ListedWeapon(written)
    fitted = []
    for part in given.entries("abilities"):
        if not (item := item_named(part.id, compendium, scaling)):
            raise _unknown(part.id, "weapons", compendium)
        fitted.append(item)
    return ListedWeapon(written, entry, tuple(fitted))


def _armed(arms: list[ListedWeapon], builder: SheetBuilder) -> tuple[list[Any], list[Feature]]:
    """The weapons, and the features on them. Fields that are written beside an id come before the content's."""
    weapons: list[Any] = []
    features: list[Feature] = []
    for written, entry, fitted in arms:
        if not entry:
            weapons.append(written)
            continue
        own = dict(written) if isinstance(written, dict) else {}
        own = {key: value for key, value in own.items() if key not in ("id", "abilities")}
        mod = next((part.entry for part in fitted if part.kind == "system"), JsonEntry({}))
        taken = [JsonEntry(other).line("name") for other in weapons if isinstance(other, dict)]
        named = JsonEntry({**entry.fields, "name": own.get("name") or entry.name}, entry.scaling)
        weapon, buttons = armed(MountedWeapon(named, mod=mod), builder, taken)
        weapons.append(_plain(weapon) | own | {"name": weapon.name})
        features += buttons
        features += (each for part in fitted for each in features_for(part, builder, fitted_to=weapon.name))
    return weapons, features


def _weapon_id(written: Any, compendium: Compendium) -> Any:
    """A weapon of the content may go by its name too, unless one of our own has that."""
    if not isinstance(written, str) or _ID.fullmatch(written):
        return written
    name = written.casefold()
    if any(each["name"].casefold() == name for each in library().catalogue["weapons"]):
        return written
    ids = (
        each.id for kind in _ARMS for each in compendium.all(kind, UNSCALED) if each.name.casefold() == name
    )
    return next((key for key in ids if _weapon(key, compendium, UNSCALED)), written)


def _weapon(key: str, compendium: Compendium, scaling: Scaling) -> JsonEntry:
    """A mech's, or an NPC feature that is one."""
    mechs, npcs = (compendium.find(kind, JsonEntry({"id": key}, scaling)) for kind in _ARMS)
    return mechs or (npcs if npcs.word("type") == "weapon" else JsonEntry({}))


def _unknown(key: str, place: str, compendium: Compendium) -> Refusal:
    cure = (
        "An id is an item's own, TALENT:RANK, FRAME:tN or FRAME:core"
        if compendium.has_core
        else "Give the Lancer core data with --with, or import it into the campaign first"
    )
    return Refusal("malformed", f'sheet.{place}: "{key[:80]}" is not in the content. {cure}.')


def _figures(sheet: dict[str, Any], bonuses: Bonuses) -> dict[str, Any]:
    """Only those that a bonus changes. A pool that is written with no maximum is full, and grows with it."""
    if not bonuses:
        return {}
    plain = read_sheet({key: value for key, value in sheet.items() if key not in ("abilities", "weapons")})
    grown: dict[str, Any] = {name: bonuses.applied(name, getattr(plain, name)) for name in _FIGURES}
    grown |= {"size": bonuses.size(plain.size), "range_bonus": plain.range_bonus + bonuses.range_bonus}
    grown["armor"] = min(grown["armor"], max(plain.armor, MOST_ARMOR))
    for name in _POOLS:
        grown[f"max_{name}"] = bonuses.applied(name, getattr(plain, f"max_{name}"))
        if name in sheet and f"max_{name}" not in sheet:
            grown[name] = grown[f"max_{name}"]
    return {name: value for name, value in grown.items() if value != getattr(plain, name)}


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
