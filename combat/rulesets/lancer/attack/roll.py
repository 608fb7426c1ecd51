"""Rolling an attack: one d20 for each target, then one damage roll for them all."""

from combat.engine.checks import AttackRoll
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import seen_units
from combat.engine.log import Detail
from combat.rulesets.lancer.actions.boons import spend_boons
from combat.rulesets.lancer.actions.uses import expend
from combat.rulesets.lancer.attack.damage_roll import DamageRoll
from combat.rulesets.lancer.attack.hit import queue_hits_and_misses
from combat.rulesets.lancer.attack.modifiers import LOCK_ON
from combat.rulesets.lancer.attack.odds import CRITICAL, AttackOdds, attack_odds, bonus_dice, can_be_critical
from combat.rulesets.lancer.attack.targeting import AimedAttack, Declaration, aim, characters_in
from combat.rulesets.lancer.attack.thrown import drop_thrown
from combat.rulesets.lancer.conditions import end_hidden, has_condition
from combat.rulesets.lancer.damage.calculation import damage_text
from combat.rulesets.lancer.sheet.model import Sheet


def roll_attack(fight: Fight[Sheet], declared: Declaration, auxiliary: bool) -> None:
    unit = fight.unit(declared.unit)
    mode = declared.mode(fight)
    aimed = aim(fight, unit, mode, declared.placement)
    all_odds = [attack_odds(fight, declared, aimed, target, auxiliary) for target in aimed.targets]
    damage = DamageRoll(mode.profile, bonus_dice(fight, declared, aimed, auxiliary))
    expend(fight, unit, mode)
    spend_boons(fight, unit, mode.attack_type)

    if aimed.hexes:
        fight.tell(unit, f" uses {mode.label}: {mode.profile.pattern}.", area=aimed.hexes)
    rolls = [_roll_against(fight, declared, aimed, each, damage) for each in all_odds]
    if aimed.hexes:
        _roll_area_damage(fight, aimed, rolls, damage)
    end_hidden(fight, unit)
    if aimed.thrown and mode.weapon:
        drop_thrown(fight, unit, mode.weapon, aimed.targets[0])
    queue_hits_and_misses(fight, declared, aimed, rolls, damage)


def _roll_against(
    fight: Fight[Sheet], declared: Declaration, aimed: AimedAttack, expected: AttackOdds, damage: DamageRoll
) -> AttackRoll:
    target, d20, needed, odds = expected
    if LOCK_ON in odds.modifiers:
        fight.clear(target, "lock_on")
    unseen = has_condition(target, "invisible") and fight.roll("d2", "invisible").total == 1
    total = d20.roll(fight, "attack")
    hit = declared.forced_hit(total >= needed and not unseen)
    roll = AttackRoll(odds, total, hit, critical=hit and total >= CRITICAL and can_be_critical(aimed))
    details = [
        *declared.forced_details(),
        *([Detail("Invisible", "the attack goes wide")] if unseen else []),
    ]
    ending = "." if aimed.hexes else f" with {aimed.mode.label}."
    if hit and not aimed.hexes:
        for _ in range(1 + roll.critical):
            damage.roll(fight)
        if dealt := damage.dealt(roll.critical, halve_bonus=False):
            details.append(Detail("Damage", f"{odds.damage}: {damage_text(dealt)}"))
    verb = " lands a critical hit on " if roll.critical else " hits " if hit else " misses "
    fight.tell(
        aimed.attacker,
        verb,
        target,
        ending,
        attack=roll,
        details=details,
        tone="accent" if hit else "neutral",
    )
    return roll


def _roll_area_damage(
    fight: Fight[Sheet], aimed: AimedAttack, rolls: list[AttackRoll], damage: DamageRoll
) -> None:
    for critical in (False, True):
        hit = [
            each
            for each, roll in zip(aimed.targets, rolls, strict=True)
            if roll.hit and roll.critical >= critical
        ]
        if hit and damage.has_dice:
            damage.roll(fight)
            several = characters_in([each for each in aimed.targets if not each.hidden]) > 1
            words = f" rolls {'critical ' * critical}damage: {damage_text(damage.dealt(critical, several))}."
            # Dice rolled only for those whom the attacker's side cannot see would give them away.
            seen = seen_units(fight, aimed.attacker.side, hit)
            fight.tell(aimed.attacker, words, kind="roll", secret=not seen)
