"""The damage that a hazard hex deals."""

from combat.abilities.records import Event
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.steps import Step
from combat.rulesets.mecha.attack.hit_location import random_part
from combat.rulesets.mecha.damage.calculation import Hit
from combat.rulesets.mecha.damage.taking import PendingDamage
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.body_parts import remaining_parts
from combat.rulesets.mecha.sheet.model import Sheet


class HazardDamage(Step[Sheet], frozen=True, tag="scorch"):
    """A hazard harms a leg, or the torso of what has none."""

    def run(self, fight: Fight[Sheet]) -> None:
        unit, rules = fight.unit(self.unit), fight.rules(HouseRules)
        amount, measure = (
            (rules.hazard_hits, "hits") if unit.sheet.is_person else (rules.hazard_kills, "kills")
        )
        parts = remaining_parts(unit.sheet)
        lowest = [part for part in parts if part.kind == "leg"] or [
            part for part in parts if part.id == "torso"
        ]
        if amount:
            fight.irreversible = True
            event, hit = (
                Event("damage", unit.id, kinds=("hazard",)),
                Hit(random_part(fight, lowest), amount, measure),
            )
            run_now(fight, PendingDamage.of(event, [hit], cause="the hazard"))
