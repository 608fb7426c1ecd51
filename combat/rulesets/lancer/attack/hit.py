"""What follows a hit or a miss: damage, conditions, a grapple, knockback and the attacker's own heat."""

from combat.engine.checks import AttackRoll
from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.rulesets.lancer.actions.boons import boon_from, grant
from combat.rulesets.lancer.attack.damage_roll import DamageRoll, main_type
from combat.rulesets.lancer.attack.modes import GRAPPLE, Arm
from combat.rulesets.lancer.attack.targeting import Declaration, Shot, characters_in
from combat.rulesets.lancer.checks import check
from combat.rulesets.lancer.conditions import afflict
from combat.rulesets.lancer.damage.brace import Blow
from combat.rulesets.lancer.damage.taking import OwnHeat
from combat.rulesets.lancer.movement.grapples import Grapple
from combat.rulesets.lancer.movement.knockback import pushes
from combat.rulesets.lancer.movement.terrain import Fall
from combat.rulesets.lancer.sheet.model import Boon, Sheet
from combat.rulesets.lancer.sheet.weapons import Affliction


def queue_hits_and_misses(
    fight: Fight[Sheet], declared: Declaration, shot: Shot, rolls: list[AttackRoll], damage: DamageRoll
) -> None:
    unit, arm, profile = shot.attacker, shot.arm, shot.arm.profile
    struck = []
    for target, roll in zip(shot.targets, rolls, strict=True):
        # A unit that the GM has hidden must not give itself away by halving the bonus on others.
        several = characters_in([each for each in shot.targets if target.hidden or not each.hidden]) > 1
        dealt = (
            damage.dealt(roll.critical, several) if roll.hit else {main_type(profile): profile.tags.reliable}
        )
        if any(dealt.values()):
            can_brace = roll.hit and arm.manner != "tech"
            fight.then(
                Blow(unit=target.id, attacker=unit.id, dealt=dealt, ap=profile.tags.ap, can_brace=can_brace)
            )
        if roll.hit:
            struck.append(target)
            if profile.on_hit or arm is GRAPPLE:
                boon = boon_from(arm.name, arm.effect) if arm.effect and arm.effect.has_boon else None
                fight.then(OnHit(unit=target.id, attacker=unit.id, affliction=profile.on_hit, boon=boon))
    fight.then(*pushes(fight, unit, shot.origin.hexes, struck, profile.tags.knockback * declared.knock_back))
    if damage.rerolls:
        fight.then(OwnHeat(unit=unit.id, amount=str(damage.rerolls), cause="Overkill"))
    if heat := own_heat(arm):
        fight.then(OwnHeat(unit=unit.id, amount=heat, cause=f"its {arm.name}"))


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
            if not (save and check(fight, target, save, save=attacker.sheet.save_target)):
                afflict(fight, target, self.affliction.conditions, self.affliction.lasts, attacker)
                if self.boon:
                    grant(fight, target, self.boon, self.affliction.lasts, attacker)


def own_heat(arm: Arm) -> str:
    heat = arm.feature.heat if arm.feature else arm.profile.tags.heat
    return "" if heat == "0" else heat
