"""The figures of a sheet that the engine's limits apply to, besides its patterns."""

from collections.abc import Iterator

from combat.engine.limits import LINKED_WEAPONS, POSSIBLE_HITS, Figure
from combat.hexes.patterns import most_hexes
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon


def figures(sheet: Sheet) -> Iterator[Figure]:
    for index, weapon in enumerate(sheet.weapons):
        if weapon is (linked := sheet.linked_to(weapon))[0]:
            hits = sum(possible_hits(each, 1 if each.fire == "single" else each.burst) for each in linked)
            yield Figure(LINKED_WEAPONS, len(linked), f"sheet.weapons[{index}].link")
            yield Figure(POSSIBLE_HITS, hits, f"sheet.weapons[{index}].burst")


def possible_hits(weapon: Weapon, burst: int) -> int:
    """With a target on every hex. Counting those who are there would give away the ones that are not seen."""
    return burst * (most_hexes(weapon.pattern) if weapon.pattern else 1)
