"""The three classes: their figures by level in each edition, their abilities and their counters."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.counters import Counter
from combat.rulesets.swn.abilities.vocabulary import PSI_POINTS, SYSTEM_STRAIN
from combat.rulesets.swn.sheet.library import ABILITIES, data_file
from combat.rulesets.swn.sheet.model import Attributes, Saves, Sheet
from combat.rulesets.swn.sheet.skills import PSYCHIC_SKILLS

EFFORT = "Effort"
PSYCHIC_POOLS = {"first": PSI_POINTS, "revised": EFFORT}
HIGHEST_ATTACK_BONUS = 30
_PSI_POINTS_BEFORE_LEVELS = 3
_LAST_HIT_DIE = 9


class _Row(Struct, frozen=True):
    from_level: int
    attack_bonus: int
    saves: tuple[int, int, int, int, int]


class _Class(Struct, frozen=True):
    """As the first edition has it. `late_hit_points` come with each level after the last hit die."""

    hit_die: int
    late_hit_points: int
    rows: tuple[_Row, ...]
    ability: str | None = None


_CLASSES = msgspec.json.decode(data_file("classes"), type=dict[str, _Class])


class HitDie(NamedTuple):
    """What one level adds to hit points, which is at least 1. With no `sides` it is the bonus alone."""

    sides: int
    bonus: int

    def __str__(self) -> str:
        return f"1d{self.sides}" + f"{self.bonus:+}" * bool(self.bonus) if self.sides else str(self.bonus)

    def showing(self, face: int) -> int:
        return max(1, face + self.bonus)


def hit_die(sheet: Sheet, level: int) -> HitDie:
    constitution = sheet.attributes.constitution
    if sheet.edition == "revised":
        return HitDie(6, constitution + 2 * (sheet.character_class == "warrior"))
    table = _CLASSES[sheet.character_class]
    return HitDie(table.hit_die, constitution) if level <= _LAST_HIT_DIE else HitDie(0, table.late_hit_points)


def usual_hit_points(sheet: Sheet) -> int:
    """The first die at its highest, and each later one at its average, rounded up."""
    first, *later = (hit_die(sheet, level) for level in range(1, max(1, sheet.level) + 1))
    return first.showing(first.sides) + sum(die.showing(die.sides and die.sides // 2 + 1) for die in later)


def class_attack_bonus(sheet: Sheet) -> int:
    if sheet.edition == "first":
        return _row(sheet).attack_bonus
    return min(HIGHEST_ATTACK_BONUS, sheet.level if sheet.character_class == "warrior" else sheet.level // 2)


def class_saves(sheet: Sheet) -> Saves:
    if sheet.edition == "first":
        return Saves(*_row(sheet).saves)
    return revised_saves(sheet.level, sheet.attributes)


def revised_saves(level: int, of: Attributes) -> Saves:
    """They are the same for every class. That edition has no Tech or Luck save, so those take no attribute."""
    best = (
        max(of.strength, of.constitution),
        max(of.wisdom, of.charisma),
        max(of.dexterity, of.intelligence),
    )
    return Saves(*(max(1, 16 - level - modifier) for modifier in (*best, 0, 0)))


def class_abilities(sheet: Sheet) -> tuple[Ability, ...]:
    """A sheet that lists the class's ability has its own copy instead."""
    key = None if sheet.character_class == "none" else _CLASSES[sheet.character_class].ability
    return () if key is None or any(each.key == key for each in sheet.abilities) else (ABILITIES[key],)


def class_counters(sheet: Sheet) -> tuple[Counter, ...]:
    """System Strain is capped at the Constitution score, or without one at a guess from its modifier."""
    if sheet.character_class == "none":
        return ()
    constitution = sheet.scores.constitution or max(3, min(18, 10 + 4 * sheet.attributes.constitution))
    strain = Counter(SYSTEM_STRAIN, constitution, counts="strain")
    if sheet.character_class != "psychic":
        return (strain,)
    return Counter(PSYCHIC_POOLS[sheet.edition], _psychic_points(sheet)), strain


def with_class_counters(sheet: Sheet) -> tuple[Counter, ...]:
    listed = {normalised(each.name) for each in sheet.counters}
    missing = (each for each in class_counters(sheet) if normalised(each.name) not in listed)
    return (*sheet.counters, *missing)[:30]


def _psychic_points(sheet: Sheet) -> int:
    if sheet.edition == "first":
        return _PSI_POINTS_BEFORE_LEVELS + sheet.level
    skill = max(sheet.level_in(name) or 0 for name in ("psychic", *PSYCHIC_SKILLS))
    return max(1, 1 + skill + max(sheet.attributes.wisdom, sheet.attributes.constitution))


def _row(sheet: Sheet) -> _Row:
    rows = _CLASSES[sheet.character_class].rows
    return next((row for row in reversed(rows) if row.from_level <= sheet.level), rows[0])
