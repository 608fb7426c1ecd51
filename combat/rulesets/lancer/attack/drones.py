"""Attacks that are made from where a drone is."""

from msgspec.structs import replace

from combat.abilities.queries.standing import with_bonus
from combat.engine.scene import Scene
from combat.kit.areas import Placement
from combat.rulesets.lancer.attack.modes import AttackMode
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def centres(scene: Scene[Sheet], unit: Combatant, mode: AttackMode) -> list[Combatant]:
    """The drones on which the weapon's burst may be centred."""
    if not mode.aiming.centres_on_drones:
        return []
    sensors = with_bonus(scene, unit, "sensors", unit.sheet.sensors)
    own = (each for each in scene.units if each.deployed_by == unit.id and each.sheet.kind == "drone")
    return [each for each in own if scene.distance(unit, each) <= sensors]


def firing_point(
    scene: Scene[Sheet], unit: Combatant, mode: AttackMode, placement: Placement
) -> tuple[Combatant, Placement] | None:
    """The drone that Range and sight are traced from, if the attack is not traced from its maker."""
    site = scene.state.lasting.get(mode.aiming.from_site)
    if drone := scene.state.units.get(site.anchor if site else ""):
        return replace(drone, sheet=replace(drone.sheet, range_bonus=unit.sheet.range_bonus)), placement
    named = (
        each for each in centres(scene, unit, mode) if each.id == placement.target or each.at == placement.aim
    )
    return next(((each, Placement()) for each in named), None)
