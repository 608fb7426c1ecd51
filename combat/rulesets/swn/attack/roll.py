"""Rolling an attack on one target, and its damage if it hits."""

from combat.engine.checks import AttackRoll
from combat.engine.fight import Fight
from combat.rulesets.swn.attack.modifiers import armour_class, attack_damage
from combat.rulesets.swn.attack.odds import attack_odds, hits
from combat.rulesets.swn.attack.targeting import Blow, Manner
from combat.rulesets.swn.damage.calculation import loss_from
from combat.rulesets.swn.damage.taking import inflict
from combat.rulesets.swn.sheet.model import Sheet

_VERBS: dict[Manner, tuple[str, str]] = {
    "plain": (" hits ", " misses "),
    "charge": ("'s charge hits ", "'s charge misses "),
    "free": ("'s free attack hits ", "'s free attack misses "),
}


def roll_attack(fight: Fight[Sheet], blow: Blow) -> None:
    declared, unit, weapon, target, manner, _ = blow
    odds = attack_odds(fight, blow)
    added = odds.modifier + armour_class(target.sheet)
    face = fight.roll("d20", "attack").total
    roll = AttackRoll(odds, face + added, declared.forced_hit(hits(fight, face, added)))
    means = " unarmed" if weapon.name == "unarmed" else f" with the {weapon.name}"
    words = (unit, _VERBS[manner][not roll.hit], target, means)
    if roll.hit:
        damage = attack_damage(fight, blow)
        loss = loss_from(fight, damage, fight.roll(damage.whole, "damage"), target)
        inflict(fight, target, damage, loss, *words, attack=roll, details=declared.forced_details())
    else:
        fight.tell(*words, ".", attack=roll, details=declared.forced_details())
