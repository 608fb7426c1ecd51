"""Items of the content, by the ids that the catalogue knows them by, as a sheet's features and weapons."""

import dataclasses
from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.engine.gm.units import numbered
from combat.rulesets.lancer.abilities.catalogue import entries
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.weapons import Weapon
from vtt.formats.lancer.compendium import Compendium, Kind
from vtt.formats.lancer.deployables import deployables_of, figures_as_names
from vtt.formats.lancer.entries import UNSCALED, JsonEntry, Scaling, labelled, paragraphs
from vtt.formats.lancer.features import FeatureKind, actions_of, bare_feature, core_features, features_of
from vtt.formats.lancer.sheet_builder import SheetBuilder
from vtt.formats.lancer.structured import weapon_riders
from vtt.formats.lancer.weapons import MountedWeapon, weapon_of

_KINDS: dict[Kind, FeatureKind] = {
    "systems": "system",
    "mods": "system",
    "core_bonuses": "core_bonus",
    "pilot_gear": "gear",
}
_ACTIONS = ("actions", "passive_actions", "active_actions")


class NamedItem(NamedTuple):
    """What an id stands for. A core power's `entry` is the frame's core system, and a rank has its `talent`."""

    key: str
    entry: JsonEntry
    kind: FeatureKind
    talent: str = ""

    @property
    def listed_bonuses(self) -> list[JsonEntry]:
        return self.entry.entries("passive_bonuses" if self.kind == "core_power" else "bonuses")

    @property
    def bonuses(self) -> list[JsonEntry]:
        return self.listed_bonuses if is_in_figures(self.key) else []


def is_in_figures(key: str) -> bool:
    """Whether an item's `bonuses` are to be counted. One version of the data lists some that another lacks."""
    entry = entries().get(key)
    return entry is None or entry.in_figures or not entry.abilities


def item_named(key: str, compendium: Compendium, scaling: Scaling = UNSCALED) -> NamedItem | None:
    """`key` is an item's own id, TALENT:RANK, FRAME:tN for a trait, or FRAME:core."""

    def find(kind: Kind, key: str) -> JsonEntry:
        return compendium.find(kind, JsonEntry({"id": key}, scaling))

    owner = key.rpartition(":")[0]
    found = (
        *(NamedItem(key, find(listed_as, key), kind) for listed_as, kind in _KINDS.items()),
        NamedItem(key, npc_feature := find("npc_features", key), npc_kind(npc_feature)),
        *frame_items(find("frames", owner)),
        *rank_items(find("talents", owner)),
    )
    return next((each for each in found if each.entry and each.key == key), None)


def npc_kind(feature: JsonEntry) -> FeatureKind:
    return "system" if feature.word("type") in ("system", "tech") else "trait"


def frame_items(frame: JsonEntry) -> list[NamedItem]:
    traits = [
        NamedItem(f"{frame.id}:t{place}", each, "trait") for place, each in enumerate(frame.entries("traits"))
    ]
    core = frame.entry("core_system")
    return traits + [NamedItem(f"{frame.id}:core", core, "core_power")] * bool(core)


def rank_items(talent: JsonEntry) -> list[NamedItem]:
    ranks = enumerate(talent.entries("ranks"), 1)
    return [NamedItem(f"{talent.id}:{rank}", each, "talent", f"{talent.name} {rank}") for rank, each in ranks]


def in_force(items: list[NamedItem]) -> list[NamedItem]:
    """An `exclusive` rank gives way to a higher one."""

    def is_outranked(item: NamedItem) -> bool:
        talent = item.key.partition(":")[0]
        return any(other.key > item.key and other.key.startswith(f"{talent}:") for other in items)

    return [each for each in items if not (each.entry.flag("exclusive") and is_outranked(each))]


def is_catalogued(key: str) -> bool:
    """An entry that only says that all is done by hand leaves the item its plain buttons."""
    entry = entries().get(key)
    return entry is not None and bool(entry.abilities or entry.automation == "full")


def features_for(item: NamedItem, builder: SheetBuilder, **fields: Any) -> list[Feature]:
    """The first has the item's id, and the `fields`. A catalogued item has no other."""
    entry, key = item.entry, item.key
    if item.kind == "core_power" and not is_catalogued(key):
        return list(core_features(entry, key, builder))
    if item.talent:
        fields["name"] = f"{item.talent}: {entry.name}"[:76] if entry.line("name") else item.talent
    if not is_catalogued(key):
        if item.kind in ("trait", "talent") and "origin" not in entry.fields:
            fields["text"] = entry.text("description")
        return features_of(entry, replace(bare_feature(entry, item.kind, key, builder), **fields), builder)
    text = entry.text("effect") or entry.text("description")
    if item.kind == "core_power":
        sides = ("passive", "active")
        text = paragraphs(
            *(
                labelled(entry.line(f"{side}_name") or side.title(), entry.text(f"{side}_effect"))
                for side in sides
            )
        )
        fields["uses"] = 1
    return [replace(_feature(key, entry, item.kind, text, builder), **fields)]


def armed(
    mounted: MountedWeapon, builder: SheetBuilder, taken: Collection[str]
) -> tuple[Weapon, list[Feature]]:
    """A weapon with a name that is not `taken`, and buttons for its actions if it is outside the catalogue."""
    item = mounted.item
    modes = (item, *item.entries("profiles"))
    if is_catalogued(item.id):
        # What the catalogue leaves to the table, it says itself.
        weapon = weapon_of(mounted, dataclasses.replace(builder, as_text={}, warnings={}))
        text = paragraphs(weapon.text, *(_actions_text(mode, weapon.text) for mode in modes))
        name = numbered(weapon.name, taken)
        names = names_in(item) | figures_as_names(item, builder)
        return replace(weapon, name=name, text=text, item=item.id, names=names), []
    weapon = weapon_of(mounted, builder)
    weapon = replace(weapon, name=numbered(weapon.name, taken), item=item.id)
    builder.add_abilities(item.id, weapon_riders(item, weapon.name))
    whole = Feature(item.name, "gear", item=item.id)
    return weapon, [each for mode in modes for each in actions_of(mode, whole, builder)]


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


def _actions_text(item: JsonEntry, said: str) -> str:
    parts = (each for field in (*_ACTIONS, "deployables", "ammo") for each in item.entries(field))
    details = (
        (each.line("name"), paragraphs(labelled("Trigger", each.text("trigger")), each.text("detail")))
        for each in parts
        if each.text("detail") not in said
    )
    return paragraphs(*(labelled(name, text) if name else text for name, text in details))


def _feature(key: str, item: JsonEntry, kind: FeatureKind, text: str, builder: SheetBuilder) -> Feature:
    bare = bare_feature(item, kind, key, builder)
    return replace(
        bare,
        tags=tuple(dict.fromkeys((*entries()[key].tags, *bare.tags))),
        text=paragraphs(text, _actions_text(item, text)),
        recharge=0,
        deployables=deployables_of(item, builder),
        names=names_in(item) | {"name": item.name},
    )
