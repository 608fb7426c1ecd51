"""Rolling an attack: one d20 for each target, then one damage roll for them all."""

from combat.engine.checks import AttackRoll
from combat.engine.fight import Fight
from combat.engine.knowledge import seen_units
from combat.engine.log import Detail
from combat.rulesets.lancer.actions.boons import spend_boons
from combat.rulesets.lancer.actions.uses import expend
from combat.rulesets.lancer.attack.damage_roll import DamageRoll
from combat.rulesets.lancer.attack.hit import queue_hits_and_misses
from combat.rulesets.lancer.attack.modifiers import LOCK_ON
from combat.rulesets.lancer.attack.odds import CRITICAL, Reckoning, bonus_dice, can_be_critical, reckon
from combat.rulesets.lancer.attack.targeting import Declaration, Shot, aim, characters_in
from combat.rulesets.lancer.attack.thrown import let_fall
from combat.rulesets.lancer.conditions import break_cover, has
from combat.rulesets.lancer.damage.calculation import spelled
from combat.rulesets.lancer.sheet.model import Sheet


def roll_attack(fight: Fight[Sheet], declared: Declaration, auxiliary: bool) -> None:
    unit = fight.unit(declared.unit)
    arm = declared.arm(fight)
    shot = aim(fight, unit, arm, declared.placement)
    reckonings = [reckon(fight, declared, shot, target, auxiliary) for target in shot.targets]
    damage = DamageRoll(arm.profile, bonus_dice(fight, declared, shot, auxiliary))
    expend(fight, unit, arm)
    spend_boons(fight, unit, arm.manner)

    if shot.hexes:
        fight.tell(unit, f" uses {arm.label}: {arm.profile.pattern}.", area=shot.hexes)
    rolls = [_roll_against(fight, declared, shot, each, damage) for each in reckonings]
    if shot.hexes:
        _roll_for_all(fight, shot, rolls, damage)
    break_cover(fight, unit)
    if shot.thrown and arm.weapon:
        let_fall(fight, unit, arm.weapon, shot.targets[0])
    queue_hits_and_misses(fight, declared, shot, rolls, damage)


def _roll_against(
    fight: Fight[Sheet], declared: Declaration, shot: Shot, reckoning: Reckoning, damage: DamageRoll
) -> AttackRoll:
    target, d20, needed, odds = reckoning
    if LOCK_ON in odds.modifiers:
        fight.clear(target, "lock_on")
    unseen = has(target, "invisible") and fight.roll("d2", "invisible").total == 1
    total = d20.roll(fight, "attack")
    hit = declared.forced_hit(total >= needed and not unseen)
    roll = AttackRoll(odds, total, hit, critical=hit and total >= CRITICAL and can_be_critical(shot))
    details = [
        *declared.forced_details(),
        *([Detail("Invisible", "the attack goes wide")] if unseen else []),
    ]
    ending = "." if shot.hexes else f" with {shot.arm.label}."
    if hit and not shot.hexes:
        for _ in range(1 + roll.critical):
            damage.roll(fight)
        if dealt := damage.dealt(roll.critical, halve_bonus=False):
            details.append(Detail("Damage", f"{odds.damage}: {spelled(dealt)}"))
    verb = " lands a critical hit on " if roll.critical else " hits " if hit else " misses "
    fight.tell(
        shot.attacker,
        verb,
        target,
        ending,
        attack=roll,
        details=details,
        tone="accent" if hit else "neutral",
    )
    return roll


def _roll_for_all(fight: Fight[Sheet], shot: Shot, rolls: list[AttackRoll], damage: DamageRoll) -> None:
    for critical in (False, True):
        hit = [
            each
            for each, roll in zip(shot.targets, rolls, strict=True)
            if roll.hit and roll.critical >= critical
        ]
        if hit and damage.has_dice:
            damage.roll(fight)
            several = characters_in([each for each in shot.targets if not each.hidden]) > 1
            words = f" rolls {'critical ' * critical}damage: {spelled(damage.dealt(critical, several))}."
            # Dice rolled only for those whom the attacker's side cannot see would give them away.
            seen = seen_units(fight, shot.attacker.side, hit)
            fight.tell(shot.attacker, words, kind="roll", secret=not seen)
