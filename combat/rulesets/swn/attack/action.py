"""The attack action: what it needs, whom it provokes, and the step that makes it."""

from typing import get_args

from combat.engine.actions import Preview
from combat.engine.display import Choice, ChoiceInput, Input, ToggleInput
from combat.engine.fight import Fight
from combat.engine.refusals import refusal_of
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Direction, Hex
from combat.kit.areas import Area, caught, place
from combat.rulesets.swn.actions.costs import require_attack, spend_attack
from combat.rulesets.swn.actions.wielding import draw, drawing_notes, require_hand, weapon_named
from combat.rulesets.swn.attack.ammunition import expend, require_loaded, require_ready, start_cooling
from combat.rulesets.swn.attack.free_attacks import provocation_notes, provoke
from combat.rulesets.swn.attack.grenades import Throw
from combat.rulesets.swn.attack.odds import attack_odds, damage_notes
from combat.rulesets.swn.attack.roll import roll_attack
from combat.rulesets.swn.attack.targeting import (
    AimedAttack,
    Declaration,
    Manner,
    centred,
    require_reach,
    spread_of,
)
from combat.rulesets.swn.house_rules import CoverLevel
from combat.rulesets.swn.movement.facing import face, face_towards, nearest_hex
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

_COVER = (Choice("", "From the map"), *(Choice(level, level.title()) for level in get_args(CoverLevel)))


class AttackOrCharge(Declaration, frozen=True, kw_only=True):
    """An attack or a charge. It ends facing its target, unless it gives a `facing` or is to `keep_facing` (S5).

    With `drop_held`, the unit first drops whatever keeps it from drawing the weapon (S8).
    """

    facing: Direction | None = None
    keep_facing: bool = False
    drop_held: bool = False

    def usable_weapon(self, scene: Scene[Sheet]) -> Weapon:
        """The weapon, if the unit can attack with it now, whatever the target."""
        unit = scene.unit(self.unit)
        weapon = weapon_named(unit, self.weapon)
        require_attack(scene, unit)
        if not self.drop_held:
            require_hand(unit, weapon)
        require_loaded(unit, weapon, self.burst)
        if not self.override:
            require_ready(scene, unit, weapon)
        return weapon

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        hint = "Otherwise it turns to face its target."
        keep = ToggleInput("keep_facing", "Keep facing", self.keep_facing, hint)
        return (*(() if scene.unit(self.unit).sheet.is_mob else (keep,)), *super().inputs(scene))


class Attack(AttackOrCharge, frozen=True, tag="attack"):
    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit, weapon = scene.unit(self.unit), self.usable_weapon(scene)
        notes = drawing_notes(unit, weapon) + (() if weapon.is_melee else provocation_notes(scene, unit))
        if not weapon.is_area:
            aimed = self.aimed_at_target(scene, weapon)
            return Preview(attacks=(attack_odds(scene, aimed),), notes=notes + damage_notes(scene, aimed))
        area = self.area(scene, weapon)
        if weapon.blast:
            throw = Throw(self, unit, weapon, area)
            attacks = tuple(throw.odds(scene, target) for target in caught(scene, area))
            notes += (throw.summary(scene),)
        else:
            attacks = tuple(attack_odds(scene, aimed) for aimed in self.aimed_in_area(scene, weapon, area))
        return Preview(attacks=attacks, hexes=area.hexes, notes=notes)

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        weapon = weapon_named(unit, self.weapon)
        spend_attack(fight, unit)
        draw(fight, unit, weapon)
        if not weapon.is_melee:
            provoke(fight, unit, "shooting")
        fight.then(ResolveAttack(unit=unit.id, attack=self))

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        unit = scene.unit(self.unit)
        weapon = weapon_named(unit, self.weapon)
        inputs: list[Input] = []
        if self.burst or not refusal_of(lambda: require_loaded(unit, weapon, burst=True)):
            inputs.append(
                ToggleInput("burst", "Burst fire", self.burst, "Three rounds: +2 to hit and damage.")
            )
        if not (weapon.is_melee or weapon.blast):
            inputs.append(ChoiceInput("cover", "Cover", self.cover or "", _COVER))
        return (*inputs, *super().inputs(scene))

    def aimed_at_target(self, scene: Scene[Sheet], weapon: Weapon, manner: Manner = "plain") -> AimedAttack:
        unit, target = scene.unit(self.unit), self.chosen_target(scene)
        require_reach(scene, unit, weapon, target)
        return AimedAttack(self, unit, weapon, target, manner)

    def area(self, scene: Scene[Sheet], weapon: Weapon) -> Area:
        unit, spread = scene.unit(self.unit), spread_of(scene, weapon)
        return place(scene, unit, spread, centred(scene, unit, spread, self.placement))

    def aimed_in_area(self, scene: Scene[Sheet], weapon: Weapon, area: Area) -> list[AimedAttack]:
        unit = scene.unit(self.unit)
        return [AimedAttack(self, unit, weapon, target, origin=area.origin) for target in caught(scene, area)]


class ResolveAttack(Step[Sheet], frozen=True, tag="strike"):
    """The attack itself, once any free attacks that it provoked are over."""

    attack: Attack
    manner: Manner = "plain"

    def run(self, fight: Fight[Sheet]) -> None:
        unit, attack = fight.unit(self.unit), self.attack
        if fight.defeated(unit):
            return
        weapon = weapon_named(unit, attack.weapon)
        require_loaded(unit, weapon, attack.burst)
        expend(fight, unit, weapon, attack.burst)
        faced_hex = (
            self._attack_area(fight, unit, weapon)
            if weapon.is_area
            else self._attack_target(fight, unit, weapon)
        )
        start_cooling(fight, unit, weapon.name)
        if attack.facing is not None:
            face(fight, unit, attack.facing)
        elif not attack.keep_facing:
            face_towards(fight, unit, faced_hex)

    def _attack_target(self, fight: Fight[Sheet], unit: Combatant, weapon: Weapon) -> Hex:
        aimed = self.attack.aimed_at_target(fight, weapon, self.manner)
        roll_attack(fight, aimed)
        return nearest_hex(fight, aimed.target, unit.at)

    def _attack_area(self, fight: Fight[Sheet], unit: Combatant, weapon: Weapon) -> Hex:
        area = self.attack.area(fight, weapon)
        if weapon.blast:
            Throw(self.attack, unit, weapon, area).resolve(fight)
        else:
            fight.tell(unit, f" fires the {weapon.name}.", area=area.hexes)
            for aimed in self.attack.aimed_in_area(fight, weapon, area):
                roll_attack(fight, aimed)
        centre = area.origin.hexes[0]
        return area.hexes[0] if centre == unit.at and area.centre is None else centre
