"""Partial cover, in the target's hex or along the shot, and the height that cancels it (M2)."""

from typing import NamedTuple

from combat.abilities.queries.standing import Standing
from combat.engine.checks import Modifier
from combat.engine.scene import Scene
from combat.hexes.sight import Post
from combat.kit.cover import Crossing, cover_from
from combat.rulesets.mecha.attack.targeting import AimedAttack
from combat.rulesets.mecha.house_rules import HouseRules, Values
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon

_UPRIGHT = {"woods": "woods", "smoke": "smoke", "barricade": "a barricade"}
_FLAT = {"rough": "rough ground", "water": "water"}
# How many levels trees and smoke stand above their ground, for a shot that climbs to a flier.
_COVER_HEIGHT = 2


class PartialCover(NamedTuple):
    """`where` reads like "behind woods". `ignored_because` is set when the cover does not count."""

    where: str
    ignored_because: str | None = None


def cover_of(scene: Scene[Sheet], origin: Post, target: Combatant) -> PartialCover | None:
    terrains = _UPRIGHT | _FLAT if scene.rules(HouseRules).flat_terrain_is_cover else _UPRIGHT
    post = scene.post(target)

    def given_by(crossing: Crossing) -> PartialCover | None:
        cell = crossing.cell
        name = terrains.get(cell.terrain)
        if crossing.under_target:
            return PartialCover(f"in {name}", "it flies above" if target.altitude else None) if name else None
        if cell.terrain != "unexplored" and cell.surface > max(origin.level, post.level):
            return PartialCover("behind a low building" if cell.terrain == "building" else "behind a rise")
        if name is None:
            return None
        if origin.level > cell.surface:
            return PartialCover(f"behind {name}", "the shot comes from higher up")
        if target.altitude and _passes_above(origin, post, crossing):
            return PartialCover(f"behind {name}", "the shot climbs over")
        return PartialCover(f"behind {name}")

    def rate(crossing: Crossing) -> int:
        found = given_by(crossing)
        return 0 if found is None else 1 if found.ignored_because else 2

    cover = cover_from(scene, origin, post, rate)
    return given_by(cover.source) if cover else None


def _passes_above(origin: Post, target: Post, crossing: Crossing) -> bool:
    near, far = origin.hexes[0].distance(crossing.at), crossing.at.distance(target.hexes[0])
    return origin.eye * far + target.eye * near > (crossing.cell.surface + _COVER_HEIGHT) * (near + far)


def cover_modifier(values: Values, scene: Scene[Sheet], aimed: AimedAttack) -> Modifier | None:
    """Cover counts once, and against ranged attacks only (M2)."""
    if aimed.cover == "none":
        return Modifier("cover", "No cover: set by hand", 0)
    if aimed.cover == "partial":
        return Modifier("cover", "Partial cover: set by hand", values.cover)
    found = cover_of(scene, aimed.origin, aimed.target)
    if found is None:
        return None
    if aimed.weapon.is_melee:
        return Modifier("cover", f"Cover {found.where}: no effect in melee", 0)
    if found.ignored_because:
        return Modifier("cover", f"Cover {found.where}: no effect, {found.ignored_because}", 0)
    return Modifier("cover", f"Partial cover: {found.where}", values.cover)


def with_cover_traits(
    values: Values, weapon: Weapon, modifiers: tuple[Modifier, ...], standing: Standing
) -> tuple[Modifier, ...]:
    """An attack's modifiers, once abilities have given or ignored cover."""
    cover = next((each for each in modifiers if each.id == "cover"), None)
    if weapon.is_melee:
        return modifiers
    changed = cover
    if not (cover and cover.value) and (cause := standing.trait("cover")):
        changed = Modifier("cover", f"Partial cover: {cause}", values.cover)
    if changed and changed.value and (cause := standing.trait("ignores_cover")):
        changed = Modifier("cover", f"Cover: no effect, because of {cause}", 0)
    if changed is None or changed is cover:
        return modifiers
    return (*(each for each in modifiers if each is not cover), changed)
