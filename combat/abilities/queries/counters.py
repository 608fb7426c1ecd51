"""A unit's counters: those on its sheet, and those that its abilities bring and that have never changed."""

from typing import Any

from combat.abilities.definition.ability import Counter
from combat.abilities.definition.amounts import normalised
from combat.abilities.rules import rules_of
from combat.engine.scene import Scene
from combat.engine.state import Unit


def counters_of(scene: Scene[Any], unit: Unit[Any]) -> dict[str, Counter]:
    """By normalised name."""
    memo = unit.__dict__
    if "counters" not in memo:
        brought = (counter for ability in rules_of(scene).abilities_of(unit) for counter in ability.counters)
        memo["counters"] = {normalised(each.name): each for each in (*brought, *unit.sheet.counters)}
    counters: dict[str, Counter] = memo["counters"]
    return counters


def counter_named(scene: Scene[Any], unit: Unit[Any], name: str) -> Counter | None:
    return counters_of(scene, unit).get(normalised(name))
