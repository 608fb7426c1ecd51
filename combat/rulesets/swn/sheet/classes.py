"""The three classes of the first edition: their figures at level 1, their abilities and their counters."""

from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability, Counter
from combat.abilities.definition.amounts import normalised
from combat.rulesets.swn.abilities.vocabulary import PSI_POINTS, SYSTEM_STRAIN
from combat.rulesets.swn.sheet.library import ABILITIES, PRESETS
from combat.rulesets.swn.sheet.model import Sheet

_ABILITY_IDS = {"warrior": "veterans_luck", "expert": "second_try"}
_PSI_POINTS_BEFORE_LEVELS = 3


def class_figures(character_class: object) -> dict[str, Any]:
    """What a sheet of this class has, unless it says otherwise."""
    presets = PRESETS["Class"].values()
    return next((each for each in presets if each["character_class"] == character_class), {})


def class_abilities(sheet: Sheet) -> tuple[Ability, ...]:
    """A sheet that lists the class's ability has its own copy instead."""
    key = _ABILITY_IDS.get(sheet.character_class)
    return () if key is None or any(each.key == key for each in sheet.abilities) else (ABILITIES[key],)


def with_class_counters(sheet: Sheet) -> tuple[Counter, ...]:
    """System Strain is capped at the Constitution score, or without one at a guess from its modifier."""
    score = sheet.scores.constitution
    counters = tuple(_capped(each, score) for each in sheet.counters) if score else sheet.counters
    if sheet.character_class == "none":
        return counters
    constitution = score or max(3, min(18, 10 + 4 * sheet.attributes.constitution))
    wanted = [Counter(SYSTEM_STRAIN, constitution, counts="strain")]
    if sheet.character_class == "psychic":
        wanted.insert(0, Counter(PSI_POINTS, _PSI_POINTS_BEFORE_LEVELS + sheet.level))
    listed = {normalised(each.name) for each in sheet.counters}
    return (*counters, *(each for each in wanted if normalised(each.name) not in listed))[:30]


def _capped(counter: Counter, score: int) -> Counter:
    if normalised(counter.name) != normalised(SYSTEM_STRAIN):
        return counter
    return replace(counter, most=score, value=counter.value and min(counter.value, score))
