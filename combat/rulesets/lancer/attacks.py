"""The attack: its odds, one roll for each target, then one damage roll for them all."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from combat.dice.notation import parse
from combat.dice.odds import average
from combat.engine.actions import Preview
from combat.engine.checks import AttackRoll, Odds, Share
from combat.engine.display import Input, NumberInput, TextInput, ToggleInput
from combat.engine.fight import Fight
from combat.engine.knowledge import seen_units
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.kit.attacks import AttackAction
from combat.rulesets.lancer.arms import GRAPPLE, Arm, arm_named, expend, let_fall, require_ready
from combat.rulesets.lancer.boons import boons_on, spend_boons
from combat.rulesets.lancer.budget import pay, require
from combat.rulesets.lancer.conditions import afflict, break_cover, has
from combat.rulesets.lancer.damage import Amounts, Blow, OwnHeat, spelled, toll_on
from combat.rulesets.lancer.damage_rolls import DamageRoll, main_type
from combat.rulesets.lancer.gear import Affliction, Dice
from combat.rulesets.lancer.grapples import Grapple
from combat.rulesets.lancer.hazards import Fall, pushes
from combat.rulesets.lancer.modifiers import LOCK_ON, attack_modifiers, defence
from combat.rulesets.lancer.rolls import D20, check
from combat.rulesets.lancer.salvos import Firing, firing_of, pay_firing, require_firing
from combat.rulesets.lancer.sheet import Mech, Sheet
from combat.rulesets.lancer.targeting import Shot, aim, require_clear_of_melee

CRITICAL = 20


class Attack(AttackAction[Sheet], frozen=True, tag="attack"):
    """A Skirmish, unless it is a `barrage`. `weapon` may also name Ram, Grapple, Invade or Improvised attack."""

    profile: str | None = None
    barrage: bool = False
    bonus_damage: Dice | Annotated[int, Meta(ge=0, le=1000)] = ""
    consume_lock: bool = True
    knock_back: bool = True

    def arm(self, scene: Scene[Sheet]) -> Arm:
        return arm_named(scene.unit(self.unit), self.weapon, self.profile)

    def firing(self, scene: Scene[Sheet]) -> Firing | None:
        weapon = self.arm(scene).weapon
        return None if weapon is None else firing_of(scene, scene.unit(self.unit), weapon, self.barrage)

    def afford(self, scene: Scene[Sheet]) -> None:
        arm = self.arm(scene)
        if self.any_time != (arm.cost == "reaction"):
            raise Refusal(
                "malformed", 'A reaction is taken with "counter", and any other attack with "attack".'
            )
        require_ready(scene, scene.unit(self.unit), arm)
        if firing := self.firing(scene):
            require_firing(scene, self, firing, arm.profile)
        elif arm.cost:
            require(scene, self, arm.cost, arm.name)

    def preview(self, scene: Scene[Sheet]) -> Preview:
        self.afford(scene)
        shot = aim(scene, scene.unit(self.unit), self.arm(scene), self.placement)
        if shot.arm.profile.tags.ordnance:
            require_clear_of_melee(scene, shot)
        if str(self.bonus_damage).strip():
            parse(self.bonus_damage)
        fire = self._fire(scene)
        odds = tuple(fire.reckon(scene, shot, target).odds for target in shot.targets)
        return Preview(attacks=odds, hexes=shot.hexes, notes=self._notes(shot, fire, scene))

    def perform(self, fight: Fight[Sheet]) -> None:
        arm, fire = self.arm(fight), self._fire(fight)
        if arm.weapon and (firing := self.firing(fight)):
            pay_firing(fight, self, firing, arm.weapon)
        elif arm.cost:
            pay(fight, self, arm.cost, arm.name)
        fight.then(fire)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        unit, arm, firing = scene.unit(self.unit), self.arm(scene), self.firing(scene)
        inputs: list[Input] = [
            NumberInput("modifier", "Extra Accuracy", self.modifier, -20, 20, "Below 0 is Difficulty.")
        ]
        if arm.manner != "tech" and arm.profile.damage and firing is not Firing.AUXILIARY:
            inputs.append(
                TextInput("bonus_damage", "Bonus damage", str(self.bonus_damage), "Such as 1d6 or 2.")
            )
        opens = (
            firing in (Firing.SKIRMISH, Firing.BARRAGE) and scene.rationed(unit) and not unit.sheet.turn.spent
        )
        if opens and len(unit.sheet.weapons) > 1 and arm.weapon and arm.weapon.size != "superheavy":
            inputs.append(
                ToggleInput("barrage", "Barrage", self.barrage, "A full action: a second weapon follows.")
            )
        if any(has(enemy, "lock_on") for enemy in scene.enemies_of(unit) if self.target in (None, enemy.id)):
            inputs.append(ToggleInput("consume_lock", "Consume Lock On", self.consume_lock))
        if distance := arm.profile.tags.knockback:
            inputs.append(ToggleInput("knock_back", f"Knock back {distance}", self.knock_back))
        return tuple(inputs)

    def _fire(self, scene: Scene[Sheet]) -> "Fire":
        # Steps store the plain command, whichever subclass this is.
        plain = Attack(**{name: getattr(self, name) for name in Attack.__struct_fields__})
        return Fire(unit=self.unit, attack=plain, auxiliary=self.firing(scene) is Firing.AUXILIARY)

    def _notes(self, shot: Shot, fire: "Fire", scene: Scene[Sheet]) -> tuple[str, ...]:
        profile, heat = shot.arm.profile, _own_heat(shot.arm)
        allies = [target.name for target in shot.targets if target.side == shot.attacker.side]
        notes = (
            "It catches nobody that you can see." if not shot.targets else "",
            f"It also attacks your own side: {', '.join(allies)}." if allies and shot.hexes else "",
            "Bonus damage is halved: there are several targets."
            if fire.bonuses(scene, shot) and _characters(shot.targets) > 1
            else "",
            "An Auxiliary that follows deals no bonus damage." if fire.auxiliary else "",
            "Thrown: it lands beside the target, and must be picked up." if shot.thrown else "",
            f"It costs {heat} heat." if heat else "",
            profile.text[:400],
        )
        return tuple(filter(None, notes))


class Counter(Attack, frozen=True, tag="counter"):
    """A tech attack from a feature that is a reaction."""

    any_time = True


class Reckoning(NamedTuple):
    target: Mech
    d20: D20
    needed: int
    odds: Odds


class Fire(Step[Sheet], frozen=True, tag="fire"):
    attack: Attack
    auxiliary: bool = False

    def bonuses(self, scene: Scene[Sheet], shot: Shot) -> list[str]:
        if self.auxiliary or shot.arm.manner == "tech":
            return []
        boons = boons_on(scene, shot.attacker, shot.arm.manner) if shot.arm.profile.damage else []
        return [
            dice for dice in (str(self.attack.bonus_damage).strip(), *(b.bonus_damage for b in boons)) if dice
        ]

    def reckon(self, scene: Scene[Sheet], shot: Shot, target: Mech) -> Reckoning:
        attack, unit, profile = self.attack, shot.attacker, shot.arm.profile
        modifiers = (
            *attack_modifiers(scene, shot, target, attack.consume_lock),
            *filter(None, [attack.by_hand()]),
        )
        base = unit.sheet.tech_attack if shot.arm.manner == "tech" else unit.sheet.grit
        d20 = D20(base + profile.attack_bonus, modifiers)
        name, needed = defence(shot, target)
        seen = 0.5 if has(target, "invisible") else 1
        chance = attack.forced_chance(d20.chance(needed) * seen)
        critical = (
            d20.chance(max(CRITICAL, needed)) * seen if _can_be_critical(shot) and not attack.force else 0
        )
        usual: Amounts = {kind: round(average(dice)) for kind, dice in profile.damage.items()}
        odds = Odds(
            unit.id,
            target.id,
            shot.arm.label,
            modifiers,
            chance,
            roll=str(d20),
            against=f"{name} {needed}",
            damage=" + ".join(
                filter(None, [spelled(profile.damage), *(f"{b} bonus" for b in self.bonuses(scene, shot))])
            ),
            spread=(Share("Critical hit", critical),) if critical else (),
            harm=min(1, chance * toll_on(target, usual, profile.tags.ap).damage / max(1, target.sheet.hp)),
            origin=None if shot.origin.hexes == scene.hexes(unit) else shot.origin.hexes[0],
        )
        return Reckoning(target, d20, needed, odds)

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        arm = self.attack.arm(fight)
        shot = aim(fight, unit, arm, self.attack.placement)
        reckonings = [self.reckon(fight, shot, target) for target in shot.targets]
        damage = DamageRoll(arm.profile, self.bonuses(fight, shot))
        expend(fight, unit, arm)
        spend_boons(fight, unit, arm.manner)

        if shot.hexes:
            fight.tell(unit, f" uses {arm.label}: {arm.profile.pattern}.", area=shot.hexes)
        rolls = [self._roll(fight, shot, each, damage) for each in reckonings]
        if shot.hexes:
            _roll_for_all(fight, shot, rolls, damage)
        break_cover(fight, unit)
        if shot.thrown and arm.weapon:
            let_fall(fight, unit, arm.weapon, shot.targets[0])
        self._queue_consequences(fight, shot, rolls, damage)

    def _roll(self, fight: Fight[Sheet], shot: Shot, reckoning: Reckoning, damage: DamageRoll) -> AttackRoll:
        target, d20, needed, odds = reckoning
        if LOCK_ON in odds.modifiers:
            fight.clear(target, "lock_on")
        unseen = has(target, "invisible") and fight.roll("d2", "invisible").total == 1
        total = d20.roll(fight, "attack")
        hit = self.attack.forced_hit(total >= needed and not unseen)
        roll = AttackRoll(odds, total, hit, critical=hit and total >= CRITICAL and _can_be_critical(shot))
        details = [
            *self.attack.forced_details(),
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

    def _queue_consequences(
        self, fight: Fight[Sheet], shot: Shot, rolls: list[AttackRoll], damage: DamageRoll
    ) -> None:
        unit, arm, profile = shot.attacker, shot.arm, shot.arm.profile
        struck = []
        for target, roll in zip(shot.targets, rolls, strict=True):
            # A unit that the GM has hidden must not give itself away by halving the bonus on others.
            several = _characters([each for each in shot.targets if target.hidden or not each.hidden]) > 1
            dealt = (
                damage.dealt(roll.critical, several)
                if roll.hit
                else {main_type(profile): profile.tags.reliable}
            )
            if any(dealt.values()):
                can_brace = roll.hit and arm.manner != "tech"
                fight.then(
                    Blow(
                        unit=target.id, attacker=unit.id, dealt=dealt, ap=profile.tags.ap, can_brace=can_brace
                    )
                )
            if roll.hit:
                struck.append(target)
                if profile.on_hit or arm is GRAPPLE:
                    fight.then(OnHit(unit=target.id, attacker=unit.id, affliction=profile.on_hit))
        fight.then(
            *pushes(fight, unit, shot.origin.hexes, struck, profile.tags.knockback * self.attack.knock_back)
        )
        if damage.rerolls:
            fight.then(OwnHeat(unit=unit.id, amount=str(damage.rerolls), cause="Overkill"))
        if heat := _own_heat(arm):
            fight.then(OwnHeat(unit=unit.id, amount=heat, cause=f"its {arm.name}"))


class OnHit(Step[Sheet], frozen=True, tag="on_hit"):
    """What a hit does to `unit` besides damage: an `affliction`, or else a grapple."""

    attacker: str
    affliction: Affliction | None

    def run(self, fight: Fight[Sheet]) -> None:
        target, attacker = fight.unit(self.unit), fight.unit(self.attacker)
        if target.sheet.destroyed:
            return
        if self.affliction is None:
            held = Grapple(fight.write(attacker, grappling=target.id), target).held
            fight.tell(attacker, " grapples ", target, ": ", held, " is Immobilized.", tone="warn")
            fight.then(Fall(unit=held.id))
        elif self.affliction.conditions:
            save = self.affliction.save
            if not (save and check(fight, target, save, save=attacker.sheet.save_target)):
                afflict(fight, target, self.affliction.conditions, self.affliction.lasts, attacker)


def _roll_for_all(fight: Fight[Sheet], shot: Shot, rolls: list[AttackRoll], damage: DamageRoll) -> None:
    for critical in (False, True):
        hit = [
            each
            for each, roll in zip(shot.targets, rolls, strict=True)
            if roll.hit and roll.critical >= critical
        ]
        if hit and damage.has_dice:
            damage.roll(fight)
            several = _characters([each for each in shot.targets if not each.hidden]) > 1
            words = f" rolls {'critical ' * critical}damage: {spelled(damage.dealt(critical, several))}."
            # Dice rolled only for those whom the attacker's side cannot see would give them away.
            seen = seen_units(fight, shot.attacker.side, hit)
            fight.tell(shot.attacker, words, kind="roll", secret=not seen)


def _can_be_critical(shot: Shot) -> bool:
    return shot.arm.manner != "tech" and shot.attacker.sheet.npc is None and bool(shot.arm.profile.damage)


def _characters(targets: list[Mech]) -> int:
    return sum(target.sheet.kind != "deployable" for target in targets)


def _own_heat(arm: Arm) -> str:
    heat = arm.feature.heat if arm.feature else arm.profile.tags.heat
    return "" if heat == "0" else heat
