"""Whom a weapon reaches, by its range or by its pattern."""

from typing import Literal, NamedTuple

from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.touch import require_no_window
from combat.hexes.sight import Post
from combat.kit.areas import Spread
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.body_parts import BodyPart, is_destroyed
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon

CoverLevel = Literal["none", "partial"]


class AimedAttack(NamedTuple):
    """One weapon against one target. `burst` is the most hits it can score.

    Cover is judged from `origin`, unless `cover` has been set by hand.
    """

    attacker: Combatant
    weapon: Weapon
    target: Combatant
    origin: Post
    burst: int = 1
    called: BodyPart | None = None
    knockout: bool = False
    cover: CoverLevel | None = None


def can_be_attacked(unit: Combatant) -> bool:
    """The unconscious are out of the fight, but still a target."""
    return not unit.hidden and unit.aboard is None and not is_destroyed(unit.sheet)


def spread_of(scene: Scene[Sheet], weapon: Weapon) -> Spread | None:
    if weapon.pattern is None:
        return None
    return Spread(
        weapon.pattern, weapon.range or None, symmetric_cones=scene.rules(HouseRules).symmetric_cones
    )


def require_reach(scene: Scene[Sheet], unit: Combatant, weapon: Weapon, target: Combatant) -> None:
    if (distance := scene.distance(unit, target)) > weapon.reach:
        raise Refusal(
            "out_of_range",
            f"{target.name} is {distance} hexes away; the {weapon.name} reaches {weapon.reach}.",
        )
    if weapon.kind == "melee":
        require_no_window(scene, unit, target)
    if not scene.sees(unit, target):
        raise Refusal(
            "no_sight", f"{unit.name} has no line of sight to {target.name}. Move, or climb higher."
        )
