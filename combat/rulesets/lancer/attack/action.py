"""The attack command: whether it is allowed, what it costs, its confirm card, and the step that resolves it."""

from textwrap import shorten

from msgspec.structs import asdict

from combat.dice.notation import parse
from combat.engine.actions import Preview
from combat.engine.display import Input, NumberInput, TextInput, ToggleInput
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.rulesets.lancer.actions.costs import pay, require
from combat.rulesets.lancer.actions.uses import require_ready
from combat.rulesets.lancer.attack.barrage import Firing, firing_of, pay_firing, require_firing
from combat.rulesets.lancer.attack.hit import own_heat
from combat.rulesets.lancer.attack.odds import bonus_dice, reckon
from combat.rulesets.lancer.attack.roll import roll_attack
from combat.rulesets.lancer.attack.targeting import (
    Declaration,
    Shot,
    aim,
    characters_in,
    require_clear_of_melee,
)
from combat.rulesets.lancer.conditions import has
from combat.rulesets.lancer.sheet.model import Sheet


class Fire(Step[Sheet], frozen=True, tag="fire"):
    attack: Declaration
    auxiliary: bool = False

    def run(self, fight: Fight[Sheet]) -> None:
        roll_attack(fight, self.attack, self.auxiliary)


class Attack(Declaration, frozen=True, tag="attack"):
    """A Skirmish, unless it is a `barrage`. `weapon` may also name Ram, Grapple, Invade or Improvised attack."""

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
        odds = tuple(reckon(scene, self, shot, target, fire.auxiliary).odds for target in shot.targets)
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

    def _fire(self, scene: Scene[Sheet]) -> Fire:
        return Fire(
            unit=self.unit,
            attack=Declaration(**asdict(self)),
            auxiliary=self.firing(scene) is Firing.AUXILIARY,
        )

    def _notes(self, shot: Shot, fire: Fire, scene: Scene[Sheet]) -> tuple[str, ...]:
        profile, heat = shot.arm.profile, own_heat(shot.arm)
        allies = [target.name for target in shot.targets if target.side == shot.attacker.side]
        notes = (
            "It catches nobody that you can see." if not shot.targets else "",
            f"It also attacks your own side: {', '.join(allies)}." if allies and shot.hexes else "",
            "Bonus damage is halved: there are several targets."
            if bonus_dice(scene, self, shot, fire.auxiliary) and characters_in(shot.targets) > 1
            else "",
            "An Auxiliary that follows deals no bonus damage." if fire.auxiliary else "",
            "Thrown: it lands beside the target, and must be picked up." if shot.thrown else "",
            "To aim it freely, Shift-click or long-press its first hex, then point."
            if profile.pattern and profile.pattern.shape in ("line", "cone") and profile.range is not None
            else "",
            f"It costs {heat} heat." if heat else "",
            shorten(profile.text, 400, placeholder="…"),
        )
        return tuple(filter(None, notes))


class Counter(Attack, frozen=True, tag="counter"):
    """A tech attack from a feature that is a reaction."""

    any_time = True
