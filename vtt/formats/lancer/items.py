"""Items of the content, by the ids that the catalogue knows them by, as a sheet's features and weapons."""

import dataclasses
import re
from collections import Counter
from collections.abc import Collection
from itertools import chain
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec.structs import replace

from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal
from combat.rulesets.lancer.abilities.catalogue import entries
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.fields import Skill
from combat.rulesets.lancer.sheet.library import ability_catalogue, library
from combat.rulesets.lancer.sheet.reading import read_sheet
from combat.rulesets.lancer.sheet.weapons import Weapon
from vtt.formats.lancer.bonuses import MOST_ARMOR, Bonuses
from vtt.formats.lancer.compendium import Compendium, Kind
from vtt.formats.lancer.deployables import deployables_of, figures_as_names
from vtt.formats.lancer.entries import UNSCALED, JsonEntry, Scaling, clamped, labelled, paragraphs
from vtt.formats.lancer.features import FeatureKind, actions_of, bare_feature, core_features, features_of
from vtt.formats.lancer.sheet_builder import SheetBuilder
from vtt.formats.lancer.structured import weapon_riders
from vtt.formats.lancer.weapons import MountedWeapon, weapon_of

KINDS: dict[Kind, FeatureKind] = {
    "systems": "system",
    "mods": "system",
    "core_bonuses": "core_bonus",
    "pilot_gear": "gear",
}
_ARMS: tuple[Kind, ...] = ("weapons", "npc_features")
_ACTIONS = ("actions", "passive_actions", "active_actions")
_FIGURES = ("armor", "evasion", "e_defense", "speed", "sensors", "save_target", "tech_attack", "heat_cap")
_POOLS = ("hp", "structure", "stress", "repairs")
# Our own catalogue's weapons are named in words.
_ID = re.compile(r"[\w-]+_[\w:-]+")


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


def with_items(sheet: dict[str, Any], compendium: Compendium) -> dict[str, Any]:
    """The sheet with a feature or a weapon for each id of the content that it names, and their bonuses counted."""
    if not all(isinstance(sheet.get(key, []), list | tuple) for key in ("abilities", "weapons", "features")):
        return sheet
    given = JsonEntry(sheet)
    tier = given.entry("npc").whole("tier") or given.whole("npc", 1)
    figures = {name: given.whole(name) for name in get_args(Skill)} | {"size": given.number("size") or 1}
    scaling = Scaling(2 * given.whole("grit"), clamped(tier, 1, 3)).with_figures(figures)

    def named(key: Any, place: str) -> NamedItem | None:
        found = item_named(key, compendium, scaling) if isinstance(key, str) else None
        if not found and isinstance(key, str) and _ID.fullmatch(key) and key not in ability_catalogue():
            raise _unknown(key, place, compendium)
        return found

    listed = [(each, named(each, "abilities")) for each in sheet.get("abilities", ())]
    items = [item for _, item in listed if item]
    written = [
        each if isinstance(each, dict) else {"id": _weapon_id(each, compendium)}
        for each in sheet.get("weapons", ())
    ]
    built_in = [part for item in in_force(items) for part in item.entry.entries("integrated")]
    had = {JsonEntry(each).id for each in written} | {item.key for item in items}
    built_in = [part for part in built_in if part.id not in had]
    items += filter(None, (item_named(part.id, compendium, scaling) for part in built_in))
    more = [{"id": part.id} for part in built_in if compendium.find("weapons", part)]
    arms = [
        (raw, each, _weapon(JsonEntry(each).id, compendium, scaling))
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
    bonuses += (one for _, _, weapon in arms if is_in_figures(weapon.id) for one in weapon.entries("bonuses"))
    builder = SheetBuilder(compendium, Bonuses(bonuses), sensors=given.whole("sensors", 10))
    builder.limited_bonus = builder.bonuses.applied("limited_bonus")
    features = [each for item in items for each in features_for(item, builder)]
    weapons: list[Any] = []
    for (raw, each, entry), parts in zip(arms, fitted, strict=True):
        if not entry:
            weapons.append(raw)
            continue
        mod = next((part.entry for part in parts if part.kind == "system"), JsonEntry({}))
        own = {key: value for key, value in each.items() if key not in ("id", "abilities")}
        taken = [JsonEntry(other).line("name") for other in weapons if isinstance(other, dict)]
        named_so = JsonEntry({**entry.fields, "name": own.get("name") or entry.name}, scaling)
        weapon, buttons = armed(MountedWeapon(named_so, mod=mod), builder, taken)
        weapons.append(_plain(weapon) | own | {"name": weapon.name})
        features += buttons
        features += (each for part in parts for each in features_for(part, builder, fitted_to=weapon.name))
    return (
        sheet
        | _figures(sheet, builder.bonuses)
        | {
            "abilities": [*(each for each, item in listed if not item), *_plain(builder.abilities)],
            "weapons": weapons,
            "features": [*sheet.get("features", ()), *_plain(features)],
        }
    )


def item_named(key: str, compendium: Compendium, scaling: Scaling = UNSCALED) -> NamedItem | None:
    """`key` is an item's own id, TALENT:RANK, FRAME:tN for a trait, or FRAME:core."""

    def find(kind: Kind, key: str) -> JsonEntry:
        return compendium.find(kind, JsonEntry({"id": key}, scaling))

    owner = key.rpartition(":")[0]
    found = (
        *(NamedItem(key, find(listed_as, key), kind) for listed_as, kind in KINDS.items()),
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
    return replace(
        bare_feature(item, kind, key, builder),
        text=paragraphs(text, _actions_text(item, text)),
        recharge=0,
        deployables=deployables_of(item, builder),
        names=names_in(item) | {"name": item.name},
    )
