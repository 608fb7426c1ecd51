"""What is added to an attack roll and to its damage, and the AC that it is rolled against."""

from combat.engine.checks import Modifier
from combat.engine.scene import Scene
from combat.hexes.arcs import Arc
from combat.rulesets.swn.attack.cover import cover_modifier
from combat.rulesets.swn.attack.targeting import AimedAttack
from combat.rulesets.swn.checks import applicable, attribute_modifier, skill_modifier
from combat.rulesets.swn.damage.calculation import Damage, weapon_damage
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.movement.distances import in_hexes
from combat.rulesets.swn.movement.facing import arc_facing
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

_BURST = Modifier("burst", "Burst fire", +2)
_CHARGE = Modifier("charge", "Charging", +2)
_FREE = Modifier("free_attack", "Free attack", -2)


def armour_class(sheet: Sheet) -> int:
    """Lower is better. A unit that has charged is 2 worse until its next action (S10)."""
    return sheet.ac - sheet.attributes.dexterity + (2 if "charging" in sheet.statuses else 0)


def attribute_for(sheet: Sheet, weapon: Weapon) -> Modifier | None:
    if weapon.attribute != "usual":
        return attribute_modifier(sheet, weapon.attribute)
    options = ("strength", "dexterity") if weapon.is_melee else ("dexterity",)
    return attribute_modifier(sheet, max(options, key=sheet.attributes.of))


def own_modifiers(sheet: Sheet, weapon: Weapon) -> tuple[Modifier, ...]:
    """The modifiers that the attacker has on every attack with this weapon."""
    return applicable(
        Modifier("attack_bonus", "Attack bonus", sheet.attack_bonus) if sheet.attack_bonus else None,
        skill_modifier(sheet, weapon.skill, untrained=-2),
        attribute_for(sheet, weapon),
        Modifier("weapon", "The weapon's bonus", weapon.to_hit) if weapon.to_hit else None,
        Modifier("energy", "Energy weapon", +2) if weapon.skill == "energy" else None,
    )


def own_damage_bonuses(sheet: Sheet, weapon: Weapon) -> tuple[Modifier, ...]:
    """What the attacker adds to every hit with this weapon. A blast is the same whoever throws it."""
    if weapon.blast:
        return ()
    level = sheet.melee_level if weapon.is_melee else 0
    return applicable(
        attribute_for(sheet, weapon), Modifier("skill", "Melee skill", level) if level else None
    )


def long_range(scene: Scene[Sheet], weapon: Weapon, distance: int) -> Modifier | None:
    if not weapon.range or distance <= in_hexes(scene, weapon.range):
        return None
    return Modifier("range", f"Long range (past {weapon.range} m)", scene.rules(HouseRules).long_range)


def from_behind(scene: Scene[Sheet], unit: Combatant, weapon: Weapon, target: Combatant) -> Modifier | None:
    """Melee is easier against a foe who faces away. Shots gain nothing (S6)."""
    if not weapon.is_melee:
        return None
    match arc_facing(scene, target, unit):
        case Arc.FLANK:
            return Modifier("flank", "Attacking the flank", +2)
        case Arc.REAR:
            return Modifier("rear", "Attacking from behind", +4)
    return None


def attack_modifiers(scene: Scene[Sheet], aimed: AimedAttack) -> tuple[Modifier, ...]:
    declared, unit, weapon, target, manner, origin = aimed
    return applicable(
        *own_modifiers(unit.sheet, weapon),
        _BURST if declared.burst else None,
        _CHARGE if manner == "charge" else _FREE if manner == "free" else None,
        from_behind(scene, unit, weapon, target),
        long_range(scene, weapon, scene.distance(unit, origin or target)),
        cover_modifier(scene, origin or scene.post(unit), target, weapon, declared.cover),
        declared.by_hand(),
    )


def attack_damage(scene: Scene[Sheet], aimed: AimedAttack, armour_known: bool = True) -> Damage:
    bonuses = applicable(
        *own_damage_bonuses(aimed.unit.sheet, aimed.weapon),
        _BURST if aimed.declared.burst else None,
        _CHARGE if aimed.manner == "charge" else None,
    )
    return weapon_damage(scene, aimed.weapon, bonuses, aimed.target.sheet if armour_known else None)
