"""Scenery is an object: Evasion 5, and 10 HP for each Size."""

from pathlib import Path

from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scenery.rules import SceneryRules, Strength, read_materials
from combat.kit.areas import Area
from combat.kit.scenery import harm_area
from combat.rulesets.lancer.damage.calculation import Amounts, damage_taken, damage_text
from combat.rulesets.lancer.movement.terrain import Fall
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_EVASION = 5


class LancerScenery(SceneryRules):
    materials = read_materials(Path(__file__).parents[1] / "data/scenery.json")

    def sheet(self, strength: Strength, left: int) -> Sheet:
        return Sheet(
            kind="deployable",
            hp=left,
            max_hp=strength.health,
            armor=strength.armor,
            evasion=_EVASION,
            e_defense=_EVASION,
            structure=1,
            max_structure=1,
            heat_cap=0,
            speed=0,
            activations=0,
        )

    def health(self, sheet: Sheet) -> int:
        return sheet.hp

    def fall(self, unit: Combatant, levels: int) -> Fall:
        return Fall(unit=unit.id, levels=levels)


def blast_scenery(fight: Fight[Sheet], unit: Combatant, area: Area, dealt: Amounts, ap: bool = False) -> None:
    details = [Detail("Dealt", damage_text(dealt) + ", AP" * ap)]
    harm_area(fight, area, unit, lambda each: damage_taken(each, dealt, ap).damage, details)
