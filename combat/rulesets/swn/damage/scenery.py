"""Scenery takes damage as a vehicle does."""

from combat.abilities.queries.standing import Standing
from combat.engine.fight import Fight, Rolled
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.engine.scenery.rules import SceneryRules, Strength, read_materials
from combat.kit.areas import Area
from combat.kit.scenery import exposed, harm_area
from combat.rulesets.swn.damage.calculation import Damage, damage_taken
from combat.rulesets.swn.sheet.library import DATA
from combat.rulesets.swn.sheet.model import Combatant, Sheet

_AC = 9
_SHIP = "hull plate"


class SwnScenery(SceneryRules):
    materials = read_materials(DATA / "scenery.json")

    def sheet(self, strength: Strength, left: int) -> Sheet:
        is_ship = strength.armor >= self.materials[_SHIP].armor
        return Sheet(
            kind="vehicle", hp=left, max_hp=strength.health, ac=_AC, armor=strength.armor, ship_system=is_ship
        )

    def health(self, sheet: Sheet) -> int:
        return sheet.hp


def through_scenery(scene: Scene[Sheet], damage: Damage, rolled: Rolled, unit: Combatant) -> int:
    return damage_taken(scene, damage, rolled, unit, False, Standing()).amount


def blast_scenery(
    fight: Fight[Sheet], unit: Combatant, area: Area, damage: Damage, rolled: Rolled | None = None
) -> None:
    if exposed(fight, area):
        dealt = rolled or damage.roll(fight, "scenery")
        harm_area(
            fight,
            area,
            unit,
            lambda each: through_scenery(fight, damage, dealt, each),
            working_of(damage, dealt),
        )


def working_of(damage: Damage, rolled: Rolled) -> list[Detail]:
    return [Detail("Damage", f"{damage.whole} = {rolled.total}")]
