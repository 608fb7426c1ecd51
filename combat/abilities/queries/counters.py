"""A unit's counters: those that its abilities and lasting effects bring, and those on its sheet, which win."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.counters import Counter
from combat.abilities.definition.sheet import counter_key
from combat.abilities.queries.holding import lasting_on
from combat.abilities.rules import rules_of
from combat.engine.scene import Scene, pilot_of
from combat.engine.state import Unit


def counters_of(scene: Scene[Any], unit: Unit[Any]) -> dict[str, Counter]:
    """By normalised name. A machine also has its pilot's, unless it has one of that name."""
    own, pilot = _own_counters(scene, unit), pilot_of(scene, unit)
    return own if pilot is None else _own_counters(scene, pilot) | own


def counters_keeper(scene: Scene[Any], unit: Unit[Any], name: str) -> Unit[Any]:
    """Whose sheet holds one of a unit's counters."""
    pilot = pilot_of(scene, unit)
    return pilot if pilot and normalised(name) not in _own_counters(scene, unit) else unit


def _own_counters(scene: Scene[Any], unit: Unit[Any]) -> dict[str, Counter]:
    memo = unit.__dict__
    if "counters" not in memo:
        listed = {normalised(each.name): each for each in unit.sheet.counters}
        memo["counters"] = _brought(unit, rules_of(scene).abilities_of(unit)) | listed
    counters: dict[str, Counter] = memo["counters"]
    if not scene.state.lasting:
        return counters
    given = (ability for lasting in lasting_on(scene, unit.id) for ability in lasting.abilities)
    return _brought(unit, given) | counters


def counter_named(scene: Scene[Any], unit: Unit[Any], name: str) -> Counter | None:
    name = normalised(name)
    return counters_of(scene, unit).get(name) or rules_of(scene).sheet_counter(unit, name)


def _brought(unit: Unit[Any], abilities: Iterable[Ability]) -> dict[str, Counter]:
    return {normalised(each.name): _as_used(unit, each) for ability in abilities for each in ability.counters}


def _as_used(unit: Unit[Any], counter: Counter) -> Counter:
    """Only what was used is stored, so a change to the definition takes effect at once."""
    if (usage := unit.sheet.ability_usage.get(counter_key(counter))) is None:
        return counter
    used = min(counter.ceiling, usage.used)
    return replace(counter, value=counter.ceiling - used if counter.counts == "pool" else used)
