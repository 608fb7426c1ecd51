"""What the test "state" can ask of a unit, alone or beside another."""

from collections.abc import Callable

from combat.engine.scene import Scene, units_within
from combat.rulesets.lancer.attack.cover import has_cover
from combat.rulesets.lancer.conditions import engaged_with
from combat.rulesets.lancer.movement.grapples import grapples_of
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def _is_character(unit: Combatant) -> bool:
    return unit.sheet.kind != "deployable"


def _is_alone(scene: Scene[Sheet], unit: Combatant, other: Combatant) -> bool:
    return not any(
        each.id not in (unit.id, other.id)
        and scene.in_play(each)
        and _is_character(each)
        and scene.distance(unit, each) <= 1
        for each in units_within(scene, unit, 1)
    )


STATE_TESTS: dict[str, Callable[[Scene[Sheet], Combatant, Combatant], bool]] = {
    "danger_zone": lambda scene, unit, other: unit.sheet.in_danger_zone,
    "engaged": lambda scene, unit, other: bool(engaged_with(scene, unit)),
    "engaged_with_ally": lambda scene, unit, other: any(
        each.side == other.side and each.id != other.id for each in engaged_with(scene, unit)
    ),
    "grappling": lambda scene, unit, other: any(
        (each.attacker.id, each.defender.id) == (unit.id, other.id) for each in grapples_of(scene, unit)
    ),
    "in_grapple": lambda scene, unit, other: bool(grapples_of(scene, unit)),
    "higher": lambda scene, unit, other: scene.level(unit) > scene.level(other),
    "larger": lambda scene, unit, other: unit.sheet.size > other.sheet.size,
    "smaller": lambda scene, unit, other: unit.sheet.size < other.sheet.size,
    "alone": _is_alone,
    "in_cover": lambda scene, unit, other: has_cover(scene, other, unit),
    "airborne": lambda scene, unit, other: unit.altitude > 0,
    "character": lambda scene, unit, other: _is_character(unit),
    "mech": lambda scene, unit, other: unit.sheet.kind == "mech",
    "biological": lambda scene, unit, other: unit.sheet.kind == "pilot",
    "drone": lambda scene, unit, other: unit.sheet.kind == "drone",
    "object": lambda scene, unit, other: not _is_character(unit),
}
