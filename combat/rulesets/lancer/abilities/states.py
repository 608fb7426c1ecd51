"""What the test "state" can ask of a unit, alone or beside another."""

from collections.abc import Callable
from functools import partial

from combat.abilities.definition.amounts import normalised
from combat.abilities.queries.standing import with_bonus
from combat.engine.refusals import refusal_of
from combat.engine.scene import Scene, units_within
from combat.rulesets.lancer.actions.costs import require_reaction
from combat.rulesets.lancer.attack.cover import has_cover
from combat.rulesets.lancer.attack.declaration import Declaration
from combat.rulesets.lancer.attack.modes import AttackMode, attack_modes
from combat.rulesets.lancer.attack.reach import has_path, listed_range
from combat.rulesets.lancer.conditions import engaged_with
from combat.rulesets.lancer.movement.grapples import grapples_of
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def _is_alone(scene: Scene[Sheet], unit: Combatant, other: Combatant) -> bool:
    return not any(
        each.id not in (unit.id, other.id)
        and scene.in_play(each)
        and each.sheet.is_character
        and scene.distance(unit, each) <= 1
        for each in units_within(scene, unit, 1)
    )


def _is_in_range(scene: Scene[Sheet], unit: Combatant, owner: Combatant, kind: str) -> bool:
    def reach(mode: AttackMode) -> int:
        mode = Declaration(unit=owner.id, weapon=mode.name).with_reach(scene, mode)
        return (listed_range(owner, mode) or 0) + (mode.profile.pattern.size if mode.profile.pattern else 0)

    return any(
        mode.weapon and not mode.weapon.destroyed and scene.distance(owner, unit) <= reach(mode)
        for mode in attack_modes(owner)
        if mode.attack_type == "ranged" and kind in map(normalised, mode.kinds)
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
    "moving": lambda scene, unit, other: unit.sheet.turn.moving,
    "in_heavy_range": partial(_is_in_range, kind="heavy"),
    "in_cannon_range": partial(_is_in_range, kind="cannon"),
    "in_cover": lambda scene, unit, other: has_cover(scene, other, unit),
    "has_thrown": lambda scene, unit, other: any(each.dropped for each in unit.sheet.weapons),
    "airborne": lambda scene, unit, other: unit.altitude > 0,
    "character": lambda scene, unit, other: unit.sheet.is_character,
    "mech": lambda scene, unit, other: unit.sheet.kind == "mech",
    "biological": lambda scene, unit, other: unit.sheet.kind == "pilot",
    "drone": lambda scene, unit, other: unit.sheet.kind == "drone",
    "deployed": lambda scene, unit, other: unit.deployed_by == other.id,
    "in_sensors": lambda scene, unit, other: (
        scene.distance(unit, other) <= with_bonus(scene, other, "sensors", other.sheet.sensors)
    ),
    "reachable": lambda scene, unit, other: has_path(scene, other.at, unit.at),
    "able_to_react": lambda scene, unit, other: not refusal_of(lambda: require_reaction(scene, unit, "")),
    "wreck": lambda scene, unit, other: (
        unit.sheet.kind == "mech" and unit.sheet.destroyed and not unit.sheet.melted_down
    ),
    "object": lambda scene, unit, other: not unit.sheet.is_character,
}
