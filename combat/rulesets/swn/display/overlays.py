"""The arcs and range bands that are drawn on the board for a selected unit."""

from collections.abc import Iterator

from combat.engine.display import Overlay
from combat.engine.scene import Scene
from combat.hexes.arcs import Arc
from combat.kit.ranges import hexes_in_range
from combat.rulesets.swn.attack.targeting import reach_in_hexes
from combat.rulesets.swn.movement.distances import in_hexes
from combat.rulesets.swn.movement.facing import hexes_in_arc
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon


def arc_overlays(scene: Scene[Sheet], unit: Combatant) -> Iterator[Overlay]:
    if not unit.sheet.is_mob and not scene.defeated(unit):
        yield Overlay(hexes_in_arc(scene, unit, Arc.FRONT), "good", "outline", "Front")
        yield Overlay(hexes_in_arc(scene, unit, Arc.FLANK), "warn", "outline", "Flank: melee +2", "+2")
        yield Overlay(hexes_in_arc(scene, unit, Arc.REAR), "danger", "outline", "Rear: melee +4", "+4")


def range_bands(scene: Scene[Sheet], unit: Combatant, weapon: Weapon, extra: int) -> list[Overlay]:
    hexes = hexes_in_range(scene, unit, reach_in_hexes(scene, weapon, extra))
    if weapon.is_melee:
        return [Overlay(tuple(hexes), "info", "outline", "In reach")]
    near = in_hexes(scene, max(0, weapon.range + extra))
    return [
        Overlay(tuple(at for at, far in hexes.items() if far <= near), "info", "outline", "In range"),
        Overlay(tuple(at for at, far in hexes.items() if far > near), "warn", "outline", "Long range"),
    ]
