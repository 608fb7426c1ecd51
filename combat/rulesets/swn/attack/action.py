"""The attack action: what it needs, whom it provokes, and the step that makes it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from msgspec.structs import asdict

from combat.abilities.definition.amounts import normalised
from combat.abilities.queries.standing import refuse_if_forbidden
from combat.engine.actions import Preview
from combat.engine.display import Choice, ChoiceInput, Input, ToggleInput
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state, seen_units
from combat.engine.interruptions import run_now
from combat.engine.likely_damage import LikelyDamage, Reads
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Direction, Hex
from combat.kit.areas import Area, Placement, caught, place, reaching
from combat.kit.scenery import area_notes
from combat.rulesets.swn.actions.costs import require_able, require_attack, spend_attack
from combat.rulesets.swn.actions.wielding import all_weapons, draw, drawing_notes, require_hand, weapon_named
from combat.rulesets.swn.attack.ammunition import expend, require_loaded, require_ready
from combat.rulesets.swn.attack.free_attacks import provocation_notes, provoke
from combat.rulesets.swn.attack.grenades import Throw
from combat.rulesets.swn.attack.likely_damage import aimed_damage, likely_damage
from combat.rulesets.swn.attack.odds import attack_odds, damage_notes
from combat.rulesets.swn.attack.piercing import Pierce, behind, goes_through, shot_through
from combat.rulesets.swn.attack.roll import FinishAttack, RollAttack
from combat.rulesets.swn.attack.suppression import (
    require_suppression,
    suppressing_fire,
    suppression_damage,
    suppression_odds,
)
from combat.rulesets.swn.attack.targeting import (
    AimedAttack,
    Declaration,
    Manner,
    centred,
    require_reach,
    spread_of,
    weapon_kinds,
)
from combat.rulesets.swn.checks import save_chance
from combat.rulesets.swn.damage.calculation import weapon_damage
from combat.rulesets.swn.damage.scenery import blast_scenery
from combat.rulesets.swn.house_rules import CoverLevel, HouseRules
from combat.rulesets.swn.movement.facing import nearest_hex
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
        (require_able if self.bend.free else require_attack)(scene, unit)
        refuse_if_forbidden(scene, unit, "attack")
        if not self.drop_held:
            require_hand(unit, weapon)
        require_loaded(unit, weapon, self.burst)
        if not self.override:
            require_ready(scene, unit, weapon)
        return weapon

    def pay(self, fight: Fight[Sheet], weapon: Weapon) -> None:
        unit = fight.unit(self.unit)
        if not self.bend.free:
            spend_attack(fight, unit)
            if weapon.is_melee and fight.rules(HouseRules).melee_improves_ac:
                fight.write(unit, last_fought_in_melee=True)
        draw(fight, unit, weapon)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        hint = "Otherwise it turns to face its target."
        keep = ToggleInput("keep_facing", "Keep facing", self.keep_facing, hint)
        return (*(() if scene.unit(self.unit).sheet.is_mob else (keep,)), *super().inputs(scene))


class Attack(AttackOrCharge, frozen=True, tag="attack"):
    suppress: bool = False

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit, weapon = scene.unit(self.unit), self.usable_weapon(scene)
        if self.switches:
            self.plan(scene, weapon).check()
        if self.suppress:
            require_suppression(scene, weapon)
        provoked = () if weapon.is_melee else provocation_notes(scene, unit, "shooting")
        notes, area = drawing_notes(unit, weapon) + provoked, self.area(scene, weapon)
        notes += area_notes(scene, area) if area else ()
        if area and weapon.blast:
            throw = Throw.of(scene, self, weapon, area)
            attacks = tuple(throw.odds(scene, target) for target in caught(scene, area))
            return Preview(attacks=attacks, hexes=area.hexes, notes=(*notes, throw.summary(scene)))
        aimed = self.aimed(scene, weapon, area)
        attacks = tuple(
            suppression_odds(scene, each) if self.suppress else attack_odds(scene, each).odds
            for each in aimed
        )
        if area:
            return Preview(attacks=attacks, hexes=area.hexes, notes=notes)
        notes += ("A mob attacks every enemy that it can reach.",) if unit.sheet.is_mob and aimed[1:] else ()
        if goes_through(scene, weapon, aimed[0].target):
            notes += ("It does not stop this weapon, so whoever stands right behind it is attacked too.",)
        return Preview(
            attacks=attacks, notes=notes + (() if self.suppress else damage_notes(scene, aimed[0]))
        )

    def _likely_damage(self, scene: Scene[Sheet], preview: Preview, reads: Reads) -> Iterator[LikelyDamage]:
        weapon, chances = (
            self.usable_weapon(scene),
            {odds.target: odds.chance or 0 for odds in preview.attacks},
        )
        area = self.area(scene, weapon)
        if area and weapon.blast:
            throw = Throw.of(scene, self, weapon, area)
            scattered = throw.caught_by_a_miss(scene)
            for target in caught(scene, area):
                chances[target.id] += (1 - chances[target.id]) * scattered[target.id]
                saves = save_chance(scene, target, "evasion")
                yield likely_damage(
                    scene, throw.event, target, throw.damage(scene), chances[target.id], reads, saves
                )
            return
        for aimed in self.aimed(scene, weapon, area):
            damage = suppression_damage(scene, aimed) if self.suppress else aimed_damage(scene, aimed, reads)
            yield likely_damage(scene, aimed.event, aimed.target, damage, chances[aimed.target.id], reads)

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        weapon = weapon_named(unit, self.weapon)
        self.pay(fight, weapon)
        if not weapon.is_melee:
            provoke(fight, unit, "shooting")
        fight.then(ResolveAttack(unit=unit.id, attack=self))

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        unit = scene.unit(self.unit)
        weapon = weapon_named(unit, self.weapon)
        inputs = self.plan(scene, weapon).inputs(self._targets(scene, weapon))
        if self.burst or not refusal_of(lambda: require_loaded(unit, weapon, burst=True)):
            inputs.append(
                ToggleInput("burst", "Burst fire", self.burst, "Three rounds: +2 to hit and damage.")
            )
        if not refusal_of(lambda: require_suppression(scene, weapon)):
            hint = "Half damage, straight and with no roll. Heavy cover allows an Evasion save."
            inputs.append(ToggleInput("suppress", "Suppress", self.suppress, hint))
        if not (weapon.is_melee or weapon.blast):
            inputs.append(ChoiceInput("cover", "Cover", self.cover or "", _COVER, _per_target=True))
        return (*inputs, *super().inputs(scene))

    def area(self, scene: Scene[Sheet], weapon: Weapon) -> Area | None:
        if not weapon.is_area:
            return None
        unit, spread = scene.unit(self.unit), spread_of(scene, weapon, self.extra_range(scene, weapon))
        return place(scene, unit, spread, centred(scene, unit, spread, self.placement))

    def aimed(
        self, scene: Scene[Sheet], weapon: Weapon, area: Area | None, manner: Manner = "plain"
    ) -> list[AimedAttack]:
        """At everyone who is rolled against. Without an area, the chosen target comes first."""
        if area:
            return [
                self.aimed_at(scene, weapon, target, origin=area.origin) for target in caught(scene, area)
            ]
        first = self.aimed_at(scene, weapon, self.chosen_target(scene), manner)
        require_reach(scene, first)
        unit = first.unit
        if beyond := behind(scene, weapon, first.target):
            return [first, *[self.aimed_at(scene, weapon, beyond, manner)] * (beyond.id != unit.id)]
        if (
            self.unplanned
            or manner != "plain"
            or not (unit.sheet.is_mob and scene.rules(HouseRules).mobs_attack_all)
        ):
            return [first]
        foes = [foe for foe in scene.enemies_of(unit) if foe.id != first.target.id and scene.in_play(foe)]
        seen, aimed = seen_units(scene, unit.side, foes), [first]
        for other in (self.aimed_at(scene, weapon, foe) for foe in foes if foe.id in seen):
            with suppress(Refusal):
                require_reach(scene, other)
                aimed.append(other)
        return aimed

    def _targets(self, scene: Scene[Sheet], weapon: Weapon) -> list[Combatant]:
        """For the switches. A grenade attacks a hex, and so has none."""
        with suppress(Refusal):
            if not weapon.is_area:
                return [self.chosen_target(scene)]
            if weapon.pattern and (area := self.area(scene, weapon)):
                return caught(scene, area)
        return []


class ResolveAttack(Step[Sheet], frozen=True, tag="strike"):
    """The attack itself, once any free attacks that it provoked are over."""

    attack: Attack
    manner: Manner = "plain"

    def run(self, fight: Fight[Sheet]) -> None:
        unit, attack = fight.unit(self.unit), self.attack
        if fight.defeated(unit):
            return
        require_able(fight, unit)
        refuse_if_forbidden(fight, unit, "attack")
        weapon = weapon_named(unit, attack.weapon)
        require_loaded(unit, weapon, attack.burst)
        area, plan = attack.area(fight, weapon), attack.plan(fight, weapon, self.manner)
        throw = Throw.of(fight, attack, weapon, area) if area and weapon.blast else None
        aimed = [] if throw else attack.aimed(fight, weapon, area, self.manner)
        towards = _faced_hex(unit, area) if area else nearest_hex(fight, aimed[0].target, unit.at)
        expend(fight, unit, weapon, attack.burst)
        plan.begin(fight, [each.target for each in aimed])
        if throw:
            run_now(fight, throw.step())
        elif area:
            fight.tell(unit, f" fires the {weapon.name}.", area=area.hexes, look=weapon.shown_as)
            blast_scenery(fight, unit, area, weapon_damage(fight, weapon))
            reached = {each.target.id for each in aimed}
            uncovered = [each for each in caught(fight, area) if each.id not in reached]
            aimed += [attack.aimed_at(fight, weapon, each, origin=area.origin) for each in uncovered]
        edges = [] if area else shot_through(fight, unit, weapon, aimed[0].target)
        for each in aimed:
            run_now(fight, suppressing_fire(fight, each) if attack.suppress else RollAttack.of(each))
        if edges:
            run_now(fight, Pierce(unit=unit.id, edges=tuple(edges), damage=weapon_damage(fight, weapon)))
        run_now(
            fight,
            FinishAttack(
                unit=unit.id,
                cools=weapon.name,
                facing=attack.facing,
                towards=None if attack.keep_facing else towards,
            ),
        )


def _faced_hex(unit: Combatant, area: Area) -> Hex:
    centre = area.origin.hexes[0]
    return area.hexes[0] if centre == unit.at and area.centre is None else centre


def make_unplanned_attack(fight: Fight[Sheet], unit: Combatant, target: Combatant, wanted: str) -> None:
    """With the first weapon of that name or kind that can reach, starting with the one in hand."""
    known = Scene(fight.ruleset, known_state(fight, unit.side))
    require_able(fight, unit)
    for weapon in sorted(all_weapons(unit.sheet), key=lambda each: each.name != unit.sheet.wielding):
        if wanted and normalised(wanted) not in map(normalised, weapon_kinds(weapon)):
            continue
        with suppress(Refusal):
            require_hand(unit, weapon)
            require_loaded(unit, weapon)
            require_ready(fight, unit, weapon)
            placement = Placement(target.id)
            if weapon.is_area:
                placement = reaching(
                    known, unit, spread_of(known, weapon), known.unit(target.id), sparing=True
                )
            attack = Attack(unit=unit.id, weapon=weapon.name, unplanned=True, **asdict(placement))
            attack.aimed(known, weapon, attack.area(known, weapon))
            draw(fight, unit, weapon)
            fight.then(ResolveAttack(unit=unit.id, attack=attack))
            return
    raise Refusal("no_weapon", "It has no such weapon that can attack now.")
