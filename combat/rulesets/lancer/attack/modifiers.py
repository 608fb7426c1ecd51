"""Accuracy and Difficulty on an attack. Each is worth a d6: Accuracy counts up, and Difficulty down."""

from collections.abc import Iterator

from combat.engine.checks import Modifier
from combat.engine.scene import Scene
from combat.rulesets.lancer.attack.cover import cover_modifier
from combat.rulesets.lancer.attack.targeting import Shot
from combat.rulesets.lancer.checks import own_modifiers
from combat.rulesets.lancer.conditions import engaged_with, has
from combat.rulesets.lancer.sheet.model import Mech, Sheet

LOCK_ON = Modifier("lock_on", "Lock On, consumed", +1)


def attack_modifiers(scene: Scene[Sheet], shot: Shot, target: Mech, consume_lock: bool) -> Iterator[Modifier]:
    profile = shot.arm.profile
    if profile.tags.accurate:
        yield Modifier("accurate", "Accurate", +1)
    if profile.tags.inaccurate:
        yield Modifier("inaccurate", "Inaccurate", -1)
    if profile.accuracy:
        yield Modifier("weapon", "The weapon", profile.accuracy)
    if has(target, "prone"):
        yield Modifier("prone", "Target is Prone", +1)
    if has(target, "lock_on") and target.side != shot.attacker.side:
        yield LOCK_ON if consume_lock else Modifier("lock_on", "Lock On, left for later", 0)
    if has(target, "braced"):
        yield Modifier("braced", "Target is braced", -1)
    if cover := cover_modifier(scene, shot, target):
        yield cover
    if shot.arm.manner == "ranged" and engaged_with(scene, shot.attacker):
        yield Modifier("engaged", "Shooting while engaged", -1)
    yield from own_modifiers(scene, shot.attacker, shot.arm.manner)
    if has(target, "invisible"):
        yield Modifier("invisible", "Target is Invisible: half of all attacks miss", 0)


def defence(shot: Shot, target: Mech) -> tuple[str, int]:
    if shot.arm.manner == "tech" or shot.arm.profile.tags.smart:
        return "E-Defense", target.sheet.e_defense
    return "Evasion", min(5, target.sheet.evasion) if has(target, "stunned") else target.sheet.evasion
