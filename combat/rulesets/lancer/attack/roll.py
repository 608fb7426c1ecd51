"""An attack under way: its odds, one roll for each target, then one damage roll for them all."""

from math import ceil
from typing import Annotated, NamedTuple

from msgspec import Meta

from combat.dice.odds import average
from combat.engine.checks import AttackRoll, Odds, Share
from combat.engine.fight import Fight
from combat.engine.knowledge import seen_units
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.kit.attacks import AttackAction
from combat.rulesets.lancer.actions.boons import boon_from, boons_on, grant, spend_boons
from combat.rulesets.lancer.attack.damage_roll import DamageRoll, main_type
from combat.rulesets.lancer.attack.modes import GRAPPLE, Arm, arm_named, expend, let_fall
from combat.rulesets.lancer.attack.modifiers import LOCK_ON, attack_modifiers, defence
from combat.rulesets.lancer.attack.targeting import Shot, aim
from combat.rulesets.lancer.checks import D20, check
from combat.rulesets.lancer.conditions import afflict, break_cover, has
from combat.rulesets.lancer.damage.taking import Amounts, Blow, OwnHeat, spelled, toll_on
from combat.rulesets.lancer.movement.grapples import Grapple
from combat.rulesets.lancer.movement.terrain import Fall, pushes
from combat.rulesets.lancer.sheet.model import Boon, Mech, Sheet
from combat.rulesets.lancer.sheet.weapons import Affliction, Dice, Profile

CRITICAL = 20


class Declaration(AttackAction[Sheet], frozen=True, tag="declaration"):
    """What the attacker has chosen."""

    profile: str | None = None
    barrage: bool = False
    bonus_damage: Dice | Annotated[int, Meta(ge=0, le=1000)] = ""
    consume_lock: bool = True
    knock_back: bool = True

    def arm(self, scene: Scene[Sheet]) -> Arm:
        return arm_named(scene.unit(self.unit), self.weapon, self.profile)


class Reckoning(NamedTuple):
    target: Mech
    d20: D20
    needed: int
    odds: Odds


class Fire(Step[Sheet], frozen=True, tag="fire"):
    attack: Declaration
    auxiliary: bool = False

    def run(self, fight: Fight[Sheet]) -> None:
        roll_attack(fight, self.attack, self.auxiliary)


def bonus_dice(scene: Scene[Sheet], declared: Declaration, shot: Shot, auxiliary: bool) -> list[str]:
    if auxiliary or shot.arm.manner == "tech":
        return []
    boons = boons_on(scene, shot.attacker, shot.arm.manner) if shot.arm.profile.damage else []
    return [dice for dice in (str(declared.bonus_damage).strip(), *(b.bonus_damage for b in boons)) if dice]


def reckon(
    scene: Scene[Sheet], declared: Declaration, shot: Shot, target: Mech, auxiliary: bool
) -> Reckoning:
    unit, profile = shot.attacker, shot.arm.profile
    modifiers = (
        *attack_modifiers(scene, shot, target, declared.consume_lock),
        *filter(None, [declared.by_hand()]),
    )
    base = unit.sheet.tech_attack if shot.arm.manner == "tech" else unit.sheet.grit
    d20 = D20(base + profile.attack_bonus, modifiers)
    name, needed = defence(shot, target)
    seen = 0.5 if has(target, "invisible") else 1
    chance = declared.forced_chance(d20.chance(needed) * seen)
    critical = (
        d20.chance(max(CRITICAL, needed)) * seen if _can_be_critical(shot) and not declared.force else 0
    )
    odds = Odds(
        unit.id,
        target.id,
        shot.arm.label,
        modifiers,
        chance,
        roll=str(d20),
        against=f"{name} {needed}",
        damage=" + ".join(
            filter(
                None,
                [
                    spelled(profile.damage),
                    *(f"{b} bonus" for b in bonus_dice(scene, declared, shot, auxiliary)),
                ],
            )
        ),
        spread=(Share("Critical hit", critical),) if critical else (),
        harm=chance * _share_taken(target, profile),
        origin=None if shot.origin.hexes == scene.hexes(unit) else shot.origin.hexes[0],
    )
    return Reckoning(target, d20, needed, odds)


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
    roll = AttackRoll(odds, total, hit, critical=hit and total >= CRITICAL and _can_be_critical(shot))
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


def _share_taken(target: Mech, profile: Profile) -> float:
    """Roughly, for an average hit. Heat counts for half, and a lucky roll may always get something through."""
    usual: Amounts = {kind: max(0, ceil(average(dice))) for kind, dice in profile.damage.items()}
    toll = toll_on(target, usual, profile.tags.ap)
    return min(1, max(toll.damage + toll.heat / 2, 0.2 * bool(usual)) / max(1, target.sheet.hp_in_all))


def _can_be_critical(shot: Shot) -> bool:
    return shot.arm.manner != "tech" and shot.attacker.sheet.npc is None and bool(shot.arm.profile.damage)


def characters_in(targets: list[Mech]) -> int:
    return sum(target.sheet.kind != "deployable" for target in targets)


def own_heat(arm: Arm) -> str:
    heat = arm.feature.heat if arm.feature else arm.profile.tags.heat
    return "" if heat == "0" else heat
