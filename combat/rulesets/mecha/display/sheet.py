"""The whole sheet: the body, the skills and the weapons."""

from collections.abc import Iterator
from typing import get_args

from combat.engine.display import Card, Stat
from combat.engine.sheet_sections import Section, SheetRoll, SheetStat, stat_section, table_section
from combat.rulesets.mecha.checks import roll_text, skill_modifiers, total_of
from combat.rulesets.mecha.sheet.fields import Skill
from combat.rulesets.mecha.sheet.model import Sheet


def sheet_sections(sheet: Sheet, card: Card) -> Iterator[Section]:
    yield Section(f"{sheet.damage_unit}s and armour", diagram=card.diagram)
    machine = (Stat("Manoeuvre", f"{sheet.maneuver:+}"), Stat("Stun", str(sheet.stun)))
    initiative = Stat("Initiative", f"{sheet.initiative:+}")
    yield stat_section("Statistics", (*card.stats, initiative, *(() if sheet.is_person else machine)))
    yield Section("Skills", tuple(_skill(sheet, skill) for skill in get_args(Skill)), "list")
    yield from (table_section(each) for each in card.tables if each.title not in ("Pilot", "Skills"))


def _skill(sheet: Sheet, skill: Skill) -> SheetStat:
    dice = roll_text(total_of(skill_modifiers(sheet, skill)))
    return SheetStat(
        skill.title(), str(sheet.skills.get(skill, 0)), dice, SheetRoll("check", {"skill": skill})
    )
