"""What a kind of hazard does to a unit, by its game's own saves, damage and conditions."""

from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Save
from combat.abilities.records import Context, RolledDamage
from combat.abilities.resolution.conditions import give_condition
from combat.abilities.resolution.effects import AfterSaves
from combat.abilities.rules import Blow, announce_arrival, rules_of
from combat.dice.notation import parse
from combat.engine.fight import Fight
from combat.engine.state import Unit
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.hazards import Hazard


class SufferHazards(Step[Any], frozen=True, tag="suffer_hazards"):
    hazards: tuple[Hazard, ...]

    def run(self, fight: Fight[Any]) -> None:
        unit, rules, hazard = fight.unit(self.unit), rules_of(fight), self.hazards[0]
        if not fight.in_play(unit):
            return
        fight.irreversible = True
        if hazard.save:
            # No unit sets a number to beat, so a game that has checks calls for one.
            roll = (
                rules.check(fight, unit, hazard.save, hazard.name)
                if rules.vocabulary.has_checks
                else rules.save(fight, unit, hazard.save, "", hazard.name)
            )
            context, save = Context(unit.id, unit.side, hazard.name), Save(hazard.save)
            fight.then(roll, AfterHazardSave(unit=unit.id, context=context, save=save, hazard=hazard))
        else:
            _harm(fight, unit, hazard)
        if self.hazards[1:]:
            fight.then(replace(self, hazards=self.hazards[1:]))


class AfterHazardSave(AfterSaves, frozen=True, kw_only=True, tag="hazard_save"):
    hazard: Hazard

    def run(self, fight: Fight[Any]) -> None:
        if self.failed and fight.in_play(unit := fight.unit(self.unit)):
            _harm(fight, unit, self.hazard)


class FollowIntoHazard(Step[Any], frozen=True, tag="follow_into_hazard"):
    """An escorted unit fares as if it had been pushed there from `origin`."""

    origin: Hex

    def run(self, fight: Fight[Any]) -> None:
        if fight.in_play(unit := fight.unit(self.unit)):
            before = replace(unit, at=self.origin)
            rules_of(fight).after_moving(fight, before)
            announce_arrival(fight, before)


def _harm(fight: Fight[Any], unit: Unit[Any], hazard: Hazard) -> None:
    rules = rules_of(fight)
    if hazard.condition and give_condition(fight, unit, hazard.condition, cause=hazard.name):
        label = rules.vocabulary.conditions[hazard.condition]
        fight.tell(fight.unit(unit.id), f" is {label}, because of {hazard.name}.", tone="warn")
    if hazard.damage and fight.in_play(unit := fight.unit(unit.id)):
        dice = parse(hazard.damage)
        total, faces = fight.roll(dice, "hazard")
        rolled = RolledDamage(hazard.damage_type or rules.usual_damage(unit), str(dice), max(0, total), faces)
        rules.damage(
            fight, unit, Blow((rolled,), "", hazard.name, hazard.ignores_armor, False, False, kind="hazard")
        )
