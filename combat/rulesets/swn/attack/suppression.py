"""Suppression, a house rule: half a gun's damage, straight and with no roll. Heavy cover allows a save."""

from msgspec.structs import replace

from combat.abilities.resolution.paying import count
from combat.engine.checks import Odds
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.rulesets.swn.attack.cover import is_heavy
from combat.rulesets.swn.attack.modifiers import attack_damage, cover_against
from combat.rulesets.swn.attack.targeting import AimedAttack
from combat.rulesets.swn.checks import save_chance, save_event
from combat.rulesets.swn.damage.calculation import Damage, share_of_health
from combat.rulesets.swn.damage.taking import PendingDamage, SaveAgainstDamage
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Sheet
from combat.rulesets.swn.sheet.weapons import Weapon


def require_suppression(scene: Scene[Sheet], weapon: Weapon) -> None:
    if not scene.rules(HouseRules).suppression:
        raise Refusal("no_suppression", "Suppression is a house rule, and it is switched off.")
    if not weapon.suppresses or weapon.is_area or weapon.is_melee:
        raise Refusal("no_suppression", f"The {weapon.name} cannot suppress.")


def suppression_odds(scene: Scene[Sheet], aimed: AimedAttack) -> Odds:
    damage, target, can_save = (
        suppression_damage(scene, aimed),
        aimed.target,
        is_heavy(cover_against(scene, aimed)),
    )
    chance = 1 - save_chance(scene, target, "evasion") if can_save else 1
    return Odds(
        aimed.unit.id,
        target.id,
        aimed.weapon.name,
        (),
        chance,
        roll="In heavy cover, it must fail an Evasion save" if can_save else "No roll",
        damage=str(damage),
        harm=chance * share_of_health(damage, target.sheet),
    )


def suppressing_fire(fight: Fight[Sheet], aimed: AimedAttack) -> Step[Sheet]:
    """Roll the damage, and return the step that deals it."""
    damage, target = suppression_damage(fight, aimed), aimed.target
    rolled, can_save = damage.roll(fight), is_heavy(cover_against(fight, aimed))
    count(fight, aimed.standing)
    fight.tell(aimed.unit, " suppresses ", target, f" with the {aimed.weapon.name}.", tone="warn")
    event = replace(aimed.event, phase="damage")
    pending = PendingDamage(
        unit=target.id, event=event, damage=damage, rolled=rolled, verb="The fire catches "
    )
    if not can_save:
        return pending
    saving = save_event(target, "evasion", aimed.weapon.name)
    return SaveAgainstDamage(unit=target.id, event=saving, save="evasion", pending=pending, negates=True)


def suppression_damage(scene: Scene[Sheet], aimed: AimedAttack) -> Damage:
    return replace(attack_damage(scene, aimed), straight=True, halved_by="suppression")
