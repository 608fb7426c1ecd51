"""Rolling an attack on one target, and its damage if it hits."""

from combat.engine.checks import AttackRoll
from combat.engine.fight import Fight
from combat.rulesets.swn.attack.modifiers import armour_class, attack_damage
from combat.rulesets.swn.attack.odds import attack_odds, hits
from combat.rulesets.swn.attack.targeting import AimedAttack, Manner
from combat.rulesets.swn.damage.calculation import damage_taken
from combat.rulesets.swn.damage.taking import take_damage
from combat.rulesets.swn.sheet.model import Sheet

_VERBS: dict[Manner, tuple[str, str]] = {
    "plain": (" hits ", " misses "),
    "charge": ("'s charge hits ", "'s charge misses "),
    "free": ("'s free attack hits ", "'s free attack misses "),
}


def roll_attack(fight: Fight[Sheet], aimed: AimedAttack) -> None:
    declared, unit, weapon, target, manner, _ = aimed
    odds = attack_odds(fight, aimed)
    added = odds.modifier + armour_class(target.sheet)
    face = fight.roll("d20", "attack").total
    roll = AttackRoll(odds, face + added, declared.forced_hit(hits(fight, face, added)))
    means = " unarmed" if weapon.name == "unarmed" else f" with the {weapon.name}"
    words = (unit, _VERBS[manner][not roll.hit], target, means)
    if roll.hit:
        damage = attack_damage(fight, aimed)
        taken = damage_taken(fight, damage, fight.roll(damage.whole, "damage"), target)
        take_damage(fight, target, damage, taken, *words, attack=roll, details=declared.forced_details())
    else:
        fight.tell(*words, ".", attack=roll, details=declared.forced_details())
