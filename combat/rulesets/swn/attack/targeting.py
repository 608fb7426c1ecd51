"""What the attacker has declared, and whom it reaches by range or by an area."""

from typing import Literal, NamedTuple

from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.hexes.patterns import Pattern
from combat.hexes.sight import Post
from combat.kit.areas import Placement, Spread
from combat.kit.attacks import AttackAction
from combat.rulesets.swn.house_rules import CoverLevel, HouseRules
from combat.rulesets.swn.movement.distances import in_hexes
from combat.rulesets.swn.movement.facing import nearest_hex
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

Manner = Literal["plain", "charge", "free"]


class Declaration(AttackAction[Sheet], frozen=True, kw_only=True):
    """What an attacker chooses. `cover` overrides the map for this shot."""

    burst: bool = False
    cover: CoverLevel | None = None


class AimedAttack(NamedTuple):
    """One attack on one target. For a pattern, cover is judged from `origin`."""

    declared: Declaration
    unit: Combatant
    weapon: Weapon
    target: Combatant
    manner: Manner = "plain"
    origin: Post | None = None


def require_reach(scene: Scene[Sheet], unit: Combatant, weapon: Weapon, target: Combatant) -> None:
    distance = scene.distance(unit, target)
    if weapon.is_melee and distance > 1:
        raise Refusal("out_of_range", f"{target.name} is {distance} hexes away; melee needs a neighbour.")
    if not weapon.is_melee and distance > in_hexes(scene, weapon.max_range):
        metres = distance * scene.board.metres_per_hex
        raise Refusal(
            "out_of_range",
            f"{target.name} is {metres:g} m away; the {weapon.name} reaches {weapon.max_range} m.",
        )
    if not scene.sees(unit, target):
        raise Refusal("no_sight", f"{unit.name} has no line of sight to {target.name}.")


_MAX_BLAST = 50


def blast_spread(scene: Scene[Sheet], radius: int, reach: int) -> Spread:
    """`radius` and `reach` are in metres. With no reach, the blast is centred on its user."""
    size = min(_MAX_BLAST, in_hexes(scene, radius))
    return (
        Spread(Pattern("blast", size), max(1, in_hexes(scene, reach)))
        if reach
        else Spread(Pattern("burst", size))
    )


def spread_of(scene: Scene[Sheet], weapon: Weapon) -> Spread:
    if weapon.pattern is None:
        return blast_spread(scene, weapon.blast, weapon.max_range or 1)
    reach = max(1, in_hexes(scene, weapon.max_range)) if weapon.max_range else None
    return Spread(weapon.pattern, reach, symmetric_cones=scene.rules(HouseRules).symmetric_cones)


def centred(scene: Scene[Sheet], unit: Combatant, spread: Spread, placement: Placement) -> Placement:
    """A blast that names a target is centred on it."""
    if spread.pattern.shape != "blast" or placement.target is None or placement.aim or placement.origin:
        return placement
    return Placement(aim=nearest_hex(scene, scene.unit(placement.target), unit.at))
