"""Accuracy and Difficulty on an attack. Each is worth a d6: Accuracy counts up, and Difficulty down."""

from collections.abc import Iterator

from combat.abilities.queries.standing import (
    Standing,
)
from combat.engine.checks import Modifier
from combat.engine.scene import Scene
from combat.kit.dimness import into_dimness
from combat.rulesets.lancer.attack.changes import in_place_of
from combat.rulesets.lancer.attack.cover import cover_modifier
from combat.rulesets.lancer.attack.declaration import Declaration
from combat.rulesets.lancer.attack.senses import is_invisible
from combat.rulesets.lancer.attack.targeting import AimedAttack
from combat.rulesets.lancer.checks import impaired
from combat.rulesets.lancer.conditions import engaged_with, has_condition
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

LOCK_ON = Modifier("lock_on", "Lock On, consumed", +1)


def attack_modifiers(
    scene: Scene[Sheet], declared: Declaration, aimed: AimedAttack, target: Combatant, standing: Standing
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
        yield LOCK_ON if declared.consume_lock else Modifier("lock_on", "Lock On, left for later", 0)
    if has_condition(target, "braced"):
        yield Modifier("braced", "Target is braced", -1)
    if cover := cover_modifier(scene, aimed, target, declared.cover, standing):
        yield cover
    if aimed.mode.attack_type == "ranged" and engaged_with(scene, aimed.attacker):
        cause = standing.trait("ignores_engaged")
        yield Modifier(
            "engaged", "Shooting while engaged" + f", ignored by {cause}" * bool(cause), -(not cause)
        )
    if aimed.mode.attack_type == "ranged" and (
        dimness := into_dimness(scene, aimed.attacker, target, scene.rules(HouseRules).dimness)
    ):
        yield dimness
    yield from impaired(aimed.attacker)
    yield from standing.modifiers("attack", "attacks_against")
    if cause := standing.trait("attacks_miss"):
        yield Modifier("feature", f"{cause}: the attack misses", 0)
    elif is_invisible(target, standing):
        yield Modifier("invisible", "Target is Invisible: half of all attacks miss", 0)


def defence(aimed: AimedAttack, target: Combatant, standing: Standing) -> tuple[str, int]:
    """What the roll is against, in words with any abilities that change it, and as a number."""
    is_electronic = aimed.mode.attack_type == "tech" or aimed.mode.profile.tags.smart
    name, stat = ("E-Defense", "e_defense") if is_electronic else ("Evasion", "evasion")
    if (fixed := in_place_of(standing, "against")) is not None:
        return f"{name} {fixed}", fixed
    changes = standing.modifiers(stat)
    needed = max(0, getattr(target.sheet, stat) + sum(each.value for each in changes))
    needed = min(5, needed) if has_condition(target, "stunned") and not is_electronic else needed
    reasons = ", ".join(f"{each.label} {each.value:+}" for each in changes)
    return f"{name} {needed}{f' ({reasons})' * bool(reasons)}", needed
