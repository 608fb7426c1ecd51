"""Accuracy and Difficulty on an attack. Each is worth a d6: Accuracy counts up, and Difficulty down."""

from collections.abc import Iterator

from combat.engine.checks import Modifier
from combat.engine.scene import Scene
from combat.rulesets.lancer.attack.cover import cover_modifier
from combat.rulesets.lancer.attack.targeting import AimedAttack
from combat.rulesets.lancer.checks import own_modifiers
from combat.rulesets.lancer.conditions import engaged_with, has_condition
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

LOCK_ON = Modifier("lock_on", "Lock On, consumed", +1)


def attack_modifiers(
    scene: Scene[Sheet], aimed: AimedAttack, target: Combatant, consume_lock: bool
) -> Iterator[Modifier]:
    profile = aimed.mode.profile
    if profile.tags.accurate:
        yield Modifier("accurate", "Accurate", +1)
    if profile.tags.inaccurate:
        yield Modifier("inaccurate", "Inaccurate", -1)
    if profile.accuracy:
        yield Modifier("weapon", "The weapon", profile.accuracy)
    if has_condition(target, "prone"):
        yield Modifier("prone", "Target is Prone", +1)
    if has_condition(target, "lock_on") and target.side != aimed.attacker.side:
        yield LOCK_ON if consume_lock else Modifier("lock_on", "Lock On, left for later", 0)
    if has_condition(target, "braced"):
        yield Modifier("braced", "Target is braced", -1)
    if cover := cover_modifier(scene, aimed, target):
        yield cover
    if aimed.mode.attack_type == "ranged" and engaged_with(scene, aimed.attacker):
        yield Modifier("engaged", "Shooting while engaged", -1)
    yield from own_modifiers(scene, aimed.attacker, aimed.mode.attack_type)
    if has_condition(target, "invisible"):
        yield Modifier("invisible", "Target is Invisible: half of all attacks miss", 0)


def defence(aimed: AimedAttack, target: Combatant) -> tuple[str, int]:
    if aimed.mode.attack_type == "tech" or aimed.mode.profile.tags.smart:
        return "E-Defense", target.sheet.e_defense
    return "Evasion", min(5, target.sheet.evasion) if has_condition(
        target, "stunned"
    ) else target.sheet.evasion
