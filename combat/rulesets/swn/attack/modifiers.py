"""What is added to an attack roll and to its damage, and the AC that it is rolled against."""

from typing import NamedTuple

from combat.abilities.queries.standing import Standing
from combat.engine.checks import Modifier
from combat.engine.scene import Scene
from combat.hexes.arcs import Arc
from combat.hexes.scenery import material_of
from combat.kit.crew import crewed_sheet
from combat.kit.dimness import into_dimness
from combat.rulesets.swn.attack.cover import cover_modifier, with_cover_abilities
from combat.rulesets.swn.attack.piercing import shot_through
from combat.rulesets.swn.attack.targeting import AimedAttack
from combat.rulesets.swn.checks import applicable, attribute_modifier, personal, skill_modifier, total_of
from combat.rulesets.swn.damage.calculation import Damage, weapon_damage, with_abilities
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.movement.distances import in_hexes
from combat.rulesets.swn.movement.facing import arc_facing
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

_BURST = Modifier("burst", "Burst fire", +2)
_CHARGE = Modifier("charge", "Charging", +2)
_ROCKETS = Modifier("rockets", "Anti-personnel rockets", -2)
_SCENERY = Modifier("scenery", "Scenery is large and still", +4)
_FREE = Modifier("free_attack", "Free attack", -2)


_UNARMOURED = 9


class ArmourClass(NamedTuple):
    """Lower is better. `reasons` tell of all but the armour worn and Dexterity."""

    value: int
    reasons: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"AC {self.value}" + f" ({'; '.join(self.reasons)})" * bool(self.reasons)


def armour_class(
    scene: Scene[Sheet], unit: Combatant, standing: Standing, in_melee: bool = False
) -> ArmourClass:
    """A unit that has charged is 2 worse until its next action (S10)."""
    sheet = crewed_sheet(scene, unit)
    rules, worn = scene.rules(HouseRules), sheet.ac
    changes = [Modifier("charge", "charging", +2)] * ("charging" in sheet.statuses)
    natural = max(standing.modifiers("natural_armor"), key=lambda each: each.value, default=None)
    if natural and _UNARMOURED - natural.value < worn:
        changes.append(Modifier(natural.id, natural.label, _UNARMOURED - natural.value - worn))
    if rules.exosuit_improves_ac and sheet.is_mech:
        changes.append(Modifier("skill", "Exosuit skill", -sheet.skills.get("exosuit", 0)))
    if rules.melee_improves_ac and in_melee and sheet.last_fought_in_melee:
        skill = max(("melee", "primitive"), key=lambda name: sheet.skills.get(name, 0))
        changes.append(Modifier("skill", f"{skill.title()} skill", -sheet.skills.get(skill, 0)))
    changes += standing.modifiers("ac")
    reasons = (
        f"{abs(each.value)} {'worse' if each.value > 0 else 'better'} for {each.label}"
        for each in personal(scene, unit, *changes)
        if each.value
    )
    return ArmourClass(worn - sheet.attributes.dexterity + total_of(changes), tuple(reasons))


def attribute_for(scene: Scene[Sheet], sheet: Sheet, weapon: Weapon) -> Modifier | None:
    if weapon.attribute != "usual":
        return attribute_modifier(sheet, weapon.attribute)
    options = ["strength", "dexterity"] if weapon.is_melee else ["dexterity"]
    if sheet.is_mech and not weapon.is_melee and scene.rules(HouseRules).mech_guns_use_intelligence:
        options.append("intelligence")
    return attribute_modifier(sheet, max(options, key=sheet.attributes.of))


def own_modifiers(scene: Scene[Sheet], unit: Combatant, weapon: Weapon) -> tuple[Modifier, ...]:
    """The modifiers that the attacker has on every attack with this weapon."""
    sheet = crewed_sheet(scene, unit)
    return personal(
        scene,
        unit,
        Modifier("attack_bonus", "Attack bonus", sheet.attack_bonus) if sheet.attack_bonus else None,
        skill_modifier(sheet, weapon.skill, untrained=-2),
        attribute_for(scene, sheet, weapon),
        Modifier("weapon", "The weapon's bonus", weapon.to_hit) if weapon.to_hit else None,
        Modifier("energy", "Energy weapon", +2) if weapon.skill == "energy" else None,
        _ROCKETS if weapon.rocket == "anti-personnel" and scene.rules(HouseRules).rocket_penalty else None,
    )


def own_damage_bonuses(scene: Scene[Sheet], unit: Combatant, weapon: Weapon) -> tuple[Modifier, ...]:
    """What the attacker adds to every hit with this weapon. A blast is the same whoever throws it."""
    if weapon.blast:
        return ()
    sheet = crewed_sheet(scene, unit)
    level = sheet.melee_level if weapon.is_melee else 0
    return personal(
        scene,
        unit,
        attribute_for(scene, sheet, weapon),
        Modifier("skill", "Melee skill", level) if level else None,
    )


def long_range(scene: Scene[Sheet], weapon: Weapon, distance: int, extra: int) -> Modifier | None:
    near = max(0, weapon.range + extra)
    if not weapon.range or distance <= in_hexes(scene, near):
        return None
    return Modifier("range", f"Long range (past {near} m)", scene.rules(HouseRules).long_range)


def from_behind(scene: Scene[Sheet], unit: Combatant, weapon: Weapon, target: Combatant) -> Modifier | None:
    """Melee is easier against a foe who faces away. Shots gain nothing (S6)."""
    if not weapon.is_melee or target.is_scenery:
        return None
    match arc_facing(scene, target, unit):
        case Arc.FLANK:
            return Modifier("flank", "Attacking the flank", +2)
        case Arc.REAR:
            return Modifier("rear", "Attacking from behind", +4)
    return None


def against_prone(scene: Scene[Sheet], unit: Combatant, weapon: Weapon, target: Combatant) -> Modifier | None:
    if "prone" not in target.sheet.statuses:
        return None
    if scene.distance(unit, target) <= 1:
        return Modifier("prone", "Prone target, from beside it", +2)
    return None if weapon.is_melee else Modifier("prone", "Prone target, from afar", -2)


def while_prone(unit: Combatant, weapon: Weapon) -> Modifier | None:
    is_hampered = weapon.is_melee and "prone" in unit.sheet.statuses
    return Modifier("lying", "Melee while prone", -4) if is_hampered else None


def cover_against(scene: Scene[Sheet], aimed: AimedAttack) -> Modifier | None:
    if aimed.weapon.is_melee or aimed.target.is_scenery:
        return None
    origin, by_hand = aimed.origin or scene.post(aimed.unit), aimed.declared.cover
    cover = cover_modifier(scene, origin, aimed.target, aimed.weapon, by_hand)
    return cover if by_hand else with_cover_abilities(cover, aimed.standing)


def through_walls(scene: Scene[Sheet], aimed: AimedAttack) -> Modifier | None:
    edges = shot_through(scene, aimed.unit, aimed.weapon, aimed.target)
    names = " and ".join(dict.fromkeys(material_of(scene.board, edge) for edge in edges))
    return Modifier("through", f"Through {names}, which does not stop this weapon", 0) if edges else None


def attack_modifiers(scene: Scene[Sheet], aimed: AimedAttack) -> tuple[Modifier, ...]:
    declared, unit, weapon, target, manner, origin, standing, _ = aimed
    return applicable(
        *own_modifiers(scene, unit, weapon),
        _BURST if declared.burst else None,
        _CHARGE if manner == "charge" else _FREE if manner == "free" else None,
        from_behind(scene, unit, weapon, target),
        against_prone(scene, unit, weapon, target),
        while_prone(unit, weapon),
        long_range(scene, weapon, scene.distance(unit, origin or target), standing.total("range")),
        cover_against(scene, aimed),
        None if weapon.is_melee else into_dimness(scene, unit, target, scene.rules(HouseRules).dimness),
        through_walls(scene, aimed),
        _SCENERY if target.is_scenery else None,
        *standing.modifiers("attack", "attacks_against"),
        declared.by_hand(),
    )


def attack_damage(scene: Scene[Sheet], aimed: AimedAttack, armour_known: bool = True) -> Damage:
    bonuses = applicable(
        *own_damage_bonuses(scene, aimed.unit, aimed.weapon),
        _BURST if aimed.declared.burst else None,
        _CHARGE if aimed.manner == "charge" else None,
    )
    damage = weapon_damage(scene, aimed.weapon, bonuses, aimed.target.sheet if armour_known else None)
    return with_abilities(damage, aimed.standing)
