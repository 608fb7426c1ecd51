"""The range bands that are drawn on the board for a chosen weapon."""

from combat.engine.checks import Modifier
from combat.engine.display import Overlay
from combat.engine.scene import Scene
from combat.hexes.coords import Hex
from combat.kit.ranges import hexes_in_range
from combat.rulesets.mecha.attack.modifiers import range_band
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon


def range_bands(scene: Scene[Sheet], unit: Combatant, weapon: Weapon) -> list[Overlay]:
    """Where the tallest known enemy could be hit, by the modifier there."""
    if weapon.pattern is not None and not weapon.range:
        return []
    values = scene.rules(HouseRules).modifiers
    height = max((scene.post(enemy).height for enemy in scene.enemies_of(unit)), default=1)
    bands: dict[Modifier | None, list[Hex]] = {}
    for at, distance in hexes_in_range(scene, unit, weapon.reach, height=height).items():
        bands.setdefault(range_band(values, weapon, distance), []).append(at)
    overlays = [Overlay(tuple(bands.pop(None, ())), "neutral", label="In range")]
    for rank, band in enumerate(sorted(filter(None, bands), key=lambda band: -band.value)):
        mark = f"{band.value:+}"
        overlays.insert(
            rank, Overlay(tuple(bands[band]), "info" if rank else "good", "fill", band.label, mark)
        )
    return overlays
