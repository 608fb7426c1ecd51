"""The content and bonuses that one sheet is built from, and the notes made while building it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.modifications import Resist
from combat.abilities.definition.uses import Passive
from combat.engine.refusals import Refusal
from combat.rulesets.lancer.abilities.automation import LABELS, automation_of
from combat.rulesets.lancer.abilities.catalogue import Automation, entries, item_abilities
from combat.rulesets.lancer.sheet.choices import unchosen
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.reading import read_sheet
from combat.rulesets.lancer.sheet.weapons import Weapon
from vtt.formats.lancer.bonuses import Bonuses
from vtt.formats.lancer.compendium import Compendium, Kind
from vtt.formats.lancer.entries import JsonEntry
from vtt.formats.parsed import ParsedUnit, RosterPart

MOST_WEAPONS = 24
MOST_FEATURES = 120
MOST_ABILITIES = 100


@dataclass
class SheetBuilder:
    """The notes are dicts because those keep their order and drop repeats. `missing` holds ids."""

    compendium: Compendium
    bonuses: Bonuses = field(default_factory=Bonuses)
    limited_bonus: int = 0
    sensors: int = 10
    tech_attack: int = 0
    missing: dict[str, None] = field(default_factory=dict)
    warnings: dict[str, None] = field(default_factory=dict)
    counted: dict[str, None] = field(default_factory=dict)
    as_text: dict[str, None] = field(default_factory=dict)
    abilities: list[Ability] = field(default_factory=list)

    def find(self, kind: Kind, reference: JsonEntry) -> JsonEntry:
        found = self.compendium.find(kind, reference)
        if reference and not found:
            self.missing[reference.id or "an item with no id"] = None
        return found

    def warn(self, sentence: str) -> None:
        self.warnings[sentence] = None

    def keep_as_text(self, name: str) -> None:
        self.as_text[name] = None

    def add_abilities(self, item: str, abilities: Iterable[Ability]) -> None:
        for each in abilities:
            place = sum(other.item == item for other in self.abilities) + 1
            self.abilities.append(replace(each, id=f"{item[:100]}#own{place}", item=item))

    def by_automation(self, sheet: Sheet) -> dict[Automation, list[str]]:
        """The names of a sheet's items, each with what it leaves to the table."""
        found: dict[Automation, list[str]] = {automation: [] for automation in LABELS}
        owners: tuple[Feature | Weapon, ...] = (*sheet.features, *sheet.weapons)
        for owner in (each for each in owners if each.name not in self.counted):
            if automation := automation_of(sheet, owner):
                left = (
                    entries()[owner.item].by_hand
                    if owner.item in entries() and automation == "partly"
                    else ""
                )
                found[automation].append(f"{owner.name} ({left.rstrip('.')})" if left else owner.name)
        found["manual"] += self.as_text
        return found

    def unit(self, name: str, sheet: Sheet, part: RosterPart, key: str = "") -> ParsedUnit:
        figures = {
            "Size": "½" if sheet.size < 1 else int(sheet.size),
            "HP": sheet.max_hp,
            "Structure": sheet.max_structure,
            "Armor": sheet.armor,
            "Evasion": sheet.evasion,
            "E-Defense": sheet.e_defense,
            "Heat cap": sheet.heat_cap,
            "Speed": sheet.speed,
            "Sensors": sheet.sensors,
            "Save": sheet.save_target,
        }
        automated = self.by_automation(sheet)
        details = {
            "Stats": " · ".join(f"{label}\xa0{value}" for label, value in figures.items()),
            "Weapons": ", ".join(weapon.name for weapon in sheet.weapons),
            "Automated": ", ".join(automated["full"]),
            "Partly automated": ", ".join(automated["partly"]),
            "Actions with their cost and uses counted": ", ".join(
                each.name for each in sheet.features if each.action != "passive" and not each.on_foot
            ),
            "Bonuses in the figures; anything else that they do is text": ", ".join(self.counted),
            "Kept as text, to apply by hand": ", ".join(automated["manual"]),
            "To choose in the sheet's editor": ", ".join(unchosen(sheet)),
            "Missing": ", ".join(self.missing),
        }
        return ParsedUnit(
            name=name,
            sheet=msgspec.json.decode(msgspec.json.encode(sheet)),
            part=part,
            key=key,
            summary=f"{sheet.frame} · HP {sheet.max_hp}",
            details=tuple((heading, text) for heading, text in details.items() if text),
        )


def assembled(
    fields: dict[str, Any], weapons: Iterable[Weapon], features: Iterable[Feature], builder: SheetBuilder
) -> Sheet:
    """Raises a `Refusal` if the sheet cannot hold it."""
    arms, items = list(islice(weapons, MOST_WEAPONS + 1)), list(islice(features, MOST_FEATURES + 1))
    if len(arms) > MOST_WEAPONS or len(items) > MOST_FEATURES:
        raise Refusal(
            "too_long", f"A sheet holds at most {MOST_WEAPONS} weapons and {MOST_FEATURES} features."
        )
    fields = fields | {"weapons": arms, "features": items, "abilities": builder.abilities[:MOST_ABILITIES]}
    return with_resistances(read_sheet(msgspec.json.decode(msgspec.json.encode(fields))))


def with_resistances(sheet: Sheet) -> Sheet:
    """A trait cannot be lost, so what it always resists is listed with the frame's figures."""
    traits = {each.item for each in sheet.features if each.item and each.kind == "trait"}
    always = (
        each for each in (*item_abilities(sheet), *sheet.abilities) if each.use == Passive() and not each.when
    )
    resisted = (
        effect.type
        for each in always
        if each.item in traits
        for effect in each.do
        if isinstance(effect, Resist)
    )
    return replace(sheet, resistances=tuple(dict.fromkeys((*sheet.resistances, *filter(None, resisted)))))
