"""The damage that a hazard hex deals."""

from combat.dice.notation import parse
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.rulesets.swn.damage.calculation import Damage, loss_from
from combat.rulesets.swn.damage.taking import inflict
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Fighter, Sheet


def in_hazard(scene: Scene[Sheet], unit: Fighter) -> bool:
    cells = (scene.cell(at) for at in scene.hexes(unit))
    return not unit.altitude and any(cell and cell.terrain == "hazard" for cell in cells)


class Hazard(Step[Sheet], frozen=True, tag="hazard"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        damage = Damage(parse(fight.rules(HouseRules).hazard_damage))
        loss = loss_from(fight, damage, fight.roll(damage.whole, "hazard"), unit)
        inflict(fight, unit, damage, loss, "A hazard catches ", unit)
