"""Stabilize: cool or repair, and then reload or clear a condition."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.standing import granted
from combat.abilities.resolution.conditions import is_own_or_firm
from combat.engine.actions import Preview
from combat.engine.display import Choice, ChoiceInput, Input
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.costs import MechAction
from combat.rulesets.lancer.actions.uses import reload_all
from combat.rulesets.lancer.conditions import BADGES, clear_heat, clearable
from combat.rulesets.lancer.sheet.fields import Cost, Status
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def _clearable(unit: Combatant) -> list[Status]:
    kept = {each.condition for each in unit.timers if is_own_or_firm(unit, each)}
    return [each for each in clearable(unit.sheet) if each not in kept]


def donors_to(scene: Scene[Sheet], unit: Combatant) -> list[Combatant]:
    """Whose Repairs it can spend, itself first."""
    others = scene.units if is_heard(scene, "shares_repairs") else ()
    near = (
        each
        for each in others
        if each.side == unit.side
        and each.id != unit.id
        and scene.distance(unit, each) <= 1
        and granted(scene, each, "shares_repairs")
    )
    return [each for each in (unit, *near) if each.sheet.repairs]


class Stabilize(MechAction, frozen=True, tag="stabilize"):
    """`also` is "reload", "burn" or a condition of its own, or `UNIT:condition` for an adjacent ally's.

    `repairs_of` names an ally who shares its Repairs. Without it, those are spent only when its own have run out.
    """

    first: Literal["cool", "repair"] = "cool"
    also: Annotated[str, Meta(max_length=100)] = "reload"
    repairs_of: Annotated[str, Meta(max_length=100)] = ""

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Stabilize"

    def kinds(self) -> tuple[str, ...]:
        return (self.first,)

    def second_choices(self, scene: Scene[Sheet]) -> dict[str, str]:
        """What `also` can be, most useful first."""
        unit = scene.unit(self.unit)
        options = {"burn": "Clear burn"} if unit.sheet.burn else {}
        options |= {"reload": "Reload"} if any(not weapon.loaded for weapon in unit.sheet.weapons) else {}
        options |= {each: f"Clear {BADGES[each].label}" for each in _clearable(unit)}
        for ally in scene.units:
            if ally.side == unit.side and ally.id != unit.id and scene.distance(unit, ally) <= 1:
                options |= {
                    f"{ally.id}:{each}": f"Clear {ally.name}'s {BADGES[each].label}"
                    for each in _clearable(ally)
                }
        return options | {"reload": "Reload"}

    def _donor(self, scene: Scene[Sheet]) -> Combatant | None:
        donors = donors_to(scene, scene.unit(self.unit))
        return next((each for each in donors if self.repairs_of in ("", each.id)), None)

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        if self.first == "repair" and unit.sheet.holds_together:
            raise Refusal(
                "no_structure", f"{unit.name} has no Structure, and cannot regain HP until it rests."
            )
        if self.first == "repair" and not self._donor(scene):
            raise Refusal("no_repairs", f"{unit.name} has no repairs left.")
        if self.also not in (options := self.second_choices(scene)):
            raise Refusal(
                "no_choice", f"There is nothing of that kind to clear. Choose from: {', '.join(options)}."
            )
        return Preview()

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        sheet, second = unit.sheet, self.second_choices(fight)[self.also]
        if self.first == "cool":
            fight.clear(clear_heat(fight, unit), "exposed")
        elif donor := self._donor(fight):
            fight.write(unit, hp=sheet.max_hp)
            fight.write(donor, repairs=donor.sheet.repairs - 1)
            if donor.id != unit.id:
                fight.tell(donor, " gives a repair to ", unit, ".")
        patient, _, condition = self.also.rpartition(":")
        if self.also == "reload":
            reload_all(fight, unit)
        elif self.also == "burn":
            fight.write(unit, burn=0)
        else:
            fight.clear(fight.unit(patient or unit.id), condition)
        words = f" stabilizes: it {'vents its heat' if self.first == 'cool' else 'spends a repair'} and "
        if patient:
            fight.tell(
                unit, f"{words}clears {condition.replace('_', ' ').title()} from ", fight.unit(patient), "."
            )
        else:
            fight.tell(unit, words, second.replace("Clear", "clears").replace("Reload", "reloads"), ".")

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        donor, donors = self._donor(scene), donors_to(scene, scene.unit(self.unit))
        repairs = donor.sheet.repairs if donor else 0
        firsts = (
            Choice("cool", "Clear heat and Exposed"),
            Choice("repair", f"Full HP for 1 of {repairs} repairs"),
        )
        seconds = tuple(Choice(key, label) for key, label in self.second_choices(scene).items())
        inputs = [
            ChoiceInput("first", "First", self.first, firsts),
            ChoiceInput("also", "And", self.also, seconds),
        ]
        if donor and self.first == "repair" and any(each.id != self.unit for each in donors):
            names = tuple(Choice(each.id, each.name) for each in donors)
            inputs.append(ChoiceInput("repairs_of", "Whose repair", donor.id, names))
        return tuple(inputs)
