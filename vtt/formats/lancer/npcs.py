"""An NPC from a pack's class, a tier, templates and features."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec.structs import replace

from combat.rulesets.lancer.display.looks import silhouette_for_role
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import MAX_PATH, Sheet, Template, TieredFigure
from combat.rulesets.lancer.sheet.tiers import TIERS
from combat.rulesets.lancer.sheet.weapons import Weapon
from vtt.formats.lancer.bonuses import BY_STAT, Bonuses, figures_of
from vtt.formats.lancer.compendium import Compendium
from vtt.formats.lancer.entries import JsonEntry, Scaling, clamped, labelled, paragraphs
from vtt.formats.lancer.items import NamedItem, armed, features_for, npc_kind
from vtt.formats.lancer.sheet_builder import SheetBuilder, assembled
from vtt.formats.lancer.weapons import MountedWeapon

# The rules know these, so they work with no pack that holds them.
KNOWN_TEMPLATES: tuple[Template, ...] = get_args(Template)
_SKILLS = ("hull", "agility", "systems", "engineering")
_MOST_TIERED = 400
_USUAL = {
    "armor": 0,
    "evasion": 8,
    "e_defense": 8,
    "heat_cap": 0,
    "speed": 4,
    "sensors": 10,
    "save_target": 10,
}


class AvailableFeatures(NamedTuple):
    """The features of a class or a template, and the ids of those that no pack holds."""

    base: list[JsonEntry]
    optional: list[JsonEntry]
    missing: list[str]


def templates_in(compendium: Compendium, like: JsonEntry) -> list[JsonEntry]:
    packed = compendium.all("npc_templates", like.scaling)
    names = {each.word("name") for each in packed}
    return [
        JsonEntry({"id": name, "name": name.title()}) for name in KNOWN_TEMPLATES if name not in names
    ] + packed


def features_available(owner: JsonEntry, compendium: Compendium) -> AvailableFeatures:
    """An owner may list its features, and a feature of any pack may name its owner as its `origin`."""
    available = AvailableFeatures([], [], [])
    for key, features in (("base_features", available.base), ("optional_features", available.optional)):
        for reference in owner.entries(key):
            if feature := compendium.find("npc_features", reference):
                features.append(feature)
            else:
                available.missing.append(reference.id)
    seen = {each.id for each in (*available.base, *available.optional)}
    for feature in compendium.all("npc_features", owner.scaling):
        if feature.id not in seen and _is_from(feature, owner, compendium) and not feature.flag("deprecated"):
            is_base = feature.flag("base") or feature.entry("origin").flag("base")
            (available.base if is_base else available.optional).append(feature)
    return available


def _is_from(feature: JsonEntry, owner: JsonEntry, compendium: Compendium) -> bool:
    """Version 3 gives an id. Version 2 gives a kind and a name, which a class of another pack may share."""
    origin, kind = feature.entry("origin"), "class" if "stats" in owner.fields else "template"
    if origin.id:
        return origin.id == owner.id
    is_named = origin.word("type") == kind and origin.name.casefold() == owner.name.casefold()
    return is_named and feature.id not in compendium.listed_features


def npc_sheet(
    npc_class: JsonEntry, templates: Sequence[JsonEntry], chosen: Sequence[JsonEntry], builder: SheetBuilder
) -> Sheet:
    """`chosen` are all its features, the base ones too. Each entry is scaled to the NPC's tier.

    The sheet remembers the other tiers' figures, so that a GM can change its tier later.
    """

    def at(tier: int) -> Any:
        own, *features = (JsonEntry(each.fields, Scaling(tier=tier)) for each in (npc_class, *chosen))
        return msgspec.to_builtins(_built(own, templates, features, SheetBuilder(builder.compendium)))

    figures = _differences([at(tier) for tier in TIERS], (), npc_class.scaling.tier)
    return replace(
        _built(npc_class, templates, chosen, builder), by_tier=tuple(islice(figures, _MOST_TIERED))
    )


def _differences(values: list[Any], path: tuple[str, ...], tier: int) -> Iterator[TieredFigure]:
    """The whole numbers that differ between three sheets. A pool and its maximum move as one."""
    if all(isinstance(each, dict) for each in values):
        for key in values[0]:
            if key != "npc" and not key.startswith("max_"):
                yield from _differences([each.get(key) for each in values], (*path, key), tier)
    elif all(isinstance(each, list | tuple) for each in values):
        for items in zip(*values, strict=False):
            if isinstance(items[0], dict) and "name" in items[0]:
                yield from _differences(list(items), (*path, items[0]["name"]), tier)
    elif len(set(map(str, values))) > 1 and all(re.fullmatch(r"-?\d{1,4}", str(each)) for each in values):
        first, second, third = map(int, values)
        if len(path) <= MAX_PATH:
            yield TieredFigure(path, (first, second, third), tier)


def _built(
    npc_class: JsonEntry, templates: Sequence[JsonEntry], chosen: Sequence[JsonEntry], builder: SheetBuilder
) -> Sheet:
    stats = figures_of(npc_class.entry("stats"))
    scaling = npc_class.scaling.with_figures(
        {name: stats.whole(name) for name in _SKILLS} | {"size": stats.number("size") or 1}
    )
    chosen = [each.scaled(scaling) for each in chosen]
    known = {name: each for each in templates for name in KNOWN_TEMPLATES if each.word("name") == name}
    ruled = {
        each.id
        for template in known.values()
        for each in features_available(template, builder.compendium).base
    }
    builder.bonuses = Bonuses(bonus for each in chosen for bonus in _bonuses(each))
    # The rules give a known template its HP, Structure, Stress and turns, which its features would repeat.
    unruled = Bonuses(bonus for each in chosen if each.id not in ruled for bonus in _bonuses(each))
    figures = {
        name: max(0, builder.bonuses.applied(name, stats.whole(name, usual)))
        for name, usual in _USUAL.items()
    }
    figures |= {name: builder.bonuses.applied(name, stats.whole(name)) for name in _SKILLS}
    builder.sensors, builder.tech_attack = figures["sensors"], figures["systems"]
    others = [each.name for each in templates if each.word("name") not in known]
    fields = figures | {
        "frame": " ".join([*others, npc_class.name])[-80:].strip(),
        "npc": {"tier": npc_class.scaling.tier, "templates": list(known)},
        "silhouette": silhouette_for_role(npc_class.name, npc_class.line("role"), stats.number("size") or 1),
        "size": builder.bonuses.size(stats.number("size") or 1),
        "hp": max(1, unruled.applied("hp", stats.whole("hp"))),
        "tech_attack": builder.bonuses.applied("tech_attack", builder.tech_attack),
        "range_bonus": builder.bonuses.range_bonus,
        "notes": paragraphs(
            labelled("Role", npc_class.line("role").capitalize()),
            labelled("Tactics", npc_class.entry("info").text("tactics")),
        ),
    }
    weapons: list[Weapon] = []
    features: list[Feature] = []
    for each in chosen:
        if each.word("type") == "weapon":
            weapon, buttons = armed(MountedWeapon(each), builder, [other.name for other in weapons])
            weapons.append(weapon)
            features += buttons
        else:
            own = JsonEntry({"origin": "", **each.fields}, each.scaling)
            features += features_for(NamedItem(each.id, own, npc_kind(each)), builder)
    sheet = assembled(fields, weapons, features, builder)

    def points(name: str, by_rule: int, most: int) -> int:
        return clamped(unruled.applied(name, stats.whole(name) or 1) + by_rule - 1, 1, most)

    structure, stress = points("structure", sheet.structure, 20), points("stress", sheet.stress, 20)
    activations = points("activations", sheet.activations, 5)
    return replace(
        sheet,
        structure=structure,
        max_structure=structure,
        stress=stress,
        max_stress=stress,
        activations=activations,
    )


def _bonuses(feature: JsonEntry) -> Iterator[JsonEntry]:
    by_stat = (
        JsonEntry({"id": figure, "val": value, flag: True}, feature.scaling)
        for key, flag in BY_STAT.items()
        for figure, value in feature.entry(key).fields.items()
    )
    return chain(feature.entries("bonuses"), by_stat)
