"""One mech of a COMP/CON pilot. Its figures are worked out afresh, because the stored ones may be 0 or stale."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.rulesets.lancer.abilities.catalogue import entries
from combat.rulesets.lancer.display.looks import silhouette_for_role
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Pilot, Sheet, Trigger
from combat.rulesets.lancer.sheet.weapons import Weapon
from vtt.formats.lancer.bonuses import MOST_ARMOR, Bonuses, figures_of
from vtt.formats.lancer.compendium import Kind
from vtt.formats.lancer.entries import JsonEntry, clamped, labelled, paragraphs
from vtt.formats.lancer.items import (
    NamedItem,
    armed,
    features_for,
    frame_items,
    in_force,
    is_catalogued,
    is_in_figures,
    rank_items,
)
from vtt.formats.lancer.sheet_builder import MOST_WEAPONS, SheetBuilder, assembled
from vtt.formats.lancer.weapons import MountedWeapon, weapon_of

_SKILLS = ("hull", "agility", "systems", "engineering")
# A file has these mounts whether or not the pilot has the core bonus that grants them.
_GRANTED_MOUNTS = {
    "integratedWeapon": ("cb_integrated_weapon", "Integrated weapon"),
    "improved_armament": ("cb_improved_armament", "Improved armament"),
    "superheavy_mounting": ("cb_superheavy_mounting", "Superheavy mounting"),
}
# The core bonus that is on whatever weapon has that mount.
FITTED_BY_MOUNT = {"Integrated weapon": "cb_integrated_weapon"}
STEADY_MOUNT = "cb_auto_stabilizing_hardpoints"
_MOST_TRIGGERS = 40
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


class Slot(NamedTuple):
    """A weapon, and the ids of the core bonuses on its mount."""

    mounted: MountedWeapon
    core_bonuses: list[str]


def frame_of(mech: JsonEntry, builder: SheetBuilder) -> JsonEntry:
    reference = {**mech.entry("frame").fields, "data": mech.fields.get("frameData")}
    return builder.find("frames", JsonEntry(reference, mech.scaling))


def mech_sheet(pilot: JsonEntry, mech: JsonEntry, frame: JsonEntry, builder: SheetBuilder) -> Sheet:
    size = frame.entry("stats").number("size") or 1
    scaling = pilot.scaling.with_figures(_skills(pilot) | {"size": size})
    pilot, mech, frame = (each.scaled(scaling) for each in (pilot, mech, frame))
    loadout, kit = _chosen(mech, "active_loadout_index"), _chosen(pilot, "active_index")
    core_bonuses = _owned(builder, "core_bonuses", pilot, "core_bonuses")
    talents = _owned(builder, "talents", pilot, "talents")
    systems = _owned(builder, "systems", loadout, "systems", "integratedSystems")
    gear = _owned(builder, "pilot_gear", kit, "armor", "gear", "extendedGear")
    sidearms = _owned(builder, "pilot_gear", kit, "weapons", "extendedWeapons")
    slots = list(_slots(loadout, {each.item.id for each in core_bonuses}, builder))
    reserves = [
        OwnedItem(builder.compendium.find("reserves", each), each)
        for each in pilot.entries("reserves")
        if not each.flag("used")
    ]
    ranks = [each for talent, record in talents for each in rank_items(talent)[: _rank(record)]]
    carriers = [
        frame,
        *(each.item for each in (*core_bonuses, *systems, *gear, *sidearms, *reserves)),
        *(part for slot in slots for part in (slot.mounted.item, slot.mounted.mod)),
    ]
    builder.bonuses = Bonuses(
        [
            *(one for each in in_force([*frame_items(frame), *ranks]) for one in each.bonuses),
            *(one for each in carriers if is_in_figures(each.id) for one in each.entries("bonuses")),
        ]
    )
    fields = _figures(pilot, frame, builder.bonuses)
    builder.limited_bonus = builder.bonuses.applied("limited_bonus", fields["engineering"] // 2)
    builder.sensors, builder.tech_attack = fields["sensors"], fields["tech_attack"]

    weapons: list[Weapon] = []
    on_weapons: list[Feature] = []
    # Where each core bonus is fitted. COMP/CON puts one that is for a single weapon on its mount.
    fitted: dict[str, str] = {}
    for mounted, on_mount in slots[: MOST_WEAPONS + 1]:
        weapon, buttons = armed(mounted, builder, [each.name for each in weapons])
        weapons.append(weapon)
        if mod := mounted.mod:
            on_weapons += features_for(NamedItem(mod.id, mod, "system"), builder, fitted_to=weapon.name)
        on_weapons += buttons
        for key in on_mount:
            fitted.setdefault(
                key, weapon.mount if key in entries() and entries()[key].fits_a_mount else weapon.name
            )

    def features() -> Iterator[Feature]:
        for each in frame_items(frame):
            yield from features_for(each, builder)
        for system, record in systems:
            first, *parts = features_for(NamedItem(system.id, system, "system"), builder)
            own = (labelled("Called", record.line("flavorName")), labelled("Note", record.text("note")))
            yield from (replace(first, text=paragraphs(first.text, *own)), *parts)
        yield from on_weapons
        for rank in ranks:
            yield from features_for(rank, builder)
        for bonus, _ in core_bonuses:
            item = NamedItem(bonus.id, bonus, "core_bonus")
            first, *parts = features_for(item, builder, fitted_to=fitted.get(bonus.id, ""))
            if bonus.id == STEADY_MOUNT and bonus.id in fitted and not is_catalogued(bonus.id):
                builder.counted[first.name] = None
            yield from (first, *parts)
        # The mech's bonuses do not reach the pilot's gear.
        on_foot = SheetBuilder(builder.compendium, abilities=builder.abilities)
        for thing, _ in gear:
            yield from features_for(NamedItem(thing.id, thing, "gear"), on_foot, on_foot=True)
        for reserve, record in reserves:
            if reserve.word("type") != "bonus":
                name, note = record.line("resource_name", 70), record.text("resource_note")
                text = paragraphs(name, reserve.text("description"), note)
                yield from features_for(NamedItem(reserve.id, reserve, "reserve"), on_foot, uses=1, text=text)

    fields |= {"pilot": _on_foot(pilot, sidearms, builder), "notes": _notes(pilot, mech, builder)}
    return assembled(fields, weapons, features(), builder)


def _skills(pilot: JsonEntry) -> dict[str, int]:
    skills = JsonEntry(dict(zip(_SKILLS, pilot.fields["mechSkills"], strict=False)))
    return {name: skills.whole(name) for name in _SKILLS}


def _figures(pilot: JsonEntry, frame: JsonEntry, bonuses: Bonuses) -> dict[str, Any]:
    stats, grit = figures_of(frame.entry("stats")), pilot.scaling.grit
    skills = _skills(pilot)
    hull, agility, systems, engineering = skills.values()

    def figure(name: str, earned: int = 0, usual: int = 0, least: int = 0) -> int:
        return max(least, bonuses.applied(name, stats.whole(name, usual), earned))

    role = next(iter(frame.words("mechtype")), "")
    return {
        "frame": frame.name,
        "silhouette": silhouette_for_role(frame.name, role, stats.number("size") or 1),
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
    } | skills


def _slots(loadout: JsonEntry, core_bonuses: set[str], builder: SheetBuilder) -> Iterator[Slot]:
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
        (slot, name, [FITTED_BY_MOUNT.get(name, ""), *(each.id for each in mount.entries("bonus_effects"))])
        for mount, name in mounts
        for slot in (mount, *mount.entries("slots"), *mount.entries("extra"))
    ]
    for slot, mount, listed in slots:
        on_mount = [key for key in listed if key in core_bonuses]
        record = slot.entry("weapon")
        mod = builder.find("mods", record.entry("mod"))
        if weapon := builder.find("weapons", record):
            accuracy = int(STEADY_MOUNT in on_mount and not is_catalogued(STEADY_MOUNT))
            yield Slot(MountedWeapon(weapon, record, mod, mount, accuracy), on_mount)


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
        triggers=tuple(
            Trigger(_trigger_name(each, builder), clamped(2 * each.whole("rank", 1), 0, 20))
            for each in pilot.entries("skills")[:_MOST_TRIGGERS]
        ),
    )


def _trigger_name(record: JsonEntry, builder: SheetBuilder) -> str:
    """A custom one has its name as its id."""
    name = builder.compendium.find("skills", record).line("name")
    return name or record.id.removeprefix("sk_").replace("_", " ")[:80].strip() or "Unnamed"


def _notes(pilot: JsonEntry, mech: JsonEntry, builder: SheetBuilder) -> str:
    names = ", ".join(dict.fromkeys(filter(None, (pilot.line("callsign"), pilot.line("name")))))
    return paragraphs(
        f"Pilot: {names or 'unnamed'}, licence level {pilot.scaling.level}",
        labelled("Missing from the imported content", ", ".join(builder.missing)),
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
