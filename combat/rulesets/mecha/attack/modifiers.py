"""Everything that is added to the attacker's die and the defender's: rules M1 to M8."""

from collections.abc import Iterator, Sequence

from combat.engine.checks import Modifier
from combat.engine.scene import Scene
from combat.kit.dimness import into_dimness
from combat.rulesets.mecha.attack.cover import cover_modifier
from combat.rulesets.mecha.attack.targeting import AimedAttack
from combat.rulesets.mecha.checks import defence_skill, own_modifiers
from combat.rulesets.mecha.conditions import immobilized_by, is_flying
from combat.rulesets.mecha.house_rules import HouseRules, Values
from combat.rulesets.mecha.sheet.body_parts import BodyPart, all_lost
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon

_SCENERY = Modifier("scenery", "Scenery", 10)


def attack_modifiers(scene: Scene[Sheet], aimed: AimedAttack) -> list[Modifier]:
    values, weapon = scene.rules(HouseRules).modifiers, aimed.weapon
    is_scenery = aimed.target.is_scenery
    modifiers = (
        *own_modifiers(scene, aimed.attacker, weapon.skill),
        Modifier("accuracy", "Weapon accuracy", weapon.accuracy) if weapon.accuracy else None,
        range_band(values, weapon, scene.distance(aimed.attacker, aimed.target)),
        None if weapon.is_melee else into_dimness(scene, aimed.attacker, aimed.target, values.dimness),
        None if is_scenery else cover_modifier(values, scene, aimed),
        *(() if is_scenery else target_state(values, scene, aimed.target)),
        *attacker_state(values, aimed.attacker.sheet),
        called_shot(values, aimed.called) if aimed.called else None,
        Modifier("knockout", "Knockout", values.knockout) if aimed.knockout else None,
        None if is_scenery else scale(values, aimed),
    )
    return [modifier for modifier in modifiers if modifier]


def defence_modifiers(scene: Scene[Sheet], unit: Combatant) -> Sequence[Modifier]:
    return [_SCENERY] if unit.is_scenery else own_modifiers(scene, unit, defence_skill(unit.sheet))


def range_band(values: Values, weapon: Weapon, distance: int) -> Modifier | None:
    """At most one band applies, and its limits are inclusive and unrounded (M1)."""
    if weapon.is_melee or not weapon.range:
        return None
    if weapon.kind == "missile":
        if 4 * distance >= 3 * weapon.range:
            return Modifier("range", "Missile at ¾ range or more", values.missile_long_range)
        if 2 * distance >= weapon.range:
            return Modifier("range", "Missile at ½ range or more", values.missile_half_range)
    elif 4 * distance <= weapon.range:
        return Modifier("range", "Within quarter range", values.quarter_range)
    elif 2 * distance <= weapon.range:
        return Modifier("range", "Within half range", values.half_range)
    return None


def target_state(values: Values, scene: Scene[Sheet], target: Combatant) -> Iterator[Modifier]:
    """The target may be immobilized, dodging or flying (M3, M4)."""
    cause = immobilized_by(scene, target)
    if cause:
        yield Modifier("immobilized", f"Target immobilized: {cause}", values.immobilized)
    if "dodging" in target.sheet.statuses:
        if cause:
            yield Modifier("dodging", f"Dodging: no effect while {cause}", 0)
        else:
            yield Modifier("dodging", "Target dodging", values.dodging)
    if is_flying(target):
        yield Modifier("flying", "Target flying", values.flying)


def attacker_state(values: Values, sheet: Sheet) -> Iterator[Modifier]:
    """The attacker may be prone or braced (M5), or have lost its sensors."""
    if "prone" in sheet.statuses:
        yield Modifier("prone", "Attacker prone", values.prone)
    if "braced" in sheet.statuses:
        yield Modifier("braced", "Attacker braced", values.braced)
    if values.sensors_lost and all_lost(sheet, "sensor"):
        yield Modifier("sensors_lost", "Sensors lost", values.sensors_lost)


def called_shot(values: Values, part: BodyPart) -> Modifier:
    """The smaller the part that is called, the greater the penalty (M6)."""
    by_kind = {
        "torso": values.called_torso,
        "weapon": values.called_weapon,
        "sensor": values.called_sensor,
        "thruster": values.called_thruster,
    }
    return Modifier("called", f"Called shot: {part.label}", by_kind.get(part.kind, values.called_limb))


def scale(values: Values, aimed: AimedAttack) -> Modifier | None:
    """A mech is easier for a smaller unit to hit, and finds a smaller unit harder to shoot (M8)."""
    by_mech, at_mech = aimed.attacker.sheet.scale == "mech", aimed.target.sheet.scale == "mech"
    if by_mech == at_mech:
        return None
    if at_mech:
        return Modifier("scale", "A mech is a large target", values.against_mech)
    if aimed.weapon.is_melee:
        return Modifier("scale", "Small target: no effect in melee", 0)
    return Modifier("scale", "Small target for a mech", values.against_small)
