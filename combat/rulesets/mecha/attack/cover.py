"""M2: partial cover, in the target's hex or along the shot, and the height that cancels it."""

from typing import NamedTuple

from combat.engine.checks import Modifier
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.hexes.sight import Post
from combat.kit.cover import Crossing, cover_from
from combat.rulesets.mecha.attack.targeting import Shot
from combat.rulesets.mecha.house_rules import HouseRules, Values
from combat.rulesets.mecha.sheet.model import Sheet

_UPRIGHT = {"woods": "woods", "smoke": "smoke", "barricade": "a barricade"}
_FLAT = {"rough": "rough ground", "water": "water"}
# How many levels trees and smoke stand above their ground, for a shot that climbs to a flier.
_TREETOPS = 2


class Shelter(NamedTuple):
    """`where` is like "behind woods". `void` says why it does not count, if it does not."""

    where: str
    void: str | None = None


def shelter_of(scene: Scene[Sheet], origin: Post, target: Unit[Sheet]) -> Shelter | None:
    terrains = _UPRIGHT | _FLAT if scene.rules(HouseRules).flat_terrain_is_cover else _UPRIGHT
    post = scene.post(target)

    def given_by(crossing: Crossing) -> Shelter | None:
        cell = crossing.cell
        name = terrains.get(cell.terrain)
        if crossing.under_target:
            return Shelter(f"in {name}", "it flies above" if target.altitude else None) if name else None
        if cell.terrain != "unexplored" and cell.surface > max(origin.level, post.level):
            return Shelter("behind a low building" if cell.terrain == "building" else "behind a rise")
        if name is None:
            return None
        if origin.level > cell.surface:
            return Shelter(f"behind {name}", "the shot comes from higher up")
        if target.altitude and _passes_above(origin, post, crossing):
            return Shelter(f"behind {name}", "the shot climbs over")
        return Shelter(f"behind {name}")

    def rate(crossing: Crossing) -> int:
        shelter = given_by(crossing)
        return 0 if shelter is None else 1 if shelter.void else 2

    cover = cover_from(scene, origin, post, rate)
    return given_by(cover.source) if cover else None


def _passes_above(origin: Post, target: Post, crossing: Crossing) -> bool:
    near, far = origin.hexes[0].distance(crossing.at), crossing.at.distance(target.hexes[0])
    return origin.eye * far + target.eye * near > (crossing.cell.surface + _TREETOPS) * (near + far)


def partial_cover(values: Values, scene: Scene[Sheet], shot: Shot) -> Modifier | None:
    """M2. Once, and against ranged attacks only."""
    shelter = shelter_of(scene, shot.origin, shot.target)
    if shelter is None:
        return None
    if shot.weapon.is_melee:
        return Modifier("cover", f"Cover {shelter.where}: no effect in melee", 0)
    if shelter.void:
        return Modifier("cover", f"Cover {shelter.where}: no effect, {shelter.void}", 0)
    return Modifier("cover", f"Partial cover: {shelter.where}", values.cover)
