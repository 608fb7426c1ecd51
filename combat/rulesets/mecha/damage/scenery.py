"""Scenery is one location. Light materials are counted in Hits, so that people can break them."""

from collections.abc import Sequence
from pathlib import Path

from combat.abilities.queries.standing import Standing
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scenery.rules import SceneryRules, Strength, read_materials
from combat.kit.areas import Area
from combat.kit.scenery import exposed, harm_area
from combat.rulesets.mecha.damage.calculation import Hit, Piercing, after_hit
from combat.rulesets.mecha.sheet.body_parts import BodyPart, locations
from combat.rulesets.mecha.sheet.model import Combatant, Location, Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon


class MechaScenery(SceneryRules):
    materials = read_materials(Path(__file__).parents[1] / "data/scenery.json")

    def sheet(self, strength: Strength, left: int) -> Sheet:
        body = Location(left, strength.health, strength.armor, strength.armor)
        return Sheet(scale="human" if strength.measure == "Hits" else "mech", ma=0, locations={"torso": body})

    def health(self, sheet: Sheet) -> int:
        return sheet.locations["torso"].kills


def whole_of(sheet: Sheet) -> BodyPart:
    return locations(sheet)[0]


def through_scenery(unit: Combatant, amounts: Sequence[tuple[int, str]], piercing: Piercing) -> int:
    """Each amount is one hit, with its measure."""
    hits = (Hit(whole_of(unit.sheet), amount, measure) for amount, measure in amounts)
    return sum(after_hit(unit.sheet, hit, piercing, Standing())[1].taken for hit in hits)


def blast_scenery(fight: Fight[Sheet], unit: Combatant, area: Area, weapon: Weapon) -> None:
    """Everything in a pattern takes one hit."""
    if weapon.damage and exposed(fight, area):
        amounts = [(max(0, fight.roll(weapon.damage, "scenery").total), weapon.measure)]
        details = [Detail("Damage", f"{amounts[0][0]} {weapon.measure.title()}")]
        harm_area(
            fight, area, unit, lambda each: through_scenery(each, amounts, Piercing(weapon.ap)), details
        )
