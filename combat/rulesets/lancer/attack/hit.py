"""What follows a hit or a miss: damage, conditions, a grapple, knockback and the attacker's own heat."""

from combat.engine.checks import AttackRoll
from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.rulesets.lancer.actions.boons import boon_from, grant_boon
from combat.rulesets.lancer.attack.damage_roll import DamageRoll, main_type
from combat.rulesets.lancer.attack.modes import GRAPPLE, AttackMode
from combat.rulesets.lancer.attack.targeting import AimedAttack, Declaration, characters_in
from combat.rulesets.lancer.checks import roll_check
from combat.rulesets.lancer.conditions import add_and_log_conditions
from combat.rulesets.lancer.damage.brace import PendingDamage
from combat.rulesets.lancer.damage.taking import TakeSelfHeat
from combat.rulesets.lancer.movement.grapples import Grapple
from combat.rulesets.lancer.movement.knockback import knockback_steps
from combat.rulesets.lancer.movement.terrain import Fall
from combat.rulesets.lancer.sheet.model import Boon, Sheet
from combat.rulesets.lancer.sheet.weapons import Affliction


def queue_hits_and_misses(
    fight: Fight[Sheet],
    declared: Declaration,
    aimed: AimedAttack,
    rolls: list[AttackRoll],
    damage: DamageRoll,
) -> None:
    unit, mode, profile = aimed.attacker, aimed.mode, aimed.mode.profile
    targets_hit = []
    for target, roll in zip(aimed.targets, rolls, strict=True):
        # A unit that the GM has hidden must not give itself away by halving the bonus on others.
        several = characters_in([each for each in aimed.targets if target.hidden or not each.hidden]) > 1
        dealt = (
            damage.dealt(roll.critical, several) if roll.hit else {main_type(profile): profile.tags.reliable}
        )
        if any(dealt.values()):
            can_brace = roll.hit and mode.attack_type != "tech"
            fight.then(
                PendingDamage(
                    unit=target.id, attacker=unit.id, dealt=dealt, ap=profile.tags.ap, can_brace=can_brace
                )
            )
        if roll.hit:
            targets_hit.append(target)
            if profile.on_hit or mode is GRAPPLE:
                boon = boon_from(mode.name, mode.effect) if mode.effect and mode.effect.has_boon else None
                fight.then(OnHit(unit=target.id, attacker=unit.id, affliction=profile.on_hit, boon=boon))
    fight.then(
        *knockback_steps(
            fight, unit, aimed.origin.hexes, targets_hit, profile.tags.knockback * declared.knock_back
        )
    )
    if damage.rerolls:
        fight.then(TakeSelfHeat(unit=unit.id, amount=str(damage.rerolls), cause="Overkill"))
    if heat := self_heat(mode):
        fight.then(TakeSelfHeat(unit=unit.id, amount=heat, cause=f"its {mode.name}"))


class OnHit(Step[Sheet], frozen=True, tag="on_hit"):
    """What a hit does to `unit` besides damage: an `affliction` with any `boon`, or else a grapple."""

    attacker: str
    affliction: Affliction | None
    boon: Boon | None = None

    def run(self, fight: Fight[Sheet]) -> None:
        target, attacker = fight.unit(self.unit), fight.unit(self.attacker)
        if target.sheet.destroyed:
            return
        if self.affliction is None:
            held = Grapple(fight.write(attacker, grappling=target.id), target).held
            fight.tell(attacker, " grapples ", target, ": ", held, " is Immobilized.", tone="warn")
            fight.then(Fall(unit=held.id))
        elif self.affliction.conditions or self.boon:
            save = self.affliction.save
            if not (save and roll_check(fight, target, save, save=attacker.sheet.save_target)):
                add_and_log_conditions(
                    fight, target, self.affliction.conditions, self.affliction.lasts, attacker
                )
                if self.boon:
                    grant_boon(fight, target, self.boon, self.affliction.lasts, attacker)


def self_heat(mode: AttackMode) -> str:
    heat = mode.feature.heat if mode.feature else mode.profile.tags.heat
    return "" if heat == "0" else heat
