"""Zones of control (S11), and how many free attacks back them up (S12)."""

from combat.abilities.queries.standing import standing
from combat.engine.scene import Scene, enemies_beside, lacks_pilot
from combat.hexes.arcs import Arc
from combat.hexes.coords import Hex
from combat.kit.crew import crewed_sheet
from combat.rulesets.swn.actions.wielding import all_weapons, is_unarmed
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.movement.facing import hexes_in_arc
from combat.rulesets.swn.sheet.library import UNARMED
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.reading import named
from combat.rulesets.swn.sheet.weapons import Weapon


def zone_weapon(sheet: Sheet) -> Weapon | None:
    """What a unit holds its zone with. A machine has all its weapons to hand."""
    for weapon in (sheet.held, *(sheet.weapons if sheet.is_machine else ())):
        if weapon and weapon.is_melee and not is_unarmed(weapon):
            return weapon
    return named(all_weapons(sheet), UNARMED.name) if sheet.hands_are_weapons else None


def zone_of(scene: Scene[Sheet], unit: Combatant) -> tuple[Hex, ...]:
    off_guard = "surprised" in unit.sheet.statuses or "stunned" in unit.sheet.statuses
    off_guard = off_guard or unit.dormant or lacks_pilot(scene, unit)
    if off_guard or not scene.in_play(unit) or zone_weapon(crewed_sheet(scene, unit)) is None:
        return ()
    return hexes_in_arc(scene, unit, Arc.FRONT)


def free_attacks_a_round(scene: Scene[Sheet], unit: Combatant) -> int:
    """A unit has as many free attacks each round as its Melee level."""
    if lacks_pilot(scene, unit):
        return 0
    sheet = crewed_sheet(scene, unit)
    if sheet.skills.get("melee") == 0 and scene.rules(HouseRules).free_attack_at_level_0:
        return 1
    return sheet.melee_level


def free_attacks_left(scene: Scene[Sheet], unit: Combatant) -> int:
    made = 0 if scene.free_play else unit.sheet.tally.free_attacks_made
    return max(0, free_attacks_a_round(scene, unit) - made)


def threatened_by(scene: Scene[Sheet], unit: Combatant) -> tuple[Hex, ...]:
    """The unit's zone, for as long as it has a free attack left to make there."""
    if not free_attacks_left(scene, unit):
        return ()
    hampering = standing(scene, unit)
    return () if hampering.trait("cannot_react") or hampering.trait("cannot_attack") else zone_of(scene, unit)


def threatens(scene: Scene[Sheet], enemy: Combatant, unit: Combatant) -> bool:
    return (
        scene.in_play(unit)
        and scene.distance(enemy, unit) <= 1
        and not set(threatened_by(scene, enemy)).isdisjoint(scene.hexes(unit))
        and scene.sees(enemy, unit)
    )


def threats_to(scene: Scene[Sheet], unit: Combatant) -> list[Combatant]:
    return [enemy for enemy in enemies_beside(scene, unit) if threatens(scene, enemy, unit)]
