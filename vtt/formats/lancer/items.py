"""Sheets that name items of the content by their ids, as a scenario may."""

import re
from collections import Counter
from itertools import chain
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.library import ability_catalogue
from combat.rulesets.lancer.sheet.reading import read_sheet
from vtt.formats.lancer.bonuses import MOST_ARMOR, Bonuses
from vtt.formats.lancer.compendium import Compendium, Kind
from vtt.formats.lancer.deployables import deployables_of
from vtt.formats.lancer.entries import UNSCALED, JsonEntry, Scaling, labelled, paragraphs
from vtt.formats.lancer.features import FeatureKind
from vtt.formats.lancer.sheet_builder import SheetBuilder
from vtt.formats.lancer.tags import ItemTags
from vtt.formats.lancer.weapons import MountedWeapon, weapon_of

_KINDS: dict[Kind, FeatureKind] = {
    "systems": "system",
    "mods": "system",
    "core_bonuses": "core_bonus",
    "pilot_gear": "gear",
}
_ACTIONS = ("actions", "passive_actions", "active_actions")
_FIGURES = ("armor", "evasion", "e_defense", "speed", "sensors", "save_target", "tech_attack", "heat_cap")
_POOLS = ("hp", "structure", "stress", "repairs")
# Our own catalogue's weapons are named in words.
_ID = re.compile(r"[\w-]+_[\w:-]+")


class NamedItem(NamedTuple):
    """What an id stands for. A core power's `entry` is the frame's core system."""

    key: str
    entry: JsonEntry
    kind: FeatureKind

    @property
    def bonuses(self) -> list[JsonEntry]:
        return self.entry.entries("passive_bonuses" if self.kind == "core_power" else "bonuses")


def with_items(sheet: dict[str, Any], compendium: Compendium) -> dict[str, Any]:
    """The sheet with a feature or a weapon for each id of the content that it names, and their bonuses counted."""
    if not all(isinstance(sheet.get(key, []), list | tuple) for key in ("abilities", "weapons", "features")):
        return sheet
    scaling = Scaling(level=2 * JsonEntry(sheet).whole("grit"))

    def named(key: Any, place: str) -> NamedItem | None:
        found = item_named(key, compendium, scaling) if isinstance(key, str) else None
        if not found and isinstance(key, str) and _ID.fullmatch(key) and key not in ability_catalogue():
            raise _unknown(key, place, compendium)
        return found

    listed = [(each, named(each, "abilities")) for each in sheet.get("abilities", ())]
    items = [item for _, item in listed if item]
    written = [each if isinstance(each, dict) else {"id": each} for each in sheet.get("weapons", ())]
    built_in = [part for item in in_force(items) for part in item.entry.entries("integrated")]
    had = {JsonEntry(each).id for each in written} | {item.key for item in items}
    built_in = [part for part in built_in if part.id not in had]
    items += filter(None, (item_named(part.id, compendium, scaling) for part in built_in))
    more = [{"id": part.id} for part in built_in if compendium.find("weapons", part)]
    arms = [
        (raw, each, compendium.find("weapons", JsonEntry({"id": JsonEntry(each).id}, scaling)))
        for raw, each in zip([*sheet.get("weapons", ()), *more], [*written, *more], strict=True)
    ]
    fitted: list[list[NamedItem]] = []
    for _, each, weapon in arms:
        key = JsonEntry(each).id
        if not weapon and _ID.fullmatch(key):
            raise _unknown(key, "weapons", compendium)
        fitted.append([])
        for part in JsonEntry(each).entries("abilities") if weapon else ():
            if not (item := item_named(part.id, compendium, scaling)):
                raise _unknown(part.id, "weapons", compendium)
            fitted[-1].append(item)

    bonuses = [one for item in (*in_force(items), *chain(*fitted)) for one in item.bonuses]
    bonuses += (one for _, _, weapon in arms for one in weapon.entries("bonuses"))
    builder = SheetBuilder(compendium, Bonuses(bonuses))
    builder.limited_bonus = builder.bonuses.applied("limited_bonus")
    features = [feature_of(item, builder) for item in items]
    weapons: list[Any] = []
    for (raw, each, entry), parts in zip(arms, fitted, strict=True):
        if not entry:
            weapons.append(raw)
            continue
        mod = next((part.entry for part in parts if part.kind == "system"), JsonEntry({}))
        weapon = weapon_of(MountedWeapon(entry, mod=mod), builder)
        own = {key: value for key, value in each.items() if key not in ("id", "abilities")}
        taken = [JsonEntry(other).line("name") for other in weapons if isinstance(other, dict)]
        name = numbered(JsonEntry(own).line("name") or weapon.name, taken)
        whole = replace(weapon, name=name, item=entry.id, names=names_in(entry))
        weapons.append(_plain(whole) | own | {"name": name})
        features += (replace(feature_of(part, builder), fitted_to=name) for part in parts)
    return (
        sheet
        | _figures(sheet, builder.bonuses)
        | {
            "abilities": [each for each, item in listed if not item],
            "weapons": weapons,
            "features": [*sheet.get("features", ()), *_plain(features)],
        }
    )


def item_named(key: str, compendium: Compendium, scaling: Scaling = UNSCALED) -> NamedItem | None:
    """`key` is an item's own id, TALENT:RANK, FRAME:tN for a trait, or FRAME:core."""
    owner, _, part = key.partition(":")

    def find(kind: Kind) -> JsonEntry:
        return compendium.find(kind, JsonEntry({"id": owner}, scaling))

    if part == "core" and (core := find("frames").entry("core_system")):
        return NamedItem(key, core, "core_power")
    if place := re.fullmatch(r"(t?)(\d{1,2})", part):
        listed = (
            find("frames").entries("traits")
            if place[1]
            else [JsonEntry({}), *find("talents").entries("ranks")]
        )
        item = next(iter(listed[int(place[2]) :]), None)
        return NamedItem(key, item, "trait" if place[1] else "talent") if item else None
    found = (NamedItem(key, find(listed_as), kind) for listed_as, kind in _KINDS.items() if not part)
    return next((each for each in found if each.entry), None)


def in_force(items: list[NamedItem]) -> list[NamedItem]:
    """An `exclusive` rank gives way to a higher one."""

    def is_outranked(item: NamedItem) -> bool:
        talent = item.key.partition(":")[0]
        return any(other.key > item.key and other.key.startswith(f"{talent}:") for other in items)

    return [each for each in items if not (each.entry.flag("exclusive") and is_outranked(each))]


def feature_of(item: NamedItem, builder: SheetBuilder) -> Feature:
    entry = item.entry
    if item.kind == "core_power":
        text = paragraphs(entry.text("passive_effect"), entry.text("active_effect"))
        return replace(_feature(item.key, entry, item.kind, text, builder), uses=1)
    return _feature(item.key, entry, item.kind, entry.text("effect") or entry.text("description"), builder)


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


def names_in(item: JsonEntry) -> dict[str, str]:
    """What the catalogue's placeholders stand for."""
    modes = (item, *item.entries("profiles"))
    things = item.entries("deployables")
    actions = [each for owner in (*modes, *things) for key in _ACTIONS for each in owner.entries(key)]
    parts = [
        *((each.word("activation").removesuffix("_action") or "none", each) for each in actions),
        *(("deployable", each) for each in things),
        *(("counter", each) for each in item.entries("counters")),
        *(("ammo", each) for each in item.entries("ammo")),
        *(("profile", each) for each in modes[1:]),
    ]
    names, seen = {}, Counter[str]()
    for kind, each in parts:
        names[f"{kind}.{seen[kind]}"] = each.line("name", 70) or item.name
        seen[kind] += 1
    return names | {kind: name for kind in ("active", "passive") if (name := item.line(f"{kind}_name", 70))}


def _feature(key: str, item: JsonEntry, kind: FeatureKind, text: str, builder: SheetBuilder) -> Feature:
    tags = ItemTags(item.entries("tags"), builder.compendium)
    parts = (each for field in (*_ACTIONS, "deployables") for each in item.entries(field))
    return Feature(
        item.name,
        kind,
        paragraphs(text, *(labelled(each.line("name"), each.text("detail")) for each in parts)),
        uses=tags.limited(builder.limited_bonus),
        heat=tags.heat,
        item=key,
        names=names_in(item),
        deployables=deployables_of(item, builder),
    )
