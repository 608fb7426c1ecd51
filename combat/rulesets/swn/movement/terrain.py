"""The damage that a hazard hex deals."""

from combat.abilities.records import Event
from combat.dice.notation import parse
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.rulesets.swn.damage.calculation import Damage
from combat.rulesets.swn.damage.taking import PendingDamage
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet


def in_hazard(scene: Scene[Sheet], unit: Combatant) -> bool:
    cells = (scene.cell(at) for at in scene.hexes(unit))
    return not unit.altitude and any(map(scene.board.is_usual_hazard, cells))


class HazardDamage(Step[Sheet], frozen=True, tag="hazard"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        damage = Damage(parse(fight.rules(HouseRules).hazard_damage))
        rolled, event = fight.roll(damage.whole, "hazard"), Event("damage", unit.id, kinds=("hazard",))
        run_now(
            fight,
            PendingDamage(unit=unit.id, event=event, damage=damage, rolled=rolled, verb="A hazard catches "),
        )
