"""The Threat that is drawn on the board for a selected unit."""

from collections.abc import Iterator

from combat.engine.display import Overlay
from combat.engine.scene import Scene
from combat.engine.turns import is_choosable
from combat.hexes.coords import Hex
from combat.kit.ranges import hexes_in_range
from combat.rulesets.lancer.attack.overwatch import can_overwatch, overwatch_threat
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

# Enemies further off than this are no part of the next move.
_NEAR = 12


def threat_overlays(scene: Scene[Sheet], unit: Combatant) -> Iterator[Overlay]:
    """For a unit that is about to move, the Threat of its enemies. For any other, its own."""
    moving = scene.is_active(unit) or is_choosable(scene, unit)
    near = [enemy for enemy in scene.enemies_of(unit) if enemy.at.distance(unit.at) <= _NEAR]
    hexes: set[Hex] = set()
    for threatening in near if moving else [unit]:
        threat = overwatch_threat(scene, threatening)
        if threat and can_overwatch(scene, threatening):
            hexes.update(hexes_in_range(scene, threatening, threat), scene.hexes(threatening))
    if hexes:
        label = "Starting a move here draws Overwatch" if moving else "Its Threat, for Overwatch"
        yield Overlay(tuple(sorted(hexes)), "warn", "outline", label)
