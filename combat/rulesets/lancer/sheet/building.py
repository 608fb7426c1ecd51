"""The form of a sheet: its layout, and each weapon and feature in one line."""

from collections.abc import Iterator
from types import MappingProxyType

from combat.abilities.editor.building import SHARED_SECTIONS, line, shared_hints
from combat.engine.building import FormSection, Hint, SheetBuilder, Task
from combat.rulesets.lancer.damage.calculation import damage_text
from combat.rulesets.lancer.sheet.choices import choice_tasks, choice_text, with_fittings_followed
from combat.rulesets.lancer.sheet.custom_weapons import as_built
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.weapons import Profile, Weapon

_HEALTH = ("hp", "max_hp", "structure", "max_structure", "repairs", "max_repairs")
_STATISTICS = ("armor", "evasion", "e_defense", "speed", "sensors", "save_target")
_SHEET = (
    FormSection("Frame", ("frame", "kind", "size", "npc")),
    FormSection(
        "Mech skills and bonuses", ("hull", "agility", "systems", "engineering", "grit", "tech_attack")
    ),
    FormSection("Health and reactor", (*_HEALTH, "heat", "heat_cap", "stress", "max_stress")),
    FormSection("Statistics", _STATISTICS),
    FormSection("Weapons", ("weapons",)),
    FormSection("Talents, traits and systems", ("features",), folded=True),
    *SHARED_SECTIONS,
    FormSection("Pilot", ("pilot",), folded=True),
    FormSection("Conditions", ("statuses", "overshield", "burn", "overcharges", "meltdown"), folded=True),
    FormSection("More", ("range_bonus", "activations"), folded=True),
)
_PROFILE = (
    FormSection("", ("name", "range", "threat")),
    FormSection("Damage", ("damage",)),
    FormSection("Tags", ("tags",), folded=True),
    FormSection("More about this weapon", ("attack_bonus", "accuracy"), folded=True),
)
_WEAPON = (FormSection("", ("name", "size", "mount", "range", "threat")), *_PROFILE[1:])
_FEATURE = (
    FormSection("", ("name", "kind", "action", "text")),
    FormSection("Uses and heat", ("uses", "per", "used"), folded=True),
)


class LancerBuilder(SheetBuilder[Sheet]):
    layouts = MappingProxyType({Sheet: _SHEET, Weapon: _WEAPON, Profile: _PROFILE, Feature: _FEATURE})

    def hints(self, sheet: Sheet) -> Iterator[Hint]:
        yield from shared_hints(sheet)
        for place, weapons in (("weapons", sheet.weapons), ("pilot.weapons", sheet.pilot.weapons)):
            for index, weapon in enumerate(map(as_built, weapons)):
                reach = f"Threat {weapon.threat}" if weapon.is_melee else f"Range {weapon.range}"
                yield line(
                    f"{place}.{index}",
                    "destroyed" * weapon.destroyed,
                    damage_text(weapon.damage),
                    reach * (weapon.is_melee or weapon.range is not None),
                    str(weapon.pattern or ""),
                    weapon.size,
                    choice_text(sheet, weapon),
                )
        for index, feature in enumerate(sheet.features):
            words = (feature.kind.replace("_", " "), feature.action.replace("_", " "))
            yield line(
                f"features.{index}", "destroyed" * feature.destroyed, *words, choice_text(sheet, feature)
            )
        if sheet.npc:
            yield line("npc", f"Tier {sheet.npc.tier}", *sheet.npc.templates)

    def followed(self, before: Sheet, after: Sheet) -> Sheet:
        return with_fittings_followed(before, after)

    def tasks(self, sheet: Sheet) -> Iterator[Task[Sheet]]:
        return choice_tasks(sheet)
