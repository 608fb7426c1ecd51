"""What the attacker has declared, and whom it reaches by range or by an area."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.standing import Standing
from combat.abilities.records import Event
from combat.abilities.resolution.attacks import AbilityAttack, AttackPlan
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.touch import require_no_window
from combat.hexes.patterns import Pattern
from combat.hexes.sight import Post
from combat.kit.areas import Placement, Spread
from combat.rulesets.swn.attack.piercing import shot_through
from combat.rulesets.swn.house_rules import CoverLevel, HouseRules
from combat.rulesets.swn.movement.distances import in_hexes
from combat.rulesets.swn.movement.facing import nearest_hex
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.skills import spellings
from combat.rulesets.swn.sheet.weapons import Weapon

Manner = Literal["plain", "charge", "free"]
_MANNERS: dict[Manner, str] = {"plain": "", "charge": "charge", "free": "free attack"}
MAX_PATTERN = 50


class Declaration(AbilityAttack[Sheet], frozen=True, kw_only=True):
    """What an attacker chooses. `cover` overrides the map for this shot."""

    burst: bool = False
    cover: CoverLevel | None = None

    def plan(self, scene: Scene[Sheet], weapon: Weapon, manner: Manner = "plain") -> AttackPlan:
        machine, how = scene.unit(self.unit).sheet.is_machine, _MANNERS[manner]
        return AttackPlan(
            scene, self, (*weapon_kinds(weapon), how, "burst" * self.burst, "machine" * machine)
        )

    def extra_range(self, scene: Scene[Sheet], weapon: Weapon) -> int:
        """In metres."""
        if not (is_heard(scene, "range") or is_heard(scene, "attacking")):
            return self.bend.range
        return self.plan(scene, weapon).reach().total("range")

    def aimed_at(
        self,
        scene: Scene[Sheet],
        weapon: Weapon,
        target: Combatant,
        manner: Manner = "plain",
        origin: Post | None = None,
    ) -> "AimedAttack":
        plan = self.plan(scene, weapon, manner)
        standing = plan.standing(target)
        event = plan.event(target, standing)
        return AimedAttack(self, scene.unit(self.unit), weapon, target, manner, origin, standing, event)


class AimedAttack(NamedTuple):
    """One attack on one target, with what abilities bring to it. For a pattern, cover is judged from `origin`."""

    declared: Declaration
    unit: Combatant
    weapon: Weapon
    target: Combatant
    manner: Manner
    origin: Post | None
    standing: Standing
    event: Event


def weapon_kinds(weapon: Weapon) -> Iterator[str]:
    """The words by which an ability can name a weapon."""
    yield from (weapon.name, "melee" if weapon.is_melee else "ranged")
    yield from [*spellings(weapon.skill)] * (weapon.skill != "melee") + ["area"] * weapon.is_area


def longest_range(weapon: Weapon, extra: int) -> int:
    return max(0, weapon.max_range + extra)


def reach_in_hexes(scene: Scene[Sheet], weapon: Weapon, extra: int = 0) -> int:
    return in_hexes(scene, longest_range(weapon, extra)) + weapon.is_melee


def require_reach(scene: Scene[Sheet], aimed: AimedAttack) -> None:
    unit, weapon, target, extra = aimed.unit, aimed.weapon, aimed.target, aimed.standing.total("range")
    distance, reach = scene.distance(unit, target), reach_in_hexes(scene, weapon, extra)
    if weapon.is_melee and distance > reach:
        needs = "needs a neighbour" if reach == 1 else f"reaches {reach}"
        raise Refusal("out_of_range", f"{target.name} is {distance} hexes away; melee {needs}.")
    if distance > reach:
        metres = distance * scene.board.metres_per_hex
        raise Refusal(
            "out_of_range",
            f"{target.name} is {metres:g} m away; the {weapon.name} reaches {longest_range(weapon, extra)} m.",
        )
    if weapon.is_melee:
        require_no_window(scene, unit, target)
    if not (scene.sees(unit, target) or shot_through(scene, unit, weapon, target)):
        raise Refusal("no_sight", f"{unit.name} has no line of sight to {target.name}.")


def spread_of(scene: Scene[Sheet], weapon: Weapon, extra: int = 0) -> Spread:
    reach = max(1, reach_in_hexes(scene, weapon, extra))
    if weapon.pattern is None:
        return Spread(Pattern("blast", min(MAX_PATTERN, in_hexes(scene, weapon.blast))), reach)
    is_placed = weapon.max_range or extra > 0
    return Spread(
        weapon.pattern, reach if is_placed else None, symmetric_cones=scene.rules(HouseRules).symmetric_cones
    )


def centred(scene: Scene[Sheet], unit: Combatant, spread: Spread, placement: Placement) -> Placement:
    """A blast that names a target is centred on it."""
    if spread.pattern.shape != "blast" or placement.target is None or placement.aim or placement.origin:
        return placement
    return Placement(aim=nearest_hex(scene, scene.unit(placement.target), unit.at))
