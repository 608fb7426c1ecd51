"""Cover, by terrain, by material and by the class of weapon (S9)."""

from typing import get_args

from combat.abilities.queries.standing import Standing
from combat.engine.checks import Modifier
from combat.engine.scene import Scene
from combat.hexes.scenery import material_of
from combat.hexes.sight import Post
from combat.kit.cover import Crossing, cover_from
from combat.rulesets.swn.house_rules import CoverLevel, HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.reading import normalised
from combat.rulesets.swn.sheet.weapons import Weapon

_LEVELS: tuple[CoverLevel, ...] = get_args(CoverLevel)
_TERRAIN: dict[str, CoverLevel] = {"woods": "light", "smoke": "light", "barricade": "heavy"}


def cover_modifier(
    scene: Scene[Sheet], origin: Post, target: Combatant, weapon: Weapon, by_hand: CoverLevel | None
) -> Modifier | None:
    """`by_hand` overrides the map for one shot."""
    if by_hand is not None:
        return _modifier(by_hand, "set by hand")
    materials = {normalised(material.name): material for material in scene.rules(HouseRules).materials}

    def made_of(crossing: Crossing) -> str:
        """A wreck is not made of what the map's barricades are."""
        cell = crossing.cell
        is_built = cell.terrain == "barricade" and cell is scene.board.cells[crossing.at]
        return material_of(scene.board, cell) if is_built else cell.material

    def level(crossing: Crossing) -> CoverLevel:
        material = materials.get(normalised(made_of(crossing)))
        return material.against(weapon.shot) if material else _TERRAIN.get(crossing.cell.terrain, "none")

    def rate(crossing: Crossing) -> int:
        return 0 if crossing.is_attackers_barricade else _LEVELS.index(level(crossing))

    def has_material(crossing: Crossing) -> int:
        return not crossing.is_attackers_barricade and normalised(made_of(crossing)) in materials

    post = scene.post(target)
    if cover := cover_from(scene, origin, post, rate):
        return _modifier(level(cover.source), made_of(cover.source) or cover.source.cell.terrain)
    if useless := cover_from(scene, origin, post, has_material):
        return _modifier("none", f"{made_of(useless.source)} does not stop this weapon")
    return None


def with_cover_abilities(cover: Modifier | None, standing: Standing) -> Modifier | None:
    if not (cover and cover.value) and (cause := standing.trait("cover")):
        cover = _modifier("light", cause)
    if cover and cover.value and (cause := standing.trait("ignores_cover")):
        return _modifier("none", f"ignored by {cause}")
    return cover


def is_heavy(cover: Modifier | None) -> bool:
    return cover is not None and cover.value == _modifier("heavy", "").value


def _modifier(level: CoverLevel, reason: str) -> Modifier:
    name = "No" if level == "none" else level.title()
    return Modifier("cover", f"{name} cover ({reason})", -2 * _LEVELS.index(level))
