"""One mech of a COMP/CON pilot. Its figures are worked out afresh, because the stored ones may be 0 or stale."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Pilot, Sheet
from vtt.formats.lancer.bonuses import MOST_ARMOR, Bonuses, figures_of
from vtt.formats.lancer.compendium import Kind
from vtt.formats.lancer.entries import JsonEntry, clamped, labelled, paragraphs
from vtt.formats.lancer.features import actions_of, active_ranks, core_features, features_of, talent_features
from vtt.formats.lancer.sheet_builder import SheetBuilder, assembled
from vtt.formats.lancer.weapons import MountedWeapon, weapon_of

_SKILLS = ("hull", "agility", "systems", "engineering")
# A file has these mounts whether or not the pilot has the core bonus that grants them.
_GRANTED_MOUNTS = {
    "integratedWeapon": ("cb_integrated_weapon", "Integrated weapon"),
    "improved_armament": ("cb_improved_armament", "Improved armament"),
    "superheavy_mounting": ("cb_superheavy_mounting", "Superheavy mounting"),
}
_STEADY_MOUNT = "cb_auto_stabilizing_hardpoints"
_NOTES = {
    "background": "Background",
    "notes": "Pilot's notes",
    "history": "History",
    "text_appearance": "Appearance",
}


class OwnedItem(NamedTuple):
    """An item, and the pilot's own record of it."""

    item: JsonEntry
    record: JsonEntry


def frame_of(mech: JsonEntry, builder: SheetBuilder) -> JsonEntry:
    reference = {**mech.entry("frame").fields, "data": mech.fields.get("frameData")}
    return builder.find("frames", JsonEntry(reference, mech.scaling))


def mech_sheet(pilot: JsonEntry, mech: JsonEntry, frame: JsonEntry, builder: SheetBuilder) -> Sheet:
    loadout, kit = _chosen(mech, "active_loadout_index"), _chosen(pilot, "active_index")
    core_bonuses = _owned(builder, "core_bonuses", pilot, "core_bonuses")
    talents = _owned(builder, "talents", pilot, "talents")
    systems = _owned(builder, "systems", loadout, "systems", "integratedSystems")
    gear = _owned(builder, "pilot_gear", kit, "armor", "gear", "extendedGear")
    sidearms = _owned(builder, "pilot_gear", kit, "weapons", "extendedWeapons")
    mounted_weapons = list(
        _mounted_weapons(loadout, {each.id for each in pilot.entries("core_bonuses")}, builder)
    )
    reserves = [
        builder.compendium.find("reserves", each)
        for each in pilot.entries("reserves")
        if not each.flag("used")
    ]
    core = frame.entry("core_system")
    carriers = [
        frame,
        *frame.entries("traits"),
        *(each.item for each in (*core_bonuses, *systems, *gear, *sidearms)),
        *(rank for talent, record in talents for rank in active_ranks(talent, _rank(record))),
        *(part for each in mounted_weapons for part in (each.item, each.mod)),
        *reserves,
    ]
    builder.bonuses = Bonuses(
        [*core.entries("passive_bonuses"), *(one for each in carriers for one in each.entries("bonuses"))]
    )
    fields = _figures(pilot, frame, builder.bonuses)
    builder.limited_bonus = builder.bonuses.applied("limited_bonus", fields["engineering"] // 2)
    builder.sensors, builder.tech_attack = fields["sensors"], fields["tech_attack"]

    def features() -> Iterator[Feature]:
        for trait in frame.entries("traits"):
            yield from features_of(trait, "trait", builder, trait.text("description"))
        if core:
            yield from core_features(core, builder)
        for system, record in systems:
            first, *parts = features_of(system, "system", builder)
            own = (labelled("Called", record.line("flavorName")), labelled("Note", record.text("note")))
            yield from (replace(first, text=paragraphs(first.text, *own)), *parts)
        for mounted in mounted_weapons:
            if mounted.mod:
                yield from features_of(mounted.mod, "system", builder)
            for mode in (mounted.item, *mounted.item.entries("profiles")):
                yield from actions_of(mode, Feature(mounted.item.name, "gear"), builder)
        for talent, record in talents:
            yield from talent_features(talent, _rank(record), builder)
        for bonus, _ in core_bonuses:
            yield from features_of(bonus, "core_bonus", builder)
        for item, _ in gear:
            details = (each.text("detail") for each in item.entries("actions"))
            yield Feature(
                item.name, "gear", paragraphs(item.text("effect") or item.text("description"), *details)
            )

    fields |= {"pilot": _on_foot(pilot, sidearms, builder), "notes": _notes(pilot, mech, builder)}
    return assembled(fields, (weapon_of(each, builder) for each in mounted_weapons), features())


def _figures(pilot: JsonEntry, frame: JsonEntry, bonuses: Bonuses) -> dict[str, Any]:
    stats, grit = figures_of(frame.entry("stats")), pilot.scaling.grit
    skills = JsonEntry(dict(zip(_SKILLS, pilot.fields["mechSkills"], strict=False)))
    hull, agility, systems, engineering = (skills.whole(name) for name in _SKILLS)

    def figure(name: str, earned: int = 0, usual: int = 0, least: int = 0) -> int:
        return max(least, bonuses.applied(name, stats.whole(name, usual), earned))

    return {
        "frame": frame.name,
        "size": bonuses.size(stats.number("size") or 1),
        "hp": figure("hp", grit + 2 * hull, least=1),
        "structure": figure("structure", usual=4, least=1),
        "stress": figure("stress", usual=4, least=1),
        "armor": min(figure("armor"), MOST_ARMOR),
        "repairs": figure("repairs", hull // 2),
        "evasion": figure("evasion", agility),
        "speed": figure("speed", agility // 2),
        "e_defense": figure("e_defense", systems),
        "tech_attack": figure("tech_attack", systems, least=-20),
        "heat_cap": figure("heat_cap", engineering),
        "save_target": figure("save_target", grit, usual=10),
        "sensors": figure("sensors", usual=10),
        "range_bonus": bonuses.range_bonus,
        "grit": grit,
    } | {name: skills.whole(name) for name in _SKILLS}


def _mounted_weapons(
    loadout: JsonEntry, core_bonuses: set[str], builder: SheetBuilder
) -> Iterator[MountedWeapon]:
    mounts = [
        (mount, f"Mount {number} ({mount.line('mount_type', 20) or 'Main'})")
        for number, mount in enumerate(loadout.entries("mounts") + loadout.entries("extraMounts"), 1)
    ]
    mounts += [
        (loadout.entry(key), name) for key, (bonus, name) in _GRANTED_MOUNTS.items() if bonus in core_bonuses
    ]
    integrated = loadout.entries("integratedMounts") + loadout.entries("extraIntegratedMounts")
    mounts += [(mount, f"Integrated {number}") for number, mount in enumerate(integrated, 1)]
    # An integrated mount may have slots, or hold its weapon itself.
    slots = [
        (slot, name, any(each.id == _STEADY_MOUNT for each in mount.entries("bonus_effects")))
        for mount, name in mounts
        for slot in (mount, *mount.entries("slots"), *mount.entries("extra"))
    ]
    for slot, mount, is_steady in slots:
        record = slot.entry("weapon")
        mod = builder.find("mods", record.entry("mod"))
        if weapon := builder.find("weapons", record):
            yield MountedWeapon(
                weapon, record, mod, mount, accuracy=int(is_steady and _STEADY_MOUNT in core_bonuses)
            )


def _on_foot(pilot: JsonEntry, sidearms: list[OwnedItem], builder: SheetBuilder) -> Pilot:
    """The mech's bonuses do not reach the pilot's weapons."""
    bonuses, bare = builder.bonuses, SheetBuilder(builder.compendium)
    return Pilot(
        name=pilot.line("callsign") or pilot.line("name"),
        max_hp=max(1, bonuses.applied("pilot_hp", 6, pilot.scaling.grit)),
        armor=bonuses.applied("pilot_armor"),
        evasion=bonuses.applied("pilot_evasion", 10),
        e_defense=bonuses.applied("pilot_edef", 10),
        speed=bonuses.applied("pilot_speed", 4),
        weapons=tuple(weapon_of(MountedWeapon(item, record), bare) for item, record in sidearms),
    )


def _notes(pilot: JsonEntry, mech: JsonEntry, builder: SheetBuilder) -> str:
    compendium = builder.compendium
    triggers = (
        f"{compendium.find('skills', each).line('name') or each.id.removeprefix('sk_')} +{2 * each.whole('rank')}"
        for each in pilot.entries("skills")
    )
    names = ", ".join(dict.fromkeys(filter(None, (pilot.line("callsign"), pilot.line("name")))))
    return paragraphs(
        f"Pilot: {names or 'unnamed'}, licence level {pilot.scaling.level}",
        labelled("Missing from the imported content", ", ".join(builder.missing)),
        labelled("Triggers", ", ".join(triggers)),
        labelled(
            "Reserves", ", ".join(each.name for each in pilot.entries("reserves") if not each.flag("used"))
        ),
        mech.text("notes"),
        mech.text("gm_note"),
        *(labelled(label, pilot.text(key)) for key, label in _NOTES.items()),
    )


def _chosen(owner: JsonEntry, index: str) -> JsonEntry:
    loadouts = owner.entries("loadouts") or [owner.entry("loadout")]
    return loadouts[chosen if 0 <= (chosen := owner.whole(index)) < len(loadouts) else 0]


def _owned(builder: SheetBuilder, kind: Kind, owner: JsonEntry, *keys: str) -> list[OwnedItem]:
    records = (record for key in keys for record in owner.entries(key))
    return [OwnedItem(item, record) for record in records if (item := builder.find(kind, record))]


def _rank(record: JsonEntry) -> int:
    return clamped(record.whole("rank", 1), 1, 10)
