"""The damage that a hazard hex deals."""

from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.rulesets.mecha.attack.hit_location import random_part
from combat.rulesets.mecha.damage.taking import deal_damage
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.body_parts import remaining_parts
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL


class HazardDamage(Step[Sheet], frozen=True, tag="scorch"):
    """A hazard harms a leg, or the torso of what has none."""

    def run(self, fight: Fight[Sheet]) -> None:
        unit, rules = fight.unit(self.unit), fight.rules(HouseRules)
        in_hits = rules.hazard_hits if unit.sheet.is_person else rules.hazard_kills * HITS_IN_A_KILL
        parts = remaining_parts(unit.sheet)
        lowest = [part for part in parts if part.kind == "leg"] or [
            part for part in parts if part.id == "torso"
        ]
        if in_hits:
            fight.irreversible = True
            deal_damage(fight, unit, random_part(fight, lowest), in_hits, " from the hazard")
