"""The figures of a sheet that abilities read, and those that they change as counters."""

from collections.abc import Callable

from combat.abilities.definition.amounts import parse_amount
from combat.abilities.definition.counters import Counter
from combat.abilities.definition.modifications import Modify
from combat.abilities.queries.holding import lasting_on
from combat.engine.fight import Fight
from combat.engine.scene import Scene, units_within
from combat.rulesets.lancer.actions.uses import (
    change_feature,
)
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def _speed(scene: Scene[Sheet], unit: Combatant) -> int:
    return unit.sheet.speed + sum(
        parse_amount(effect.amount).dice.bonus
        for each in lasting_on(scene, unit.id)
        for ability in each.abilities
        for effect in ability.do
        if isinstance(effect, Modify) and effect.stat == "speed" and not ability.when
    )


def _neighbours(scene: Scene[Sheet], unit: Combatant) -> int:
    return sum(
        each.id != unit.id
        and scene.in_play(each)
        and each.sheet.is_character
        and each.sheet.size >= 1
        and scene.distance(unit, each) <= 1
        for each in units_within(scene, unit, 1)
    )


_FIGURES: dict[str, Callable[[Scene[Sheet], Combatant], int]] = {
    "e defense": lambda scene, unit: unit.sheet.e_defense,
    "max stress": lambda scene, unit: unit.sheet.max_stress,
    "unloaded": lambda scene, unit: sum(not (each.loaded or each.destroyed) for each in unit.sheet.weapons),
    "neighbours": _neighbours,
    "altitude": lambda scene, unit: unit.altitude,
    "hexes moved": lambda scene, unit: unit.sheet.turn.travelled,
    "hexes flown": lambda scene, unit: unit.sheet.turn.flown,
    "speed": _speed,
    "tier": lambda scene, unit: unit.sheet.npc.tier if unit.sheet.npc else 0,
    "max hp": lambda scene, unit: unit.sheet.max_hp,
    "heat cap": lambda scene, unit: unit.sheet.heat_cap,
}


def figure_of(scene: Scene[Sheet], unit: Combatant, name: str) -> int:
    return int(_FIGURES[name](scene, unit) if name in _FIGURES else getattr(unit.sheet, name))


def _core_power(unit: Combatant) -> Feature | None:
    return next((each for each in unit.sheet.features if each.kind == "core_power" and each.uses), None)


def sheet_counter(unit: Combatant, name: str) -> Counter | None:
    if name in ("repairs", "stress"):
        now = getattr(unit.sheet, name)
        return Counter(name.title(), max(now, getattr(unit.sheet, f"max_{name}")), now)
    core = _core_power(unit) if name == "core power" else None
    return Counter("Core power", core.uses, max(0, core.uses - core.used)) if core else None


def set_sheet_counter(fight: Fight[Sheet], unit: Combatant, name: str, value: int) -> None:
    if name != "core power":
        fight.write(unit, **{name: value})
    elif core := _core_power(unit):
        change_feature(fight, unit, core.name, used=core.uses - value)
