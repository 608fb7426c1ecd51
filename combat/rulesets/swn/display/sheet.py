"""The whole sheet, in the order of the book's."""

from collections.abc import Iterator
from typing import get_args

from combat.engine.display import Card, Stat
from combat.engine.sheet_sections import Section, SheetRoll, SheetStat, stat_section, table_section
from combat.rulesets.swn.sheet.model import Save, Sheet
from combat.rulesets.swn.sheet.skills import meant_skill, spellings
from combat.rulesets.swn.sheet.weapons import Attribute

_UNTRAINED = "untrained"


def sheet_sections(sheet: Sheet, card: Card) -> Iterator[Section]:
    attributes = tuple(_attribute(sheet, name) for name in get_args(Attribute))
    if sheet.kind == "person" or any(map(sheet.attributes.of, get_args(Attribute))):
        yield Section("Attributes", attributes)
    stats = tuple(each for each in card.stats if each.label != "Morale")
    yield stat_section("Combat", (Stat("Attack bonus", f"{sheet.attack_bonus:+}"), *stats))
    saves = (
        SheetStat(save.title(), f"{sheet.saves.of(save)}+", roll=SheetRoll("save", {"save": save}))
        for save in get_args(Save)
    )
    morale = (
        SheetStat(each.label, each.value, roll=SheetRoll("morale"))
        for each in card.stats
        if each.label == "Morale"
    )
    yield Section("Saving throws", (*saves, *morale))
    skills = sorted(
        (_skill(name, level) for name, level in sheet.skills.items()), key=lambda each: each.label
    )
    untrained = SheetStat("Untrained", "–", roll=SheetRoll("check", {"skill": _UNTRAINED}))
    yield Section("Skills", (*skills, untrained), "list")
    yield from (table_section(each) for each in card.tables if each.title not in ("Skills", "Saves"))


def _attribute(sheet: Sheet, name: str) -> SheetStat:
    score, modifier = getattr(sheet.scores, name), f"{sheet.attributes.of(name):+}"
    roll = SheetRoll("check", {"skill": _UNTRAINED, "attribute": name})
    return SheetStat(name.title(), *((modifier, "") if score is None else (str(score), modifier)), roll)


def _skill(name: str, level: int) -> SheetStat:
    note = f"Did you mean {meant.title()}?" if (meant := meant_skill(name)) else ""
    return SheetStat(spellings(name)[-1].title(), str(level), note, SheetRoll("check", {"skill": name}))
