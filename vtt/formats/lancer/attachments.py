"""The items of the content to which a GM can attach an ability."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from combat.rulesets.lancer.abilities.automation import LABELS, automation_of
from combat.rulesets.lancer.abilities.catalogue import entries
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon
from vtt.formats.lancer.compendium import Compendium, Kind
from vtt.formats.lancer.entries import UNSCALED, JsonEntry, paragraphs
from vtt.formats.lancer.items import frame_items, rank_items

_NOUNS: dict[Kind, str] = {
    "weapons": "Weapon",
    "systems": "System",
    "mods": "Mod",
    "core_bonuses": "Core bonus",
    "pilot_gear": "Pilot gear",
    "reserves": "Reserve",
    "npc_features": "NPC feature",
}


class ListedItem(NamedTuple):
    """`about` says what it is, and whose."""

    id: str
    name: str
    about: str
    text: str

    @property
    def automation(self) -> str:
        return LABELS[entries()[self.id].automation] if self.id in entries() else ""


def items_of(sheet: Sheet) -> Iterator[ListedItem]:
    owners: Iterable[Feature | Weapon] = (*sheet.features, *sheet.weapons)
    return (ListedItem(each.item, each.name, sheet.frame, each.text) for each in owners if each.item)


def unfinished(sheet: Sheet) -> Iterator[str]:
    """The ids of its items that leave something to the table."""
    yield from (each.item for each in sheet.features if automation_of(sheet, each) in ("partly", "manual"))
    yield from (
        each.item
        for each in sheet.weapons
        if each.item and each.text and automation_of(sheet, each) != "full"
    )


def items_in(compendium: Compendium) -> Iterator[ListedItem]:
    def listed(key: str, entry: JsonEntry, *about: str) -> ListedItem:
        rules = ("trigger", "effect", "detail", "on_hit", "passive_effect", "active_effect", "actions")
        text = paragraphs(*map(entry.text, rules)) or entry.text("description")
        return ListedItem(key, entry.name, " · ".join(filter(None, about)), text)

    for kind, noun in _NOUNS.items():
        for each in compendium.all(kind, UNSCALED):
            yield listed(
                each.id, each, noun, each.entry("origin").line("name"), compendium.source(kind, each)
            )
    for frame in compendium.all("frames", UNSCALED):
        for item in frame_items(frame):
            noun = "Trait" if item.kind == "trait" else "Core system"
            yield listed(item.key, item.entry, noun, frame.name, compendium.source("frames", frame))
    for talent in compendium.all("talents", UNSCALED):
        for item in rank_items(talent):
            yield listed(item.key, item.entry, "Talent", item.talent, compendium.source("talents", talent))
