"""Sheets that name items of the content by their ids, as a scenario may."""

import re
from collections import Counter
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.engine.refusals import Refusal
from combat.rulesets.lancer.sheet.features import Feature
from vtt.formats.lancer.compendium import Compendium, Kind
from vtt.formats.lancer.entries import JsonEntry, labelled, paragraphs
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


def with_items(sheet: dict[str, Any], compendium: Compendium) -> dict[str, Any]:
    """The sheet with a feature or a weapon for each id of the content that it names."""
    builder, features, abilities, weapons = SheetBuilder(compendium), [], [], []
    for each in sheet.get("abilities", ()):
        feature = feature_for(each, builder) if isinstance(each, str) else None
        features += [feature] if feature else []
        abilities += [] if feature else [each]
    for each in sheet.get("weapons", ()):
        named = each if isinstance(each, dict) else {"id": each}
        if not (item := compendium.find("weapons", JsonEntry({"id": named.get("id", "")}))):
            weapons.append(each)
            continue
        fitted = named.get("abilities", ())
        mods = (compendium.find("mods", JsonEntry({"id": key})) for key in fitted)
        weapon = weapon_of(MountedWeapon(item, mod=next(filter(None, mods), JsonEntry({}))), builder)
        weapons.append(replace(weapon, item=item.id, names=names_in(item)))
        for key in fitted:
            if (feature := feature_for(key, builder)) is None:
                raise Refusal("malformed", f'sheet.weapons: The content has no "{key}".')
            features.append(replace(feature, fitted_to=weapon.name))
    whole = {"abilities": abilities, "weapons": weapons, "features": [*sheet.get("features", ()), *features]}
    return sheet | msgspec.json.decode(msgspec.json.encode(whole))


def feature_for(key: str, builder: SheetBuilder) -> Feature | None:
    """`key` is an item's own id, TALENT:RANK, FRAME:tN for a trait, or FRAME:core."""
    owner, _, part = key.partition(":")

    def find(kind: Kind) -> JsonEntry:
        return builder.compendium.find(kind, JsonEntry({"id": owner}))

    if part == "core" and (core := find("frames").entry("core_system")):
        text = paragraphs(core.text("passive_effect"), core.text("active_effect"))
        return replace(_feature(key, core, "core_power", text, builder), uses=1)
    if numbered := re.fullmatch(r"(t?)(\d{1,2})", part):
        listed = (
            find("frames").entries("traits")
            if numbered[1]
            else [JsonEntry({}), *find("talents").entries("ranks")]
        )
        item = next(iter(listed[int(numbered[2]) :]), None)
        kind: FeatureKind = "trait" if numbered[1] else "talent"
        return _feature(key, item, kind, item.text("description"), builder) if item else None
    for listed_as, kind in _KINDS.items():
        if not part and (item := find(listed_as)):
            return _feature(key, item, kind, item.text("effect"), builder)
    return None


def names_in(item: JsonEntry) -> dict[str, str]:
    """What the catalogue's placeholders stand for."""
    modes = (item, *item.entries("profiles"))
    things = item.entries("deployables")
    actions = [each for owner in (*modes, *things) for key in _ACTIONS for each in owner.entries(key)]
    parts = [
        *((each.word("activation").removesuffix("_action") or "none", each) for each in actions),
        *(("deployable", each) for each in things),
        *(("counter", each) for each in item.entries("counters")),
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
    )
