"""The attack action: which weapons fire (M11), at whom, and the choices on its card."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import asdict, replace

from combat.abilities.definition.amounts import normalised
from combat.abilities.queries.standing import Standing, refuse_if_forbidden
from combat.abilities.records import Event
from combat.abilities.resolution.attacks import AbilityAttack
from combat.abilities.resolution.paying import count
from combat.engine.actions import Preview
from combat.engine.checks import AttackLook, Odds
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput, ToggleInput, capitalised
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state, knows_defences, knows_sheet
from combat.engine.interruptions import run_now
from combat.engine.likely_damage import LikelyDamage, Reads
from combat.engine.limits import LINKED_WEAPONS, POSSIBLE_HITS, require_pattern
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.kit.areas import Area, Placement, caught, place, reaching
from combat.kit.scenery import area_notes, exposed
from combat.rulesets.mecha.actions.costs import require_able, require_action, spend_action
from combat.rulesets.mecha.attack.abilities import LinkedPlan
from combat.rulesets.mecha.attack.hit_location import called_part
from combat.rulesets.mecha.attack.likely_damage import likely_damage
from combat.rulesets.mecha.attack.modifiers import called_shot
from combat.rulesets.mecha.attack.odds import OpposedRoll, opposed_roll
from combat.rulesets.mecha.attack.roll import RollAttack
from combat.rulesets.mecha.attack.targeting import (
    AimedAttack,
    CoverLevel,
    can_be_attacked,
    require_reach,
    spread_of,
)
from combat.rulesets.mecha.damage.scenery import blast_scenery
from combat.rulesets.mecha.display.diagram import diagram_of
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.body_parts import BodyPart, remaining_parts, why_lost
from combat.rulesets.mecha.sheet.limits import possible_hits
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, MAX_BURST, Weapon, counted

_COVER = (Choice("", "From the map"), Choice("none", "None"), Choice("partial", "Partial"))


class PlannedRoll(NamedTuple):
    """The roll against one target. The event has what abilities bring to it."""

    opposed: OpposedRoll
    event: Event

    def odds(self, scene: Scene[Sheet]) -> Odds:
        standing = Standing(self.event.effects)
        return self.opposed.with_abilities(scene, standing).odds(scene, self.event, standing)


class WeaponAttack(NamedTuple):
    """One weapon's share of an attack: the ammunition that it uses, its pattern and a roll for each target.

    `reach` has the abilities that changed its range.
    """

    weapon: Weapon
    ammo: int
    area: Area | None
    rolls: list[PlannedRoll]
    reach: Standing

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return self.area.hexes if self.area else ()


class Attack(AbilityAttack[Sheet], frozen=True, tag="attack"):
    """`salvo` is how many missiles each launcher fires. If it is left out, each fires as many as it can.

    `cover` overrides the map.
    """

    called: Annotated[str, Meta(max_length=100)] | None = None
    knockout: bool = False
    salvo: Annotated[int, Meta(ge=1, le=MAX_BURST)] | None = None
    cover: CoverLevel | None = None

    def preview(self, scene: Scene[Sheet]) -> Preview:
        require_action(scene, scene.unit(self.unit), 0 if self.bend.free else 1)
        weapon_attacks, not_firing = self.weapon_attacks(scene)
        self.plan(scene).whole.check()
        notes = [*not_firing, *(note for fired in weapon_attacks for note in _notes(scene, fired))]
        if len(weapon_attacks) > 1:
            notes.insert(0, "Linked: one action, with separate rolls and locations for each weapon.")
        return Preview(
            attacks=tuple(roll.odds(scene) for fired in weapon_attacks for roll in fired.rolls),
            hexes=tuple(dict.fromkeys(at for fired in weapon_attacks for at in fired.hexes)),
            notes=tuple(dict.fromkeys(notes)),
        )

    def _likely_damage(self, scene: Scene[Sheet], preview: Preview, reads: Reads) -> Iterator[LikelyDamage]:
        rolls = [roll for fired in self.weapon_attacks(scene)[0] for roll in fired.rolls]
        for target in map(scene.unit, dict.fromkeys(roll.event.target for roll in rolls)):
            knows_odds = knows_defences(scene.state, scene.unit(self.unit).side, target)
            own = [roll for roll in rolls if roll.event.target == target.id]
            yield likely_damage(scene, target, own, reads(target), knows_odds)

    def perform(self, fight: Fight[Sheet]) -> None:
        if not self.bend.free:
            spend_action(fight, fight.unit(self.unit))
        fight.then(ResolveAttack(unit=self.unit, attack=self))

    def plan(self, scene: Scene[Sheet]) -> LinkedPlan:
        unit = scene.unit(self.unit)
        chosen = unit.sheet.weapon(self.weapon)
        linked = unit.sheet.linked_to(chosen) if chosen else []
        return LinkedPlan(scene, self, linked, ("called" * bool(self.called), "knockout" * self.knockout))

    def weapon_attacks(self, scene: Scene[Sheet]) -> tuple[list[WeaponAttack], list[str]]:
        """The weapons that fire, and why any that is linked to them does not."""
        unit = scene.unit(self.unit)
        chosen = unit.sheet.weapon(self.weapon)
        if chosen is None:
            names = ", ".join(weapon.name for weapon in unit.sheet.weapons) or "none"
            raise Refusal(
                "no_weapon", f'{unit.name} has no weapon called "{self.weapon[:60]}". It has: {names}.'
            )
        firing, plan = require_firing(scene, unit, chosen), self.plan(scene)
        POSSIBLE_HITS.require(sum(possible_hits(weapon, self._burst(weapon)) for weapon in firing))
        weapon_attacks, not_firing = [], []
        for weapon in unit.sheet.linked_to(chosen):
            try:
                weapon_attacks.append(self._weapon_attack(scene, plan, weapon))
            except Refusal as refusal:
                if weapon is chosen:
                    raise
                not_firing.append(f"The {weapon.name} does not fire. {refusal.text}")
        most = _largest_salvo(unit.sheet, chosen)
        if self.salvo is not None and self.salvo > most:
            raise Refusal(
                "salvo", f"The {chosen.name} cannot fire a salvo of {self.salvo}; the most is {most}."
            )
        return weapon_attacks, not_firing

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        sheet = scene.unit(self.unit).sheet
        weapon, target = sheet.weapon(self.weapon), scene.state.units.get(self.target or "")
        inputs: list[Input] = []
        if weapon and weapon.pattern is None and target and not target.is_scenery:
            inputs.append(self._called_shot_input(scene, target))
        if weapon and (most := _largest_salvo(sheet, weapon)) > 1:
            inputs.append(NumberInput("salvo", "Salvo size", self.salvo or most, 1, most))
        penalty = scene.rules(HouseRules).modifiers.knockout
        hint = f"{penalty:+} to hit. Non-lethal, and forces a stun roll."
        inputs.append(ToggleInput("knockout", "Knockout", self.knockout, hint))
        if weapon and not weapon.is_melee:
            inputs.append(ChoiceInput("cover", "Cover", self.cover or "", _COVER, _per_target=True))
        return (*self.plan(scene).whole.inputs(self._targets(scene)), *inputs, *super().inputs(scene))

    def _targets(self, scene: Scene[Sheet]) -> list[Combatant]:
        try:
            return _targets_of(scene, self.weapon_attacks(scene)[0])
        except Refusal:
            return []

    def _burst(self, weapon: Weapon) -> int:
        return (
            min(weapon.most_hits, self.salvo) if weapon.fire == "salvo" and self.salvo else weapon.most_hits
        )

    def _weapon_attack(self, scene: Scene[Sheet], plan: LinkedPlan, weapon: Weapon) -> WeaponAttack:
        unit, burst = scene.unit(self.unit), self._burst(weapon)
        require_usable(unit, weapon)
        weapon, reach = plan.with_reach(weapon)
        cover = None if weapon.is_melee else self.cover
        area = None
        if spread := spread_of(scene, weapon):
            if self.called:
                raise Refusal("no_call", f"A {spread.pattern} cannot be called on one part.")
            area = place(scene, unit, spread, self.placement)
            targets = caught(scene, area, spare_centre=area.centre == unit.id)
            attacks = [
                AimedAttack(unit, weapon, each, area.origin, burst, None, self.knockout, cover)
                for each in targets
            ]
        else:
            target = self._target(scene)
            require_reach(scene, unit, weapon, target)
            if target.is_scenery and (self.called or self.knockout):
                raise Refusal("no_call", "Scenery has no parts to call, and cannot be knocked out.")
            called = called_part(target, self.called) if self.called else None
            attacks = [
                AimedAttack(unit, weapon, target, scene.post(unit), burst, called, self.knockout, cover)
            ]
        rolls = [
            PlannedRoll(
                opposed_roll(scene, aimed, self.by_hand(), self.force), plan.event(weapon, aimed.target)
            )
            for aimed in attacks
        ]
        return WeaponAttack(weapon, burst if weapon.fire == "salvo" else 1, area, rolls, reach)

    def _target(self, scene: Scene[Sheet]) -> Combatant:
        if self.target not in (None, self.unit) and can_be_attacked(target := scene.unit(str(self.target))):
            return target
        return self.chosen_target(scene)

    def _called_shot_input(self, scene: Scene[Sheet], target: Combatant) -> ChoiceInput:
        values = scene.rules(HouseRules).modifiers

        def chance(part: BodyPart | None) -> float | None:
            """The named weapon's chance to hit when this part is called."""
            unit, with_call = scene.unit(self.unit), replace(self, called=part.id if part else None)
            weapon = unit.sheet.weapon(self.weapon)
            try:
                return (
                    with_call._weapon_attack(scene, with_call.plan(scene), weapon).rolls[0].odds(scene).chance
                    if weapon
                    else None
                )
            except Refusal:
                return None

        reads_sheet = knows_sheet(scene.unit(self.unit).side, target)
        choices = [Choice("", "Anywhere", chance=chance(None))]
        for part in remaining_parts(target.sheet):
            label = f"{capitalised(part.label)} {called_shot(values, part).value:+}"
            hint = f"Armour {part.armor} there." if part.armor and reads_sheet else ""
            choices.append(Choice(part.id, label, hint, chance(part)))
        diagram = diagram_of(target.sheet, reads_sheet)
        return ChoiceInput(
            "called", "Called shot", self.called or "", tuple(choices), diagram, _per_target=True
        )


class ResolveAttack(Step[Sheet], frozen=True, tag="open_fire"):
    """Linked weapons fire at the same moment, so what one hit does changes no other's odds."""

    attack: Attack

    def run(self, fight: Fight[Sheet]) -> None:
        weapon_attacks, _ = self.attack.weapon_attacks(fight)
        blasting = {
            each.weapon.name: each for each in weapon_attacks if each.area and exposed(fight, each.area)
        }
        for fired in blasting.values():
            assert fired.area
            self._showing(fired).run(fight)
            blast_scenery(fight, fight.unit(self.unit), fired.area, fired.weapon)
        if blasting:
            weapon_attacks, _ = self.attack.weapon_attacks(fight)
        self.attack.plan(fight).whole.begin(fight, _targets_of(fight, weapon_attacks))
        ruling = self.attack.forced_details()
        steps: list[Step[Sheet]] = []
        for fired in weapon_attacks:
            _spend_ammo(fight, fight.unit(self.unit), fired)
            count(fight, fired.reach)
            if fired.hexes and fired.weapon.name not in blasting:
                steps.append(self._showing(fired))
            steps += (
                RollAttack(unit=self.unit, event=event, opposed=opposed, ruling=ruling)
                for opposed, event in fired.rolls
            )
        run_now(fight, *steps)

    def _showing(self, fired: WeaponAttack) -> "ShowPattern":
        verb = "swings" if fired.weapon.is_melee else "fires"
        return ShowPattern(
            unit=self.unit,
            words=f" {verb} the {fired.weapon.name}.",
            hexes=fired.hexes,
            look=fired.weapon.shown_as,
        )


class ShowPattern(Step[Sheet], frozen=True, tag="show_pattern"):
    words: str
    hexes: tuple[Hex, ...]
    look: AttackLook | None = None

    def run(self, fight: Fight[Sheet]) -> None:
        fight.tell(fight.unit(self.unit), self.words, area=self.hexes, look=self.look)


def unplanned_attack(truth: Scene[Sheet], unit: Combatant, target: Combatant, wanted: str) -> ResolveAttack:
    """With the first weapon of that name or kind that can reach."""
    known = Scene(truth.ruleset, known_state(truth, unit.side))
    require_able(known, unit)
    for weapon in unit.sheet.weapons:
        if normalised(wanted) in ("", *map(normalised, weapon.kinds)):
            with suppress(Refusal):
                spread = spread_of(known, weapon)
                placement = (
                    reaching(known, unit, spread, known.unit(target.id)) if spread else Placement(target.id)
                )
                attack = Attack(unit=unit.id, weapon=weapon.name, unplanned=True, **asdict(placement))
                attack.weapon_attacks(known)
                return ResolveAttack(unit=unit.id, attack=attack)
    raise Refusal("no_weapon", "It has no such weapon that can attack now.")


def _targets_of(scene: Scene[Sheet], weapon_attacks: list[WeaponAttack]) -> list[Combatant]:
    ids = dict.fromkeys(roll.event.target for fired in weapon_attacks for roll in fired.rolls)
    return [scene.unit(key) for key in ids]


def require_usable(unit: Combatant, weapon: Weapon) -> None:
    if reason := why_lost(unit.sheet, weapon):
        raise Refusal("weapon_lost", f"The {weapon.name} was {reason}.")
    if weapon.ammo == 0:
        raise Refusal("no_ammo", f"The {weapon.name} is out of ammunition.")


def require_firing(scene: Scene[Sheet], unit: Combatant, chosen: Weapon) -> list[Weapon]:
    """The chosen weapon and the usable ones that are linked to it, or a `Refusal` whatever the salvo's size."""
    refuse_if_forbidden(scene, unit, "attack")
    require_usable(unit, chosen)
    if chosen.pattern:
        require_pattern(chosen.pattern)
    firing = [weapon for weapon in unit.sheet.linked_to(chosen) if is_usable(unit, weapon)]
    LINKED_WEAPONS.require(len(firing))
    return firing


def is_usable(unit: Combatant, weapon: Weapon) -> bool:
    return refusal_of(lambda: require_usable(unit, weapon)) is None


def _largest_salvo(sheet: Sheet, weapon: Weapon) -> int:
    return max((each.most_hits for each in sheet.linked_to(weapon) if each.fire == "salvo"), default=1)


def _spend_ammo(fight: Fight[Sheet], unit: Combatant, fired: WeaponAttack) -> Combatant:
    weapons = (
        replace(each, ammo=each.ammo - fired.ammo) if each.name == fired.weapon.name and each.ammo else each
        for each in unit.sheet.weapons
    )
    return fight.write(unit, weapons=tuple(weapons))


def _notes(scene: Scene[Sheet], fired: WeaponAttack) -> list[str]:
    weapon = fired.weapon
    notes = list(area_notes(scene, fired.area) if fired.area and weapon.damage else ())
    for opposed, event in fired.rolls:
        scatters = opposed.scoring.burst > 1 and not scene.unit(event.target).is_scenery
        if scatters and weapon.fire == "autofire":
            notes.append("Every hit lands where the first does.")
        elif scatters and opposed.called:
            notes.append("Only the first hit lands on the called part; the rest scatter.")
        if isinstance(weapon.damage, str) and not scene.unit(event.target).sheet.is_person:
            what = "This material" if scene.unit(event.target).is_scenery else "A machine"
            notes.append(f"{what} is harmed only by each full {HITS_IN_A_KILL} Hits of one hit.")
    if weapon.ammo is not None:
        noun = "missile" if weapon.fire == "salvo" else "shot"
        notes.append(f"The {weapon.name} uses {fired.ammo} of its {counted(weapon.ammo, noun)}.")
    return notes
